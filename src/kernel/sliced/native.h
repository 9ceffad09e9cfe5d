/* The steps of B/S rules, whose cells stay in registers from the first load to the last store. */
#ifndef KERNEL_SLICED_NATIVE_H
#define KERNEL_SLICED_NATIVE_H

#include "base/bits.h"
#include "kernel/sliced/logic.h"
#include "kernel/sliced/transfer.h"

#define PASS_TILES 24

/* `inside` may be NULL. */
INLINE void native_ticks(struct native_rule rule, vector rows[WINDOW_VECTORS], uint32_t ticks,
                         uint32_t parity, const struct window *inside)
{
    for (uint32_t tick = 0; tick < ticks; tick++) {
        tick_rows(rule, (parity + tick) % 2, rows);
        if (inside != NULL) {
            keep_only(rows, inside);
        }
    }
}

INLINE void tick_window(struct native_rule rule, struct window *window, uint32_t ticks,
                        uint32_t parity, const struct window *inside)
{
    vector rows[WINDOW_VECTORS];
    load_rows(window, rows);
    native_ticks(rule, rows, ticks, parity, inside);
    (void)replace_rows(window, rows);
}

INLINE uint32_t finish_tile(struct native_rule rule, const struct tile_batch *batch, uint32_t tile,
                            const struct window *window)
{
    struct window *result = &batch->to[tile_offset(tile, 1)];
    vector rows[WINDOW_VECTORS];
    load_rows(window, rows);
    tick_rows(rule, (batch->parity + batch->ticks - 1) % 2, rows);
    const struct tile_shape *shape = shape_of_tile(batch, tile);
    if (shape == NULL) {
        keep_plain_tile(rows);
        return changes_of(replace_rows(result, rows), TILE_SIDE, TILE_SIDE);
    }
    keep_only(rows, &shape->own);
    return changes_of(replace_rows(result, rows), shape->width, shape->height);
}

/*
 * A whole visit is too long a chain for the CPU to overlap with the next. So a few tiles at a time
 * go through three short loops, and the loop with no loads of its own fetches the next few.
 */
INLINE void native_tiles(struct native_rule rule, const struct tile_batch *shared)
{
    /* A copy, which the compiler knows that no store to a tile can change. */
    const struct tile_batch batch = *shared;
    struct window windows[PASS_TILES];
    for (uint32_t first = 0; first < batch.count; first += PASS_TILES) {
        const uint32_t *tiles = &batch.tiles[first];
        const uint32_t left = batch.count - first;
        const uint32_t count = MIN(left, PASS_TILES);
        for (size_t i = 0; i < count; i++) {
            gather_tile(&batch, tiles[i], 0, 1, (vector *)windows[i].words);
        }
        for (size_t i = 0; batch.ticks == 2 && i < count; i++) {
            if (i + PASS_TILES < left) {
                prefetch_tile(&batch, tiles[i + PASS_TILES], 1);
            }
            const struct tile_shape *shape = shape_of_tile(&batch, tiles[i]);
            tick_window(rule, &windows[i], 1, batch.parity, shape != NULL ? &shape->inside : NULL);
        }
        for (size_t i = 0; i < count; i++) {
            batch.changes[first + i] = finish_tile(rule, &batch, tiles[i], &windows[i]);
        }
    }
}

INLINE void native_leaves(struct native_rule rule, const struct leaf_batch *shared)
{
    const struct leaf_batch batch = *shared;
    for (uint32_t i = 0; i < batch.count; i++) {
        vector rows[WINDOW_VECTORS];
        gather_leaves(&batch.jobs[i], 0, rows);
        native_ticks(rule, rows, batch.ticks, batch.parity, batch.inside);
        store_middle(&batch.jobs[i], 0, rows);
    }
}

INLINE void native_windows(struct native_rule rule, struct window *windows, uint32_t count,
                           uint32_t ticks, uint32_t parity)
{
    for (uint32_t i = 0; i < count; i++) {
        tick_window(rule, &windows[i], ticks, parity, NULL);
    }
}

#define DEFINE_NATIVE_STEPS(name, tier, births, survivals)                                         \
    static void name##_tiles(const struct kernel *kernel, const struct tile_batch *batch)          \
    {                                                                                              \
        native_tiles((struct native_rule){tier, births, survivals, kernel}, batch);                \
    }                                                                                              \
    static void name##_leaves(const struct kernel *kernel, const struct leaf_batch *batch)         \
    {                                                                                              \
        native_leaves((struct native_rule){tier, births, survivals, kernel}, batch);               \
    }                                                                                              \
    static void name##_windows(const struct kernel *kernel, struct window *windows,                \
                               uint32_t count, uint32_t ticks, uint32_t parity)                    \
    {                                                                                              \
        native_windows((struct native_rule){tier, births, survivals, kernel}, windows, count,      \
                       ticks, parity);                                                             \
    }

#endif
