/*
 * The squares of a quadtree, each stored once and named by a 32-bit reference:
 *
 *     0            the empty square, at every level
 *     0x...        a node: four squares of the level below
 *     10...        a leaf: 16 rows of 16 bits for each plane
 *
 * Nodes and leaves each lie in an array, in the order of their making, so children come before
 * their parents. An open-addressed table finds them by content; the bits of a slot that the index
 * does not need hold more of the hash, so that a search seldom reads a wrong item.
 *
 * Arrays move when they grow, and references change in a collection.
 */
#ifndef PATTERN_TREE_NODE_STORE_H
#define PATTERN_TREE_NODE_STORE_H

#include <stddef.h>

#include "base/bits.h"
#include "life/context.h"

/* A square of level n has a side of 2^n. */
#define LEAF_LEVEL 4
#define LEAF_SIDE 16
#define LEAF_MAX_ROWS (8 * LEAF_SIDE)

#define LEAF_MARK UINT32_C(0x80000000)
#define QUESTION_MARK UINT32_C(0xc0000000)
#define FUTURE_UNKNOWN UINT32_MAX

/* The clock moves in these steps, which leaves the low bits of a time for other use. */
#define CLOCK_STEP 8

/* The most items that one call looks up. */
#define NODE_BATCH 144

enum quarter {
    NORTH_WEST,
    NORTH_EAST,
    SOUTH_WEST,
    SOUTH_EAST,
    QUARTERS,
};

/*
 * A node's children. HashLife also stores questions as nodes: the first part is then the square
 * asked about, the second has QUESTION_MARK, and the last two are no references.
 */
struct quad {
    uint32_t parts[QUARTERS];
};

struct node {
    struct quad quad;
    uint32_t future; /* HashLife's result, or FUTURE_UNKNOWN */
    /* The store's clock when that was last wanted, plus how cheap it is to find again: 0 to 7. */
    uint32_t used;
};

struct node_table {
    void *items;
    uint32_t *slots; /* two for each item of the capacity; 0 is free */
    uint32_t item_size;
    uint32_t count;
    uint32_t capacity;
    uint32_t index_mask;
};

struct node_store {
    struct life_context *context;
    uint32_t planes;
    uint32_t clock;
    struct node_table nodes;
    struct node_table leaves;
};

bool node_store_init(struct node_store *store, struct life_context *context, uint32_t planes,
                     struct life_error *error);
void node_store_release(struct node_store *store);

static inline struct node *node_at(const struct node_store *store, uint32_t node)
{
    return (struct node *)store->nodes.items + node;
}

static inline const uint16_t *leaf_at(const struct node_store *store, uint32_t leaf)
{
    return (const uint16_t *)store->leaves.items +
           (size_t)(leaf & ~LEAF_MARK) * store->planes * LEAF_SIDE;
}

/* The cells of a leaf's row in any state but 0. */
static inline uint32_t leaf_live_row(const struct node_store *store, uint32_t leaf, uint32_t row)
{
    const uint16_t *rows = leaf_at(store, leaf);
    uint32_t live = 0;
    for (size_t plane = 0; plane < store->planes; plane++) {
        live |= rows[plane * LEAF_SIDE + row];
    }
    return live;
}

static inline bool quad_is_question(const struct quad *quad)
{
    return quad->parts[1] >= QUESTION_MARK;
}

static inline uint32_t node_table_room(const struct node_table *table)
{
    return table->capacity - table->count;
}

/* These find or add up to NODE_BATCH items, whose cache misses overlap. There must be room. */
void node_store_join(struct node_store *store, const struct quad *quads, uint32_t count,
                     uint32_t *nodes);
void node_store_add_leaves(struct node_store *store, const uint16_t *rows, uint32_t count,
                           uint32_t *leaves);

/* `table` is one of the store's. Growth leaves `spare` bytes of the context's memory untaken. */
bool node_store_grow(struct node_store *store, struct node_table *table, uint64_t spare);
/* To no less than its count. It may stay as it is. */
void node_store_shrink(struct node_store *store, struct node_table *table, uint32_t capacity);
/* Fills the slots anew from the items. */
void node_store_index(struct node_store *store, struct node_table *table);
uint64_t node_store_bytes(const struct node_store *store);

/*
 * Frees what `roots` do not need, and renames them. It takes no memory, and so cannot fail. If it
 * `keeps_futures`, those are all that were used at the present clock, and as many of the recent and
 * costly ones as leave a quarter of the store free.
 */
void node_store_collect(struct node_store *store, uint32_t *roots, size_t count,
                        bool keeps_futures);

#endif
