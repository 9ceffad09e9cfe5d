/* The census of a pattern: from its ash if it has one, or else by tracing it in its own world. */
#include "analysis/count.h"

#include "analysis/objects/trace.h"
#include "analysis/period/snapshot.h"
#include "base/error.h"
#include "rule/families/long_range.h"

/* In an unsettled pattern, objects are separate if they leave each other alone for a while. */
#define WATCHED_CELL_TICKS (UINT64_C(1) << 23)
#define MIN_WATCHED_TICKS 8
#define MAX_WATCHED_TICKS 64
#define MAX_UNSETTLED_PERIOD 256

/* Whether its higher states only count down, as in Generations. */
static bool has_dying_states(const struct life_rule *rule)
{
    if (!rule_is_life_like(rule)) {
        return rule_is_long_range(rule);
    }
    bool ages = true;
    for (uint32_t state = 2; state < rule->states; state++) {
        ages &= rule_next(rule, 0, (uint8_t)state, 0) == (state + 1) % rule->states;
    }
    return ages;
}

bool life_census_check(const struct life_rule *rule, struct life_error *error)
{
    const char *fault = NULL;
    if (rule_fills_void(rule)) {
        fault = "has births on 0 neighbours";
    } else if (rule->states != 2 && !has_dying_states(rule)) {
        fault = "has more than two states, and is no Generations rule";
    } else if (!rule_is_life_like(rule) && !rule_is_long_range(rule)) {
        fault = "is a table or a tree";
    } else if (rule_lattice(rule) == LATTICE_NONE) {
        fault = "is not isotropic";
    }
    return fault == NULL || fail(error, LIFE_ERROR_SETTING,
                                 "rule %s %s, so its objects have no apgcodes; use `until` "
                                 "periodic without a census",
                                 rule->name, fault);
}

static struct point transposed(struct point point, bool transpose)
{
    return transpose ? (struct point){point.y, point.x} : point;
}

static void transpose_cells(struct live_span span)
{
    for (size_t i = 0; i < span.count; i++) {
        span.cells[i].at = transposed(span.cells[i].at, true);
    }
}

/* The number of cells, sorted by rows, above the widest gap in a ring of `last_row` + 1 rows. */
static size_t cells_above_gap(struct live_span span, uint64_t last_row)
{
    const uint64_t spread =
        coordinate_distance(span.cells[0].at.y, span.cells[span.count - 1].at.y);
    uint64_t widest = last_row - MIN(spread, last_row);
    size_t above = 0;
    for (size_t i = 1; i < span.count; i++) {
        const uint64_t step = coordinate_distance(span.cells[i - 1].at.y, span.cells[i].at.y);
        if (step > 1 && step - 1 > widest) {
            widest = step - 1;
            above = i;
        }
    }
    return above;
}

/* Moves the part of an object that has crossed the bottom edge (transposed: the right) back out. */
static void unwrap(struct live_span span, const struct life_world *world, bool transpose)
{
    const struct life_rect *bounds = &world->bounds;
    const uint64_t last_row = transpose ? rect_last_column(bounds) : rect_last_row(bounds);
    const int64_t top = transpose ? bounds->min_x : bounds->min_y;
    const struct point up = transposed((struct point){0, -1}, transpose);
    live_span_sort_by_rows(span);
    const size_t above = cells_above_gap(span, last_row);
    for (size_t i = 0; i < above; i++) {
        struct point *at = &span.cells[i].at;
        const struct point edge = transposed((struct point){at->x, top}, transpose);
        struct point across;
        if (life_rect_contains(bounds, edge.x, edge.y) &&
            world_neighbour(world, edge, (int32_t)up.x, (int32_t)up.y, &across)) {
            at->x = transposed(across, transpose).x;
        }
        at->y = coordinate_add(at->y, last_row + 1);
    }
}

static bool count_part(struct life_analyser *analyser, struct live_span span, uint64_t max_period,
                       struct tally *tally, uint64_t soup, struct life_error *error)
{
    const struct life_world *world = &analyser->world;
    if (world->topology != LIFE_PLANE && !life_world_is_endless(world)) {
        unwrap(span, world, false);
        transpose_cells(span);
        unwrap(span, world, true);
        transpose_cells(span);
    }
    object_cache_trim(analyser->cache);
    struct shape *shape = object_cache_find(analyser->cache, span, 0, max_period, error);
    return shape != NULL && object_cache_count(analyser->cache, shape, tally, soup, error);
}

/* Leaves the parts in the ash's cells. */
static bool find_parts(struct life_analyser *analyser, struct life_universe *universe,
                       const struct motion *motion, struct life_error *error)
{
    struct ash *ash = &analyser->ash;
    struct life_extent extent;
    /* Reserving first refuses at once a tree that is far too large to list. */
    if (!life_measure(universe, NULL, &extent, error) ||
        !live_list_reserve(&ash->cells, (size_t)MIN(count_value(extent.population), SIZE_MAX),
                           error)) {
        return false;
    }
    const uint64_t cost = (extent.population.low + 1) * ash->rule->range * ash->rule->range;
    const struct trace trace = {
        .universe = analyser_keep(analyser, COPY_TRIAL, universe, error),
        .rule = ash->rule,
        .lattice = ash->lattice,
        .ticks_after = MIN(MAX(WATCHED_CELL_TICKS / cost, MIN_WATCHED_TICKS), MAX_WATCHED_TICKS),
        .joins_near = true, /* keeps sparks with their objects */
    };
    return trace.universe != NULL &&
           (motion->period != 0 ? trace_cycle(&trace, motion, &ash->cells, error)
                                : trace_parts(&trace, &ash->cells, error));
}

bool count_objects(struct life_analyser *analyser, struct life_universe *universe,
                   const struct outcome *outcome, struct tally *tally, uint64_t soup,
                   struct life_error *error)
{
    const struct ash *ash = &analyser->ash;
    if (outcome->proof == PROOF_ASH) {
        for (size_t i = 0; i < ash->count; i++) {
            if (!poll_now_and_then(ash->context, i, error) ||
                !object_cache_count(analyser->cache, ash->groups[i].shape, tally, soup, error)) {
                return false;
            }
        }
        return true;
    }
    const uint64_t max_period = MAX(outcome->motion.period, MAX_UNSETTLED_PERIOD);
    bool ok = find_parts(analyser, universe, &outcome->motion, error);
    for (size_t first = 0; ok && first < ash->cells.count;) {
        const struct live_span span = live_list_part(&ash->cells, first);
        ok = context_poll(ash->context, error) &&
             count_part(analyser, span, max_period, tally, soup, error);
        first += span.count;
    }
    return ok;
}
