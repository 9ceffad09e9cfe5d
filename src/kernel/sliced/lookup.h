/*
 * The steps of any two-state rule, from its table, where the CPU can look up a vector of bytes at
 * once. That costs as much as a short circuit, but the same for every rule; and it is done only
 * for the rows that have a live cell near them.
 *
 * An instruction set that can defines LOOK_UP(table, indices), for indices below 16 in each half of
 * a vector, and PICK_BYTES(a, b, signs), which takes b's byte where the sign is set.
 */
#ifndef KERNEL_SLICED_LOOKUP_H
#define KERNEL_SLICED_LOOKUP_H

#include "base/bits.h"
#include "kernel/sliced/transfer.h"

#define DESK_SHEETS 16
/* A band is the rows in one vector. */
#define BAND_ROWS WINDOW_LANES
#define SHEET_WORDS (BAND_ROWS + WINDOW_SIDE)
#define EACH_BYTE 0x01010101U

/*
 * Windows as sheets, whose rows are in order, so that a band may begin at any. An empty band lies
 * before and after each. A tick goes from one side of the desk to the other.
 */
struct desk {
    alignas(32) uint32_t sides[2][DESK_SHEETS * SHEET_WORDS + BAND_ROWS];
    const struct window *inside[DESK_SHEETS]; /* each may be NULL */
    uint32_t count;
};

INLINE size_t sheet_start(size_t sheet)
{
    return BAND_ROWS + sheet * SHEET_WORDS;
}

/* Four lines of four words, `step` apart in `from`, become columns in `to`. */
INLINE void transpose(const uint32_t *from, size_t from_step, uint32_t *to, size_t to_step)
{
    half_vector line[4];
    EACH_VECTOR (i) {
        memcpy(&line[i], from + i * from_step, sizeof line[i]);
    }
    const half_vector pairs[] = {
        SHUFFLE(half_vector, line[0], line[1], 0, 4, 1, 5),
        SHUFFLE(half_vector, line[2], line[3], 0, 4, 1, 5),
        SHUFFLE(half_vector, line[0], line[1], 2, 6, 3, 7),
        SHUFFLE(half_vector, line[2], line[3], 2, 6, 3, 7),
    };
    EACH_VECTOR (i) {
        const half_vector *pair = &pairs[i / 2 * 2];
        const half_vector column = i % 2 == 0 ? SHUFFLE(half_vector, pair[0], pair[1], 0, 1, 4, 5)
                                              : SHUFFLE(half_vector, pair[0], pair[1], 2, 3, 6, 7);
        memcpy(to + i * to_step, &column, sizeof column);
    }
}

INLINE void window_to_sheet(const struct window *window, uint32_t *rows)
{
    transpose(window->words, WINDOW_LANES, rows, WINDOW_VECTORS);
    transpose(window->words + WINDOW_LANES / 2, WINDOW_LANES, rows + WINDOW_SIDE / 2,
              WINDOW_VECTORS);
}

INLINE void sheet_to_window(const uint32_t *rows, struct window *window)
{
    transpose(rows, WINDOW_VECTORS, window->words, WINDOW_LANES);
    transpose(rows + WINDOW_SIDE / 2, WINDOW_VECTORS, window->words + WINDOW_LANES / 2,
              WINDOW_LANES);
}

INLINE vector load_band(const uint32_t *rows)
{
    vector band;
    memcpy(&band, rows, sizeof band);
    return band;
}

/* Moves column `from` of each row to column `to`. */
INLINE vector move_column(vector rows, int from, int to)
{
    return from > to ? rows >> (from - to) : rows << (to - from);
}

/* Each pass makes one column in eight: a cell for every byte. isa.h has the table's layout. */
INLINE vector next_band(const struct rule_table *table, const uint32_t *rows)
{
    const vector above = load_band(rows - 1);
    const vector own = load_band(rows);
    const vector below = load_band(rows + 1);
    const vector *parts = (const vector *)table->parts;
    const vector bit_numbered = {0x08040201, 0x80402010, 0, 0, 0x08040201, 0x80402010, 0, 0};
    byte_vector next = {0};
#pragma GCC unroll 8
    for (int column = 7; column >= 0; column--) {
        const vector index = (move_column(above, column, 1) & 7 * EACH_BYTE) |
                             (move_column(own, column, 4) & 8 * EACH_BYTE);
        const vector centre = move_column(own, column, 7);
        const vector east = move_column(own, column, 6);
        vector found[4];
        EACH_VECTOR (part) {
            found[part] = LOOK_UP(parts[part], index);
        }
        const vector if_east_is_dead = PICK_BYTES(found[0], found[1], centre);
        const vector if_east_lives = PICK_BYTES(found[2], found[3], centre);
        const vector outcomes = PICK_BYTES(if_east_is_dead, if_east_lives, east);
        const vector bit = LOOK_UP(bit_numbered, move_column(below, column, 1) & 7 * EACH_BYTE);
        next += next - (byte_vector)((byte_vector)(outcomes & bit) == (byte_vector)bit);
    }
    return (vector)next;
}

INLINE uint32_t rows_near_life(const uint32_t *rows)
{
    uint32_t empty = 0;
    EACH_VECTOR (i) {
        const vector is_empty = (vector)(load_band(rows + i * BAND_ROWS) == 0);
        empty |= (uint32_t)SIGN_BITS(is_empty) << i * BAND_ROWS;
    }
    return ~empty | ~empty << 1 | ~empty >> 1;
}

