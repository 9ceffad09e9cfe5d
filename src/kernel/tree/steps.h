/*
 * The kernel of rule trees. A walk down the tree costs as much for one cell as bit-sliced logic
 * does for a hundred, so bit-sliced logic picks the few cells that need one:
 *
 *   - in the first tick, those whose neighbourhood is not the same as that of the cell to the west
 *     or to the north. That passes over backgrounds and straight wires, whatever the rule;
 *   - in later ticks, those with a neighbour that has just changed.
 *
 * The walks read a copy of the window with a byte for each cell, at WINDOW_SIDE * row + column.
 */
#ifndef KERNEL_TREE_STEPS_H
#define KERNEL_TREE_STEPS_H

#include "base/bits.h"
#include "kernel/sliced/transfer.h"

#define WINDOW_CELLS (WINDOW_SIDE * WINDOW_SIDE)
#define VON_NEUMANN_LEVELS 5

/* A set of a window's cells. */
union cell_set {
    vector rows[WINDOW_VECTORS];
    uint32_t words[WINDOW_SIDE];
};

struct byte_window {
    alignas(32) uint8_t cells[WINDOW_CELLS];
    /* This tick's changes so far, each a place above a byte for the new state. */
    uint32_t changes[WINDOW_CELLS];
    uint32_t change_count;
    union cell_set changed;
};

/* The reverse of window_word(). */
INLINE uint32_t row_of_word(uint32_t word)
{
    return word % WINDOW_LANES * WINDOW_VECTORS + word / WINDOW_LANES;
}

#ifdef LOOK_UP

INLINE void unpack_row(const union cell_set *planes, uint32_t count, uint32_t word, uint8_t *cells)
{
    const vector quarters = {0,          0,          0x01010101, 0x01010101,
                             0x02020202, 0x02020202, 0x03030303, 0x03030303};
    const vector bits = {0x08040201, 0x80402010, 0x08040201, 0x80402010,
                         0x08040201, 0x80402010, 0x08040201, 0x80402010};
    __m256i row = {0};
    for (uint32_t plane = count; plane-- > 0;) {
        const vector spread = LOOK_UP(broadcast(planes[plane].words[word]), quarters) & bits;
        row = _mm256_sub_epi8(_mm256_add_epi8(row, row),
                              _mm256_cmpeq_epi8((__m256i)spread, (__m256i)bits));
    }
    memcpy(cells, &row, sizeof row);
}

INLINE uint32_t pack_row(const uint8_t *cells, uint32_t plane)
{
    vector row;
    memcpy(&row, cells, sizeof row);
    return (uint32_t)_mm256_movemask_epi8((__m256i)(row << (7 - plane)));
}

#else

#define LOW_BITS UINT64_C(0x0101010101010101)

INLINE void unpack_row(const union cell_set *planes, uint32_t count, uint32_t word, uint8_t *cells)
{
    for (uint32_t column = 0; column < WINDOW_SIDE; column += 8) {
        uint64_t eight = 0;
        for (uint32_t plane = 0; plane < count; plane++) {
            const uint64_t spread = (planes[plane].words[word] >> column & UINT8_MAX) * LOW_BITS &
                                    UINT64_C(0x8040201008040201);
            eight |= ((spread + 0x7f * LOW_BITS) >> 7 & LOW_BITS) << plane;
        }
        memcpy(&cells[column], &eight, sizeof eight);
    }
}

INLINE uint32_t pack_row(const uint8_t *cells, uint32_t plane)
{
    uint32_t row = 0;
    for (uint32_t column = 0; column < WINDOW_SIDE; column += 8) {
        uint64_t eight = 0;
        memcpy(&eight, &cells[column], sizeof eight);
        row |= (uint32_t)((eight >> plane & LOW_BITS) * UINT64_C(0x0102040810204080) >> 56)
               << column;
    }
    return row;
}

#endif

/* For each cell, the one to its north or south. Past the rim lies anything. */
INLINE vector north_of(const union cell_set *set, size_t i)
{
    return i == 0 ? from_lane_above(set->rows[WINDOW_VECTORS - 1]) : set->rows[i - 1];
}

INLINE vector south_of(const union cell_set *set, size_t i)
{
    return i == WINDOW_VECTORS - 1 ? from_lane_below(set->rows[0]) : set->rows[i + 1];
}

