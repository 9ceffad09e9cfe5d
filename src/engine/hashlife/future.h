/*
 * HashLife's recursion. The future of a square of level n is its middle half after some ticks, at
 * most 2^(n-2). That of a whole stride, with no wall in sight, is kept in the square's own node;
 * any other in a memo, which is a node whose key also holds the ticks and the walls.
 */
#ifndef ENGINE_HASHLIFE_FUTURE_H
#define ENGINE_HASHLIFE_FUTURE_H

#include "engine/engine.h"
#include "pattern/tree/nodes.h"

/* The smallest squares that have a future: four leaves. */
#define FUTURE_MIN_LEVEL (LEAF_LEVEL + 1)
/* Above a torus of all int64 with its copies around it. */
#define FUTURE_MAX_LEVEL 70

/* Squares are worked on this many at a time, so that their cache misses overlap. */
#define GROUP_SIZE 16
#define FIRST_PARTS 9
#define SECOND_PARTS 4

/* The nodes and memos whose futures the group in hand at one level is waiting for. */
struct frame {
    uint32_t count;
    uint32_t asked[GROUP_SIZE * (FIRST_PARTS + SECOND_PARTS)];
};

struct solver {
    struct node_store *store;
    const struct kernel *kernel;
    struct area world;
    bool wraps; /* the cells past the walls are copies, and only spare work */
    bool fills_void;
    uint32_t parity;
    uint64_t spent;       /* estimated nanoseconds */
    uint64_t spent_short; /* the part of them for squares that took less than a whole stride */
    uint64_t pause_at;    /* of `spent`; but each call finds at least one future */
    bool has_progressed;
    uint32_t unclocked;      /* futures found since the store's clock last moved */
    struct node_table *full; /* the table that stopped the last call, or NULL */
    struct frame frames[FUTURE_MAX_LEVEL + 1];
};

static inline uint64_t whole_stride(uint32_t level)
{
    return level - 2 < 64 ? UINT64_C(1) << (level - 2) : UINT64_MAX;
}

/*
 * Returns false when it has to pause for time or for room. All that it found is in the store by
 * then, so the same call soon gets back to where it was; and what that needs is marked as used at
 * the store's present clock.
 */
bool solver_run(struct solver *solver, struct root root, uint64_t ticks, uint32_t *future);

#endif
