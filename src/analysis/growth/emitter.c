#include "analysis/growth/emitter.h"

#include "analysis/growth/comparison.h"
#include "analysis/period/snapshot.h"
#include "universe/universe.h"

/* Products must show themselves periodic in so many ticks. Those of Corderships need 96. */
#define FIRST_TRACED_TICKS 32
#define MAX_TRACED_TICKS 512
#define TRACED_TICKS_FACTOR 4
#define MAX_TRACED_CELL_TICKS (UINT64_C(1) << 28)
#define MAX_BREADTH (UINT64_C(1) << 26)
#define MAX_WAIT_FACTOR 8

struct engine_search {
    struct ash *ash;
    struct life_universe *universe;
    struct comparison comparison;
    uint64_t cell_ticks; /* that are left to trace */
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

/* Takes what a comparison shows, and then what it shows with the least period. */
static bool take_first(struct engine_search *search, struct emitter *emitter,
                       struct life_error *error)
{
    uint64_t least = 0;
    if (!describe(search, emitter, error) || !least_period(search, &least, error)) {
        return false;
    }
    return least == emitter->motion.period ||
           (compare(search, least, error) &&
            (!search->comparison.agrees || describe(search, emitter, error)));
}

static bool search_on(struct engine_search *search, uint64_t period, uint64_t max_ticks,
                      struct emitter *emitter, struct life_error *error)
{
    struct comparison *comparison = &search->comparison;
    for (uint64_t tick = 0;;) {
        const bool is_found = emitter->kind != LIFE_GROWING;
        if (!compare(search, is_found ? emitter->motion.period : period, error)) {
            return false;
        }
        if (!comparison->agrees) {
            comparison->traced_ticks *= TRACED_TICKS_FACTOR;
            if (is_found || search->is_spent || comparison->traced_ticks > MAX_TRACED_TICKS) {
                return true;
            }
            continue;
        }
        if (comparison->margin > 0 &&
            !(is_found ? describe(search, emitter, error) : take_first(search, emitter, error))) {
            return false;
        }
        if (emitter->is_proved || (comparison->margin > 0 && emitter->kind == LIFE_GROWING)) {
            return true;
        }
        /* The margin grows with the pattern's age. */
        const int64_t factor = comparison_least_margin(comparison, search->ash->rule->range) /
                               MAX(comparison->margin, 1);
        const uint64_t wait =
            life_tick(search->universe) * (uint64_t)MIN(factor + 1, MAX_WAIT_FACTOR);
        tick += wait;
        if (tick > max_ticks) {
            return true;
        }
        if (!life_step(search->universe, wait, error)) {
            return false;
        }
    }
}

bool emitter_find(struct ash *ash, struct life_universe *universe, uint64_t period,
                  uint64_t max_ticks, struct emitter *emitter, struct life_error *error)
{
    struct engine_search search = {
        .ash = ash,
        .universe = universe,
        .comparison = {.context = ash->context, .traced_ticks = FIRST_TRACED_TICKS},
        .cell_ticks = MAX_TRACED_CELL_TICKS,
    };
    *emitter = (struct emitter){.kind = LIFE_GROWING, .products = emitter->products};
    /* The population also repeats when the engine comes back turned or mirrored. */
    const uint64_t turns = ash->lattice == LATTICE_HEXAGONAL ? 6 : 4;
    const bool ok = search_on(&search, period * turns, max_ticks, emitter, error);
    memory_free(search.comparison.parts);
    return ok;
}