/* Writes a start for every band that there could be, and returns how many cover the rows. */
INLINE uint32_t list_bands(uint32_t rows, size_t start, uint32_t *bands)
{
    const uint32_t first = lowest_bit(rows | UINT64_C(1) << WINDOW_SIDE);
    const uint32_t end = highest_bit((uint64_t)rows << 1 | UINT64_C(1) << first);
    const uint32_t count = (end - first + BAND_ROWS - 1) / BAND_ROWS;
    EACH_VECTOR (i) {
        bands[i] = (uint32_t)(start + MIN(first, WINDOW_SIDE - count * BAND_ROWS) + i * BAND_ROWS);
    }
    return count;
}

INLINE void keep_inside(uint32_t *rows, const struct window *inside)
{
    uint32_t mask[WINDOW_SIDE];
    window_to_sheet(inside, mask);
    for (size_t row = 0; row < WINDOW_SIDE; row++) {
        rows[row] &= mask[row];
    }
}

/* Only the `wanted` rows come out right. Listing the bands first leaves no branch on the cells. */
static void tick_desk(const struct rule_table *table, struct desk *desk, uint32_t side,
                      uint32_t wanted, bool skips)
{
    const uint32_t *from = desk->sides[side];
    uint32_t *to = desk->sides[side ^ 1];
    uint32_t bands[DESK_SHEETS * WINDOW_VECTORS];
    uint32_t count = 0;
    const uint32_t always = skips && (table->parts[0][0] & 1) == 0 ? 0 : UINT32_MAX;
    for (size_t i = 0; i < desk->count; i++) {
        const size_t start = sheet_start(i);
        count += list_bands((rows_near_life(from + start) | always) & wanted, start, bands + count);
        EACH_VECTOR (band) {
            *(vector *)(to + start + band * BAND_ROWS) = (vector){0};
        }
    }
    const struct rule_table copy = *table; /* which the stores cannot change */
    for (size_t i = 0; i < count; i++) {
        const vector next = next_band(&copy, from + bands[i]);
        memcpy(to + bands[i], &next, sizeof next);
    }
    for (size_t i = 0; i < desk->count; i++) {
        if (desk->inside[i] != NULL) {
            keep_inside(to + sheet_start(i), desk->inside[i]);
        }
    }
}

/* Steps windows in place, but for `margin` rows at top and bottom. With none, no row is skipped. */
static void look_up(const struct kernel *kernel, struct desk *desk, struct window *windows,
                    uint32_t ticks, uint32_t parity, uint32_t margin)
{
    for (size_t i = 0; i <= desk->count; i++) {
        *(vector *)&desk->sides[0][i * SHEET_WORDS] = (vector){0};
        *(vector *)&desk->sides[1][i * SHEET_WORDS] = (vector){0};
    }
    for (size_t i = 0; i < desk->count; i++) {
        window_to_sheet(&windows[i], &desk->sides[0][sheet_start(i)]);
    }
    for (uint32_t tick = 0; tick < ticks; tick++) {
        const uint32_t spare = margin - MIN(margin, ticks - tick - 1);
        tick_desk(&kernel->tables[(parity + tick) % 2], desk, tick % 2,
                  (uint32_t)bit_span(spare, WINDOW_SIDE - 1 - spare), margin != 0);
    }
    for (size_t i = 0; i < desk->count; i++) {
        sheet_to_window(&desk->sides[ticks % 2][sheet_start(i)], &windows[i]);
    }
}

static void looked_up_tiles(const struct kernel *kernel, const struct tile_batch *shared)
{
    const struct tile_batch batch = *shared;
    struct desk desk;
    struct window windows[DESK_SHEETS];
    for (uint32_t first = 0; first < batch.count; first += DESK_SHEETS) {
        const uint32_t *tiles = &batch.tiles[first];
        const uint32_t count = MIN(batch.count - first, DESK_SHEETS);
        desk.count = count;
        for (size_t i = 0; i < count; i++) {
            desk.inside[i] = inside_of_tile(&batch, tiles[i]);
            gather_tile(&batch, tiles[i], 0, 1, (vector *)windows[i].words);
        }
        look_up(kernel, &desk, windows, batch.ticks, batch.parity, TILE_RIM);
        for (size_t i = 0; i < count; i++) {
            struct state state;
            load_state(&windows[i], 1, &state);
            batch.changes[first + i] = store_tile(&batch, tiles[i], 1, &state);
        }
    }
}

static void looked_up_leaves(const struct kernel *kernel, const struct leaf_batch *batch)
{
    struct desk desk;
    struct window windows[DESK_SHEETS];
    for (uint32_t first = 0; first < batch->count; first += DESK_SHEETS) {
        const uint32_t count = MIN(batch->count - first, DESK_SHEETS);
        desk.count = count;
        for (size_t i = 0; i < count; i++) {
            desk.inside[i] = batch->inside;
            gather_leaves(&batch->jobs[first + i], 0, (vector *)windows[i].words);
        }
        look_up(kernel, &desk, windows, batch->ticks, batch->parity, KERNEL_LEAF_SIDE / 2);
        for (size_t i = 0; i < count; i++) {
            store_middle(&batch->jobs[first + i], 0, vectors_of(&windows[i]));
        }
    }
}

static void looked_up_windows(const struct kernel *kernel, struct window *windows, uint32_t count,
                              uint32_t ticks, uint32_t parity)
{
    struct desk desk;
    memset(desk.inside, 0, sizeof desk.inside);
    for (uint32_t first = 0; first < count; first += DESK_SHEETS) {
        desk.count = MIN(count - first, DESK_SHEETS);
        look_up(kernel, &desk, &windows[first], ticks, parity, 0);
    }
}

#endif
