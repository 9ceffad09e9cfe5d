#include "universe/choice.h"

#include <string.h>

#include "base/context.h"

#define PROBE_STEPS 6
#define LISTABLE_CELLS (UINT64_C(1) << 32)

const char *life_engine_names(size_t index)
{
    if (index == 0) {
        return "auto";
    }
    return engine_at(index - 1) != NULL ? engine_at(index - 1)->name : NULL;
}

bool choice_init(struct choice *choice, const char *name, const struct engine_setup *setup,
                 struct life_error *error)
{
    *choice = (struct choice){.automatic = name == NULL || strcmp(name, "auto") == 0};
    const struct engine_type *type = choice->automatic ? &tiles_engine : engine_named(name, error);
    choice->engine = type != NULL ? type->create(setup, error) : NULL;
    race_start(&choice->race, clock_now());
    return choice->engine != NULL;
}

/* Drops all that was kept beside the engine, and that an edit would make untrue. */
static void forget(struct choice *choice)
{
    engine_free(choice->benched);
    choice->benched = NULL;
    cycle_forget(&choice->cycle);
}

void choice_destroy(struct choice *choice)
{
    forget(choice);
    engine_free(choice->engine);
}

const char *choice_name(const struct choice *choice)
{
    return choice->automatic ? "auto" : choice->engine->type->name;
}

static bool on_tiles(const struct choice *choice)
{
    return choice->engine->type == &tiles_engine;
}

static void hand_over(struct choice *choice, struct engine *engine)
{
    engine_free(choice->engine);
    choice->engine = engine;
}

/* Prepares for other cells, which under `auto` would rather be in an engine of that type. */
static void start_afresh(struct choice *choice, const struct engine_type *type)
{
    if (!choice->automatic) {
        return;
    }
    forget(choice);
    race_start(&choice->race, choice->race.created);
    struct engine *engine =
        choice->engine->type != type ? type->create(&choice->engine->setup, NULL) : NULL;
    if (engine != NULL) {
        hand_over(choice, engine);
    }
}

void choice_clear(struct choice *choice)
{
    start_afresh(choice, &tiles_engine);
    choice->engine->type->clear(choice->engine);
}

bool choice_put(struct choice *choice, const struct block *block, const uint64_t *mask,
                struct life_error *error)
{
    forget(choice);
    return choice->engine->type->put(choice->engine, block, mask, error);
}

bool choice_put_tree(struct choice *choice, struct tree *tree, struct life_error *error)
{
    start_afresh(choice, &hashlife_engine);
    return engine_put_tree(choice->engine, tree, error);
}

bool choice_copy(struct choice *choice, struct choice *from, struct life_error *error)
{
    start_afresh(choice, from->engine->type);
    return engine_copy(choice->engine, from->engine, error);
}

void choice_shed(struct choice *choice)
{
    forget(choice);
    engine_shed(choice->engine);
}

/* The same cells in a new engine. */
static struct engine *rebuild(struct choice *choice, const struct engine_type *type,
                              uint64_t deadline, struct life_error *error)
{
    struct engine *engine = type->create(&choice->engine->setup, error);
    if (engine != NULL && !engine_fill(engine, engine_source(choice->engine), deadline, error)) {
        engine_free(engine);
        return NULL;
    }
    return engine;
}

bool choice_move(struct choice *choice, const struct engine_type *type, struct life_error *error)
{
    struct engine *engine = rebuild(choice, type, NO_DEADLINE, error);
    if (engine != NULL) {
        forget(choice);
        hand_over(choice, engine);
        race_start(&choice->race, 0);
    }
    return engine != NULL;
}

static void begin_trial(struct choice *choice)
{
    const uint64_t start = clock_now();
    struct life_error why = {0};
    struct engine *engine =
        rebuild(choice, &hashlife_engine, start + choice->race.trial_limit / 2, &why);
    if (engine == NULL) {
        choice->tiles_only = why.status == LIFE_ERROR_SETTING;
        race_lose_trial(&choice->race, clock_now() - start);
        return;
    }
    choice->race.trial.time = clock_now() - start;
    choice->benched = choice->engine;
    choice->engine = engine;
}

/* If the pattern has outgrown tiles meanwhile, HashLife keeps it. */
static void end_lost_trial(struct choice *choice)
{
    const uint64_t start = clock_now();
    struct engine *tiles = choice->benched;
    choice->benched = NULL;
    if (tiles == NULL) {
        tiles = rebuild(choice, &tiles_engine, start + 2 * choice->race.trial_limit, NULL);
    }
    if (tiles != NULL) {
        hand_over(choice, tiles);
    }
    race_lose_trial(&choice->race, clock_now() - start);
}

/* Steps in calls of the size that is asked for. At first all tiles are awake, so the last counts.
 */
