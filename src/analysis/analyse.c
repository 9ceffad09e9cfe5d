/*
 * An analysis has three stages: settle() runs the pattern until it can prove what the rest of its
 * life is, find_lifespan() goes back to when that began, and count_objects() names what is there.
 */
#include "analysis/analyse.h"

#include "analysis/count.h"
#include "analysis/lifespan.h"
#include "analysis/objects/apgcode.h"
#include "universe/universe.h"

/* Under a rule that explodes, a pattern is given up at this population. */
#define MIN_POPULATION_CAP 1000000
#define MAX_POPULATION_CAP 1000000000
#define POPULATION_CAP_FACTOR 4
/* Without a census, a single object is named only where that is quick. */
#define MAX_NAMED_CELL_TICKS (UINT64_C(1) << 22)

/* The motion of all groups if they keep together, or else of those that stay. */
static struct motion ash_motion(const struct ash *ash, bool *scatters)
{
    *scatters = false;
    for (size_t i = 1; i < ash->count; i++) {
        *scatters |= motion_compare_velocities(&ash->groups[0].shape->motion,
                                               &ash->groups[i].shape->motion) != 0;
    }
    struct motion whole = {.period = 1};
    for (size_t i = 0; i < ash->count; i++) {
        const struct motion *motion = &ash->groups[i].shape->motion;
        if (!*scatters || !motion_moves(motion)) {
            whole.period = common_period(whole.period, motion->period);
            const int64_t cycles = (int64_t)MAX(whole.period / motion->period, 1);
            whole.shift = (struct point){motion->shift.x * cycles, motion->shift.y * cycles};
        }
    }
    return whole;
}

static void classify(const struct life_analyser *analyser, const struct outcome *outcome,
                     uint128 population, struct life_analysis *analysis)
{
    bool scatters = false;
    const struct motion motion =
        outcome->proof == PROOF_ASH ? ash_motion(&analyser->ash, &scatters) : outcome->motion;
    analysis->period = motion.period;
    analysis->dx = motion.shift.x;
    analysis->dy = motion.shift.y;
    if (scatters) {
        analysis->kind = LIFE_SETTLED;
    } else if (motion_moves(&motion)) {
        analysis->kind = LIFE_SPACESHIP;
    } else if (population == 0 && !rule_fills_void(analyser->effective_rule)) {
        analysis->kind = LIFE_EXTINCT;
        analysis->period = 1;
    } else if (motion.period == 1) {
        analysis->kind = LIFE_STILL_LIFE;
    } else {
        analysis->kind = LIFE_OSCILLATOR;
    }
}

bool take_census(struct life_analyser *analyser, struct life_universe *universe,
                 const struct outcome *outcome, enum census_wish wish,
                 struct life_analysis *analysis, struct life_error *error)
{
    const bool lists = wish == CENSUS_ALWAYS && analyser->lists_objects;
    const struct object_list *census = &analyser->census;
    listing_clear(&analyser->listing);
    tally_clear(&analyser->tally);
    if (!(lists ? list_objects(analyser, universe, outcome, analysis->lifespan, error)
                : count_objects(analyser, universe, outcome, &analyser->tally, 0, error)) ||
        !object_list_set(&analyser->census, &analyser->tally, error)) {
        return false;
    }
    const bool is_single = census->count == 1 && census->objects[0].count == 1;
    if (is_single && analysis->kind != LIFE_UNSETTLED && !(lists && analyser->listing.has_window) &&
        strcmp(census->objects[0].apgcode, APGCODE_PATHOLOGICAL) != 0) {
        analysis->apgcode = census->objects[0].apgcode;
    }
    if (wish == CENSUS_ALWAYS || (wish == CENSUS_IF_QUICK && !is_single)) {
        analysis->objects = census->objects;
        analysis->object_count = census->count;
    }
    return true;
}

/* Fills in what a proof shows, unless that begins after the cap: then the proof is dropped. */
static bool conclude(struct life_analyser *analyser, struct life_universe *universe,
                     uint64_t max_ticks, struct outcome *outcome, struct life_analysis *analysis,
                     struct life_error *error)
{
    struct life_extent extent;
    if (!find_lifespan(analyser, universe, outcome, &analysis->lifespan, error)) {
        return false;
    }
    const bool late = analysis->lifespan > max_ticks;
    if (!universe_copy(universe, analyser->copies[late ? COPY_CAP : COPY_START], error) ||
        !life_measure(universe, NULL, &extent, error)) {
        return false;
    }
    if (late) {
        *outcome = (struct outcome){.proof = PROOF_NONE, .tick = max_ticks};
    } else {
        classify(analyser, outcome, count_value(extent.population), analysis);
    }
    return true;
}

