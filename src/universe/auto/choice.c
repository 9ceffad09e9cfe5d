#include "universe/auto/choice.h"

#include <string.h>

#include "base/context.h"
#include "base/memory.h"
#include "universe/auto/migrate.h"
#include "universe/auto/trial.h"

/* A tree that is this many times smaller than tiles holds a regular pattern. */
#define REGULAR_RATIO 8
/* In nanoseconds. */
#define QUICK_COVERING 4000000

static const struct engine_type *first_stepper(const struct engine_setup *setup)
{
    const struct engine_type *stepper = engine_for(ENGINE_STEPPER, setup);
    return stepper != NULL ? stepper : engine_for(ENGINE_REFERENCE, setup);
}

bool choice_init(struct choice *choice, const char *name, const struct engine_setup *setup,
                 struct life_error *error)
{
    *choice = (struct choice){.automatic = name == NULL || strcmp(name, "auto") == 0};
    choice->setup = *setup;
    choice->stepper = first_stepper(setup);
    choice->jumper = engine_for(ENGINE_JUMPER, setup);
    const struct engine_type *type =
        choice->automatic ? choice->stepper : engine_named(name, setup, error);
    choice->engine = type != NULL ? engine_new(type, &choice->setup, error) : NULL;
    race_start(&choice->race, clock_now());
    return choice->engine != NULL;
}

void choice_destroy(struct choice *choice)
{
    move_forget(choice);
    engine_free(choice->engine);
    kernel_free(choice->setup.kernel);
}

const char *choice_name(const struct choice *choice)
{
    return choice->automatic ? "auto" : choice->engine->type->name;
}

/* Prepares for other cells, which under `auto` would rather be in an engine of that type. */
static void start_afresh(struct choice *choice, const struct engine_type *type)
{
    if (!choice->automatic) {
        return;
    }
    move_forget(choice);
    race_start(&choice->race, choice->race.created);
    choice->irregular = false;
    struct engine *engine = type != NULL && choice->engine->type != type
                                ? engine_new(type, &choice->setup, NULL)
                                : NULL;
    if (engine != NULL) {
        move_hand_over(choice, engine);
    }
}

void choice_clear(struct choice *choice)
{
    start_afresh(choice, first_stepper(&choice->setup));
    choice->engine->type->clear(choice->engine);
}

bool choice_put_tree(struct choice *choice, struct tree *tree, struct life_error *error)
{
    start_afresh(choice, choice->jumper);
    return engine_put_tree(choice->engine, tree, error);
}

bool choice_copy(struct choice *choice, struct choice *from, struct life_error *error)
{
    start_afresh(choice, from->engine->type);
    return engine_copy(choice->engine, from->engine, error);
}

void choice_shed(struct choice *choice)
{
    move_forget(choice);
    engine_shed(choice->engine);
}

static bool report_cancellation(struct choice *choice, struct life_error *error)
{
    const bool cancelled = choice->cancelled;
    choice->cancelled = false;
    return !cancelled || fail(error, LIFE_ERROR_CANCELLED, "interrupted");
}

/* Moving needs room too, so a regular pattern must leave tiles well before they fill the memory. */
static void relieve_memory(struct choice *choice)
{
    if (!choice->automatic || !on_tiles(choice) || choice->jumper == NULL || choice->irregular) {
        return;
    }
    const uint64_t bytes = choice->stepper->bytes(choice->engine);
    if (bytes / 3 * 2 <= memory_available(choice->engine->setup.context)) {
        return;
    }
    struct engine *tree = move_try_rebuild(choice, choice->jumper, NO_DEADLINE);
    if (tree != NULL) {
        engine_shed(tree);
    }
    if (tree != NULL && choice->jumper->bytes(tree) < bytes / REGULAR_RATIO) {
        move_hand_over(choice, tree);
    } else {
        engine_free(tree);
        choice->irregular = !choice->cancelled;
    }
}

bool choice_put(struct choice *choice, const struct block *block, const uint64_t *mask,
                struct life_error *error)
{
    move_forget(choice);
    relieve_memory(choice);
    return report_cancellation(choice, error) &&
           choice->engine->type->put(choice->engine, block, mask, error);
}

bool choice_move(struct choice *choice, const struct engine_type *type, struct life_error *error)
{
    struct engine *engine = move_rebuild(choice, type, NO_DEADLINE, error);
    if (engine != NULL) {
        move_forget(choice);
        move_hand_over(choice, engine);
        race_start(&choice->race, 0);
    }
    return engine != NULL;
}

/* The stepper that would be clearly faster than the present one, or else that one. */
static const struct engine_type *best_stepper(const struct choice *choice,
                                              const struct workload *workload)
{
    const struct engine_setup *setup = &choice->setup;
    const struct engine_type *best = choice->stepper;
    double least = best->estimate != NULL ? best->estimate(setup, workload).tick_time * 0.8 : 0;
    for (size_t i = 0; engine_at(i) != NULL; i++) {
        const struct engine_type *type = engine_at(i);
        if (type->estimate != NULL && engine_serves(type, setup, NULL)) {
            const struct estimate estimate = type->estimate(setup, workload);
            if (estimate.tick_time < least &&
                estimate.bytes < (double)memory_available(setup->context)) {
                best = type;
                least = estimate.tick_time;
            }
        }
    }
    return best;
}