static struct stint time_tiles(struct engine *tiles, const struct advance *asked, uint64_t work,
                               uint128 *done)
{
    struct stint stint = {0};
    for (uint32_t i = 0; i < PROBE_STEPS; i++) {
        struct advance step = {
            .ticks = asked->ticks, .work = work, .parity = (uint32_t)((asked->parity + *done) % 2)};
        const uint64_t start = clock_now();
        if (!tiles->type->advance(tiles, &step, NULL)) {
            return (struct stint){0};
        }
        *done += step.done;
        stint = (struct stint){(double)step.done, clock_now() - start};
    }
    return stint;
}

/*
 * Tiles are tried on a copy, whose ticks count only if it wins: HashLife's cache is worth most if
 * it goes on from just the tick where it was.
 */
static void probe_tiles(struct choice *choice, struct advance *advance)
{
    const uint64_t start = clock_now();
    const uint64_t limit = race_probe_limit(&choice->race, advance->ticks);
    struct engine *tiles = rebuild(choice, &tiles_engine, start + limit, NULL);
    uint128 done = advance->done;
    const struct stint stint =
        tiles != NULL ? time_tiles(tiles, advance, MIN(limit / 16, advance->work), &done)
                      : (struct stint){0};
    const bool won = race_judge_probe(&choice->race, stint, clock_now() - start, advance->ticks);
    if (!won || done > advance->ticks) {
        engine_free(tiles);
        done = advance->done;
        tiles = won ? rebuild(choice, &tiles_engine, NO_DEADLINE, NULL) : NULL;
    }
    if (tiles != NULL) {
        hand_over(choice, tiles);
        choice->cycle.age += (uint64_t)done - advance->done;
        advance->done = (uint64_t)done;
    }
}

static void heed(struct choice *choice, enum race_call call, struct advance *advance)
{
    if (choice->benched != NULL && (advance->done != 0 || choice->race.trial_limit == 0)) {
        engine_free(choice->benched);
        choice->benched = NULL;
    }
    if (call == RACE_TRY_HASHLIFE) {
        begin_trial(choice);
    } else if (call == RACE_TRIAL_LOST) {
        end_lost_trial(choice);
    } else if (call == RACE_PROBE_TILES) {
        probe_tiles(choice, advance);
    }
}

/* HashLife finds repeats by itself, except on a torus that its squares do not tile. */
static bool seeks_cycle(const struct choice *choice)
{
    const struct life_world *world = choice->engine->setup.world;
    if (choice->cycle.period != 0 || life_world_is_endless(world)) {
        return false;
    }
    const uint128 area = rect_area(&world->bounds);
    return on_tiles(choice) ||
           (world->topology == LIFE_TORUS && area <= LISTABLE_CELLS && (area & (area - 1)) != 0);
}

static bool advance_racing(struct choice *choice, struct advance *advance, struct life_error *error)
{
    struct engine *engine = choice->engine;
    struct cycle *cycle = &choice->cycle;
    struct advance step = *advance;
    const bool seeks = seeks_cycle(choice);
    if (seeks) {
        step.ticks = MIN(step.ticks, cycle_ticks_to_check(cycle));
    } else if (cycle->snapshot != NULL && step.ticks > UINT64_MAX / 4 - cycle->age) {
        cycle_forget(cycle);
    }
    if (choice->race.trial_limit != 0) {
        step.work = MIN(step.work, choice->race.trial_limit / 8);
    }
    const uint64_t start = clock_now();
    race_note_clock(&choice->race, start);
    const bool ok = engine->type->advance(engine, &step, error);
    const struct stint stint = {(double)step.done, clock_now() - start};
    advance->done = step.done;
    advance->spent = step.spent;
    if (!ok) {
        return false;
    }
    if (seeks) {
        cycle_observe(cycle, engine, step.done, stint.time);
    } else {
        cycle->age += step.done;
    }
    if (!choice->tiles_only || !on_tiles(choice)) {
        heed(choice, race_record(&choice->race, on_tiles(choice), stint, advance->ticks), advance);
    }
    return true;
}

/* What stops one engine may not stop the other, nor this one once it has all the memory. */
static bool rescue(struct choice *choice, const struct advance *failed, enum life_status status)
{
    const bool had_extras = choice->benched != NULL || choice->cycle.snapshot != NULL;
    if (choice->benched != NULL && failed->done == 0) {
        end_lost_trial(choice);
        choice->tiles_only = true;
        return true;
    }
    choice_shed(choice);
    if (had_extras && status == LIFE_ERROR_MEMORY) {
        return true;
    }
    if (on_tiles(choice) || choice->tiles_only) {
        return false;
    }
    choice->tiles_only = choice_move(choice, &tiles_engine, NULL);
    return choice->tiles_only;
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
    if (advance_racing(choice, advance, &why) || rescue(choice, advance, why.status)) {
        return true;
    }
    if (error != NULL) {
        *error = why;
    }
    return false;
}
