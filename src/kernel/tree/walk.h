/* A rule tree, with all that its kernel works out beforehand. */
#ifndef KERNEL_TREE_WALK_H
#define KERNEL_TREE_WALK_H

#include "kernel/window.h"
#include "rule/families/rule_tree.h"

#define MAX_QUIET_STATES 12
/* A page and a line, so that the common entries do not all fall in a few sets of the cache. */
#define FLAT_STRIDE 4160
#define WINDOW_BYTES (WINDOW_SIDE * WINDOW_SIDE / 8)

struct tree_walk {
    const uint32_t *entries;
    uint8_t
        *flat; /* with four neighbours and few states, the next state by flat_index(); or NULL */
    uint32_t levels;
    uint32_t corners; /* all ones if it reads a diagonal neighbour, or else 0 */
    ptrdiff_t offsets[RULE_TREE_MAX_LEVELS]; /* from a cell to the one that each level reads */
    /* A cell that reads only these states stays as it is. Each is a word of its bit for each plane.
     */
    uint32_t quiet_count;
    uint32_t quiet[MAX_QUIET_STATES][RULE_MAX_PLANES];
    /* For listing a window's cells a byte at a time: the byte's first cell, and its set bits. */
    uint16_t first_cell[WINDOW_BYTES];
    uint8_t bit_count[UINT8_MAX + 1];
    uint16_t bits[UINT8_MAX + 1][8];
};

/* The reverse of window_word(). */
static inline uint32_t row_of_word(uint32_t word)
{
    return word % WINDOW_LANES * WINDOW_VECTORS + word / WINDOW_LANES;
}

/* `row` has the west neighbour in its low byte, then the cell, the east neighbour, and anything. */
static inline uint32_t flat_index(uint32_t row, uint32_t north, uint32_t south)
{
    const uint32_t cells = row & 0x0f0f0f;
    return ((cells + (cells >> 12)) & 0xfff) + (16 * north + south) * FLAT_STRIDE;
}

/* `rule` is a tree, and must outlive the walk. End the walk after a failure too. */
bool tree_walk_init(struct life_context *context, struct tree_walk *walk,
                    const struct life_rule *rule, struct life_error *error);
void tree_walk_end(struct tree_walk *walk);

#endif