/* The cells that read any of the set. `corners` is all ones if the rule reads diagonally. */
INLINE union cell_set readers_of(const union cell_set *set, uint32_t corners)
{
    union cell_set readers;
    EACH_VECTOR (i) {
        const vector column = north_of(set, i) | south_of(set, i);
        const vector wide = set->rows[i] | (column & corners);
        readers.rows[i] = column | wide | wide << 1 | wide >> 1;
    }
    return readers;
}

/* The cells at least `rim` from the edge, which is 1 or more. `inside` may be NULL. */
INLINE union cell_set cells_within(uint32_t rim, const struct window *inside)
{
    const vector first_rows = {0, 4, 8, 12, 16, 20, 24, 28};
    union cell_set set;
    EACH_VECTOR (i) {
        set.rows[i] = (vector)(first_rows + ((uint32_t)i - rim) < WINDOW_SIDE - 2 * rim) &
                      (UINT32_MAX << rim & UINT32_MAX >> rim);
        if (inside != NULL) {
            set.rows[i] &= vectors_of(inside)[i];
        }
    }
    return set;
}

/* A bit for each word that holds a cell. None is in the last column. */
INLINE uint32_t occupied_words(const union cell_set *set)
{
    uint32_t words = 0;
    EACH_VECTOR (i) {
        words |= occupied_lanes(set->rows[i]) << WINDOW_LANES * i;
    }
    return words;
}

INLINE void walk_levels(const struct tree_walk *tree, uint32_t levels, const union cell_set *set,
                        struct byte_window *window)
{
    const struct tree_walk walk = *tree;
    uint32_t count = window->change_count;
    for (uint32_t words = occupied_words(set); words != 0; words &= words - 1) {
        const uint32_t word = lowest_bit(words);
        const uint32_t row_start = row_of_word(word) * WINDOW_SIDE;
        uint32_t changed = 0;
        for (uint32_t columns = set->words[word]; columns != 0; columns &= columns - 1) {
            const uint32_t place = row_start + lowest_bit(columns);
            const uint8_t *cell = &window->cells[place];
            size_t next = 0;
#pragma GCC unroll 9
            for (uint32_t level = 0; level < levels; level++) {
                next = walk.entries[next + cell[walk.offsets[level]]];
            }
            const uint32_t differs = (next != *cell) & (next != RULE_TREE_KEEP);
            window->changes[count] = place << 8 | (uint32_t)next;
            count += differs;
            changed |= columns & -columns & -differs;
        }
        window->changed.words[word] |= changed;
    }
    window->change_count = count;
}

/* Adds the changes among a set of cells. */
static void walk_cells(const struct tree_walk *tree, const union cell_set *set,
                       struct byte_window *window)
{
    if (tree->levels == VON_NEUMANN_LEVELS) {
        walk_levels(tree, VON_NEUMANN_LEVELS, set, window);
    } else if (tree->levels == RULE_TREE_MAX_LEVELS) {
        walk_levels(tree, RULE_TREE_MAX_LEVELS, set, window);
    } else {
        walk_levels(tree, tree->levels, set, window);
    }
}

INLINE void walk_first_tick(const struct kernel *kernel, const union cell_set *planes,
                            const union cell_set *wanted, struct byte_window *window)
{
    union cell_set unlike_west = {0};
    union cell_set unlike_north = {0};
    for (uint32_t plane = 0; plane < kernel->planes; plane++) {
        EACH_VECTOR (i) {
            unlike_west.rows[i] |= planes[plane].rows[i] ^ planes[plane].rows[i] << 1;
            unlike_north.rows[i] |= planes[plane].rows[i] ^ north_of(&planes[plane], i);
        }
    }
    unlike_west = readers_of(&unlike_west, kernel->tree.corners);
    unlike_north = readers_of(&unlike_north, kernel->tree.corners);
    union cell_set follow_west;
    union cell_set follow_north;
    union cell_set leaders;
    EACH_VECTOR (i) {
        follow_west.rows[i] = wanted->rows[i] & wanted->rows[i] << 1 & ~unlike_west.rows[i];
        follow_north.rows[i] = wanted->rows[i] & north_of(wanted, i) & ~unlike_north.rows[i];
        leaders.rows[i] = wanted->rows[i] & ~(follow_west.rows[i] | follow_north.rows[i]);
    }
    walk_cells(&kernel->tree, &leaders, window);

    /* A cell that follows one that changes must change too. */
    union cell_set changing = window->changed;
    for (bool grew = window->change_count > 0; grew;) {
        vector added = {0};
        EACH_VECTOR (i) {
            const vector row = changing.rows[i] | (north_of(&changing, i) & follow_north.rows[i]);
            const vector run = follow_west.rows[i];
            const vector all = row | (((run + (row << 1 & run)) ^ run) & run);
            added |= all ^ changing.rows[i];
            changing.rows[i] = all;
        }
        grew = occupied_lanes(added) != 0;
    }
    EACH_VECTOR (i) {
        changing.rows[i] &= ~leaders.rows[i];
    }
    walk_cells(&kernel->tree, &changing, window);
}

