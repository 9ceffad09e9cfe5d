#include "analysis/growth/emitter.h"

#include "analysis/growth/comparison.h"
#include "analysis/period/snapshot.h"
#include "universe/universe.h"

/* Products must show themselves periodic in so many ticks. Those of Corderships need 96. */
#define FIRST_TRACED_TICKS 32
#define MAX_TRACED_TICKS 288
#define TRACED_TICKS_FACTOR 3
#define MAX_TRACED_CELL_TICKS (UINT64_C(1) << 27)
#define MAX_BREADTH (UINT64_C(1) << 26)
#define MAX_WAIT_FACTOR 8

struct engine_search {
    struct ash *ash;
    struct life_universe *universe;
    struct comparison comparison;
    uint64_t cell_ticks; /* that are left to trace */
    uint64_t last_tick;
    bool is_spent;
};

static bool compare(struct engine_search *search, uint64_t period, struct life_error *error)
{
    struct comparison *comparison = &search->comparison;
    struct life_extent extent;
    if (!life_measure(search->universe, NULL, &extent, error)) {
        return false;
    }
    const uint32_t range = search->ash->rule->range;
    const uint128 cost =
        count_value(extent.population) * 4 * comparison->traced_ticks * range * range;
    search->is_spent =
        cost > search->cell_ticks ||
        MAX(rect_last_column(&extent.bounds), rect_last_row(&extent.bounds)) > MAX_BREADTH;
    comparison->agrees = false;
    if (search->is_spent) {
        return true;
    }
    search->cell_ticks -= (uint64_t)cost;
    comparison->origin = (struct point){extent.bounds.min_x, extent.bounds.min_y};
    return comparison_make(comparison, search->ash, search->universe, period, error);
}

/* The least divisor of the compared period after which all around the core comes back. */
static bool least_period(const struct engine_search *search, uint64_t *least,
                         struct life_error *error)
{
    const struct comparison *comparison = &search->comparison;
    const struct motion *whole = &comparison->engine;
    const struct life_rect window =
        bounds_moved(bounds_widened(comparison->core, comparison->margin / 2), comparison->origin);
    struct live_list first = {.context = comparison->context};
    struct live_list later = {.context = comparison->context};
    struct life_universe *copy = universe_like(search->universe, error);
    bool ok = copy != NULL && universe_copy(copy, search->universe, error) &&
              life_step(copy, comparison->traced_ticks, error) &&
              live_list_read_window(&first, copy, &window, error);
    uint64_t done = 0;
    for (*least = 1; ok && *least < whole->period; ++*least) {
        const int64_t times = (int64_t)(whole->period / *least);
        if (whole->period % *least != 0 || whole->shift.x % times != 0 ||
            whole->shift.y % times != 0 || (search->ash->rule->alternates && *least % 2 != 0)) {
            continue;
        }
        const struct point shift = {whole->shift.x / times, whole->shift.y / times};
        const struct life_rect moved = bounds_moved(window, shift);
        ok = life_step(copy, *least - done, error) &&
             live_list_read_window(&later, copy, &moved, error);
        done = *least;
        if (ok && live_spans_equal(live_list_span(&first), live_list_span(&later), shift)) {
            break;
        }
    }
    life_free(copy);
    live_list_free(&first);
    live_list_free(&later);
    return ok;
}

/* What the later tick has more. An engine that also uses something up is none of our three. */
static bool describe(const struct engine_search *search, struct emitter *emitter,
                     struct life_error *error)
{
    const struct comparison *comparison = &search->comparison;
    struct tally earlier = {.context = comparison->context};
    int64_t gained[2] = {0}; /* parts that stay, and spaceships */
    bool ok = true;
    if (emitter->products != NULL) {
        tally_clear(emitter->products);
    }
    for (size_t i = 0; ok && i < comparison->count; i++) {
        const struct part *part = &comparison->parts[i];
        if (!part->is_shared) {
            gained[motion_moves(&part->shape->motion) ? 1 : 0] += part->is_later ? 1 : -1;
            ok = emitter->products == NULL ||
                 object_cache_count(search->ash->cache, part->shape,
                                    part->is_later ? emitter->products : &earlier, 0, error);
        }
    }
    const bool only_gains =
        gained[0] >= 0 && gained[1] >= 0 && gained[0] + gained[1] > 0 &&
        (emitter->products == NULL || tally_subtract(emitter->products, &earlier));
    tally_clear(&earlier);
    const enum life_kind moving = gained[0] > 0 ? LIFE_PUFFER : LIFE_RAKE;
    const enum life_kind kind = motion_moves(&comparison->engine) ? moving : LIFE_GUN;
    emitter->kind = only_gains ? kind : LIFE_GROWING;
    emitter->motion = comparison->engine;
    emitter->is_proved = only_gains && comparison_proves(comparison, search->ash->rule->range);
    return ok;
}

