#include "universe/auto/cycle.h"

#include <string.h>

#include "base/context.h"

/* A match needs a multiple of both interval and period, and long periods are rich in twos. */
#define FIRST_INTERVAL UINT64_C(16)
#define MAX_DOUBLINGS 32
/* The interval is set so that stepping takes at least this many times as long as checking. */
#define STEPPING_FOR_EACH_CHECK 8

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

/* Ages must be multiples of the interval, so that changes only with the snapshot. */
static void renew(struct cycle *cycle, struct engine *engine, const struct life_extent *extent)
{
    const uint64_t affordable = cycle->stepping_time / STEPPING_FOR_EACH_CHECK;
    if (cycle->checking_time > affordable && cycle->doublings < MAX_DOUBLINGS) {
        cycle->doublings++;
    } else if (cycle->checking_time < affordable / 4 && cycle->doublings > 0) {
        cycle->doublings--;
    }
    block_map_free(cycle->snapshot);
    *cycle = (struct cycle){
        .snapshot = count_value(extent->population) <= CYCLE_MAX_CELLS
                        ? block_map_from_source(engine->setup.context, engine->setup.rule->planes,
                                                engine_source(engine), NULL, NULL)
                        : NULL,
        .extent = *extent,
        .lifetime = cycle->age * 2 - 1,
        .doublings = cycle->doublings,
    };
}

void cycle_observe(struct cycle *cycle, struct engine *engine, uint64_t ticks, uint64_t time)
{
    cycle->age += ticks;
    cycle->stepping_time += time;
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
    cycle->unchecked_ticks = 0;
    cycle->checking_time += clock_now() - start;
    if (measured && cycle->age > cycle->lifetime) {
        renew(cycle, engine, &extent);
    }
}
