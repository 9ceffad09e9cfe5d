/* Finds the nodes on offer that meet a goal, alone or through one gate. */
#ifndef KERNEL_CIRCUIT_MATCH_H
#define KERNEL_CIRCUIT_MATCH_H

#include "kernel/circuit/net.h"

/* A node is wanted that is 0 at the points of at[0], and 1 at those of at[1]. Others are free. */
struct goal {
    struct table at[2];
};

/* The rows of the goal's points, for matching. */
struct goal_rows {
    uint32_t count[2];
    const uint64_t *rows[2];
    /* The slots whose nodes are `value` at all the points of at[side]: always[side][value]. */
    uint64_t always[2][2];
};

/* `storage` holds the rows. */
void goal_rows_take(const struct net *net, const struct goal *goal,
                    uint64_t storage[NET_MAX_POINTS], struct goal_rows *points);
/* The rows of the opposite goal. */
struct goal_rows goal_rows_opposite(const struct goal_rows *points);

bool match_node(const struct net *net, const struct goal_rows *points, node_id *node);
bool match_gate(const struct net *net, const struct goal_rows *points, struct node *gate);
/* The slots, among `slots`, whose AND with slot `first` is 0 wherever the goal is. */
uint64_t match_partners(const struct goal_rows *points, uint32_t first, uint64_t slots);

#endif