/* Afterwards the cells at least `rim` from the edge are right. */
static void step_by_tree(const struct kernel *kernel, struct state *state,
                         const struct window *inside, uint32_t ticks, uint32_t rim)
{
    union cell_set planes[RULE_MAX_PLANES];
    struct byte_window window;
    const uint32_t plane_count = kernel->planes;
    for (uint32_t plane = 0; plane < plane_count; plane++) {
        memcpy(&planes[plane], state->planes[plane], sizeof planes[plane]);
    }
    for (uint32_t row = rim - ticks; row < WINDOW_SIDE - (rim - ticks); row++) {
        unpack_row(planes, plane_count, window_word(row), &window.cells[(size_t)row * WINDOW_SIDE]);
    }
    uint32_t changed_words = 0;
    for (uint32_t tick = 1; tick <= ticks; tick++) {
        union cell_set wanted = cells_within(rim - ticks + tick, inside);
        if (tick > 1) {
            const union cell_set woken = readers_of(&window.changed, kernel->tree.corners);
            EACH_VECTOR (i) {
                wanted.rows[i] &= woken.rows[i];
            }
        }
        window.change_count = 0;
        window.changed = (union cell_set){0};
        if (tick > 1) {
            walk_cells(&kernel->tree, &wanted, &window);
        } else {
            walk_first_tick(kernel, planes, &wanted, &window);
        }
        if (window.change_count == 0) {
            break;
        }
        for (uint32_t i = 0; i < window.change_count; i++) {
            window.cells[window.changes[i] >> 8] = (uint8_t)window.changes[i];
        }
        changed_words |= occupied_words(&window.changed);
    }
    for (; changed_words != 0; changed_words &= changed_words - 1) {
        const uint32_t word = lowest_bit(changed_words);
        const uint8_t *cells = &window.cells[(size_t)row_of_word(word) * WINDOW_SIDE];
        for (uint32_t plane = 0; plane < plane_count; plane++) {
            planes[plane].words[word] = pack_row(cells, plane);
        }
    }
    for (uint32_t plane = 0; plane < plane_count; plane++) {
        memcpy(state->planes[plane], &planes[plane], sizeof planes[plane]);
    }
    keep_only(state, plane_count, inside);
}

static void tree_tiles(const struct kernel *kernel, const struct tile_batch *batch)
{
    struct state state;
    for (uint32_t i = 0; i < batch->count; i++) {
        const uint32_t tile = batch->tiles[i];
        for (size_t plane = 0; plane < kernel->planes; plane++) {
            gather_tile(batch, tile, plane, kernel->planes, state.planes[plane]);
        }
        step_by_tree(kernel, &state, inside_of_tile(batch, tile), batch->ticks, TILE_RIM);
        batch->changes[i] = store_tile(batch, tile, kernel->planes, &state);
    }
}

static void tree_leaves(const struct kernel *kernel, const struct leaf_batch *batch)
{
    struct state state;
    for (uint32_t i = 0; i < batch->count; i++) {
        for (size_t plane = 0; plane < kernel->planes; plane++) {
            gather_leaves(&batch->jobs[i], plane, state.planes[plane]);
        }
        step_by_tree(kernel, &state, batch->inside, batch->ticks, KERNEL_LEAF_MAX_TICKS);
        for (size_t plane = 0; plane < kernel->planes; plane++) {
            store_middle(&batch->jobs[i], plane, state.planes[plane]);
        }
    }
}

#endif
