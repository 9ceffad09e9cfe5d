#include "analysis/objects/ash.h"

#include <stdlib.h>

#include "analysis/objects/trace.h"
#include "analysis/period/snapshot.h"

/* Cells further apart than this share no neighbour. */
#define REACH 2
/* Groups that are taken together have a multiple of their own periods. */
#define JOINT_PERIOD_FACTOR 32
/* The sweep runs along x + 7y, since patterns are laid out along rows, columns and diagonals. */
#define SWEEP_SLOPE 7
#define FOREVER ((int128)1 << 70)

struct ash ash_empty(struct life_context *context)
{
    return (struct ash){
        .context = context,
        .cells = {.context = context},
        .loose = {.context = context},
        .partition = {.context = context},
    };
}

void ash_free(struct ash *ash)
{
    memory_free(ash->groups);
    live_list_free(&ash->cells);
    live_list_free(&ash->loose);
    partition_free(&ash->partition);
}

static int128 width_of(const struct ash_group *group)
{
    return rect_last_column(&group->shape->box);
}

static int128 height_of(const struct ash_group *group)
{
    return rect_last_row(&group->shape->box);
}

/* Groups the loose cells by the partition, and stops at the first group that is not periodic. */
static bool classify(struct ash *ash, struct object_cache *cache, uint64_t max_period,
                     bool *periodic, struct life_error *error)
{
    if (!live_list_group(&ash->cells, live_list_span(&ash->loose), &ash->partition, error) ||
        !memory_reserve(ash->context, &ash->groups, &ash->capacity, ash->partition.parts,
                        sizeof *ash->groups, error)) {
        return false;
    }
    ash->count = 0;
    *periodic = true;
    for (size_t first = 0; *periodic && first < ash->cells.count;) {
        const struct live_span span = live_list_part(&ash->cells, first);
        struct shape *shape = object_cache_find(cache, span, ash->parity, max_period, error);
        if (shape == NULL) {
            return false;
        }
        const struct point origin = ash->cells.cells[0].at;
        const int64_t x = (int64_t)coordinate_distance(origin.x, span.cells[0].at.x);
        const int64_t y = (int64_t)coordinate_distance(origin.y, span.cells[0].at.y);
        ash->groups[ash->count++] = (struct ash_group){shape, span, (int128)x + shape->box.min_x,
                                                       (int128)y + shape->box.min_y};
        *periodic = shape->motion.period != 0;
        first += span.count;
    }
    return true;
}

static int128 sweep_start(const struct ash_group *group)
{
    return group->left + SWEEP_SLOPE * group->top;
}

static int compare_groups(const void *a, const void *b)
{
    const int128 left = sweep_start(a);
    const int128 right = sweep_start(b);
    return (left > right) - (left < right);
}

static bool is_still(const struct ash_group *group)
{
    return group->shape->motion.period == 1 && !motion_moves(&group->shape->motion);
}

/* Two still lifes that do not interact now never will. */
static bool may_touch_for_good(const struct ash_group *a, const struct ash_group *b)
{
    return a->left <= b->left + width_of(b) + REACH && b->left <= a->left + width_of(a) + REACH &&
           a->top <= b->top + height_of(b) + REACH && b->top <= a->top + height_of(a) + REACH &&
           !(is_still(a) && is_still(b)) &&
           motion_same_velocity(&a->shape->motion, &b->shape->motion);
}

static void join_neighbours(struct ash *ash)
{
    qsort(ash->groups, ash->count, sizeof *ash->groups, compare_groups);
    for (size_t i = 0; i < ash->count; i++) {
        const struct ash_group *a = &ash->groups[i];
        const int128 end =
            sweep_start(a) + width_of(a) + REACH + SWEEP_SLOPE * (height_of(a) + REACH);
        for (size_t j = i + 1; j < ash->count && sweep_start(&ash->groups[j]) <= end; j++) {
            const struct ash_group *b = &ash->groups[j];
            if (may_touch_for_good(a, b)) {
                partition_join(&ash->partition, a->span.cells[0].label, b->span.cells[0].label);
            }
        }
    }
}

