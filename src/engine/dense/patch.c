#include "engine/dense/patch.h"

#include <string.h>

#include "engine/dense/halo.h"

/* A spare line comes first, as the kernel reads a word before each. */
static size_t half_scratch(size_t rows, uint32_t ticks, size_t planes)
{
    return ((rows + 2 * (size_t)ticks) * planes + 1) * ROW_WORDS;
}

size_t patch_scratch(size_t rows, uint32_t ticks, size_t planes)
{
    return 2 * half_scratch(rows, ticks, planes);
}

/* Kills the ring just outside the world, through which nothing further out can then be felt. */
static void clear_walls(const struct bitmap *cells, struct life_rect world, struct life_rect area)
{
    const struct life_rect ring = rect_grown(world, 1, 1);
    const int64_t xs[] = {ring.min_x, ring.max_x};
    const int64_t ys[] = {ring.min_y, ring.max_y};
    for (size_t i = 0; i < 2; i++) {
        bitmap_clear_columns(
            cells, rect_common(area, (struct life_rect){xs[i], xs[i], ring.min_y, ring.max_y}));
        bitmap_clear(cells,
                     rect_common(area, (struct life_rect){area.min_x, area.max_x, ys[i], ys[i]}));
    }
}

/* Rectangles count from the scratch's corner. `wanted` is whole words of the grid. */
static void make_ticks(const struct patch_job *job, const struct bitmap sides[2],
                       struct life_rect wanted, struct life_rect world)
{
    const bool walled = job->grid->world.topology == LIFE_PLANE;
    for (uint32_t tick = 0; tick < job->ticks; tick++) {
        const struct bitmap *to = &sides[(tick + 1) % 2];
        const struct life_rect area = rect_grown(wanted, PATCH_MAX_TICKS, job->ticks - tick - 1);
        const int64_t top = walled ? MAX(area.min_y, world.min_y) : area.min_y;
        const int64_t bottom = walled ? MIN(area.max_y, world.max_y) : area.max_y;
        const struct row_batch batch = {
            .from = bitmap_row(&sides[tick % 2], top) + area.min_x / 64,
            .to = bitmap_row(to, top) + area.min_x / 64,
            .words = rect_last_column(&area) / 64 + 1,
            .rows = (size_t)(bottom - top + 1),
            .parity = (job->parity + tick) % 2,
        };
        kernel_step_rows(job->setup->kernel, &batch);
        if (walled) {
            clear_walls(to, world, area);
        }
    }
}

struct life_rect patch_step(const struct patch_job *job, struct life_rect patch, uint64_t *scratch)
{
    const struct grid *grid = job->grid;
    const size_t planes = grid->now.cells.planes;
    const size_t half = half_scratch(rect_last_row(&patch) + 1, job->ticks, planes);
    const struct bitmap sides[] = {{scratch + ROW_WORDS, ROW_WORDS, planes},
                                   {scratch + half + ROW_WORDS, ROW_WORDS, planes}};
    const struct life_rect area = rect_grown(patch, PATCH_MAX_TICKS, job->ticks);
    const int64_t x = area.min_x;
    const int64_t y = area.min_y;
    const struct life_rect own = rect_common(patch, grid->edges);
    halo_gather(grid, area, rect_grown(own, job->ticks, job->ticks), &sides[0]);

    /* Only what the live cells can reach is stepped. */
    struct life_rect live = own;
    if (!rule_fills_void(job->setup->rule)) {
        live = rect_moved(bitmap_bounds(&sides[0], rect_moved(area, -x, -y)), x, y);
        live = rect_common(own, rect_grown(live, job->ticks, job->ticks));
    }
    const struct life_rect wanted = {live.min_x & ~63, live.max_x | 63, live.min_y, live.max_y};
    const struct bitmap *next = &grid->next.cells;
    if (!rect_covers(&wanted, &patch)) {
        bitmap_clear(next, rect_common(patch, job->stale));
    }
    if (!is_empty_rect(&live)) {
        const struct life_rect result = rect_moved(wanted, -x, -y);
        make_ticks(job, sides, result, rect_moved(grid->edges, -x, -y));
        bitmap_copy(next, &sides[job->ticks % 2], result, x, y);
        bitmap_clear_columns(
            next, rect_common(wanted, (struct life_rect){0, grid->edges.min_x - 1, 0, INT64_MAX}));
        bitmap_clear_columns(
            next, rect_common(wanted,
                              (struct life_rect){grid->edges.max_x + 1, INT64_MAX, 0, INT64_MAX}));
    }
    return live;
}