static bool is_quick_to_name(struct life_universe *universe, const struct life_analysis *analysis,
                             bool *quick, struct life_error *error)
{
    struct life_extent extent;
    if (!life_measure(universe, NULL, &extent, error)) {
        return false;
    }
    *quick = analysis->period != 0 && analysis->kind != LIFE_SETTLED &&
             count_value(extent.population) <= MAX_NAMED_CELL_TICKS / analysis->period &&
             life_census_check(life_rule(universe), NULL);
    return true;
}

bool caps_for(struct life_universe *universe, uint64_t max_ticks, struct caps *caps,
              struct life_error *error)
{
    struct life_extent extent;
    if (!life_measure(universe, NULL, &extent, error)) {
        return false;
    }
    const uint128 population = MIN(count_value(extent.population), MAX_POPULATION_CAP);
    const uint64_t cap = MAX((uint64_t)population * POPULATION_CAP_FACTOR, MIN_POPULATION_CAP);
    /* In a bounded world, the walls put an end to any explosion. */
    const bool walled = rect_area(&life_world(universe)->bounds) <= MAX_POPULATION_CAP;
    *caps = (struct caps){.ticks = max_ticks,
                          .population = walled ? MAX_POPULATION_CAP : MIN(cap, MAX_POPULATION_CAP)};
    return true;
}

bool analyse_known_ash(struct life_analyser *analyser, struct life_universe *universe,
                       uint64_t lifespan, bool census, struct life_analysis *analysis,
                       struct life_error *error)
{
    const struct outcome outcome = {.proof = PROOF_ASH, .tick = lifespan};
    bool quick = false;
    *analysis = (struct life_analysis){.lifespan = lifespan};
    analyser_forget_results(analyser);
    classify(analyser, &outcome, analyser->ash.count, analysis);
    return is_quick_to_name(universe, analysis, &quick, error) &&
           (!(census || quick) ||
            take_census(analyser, universe, &outcome, census ? CENSUS_ALWAYS : CENSUS_NEVER,
                        analysis, error));
}

bool analyse(struct life_analyser *analyser, struct life_universe *universe, uint64_t max_ticks,
             enum census_wish census, struct life_analysis *analysis, struct life_error *error)
{
    struct caps caps;
    struct outcome outcome;
    *analysis = (struct life_analysis){.kind = LIFE_UNSETTLED};
    if (!caps_for(universe, max_ticks, &caps, error) ||
        !settle(analyser, universe, caps, &outcome, error) ||
        (outcome.proof != PROOF_NONE &&
         !conclude(analyser, universe, max_ticks, &outcome, analysis, error))) {
        return false;
    }
    if (outcome.proof == PROOF_NONE) {
        analysis->lifespan = outcome.tick;
        analysis->too_populous = outcome.too_populous;
    }
    analyser->was_growing = outcome.is_growing;
    bool quick = false;
    if (!is_quick_to_name(universe, analysis, &quick, error)) {
        return false;
    }
    /* Ash has been divided already, and its common period may be far too long for anything else. */
    quick |= census == CENSUS_IF_QUICK && outcome.proof == PROOF_ASH &&
             life_census_check(analyser->rule, NULL);
    return !(census == CENSUS_ALWAYS || quick) ||
           take_census(analyser, universe, &outcome, census, analysis, error);
}

bool life_analyse(struct life_analyser *analyser, struct life_universe *universe,
                  uint64_t max_ticks, bool census, struct life_analysis *analysis,
                  struct life_error *error)
{
    *analysis = (struct life_analysis){.kind = LIFE_UNSETTLED};
    analyser_forget_results(analyser);
    return (!census || life_census_check(life_rule(universe), error)) &&
           analyser_prepare(analyser, universe, error) &&
           analyse(analyser, universe, max_ticks, census ? CENSUS_ALWAYS : CENSUS_NEVER, analysis,
                   error);
}
