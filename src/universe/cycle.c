#include "universe/cycle.h"

#include <string.h>

#include "base/context.h"

/* A match needs a multiple of both interval and period, and most periods divide this. */
#define FIRST_INTERVAL UINT64_C(120)
#define MAX_DOUBLINGS 32
/* The interval doubles until stepping takes this many times as long as checking. */
#define STEPPING_FOR_EACH_CHECK 12

void cycle_forget(struct cycle *cycle)
{
    block_map_free(cycle->snapshot);
    *cycle = (struct cycle){0};
}

uint64_t cycle_ticks_to_check(const struct cycle *cycle)
{
    return (FIRST_INTERVAL << cycle->doublings) - cycle->unchecked_ticks;
}

static bool is_in_snapshot(void *snapshot, const struct block *block, struct life_error *error)
{
    (void)error;
    const uint64_t *rows = block_map_find(snapshot, block->x, block->y);
    return rows != NULL &&
           memcmp(rows, block->rows, sizeof *rows * BLOCK_SIDE * block->planes) == 0;
}

/* With equal populations, a snapshot that holds every present block holds no other. */
static bool matches(const struct cycle *cycle, struct source cells,
                    const struct life_extent *extent)
{
    return cycle->snapshot != NULL && cycle->age % 2 == 0 &&
           memcmp(extent, &cycle->extent, sizeof *extent) == 0 &&
           source_visit(cells, NULL, BLOCKS_IN_ANY_ORDER, is_in_snapshot, cycle->snapshot, NULL);
}

void cycle_observe(struct cycle *cycle, struct engine *engine, uint64_t ticks, uint64_t time)
{
    cycle->age += ticks;
    cycle->unchecked_time += time;
    if (ticks < cycle_ticks_to_check(cycle)) {
        cycle->unchecked_ticks += ticks;
        return;
    }
    const struct source cells = engine_source(engine);
    const uint64_t start = clock_now();
    struct life_extent extent;
    const bool measured = source_measure(cells, NULL, &extent, NULL);
    if (measured && matches(cycle, cells, &extent)) {
        const uint64_t period = cycle->age;
        cycle_forget(cycle);
        cycle->period = period;
        return;
    }
    if ((clock_now() - start) * STEPPING_FOR_EACH_CHECK > cycle->unchecked_time) {
        cycle->doublings = MIN(cycle->doublings + 1, MAX_DOUBLINGS);
    }
    cycle->unchecked_ticks = 0;
    cycle->unchecked_time = 0;
    if (measured && cycle->age > cycle->lifetime) {
        block_map_free(cycle->snapshot);
        cycle->snapshot = block_map_from_source(engine->setup.context, engine->setup.rule->planes,
                                                cells, NULL, NULL);
        cycle->extent = extent;
        cycle->lifetime = cycle->age * 2;
        cycle->age = 0;
    }
}