static bool read_and_join(struct ash *ash, struct life_universe *universe, struct ash_search search,
                          struct life_error *error)
{
    struct live_list *now = search.traced_ticks == 0 ? &ash->loose : &ash->cells;
    const uint32_t parity = generation_parity(universe);
    ash->parity = (uint32_t)((parity + search.traced_ticks) % 2);
    if (!live_list_read(now, universe, error) ||
        !partition_reset(&ash->partition, now->count, error)) {
        return false;
    }
    if (search.traced_ticks == 0) {
        live_span_join_near(live_list_span(now), &ash->partition);
        return true;
    }
    const struct trace trace = {search.rule, life_world(universe), parity, live_list_span(now),
                                &ash->partition};
    return trace_forward(&trace, search.traced_ticks, &ash->loose, error);
}

bool ash_divide(struct ash *ash, struct object_cache *cache, struct life_universe *universe,
                struct ash_search search, bool *found, struct life_error *error)
{
    object_cache_trim(cache);
    if (!read_and_join(ash, universe, search, error) ||
        !classify(ash, cache, search.max_period, found, error)) {
        return false;
    }
    while (*found && ash->count > 1) {
        if (!partition_reset(&ash->partition, ash->count, error)) {
            return false;
        }
        join_neighbours(ash);
        if (ash->partition.parts == ash->count) {
            break;
        }
        const struct live_list grouped = ash->cells;
        ash->cells = ash->loose;
        ash->loose = grouped;
        if (!classify(ash, cache, search.max_period * JOINT_PERIOD_FACTOR, found, error)) {
            return false;
        }
    }
    return true;
}

/* Narrows `time` to when `low` to `high`, moving by `speed` in `ticks`, covers 0. */
static bool narrow(int128 low, int128 high, int128 speed, int128 ticks, struct interval *time)
{
    if (speed == 0) {
        return low <= 0 && high >= 0;
    }
    if (speed < 0) {
        return narrow(-high, -low, -speed, ticks, time);
    }
    if (-low * ticks < time->first * speed) {
        return false;
    }
    /* Division rounds towards 0, so allow a tick more each way. */
    time->first = MAX(time->first, -high * ticks / speed - 1);
    time->last = MIN(time->last, -low * ticks / speed + 1);
    return time->first <= time->last;
}

static bool meet(const struct ash_group *a, const struct ash_group *b, struct interval *time)
{
    const struct motion *mine = &a->shape->motion;
    const struct motion *other = &b->shape->motion;
    const int64_t ticks = (int64_t)(mine->period * other->period);
    const int64_t dx =
        mine->shift.x * (int64_t)other->period - other->shift.x * (int64_t)mine->period;
    const int64_t dy =
        mine->shift.y * (int64_t)other->period - other->shift.y * (int64_t)mine->period;
    const int128 x = a->left - b->left;
    const int128 y = a->top - b->top;
    return (dx != 0 || dy != 0) &&
           narrow(x - width_of(b) - REACH, x + width_of(a) + REACH, dx, ticks, time) &&
           narrow(y - height_of(b) - REACH, y + height_of(a) + REACH, dy, ticks, time);
}

bool ash_next_approach(const struct ash *ash, int128 from, struct interval *approach)
{
    bool found = false;
    for (size_t i = 0; i < ash->count; i++) {
        const struct ash_group *ship = &ash->groups[i];
        for (size_t j = 0; motion_moves(&ship->shape->motion) && j < ash->count; j++) {
            struct interval time = {from, FOREVER};
            if (meet(ship, &ash->groups[j], &time) &&
                (!found || time.first < approach->first ||
                 (time.first == approach->first && time.last > approach->last))) {
                *approach = time;
                found = true;
            }
        }
    }
    return found;
}