void choice_expect(struct choice *choice, const struct workload *workload)
{
    const struct engine_type *type =
        choice->automatic && on_tiles(choice) ? best_stepper(choice, workload) : NULL;
    struct engine *engine =
        type != choice->engine->type ? move_try_rebuild(choice, type, NO_DEADLINE) : NULL;
    if (engine != NULL) {
        move_hand_over(choice, engine);
    }
}

static void review_stepper(struct choice *choice, uint64_t time, uint64_t ticks)
{
    choice->until_survey -= MIN(time, choice->until_survey);
    if (choice->until_survey == 0 && choice->engine->type->survey != NULL) {
        const uint64_t start = clock_now();
        struct workload workload = {.ticks = ticks};
        choice->engine->type->survey(choice->engine, &workload);
        choice_expect(choice, &workload);
        choice->until_survey = 32 * (clock_now() - start);
    }
}

/* A small seed in a large void that gives birth is mostly uniform, and so starts on HashLife. */
static void choose_first_leader(struct choice *choice)
{
    if (choice->race.ticks != 0 || choice->cornered || choice->jumper == NULL ||
        !on_tiles(choice) || move_covering_time(choice) < QUICK_COVERING) {
        return;
    }
    const uint128 least_bytes = rect_area(&choice->engine->setup.world->bounds) / 8;
    struct engine *tree = choice->stepper->bytes(choice->engine) < least_bytes / REGULAR_RATIO
                              ? move_try_rebuild(choice, choice->jumper, NO_DEADLINE)
                              : NULL;
    if (tree != NULL) {
        move_hand_over(choice, tree);
    }
}

/* The last offset of a side that HashLife's squares do not tile, or else the largest number. */
static uint64_t untiled_side(uint64_t last)
{
    return (last & (last + 1)) != 0 ? last : UINT64_MAX;
}

/*
 * HashLife finds repeats by itself, except on a torus with such a side. Checks shorten its jumps,
 * so a large one is checked only if more jumps are to come than a ship takes ticks to go round.
 */
static bool seeks_cycle(const struct choice *choice, uint64_t ticks)
{
    const struct life_world *world = choice->engine->setup.world;
    if (choice->cycle.period != 0 || life_world_is_endless(world)) {
        return false;
    }
    if (on_tiles(choice)) {
        return true;
    }
    const uint64_t side = MIN(untiled_side(rect_last_column(&world->bounds)),
                              untiled_side(rect_last_row(&world->bounds)));
    return world->topology == LIFE_TORUS && side != UINT64_MAX &&
           (rect_area(&world->bounds) <= CYCLE_MAX_CELLS || ticks / side > side);
}

static bool advance_racing(struct choice *choice, struct advance *advance, struct life_error *error)
{
    struct engine *engine = choice->engine;
    struct cycle *cycle = &choice->cycle;
    struct advance step = *advance;
    const bool seeks = seeks_cycle(choice, advance->ticks);
    if (seeks) {
        step.ticks = MIN(step.ticks, cycle_ticks_to_check(cycle));
    } else if (cycle->snapshot != NULL && step.ticks > UINT64_MAX / 4 - cycle->age) {
        cycle_forget(cycle);
    }
    trial_limit_step(choice, &step);
    const uint64_t start = clock_now();
    race_note_clock(&choice->race, start);
    const bool ok = engine->type->advance(engine, &step, error);
    const struct stint stint = {(double)step.done, clock_now() - start};
    advance->done = step.done;
    advance->spent = step.spent;
    choice->cornered &= step.done == 0;
    if (!ok) {
        return false;
    }
    if (seeks) {
        cycle_observe(cycle, engine, step.done, stint.time);
    } else {
        cycle->age += step.done;
    }
    trial_follow_step(choice, stint, advance);
    review_stepper(choice, stint.time, advance->ticks);
    return true;
}

/* What stops one engine may not stop the other, nor this one once it has all the memory. */
static bool rescue(struct choice *choice, const struct advance *failed, enum life_status status)
{
    if (status == LIFE_ERROR_CANCELLED) {
        move_forget(choice);
        return false;
    }
    const bool had_extras =
        choice->benched != NULL || choice->cache != NULL || choice->cycle.snapshot != NULL;
    if (choice->benched != NULL && failed->done == 0) {
        trial_give_up(choice);
        return true;
    }
    choice_shed(choice);
    if (had_extras && status == LIFE_ERROR_MEMORY) {
        return true;
    }
    const struct engine_type *other = on_tiles(choice) ? choice->jumper : choice->stepper;
    const bool hopeless = choice->cornered || (on_tiles(choice) && choice->irregular);
    struct engine *engine = hopeless ? NULL : move_try_rebuild(choice, other, NO_DEADLINE);
    choice->cornered = engine != NULL;
    if (engine != NULL) {
        move_hand_over(choice, engine);
        race_start(&choice->race, 0);
    }
    return engine != NULL;
}

bool choice_advance(struct choice *choice, struct advance *advance, struct life_error *error)
{
    if (!choice->automatic) {
        return choice->engine->type->advance(choice->engine, advance, error);
    }
    const uint64_t period = choice->cycle.period;
    if (period != 0 && advance->ticks >= period) {
        advance->done = advance->ticks - advance->ticks % period;
        return true;
    }
    struct life_error why;
    why.status = LIFE_OK;
    choose_first_leader(choice);
    move_drop_cache_if_cramped(choice);
    relieve_memory(choice);
    const bool ok = advance_racing(choice, advance, &why) || rescue(choice, advance, why.status);
    if (!ok && error != NULL) {
        *error = why;
    }
    return report_cancellation(choice, error) && ok;
}
