/* The steps of B/S rules, whose cells stay in registers from the first load to the last store. */
#ifndef KERNEL_SLICED_NATIVE_H
#define KERNEL_SLICED_NATIVE_H

#include "kernel/sliced/logic.h"
#include "kernel/sliced/transfer.h"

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

INLINE void native_tiles(struct native_rule rule, const struct tile_batch *shared)
{
    /* A copy, which the compiler knows that no store to a tile can change. */
    const struct tile_batch batch = *shared;
    for (uint32_t i = 0; i < batch.count; i++) {
        const uint32_t tile = batch.tiles[i];
        const struct surroundings at = {batch.from, &batch.links[tile], tile, 1};
        struct window *result = &batch.to[tile_offset(tile, 1)];
        vector rows[WINDOW_VECTORS];
        if (__builtin_expect(batch.shape_of[tile] == SHAPE_PLAIN, 1)) {
            gather_plain(at, rows);
            native_ticks(rule, rows, batch.ticks, batch.parity, NULL);
            keep_plain_tile(rows);
            batch.changes[i] = changes_of(replace_rows(result, rows), TILE_SIDE, TILE_SIDE);
        } else {
            const struct tile_shape *shape = &batch.shapes[batch.shape_of[tile]];
            gather_shaped(at, shape, batch.ghosts, rows);
            native_ticks(rule, rows, batch.ticks, batch.parity, &shape->inside);
            keep_only(rows, &shape->own);
            batch.changes[i] = changes_of(replace_rows(result, rows), shape->width, shape->height);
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
        vector rows[WINDOW_VECTORS];
        EACH_VECTOR (j) {
            rows[j] = vectors_of(&windows[i])[j];
        }
        native_ticks(rule, rows, ticks, parity, NULL);
        (void)replace_rows(&windows[i], rows);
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