/* Traces for longer, until the products show themselves periodic. */
static bool find_engine(struct engine_search *search, uint64_t period, struct life_error *error)
{
    struct comparison *comparison = &search->comparison;
    while (compare(search, period, error)) {
        /* A wick is part of its engine, however long it is traced. */
        const bool stretches = comparison->active_parts[1] == comparison->active_parts[0] &&
                               comparison->active_cells[1] > comparison->active_cells[0];
        if (comparison->agrees || search->is_spent || stretches ||
            comparison->traced_ticks >= MAX_TRACED_TICKS) {
            return true;
        }
        comparison->traced_ticks *= TRACED_TICKS_FACTOR;
    }
    return false;
}

/* The margin grows with the pattern's age. It is spent if that would pass the last tick. */
static bool wait_for_margin(struct engine_search *search, int64_t margin, struct life_error *error)
{
    const int64_t factor = margin / MAX(search->comparison.margin, 1);
    const uint64_t age = life_tick(search->universe);
    const uint64_t ticks = age * (uint64_t)MIN(MAX(factor, 1), MAX_WAIT_FACTOR);
    search->is_spent = age + ticks > search->last_tick;
    return search->is_spent || life_step(search->universe, ticks, error);
}

static bool search_on(struct engine_search *search, uint64_t period, struct emitter *emitter,
                      struct life_error *error)
{
    struct comparison *comparison = &search->comparison;
    const uint32_t range = search->ash->rule->range;
    bool ok = find_engine(search, period, error);
    while (ok && comparison->agrees && comparison->margin <= 0) {
        comparison->agrees = false;
        ok = wait_for_margin(search, 0, error) &&
             (search->is_spent || compare(search, period, error));
    }
    if (!ok || !comparison->agrees) {
        return ok;
    }
    uint64_t least = 0;
    if (!describe(search, emitter, error) || !least_period(search, &least, error)) {
        return false;
    }
    /* What a multiple of the period shows is true all the same, if it comes to no more. */
    const int64_t needed = comparison_least_margin(comparison, range) / (int64_t)(period / least);
    while (ok && comparison->agrees && emitter->kind != LIFE_GROWING) {
        const bool is_least = emitter->motion.period == least;
        if (is_least && emitter->is_proved) {
            break;
        }
        if ((is_least || comparison->margin < needed) && !wait_for_margin(search, needed, error)) {
            return false;
        }
        if (is_least && search->is_spent) {
            break;
        }
        ok = compare(search, least, error) &&
             (!comparison->agrees || describe(search, emitter, error));
    }
    return ok;
}

bool emitter_find(struct ash *ash, struct life_universe *universe, uint64_t period,
                  uint64_t max_ticks, struct emitter *emitter, struct life_error *error)
{
    struct engine_search search = {
        .ash = ash,
        .universe = universe,
        .comparison = {.context = ash->context, .traced_ticks = FIRST_TRACED_TICKS},
        .last_tick = life_tick(universe) + MIN(max_ticks, MAX_BREADTH),
        .cell_ticks = MAX_TRACED_CELL_TICKS,
    };
    *emitter = (struct emitter){.kind = LIFE_GROWING, .products = emitter->products};
    /* The population also repeats when the engine comes back turned or mirrored. */
    const uint64_t turns = ash->lattice == LATTICE_HEXAGONAL ? 6 : 4;
    const bool ok = search_on(&search, period * turns, emitter, error);
    memory_free(search.comparison.parts);
    return ok;
}
