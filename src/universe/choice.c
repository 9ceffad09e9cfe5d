#include "universe/choice.h"

#include <string.h>

#include "base/context.h"
#include "base/memory.h"

#define PROBE_STEPS 6
/* A cache is of use only at the phases that it has seen, so trials begin at multiples of this. */
#define TRIAL_ALIGNMENT 32
/* The cache of a lost trial is kept while this many of it would fit in the memory that is left. */
#define CACHES_OF_ROOM 8
/* A tree that is this many times smaller than tiles holds a regular pattern. */
#define REGULAR_RATIO 8
/* Where the void gives birth, tiles must first cover the world, at this many cells a nanosecond. */
#define COVERING_SPEED 4
#define QUICK_COVERING 4000000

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
    engine_free(choice->cache);
    choice->cache = NULL;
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
    choice->irregular = false;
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

/* The same cells in another engine. */
static struct engine *rebuild(struct choice *choice, const struct engine_type *type,
                              uint64_t deadline, struct life_error *error)
{
    struct engine *engine = NULL;
    if (type == &hashlife_engine && choice->cache != NULL) {
        engine = choice->cache;
        choice->cache = NULL;
        type->clear(engine);
    } else {
        engine = type->create(&choice->engine->setup, error);
    }
    if (engine != NULL && !engine_fill(engine, engine_source(choice->engine), deadline, error)) {
        engine_free(engine);
        return NULL;
    }
    return engine;
}

/* For work that `auto` can do without. Only a cancellation has to reach the caller. */
static void note_failure(struct choice *choice, const struct life_error *why)
{
    choice->tiles_only |= why->status == LIFE_ERROR_SETTING;
    choice->cancelled |= why->status == LIFE_ERROR_CANCELLED;
}

static bool report_cancellation(struct choice *choice, struct life_error *error)
{
    const bool cancelled = choice->cancelled;
    choice->cancelled = false;
    return !cancelled || fail(error, LIFE_ERROR_CANCELLED, "interrupted");
}

static struct engine *try_rebuild(struct choice *choice, const struct engine_type *type,
                                  uint64_t deadline)
{
    struct life_error why = {0};
    struct engine *engine = choice->cancelled ? NULL : rebuild(choice, type, deadline, &why);
    if (engine == NULL) {
        note_failure(choice, &why);
    }
    return engine;
}

/* Moving needs room too, so a regular pattern must leave tiles well before they fill the memory. */
static void relieve_memory(struct choice *choice)
{
    if (!choice->automatic || !on_tiles(choice) || choice->tiles_only || choice->irregular) {
        return;
    }
    const uint64_t bytes = tiles_engine.bytes(choice->engine);
    if (bytes / 3 * 2 <= memory_available(choice->engine->setup.context)) {
        return;
    }
    struct engine *tree = try_rebuild(choice, &hashlife_engine, NO_DEADLINE);
    if (tree != NULL) {
        engine_shed(tree);
    }
    if (tree != NULL && hashlife_engine.bytes(tree) < bytes / REGULAR_RATIO) {
        hand_over(choice, tree);
    } else {
        engine_free(tree);
        choice->irregular = !choice->cancelled;
    }
}

bool choice_put(struct choice *choice, const struct block *block, const uint64_t *mask,
                struct life_error *error)
{
    forget(choice);
    relieve_memory(choice);
    return report_cancellation(choice, error) &&
           choice->engine->type->put(choice->engine, block, mask, error);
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

static uint64_t covering_time(const struct choice *choice)
{
    const struct engine_setup *setup = &choice->engine->setup;
    return rule_fills_void(setup->rule)
               ? (uint64_t)rect_area(&setup->world->bounds) / COVERING_SPEED
               : 0;
}

/* A small seed in a large void that gives birth is mostly uniform, and so starts on HashLife. */
static void choose_first_leader(struct choice *choice)
{
    if (choice->race.ticks != 0 || choice->cornered || choice->tiles_only || !on_tiles(choice) ||
        covering_time(choice) < QUICK_COVERING) {
        return;
    }
    const uint128 least_bytes = rect_area(&choice->engine->setup.world->bounds) / 8;
    struct engine *tree = tiles_engine.bytes(choice->engine) < least_bytes / REGULAR_RATIO
                              ? try_rebuild(choice, &hashlife_engine, NO_DEADLINE)
                              : NULL;
    if (tree != NULL) {
        hand_over(choice, tree);
    }
}

static void begin_trial(struct choice *choice)
{
    const uint64_t start = clock_now();
    struct engine *engine =
        try_rebuild(choice, &hashlife_engine, start + choice->race.trial_limit / 2);
    if (engine == NULL) {
        race_lose_trial(&choice->race, clock_now() - start);
        return;
    }
    choice->race.trial.time = clock_now() - start;
    choice->benched = choice->engine;
    choice->engine = engine;
}

static void drop_cache_if_cramped(struct choice *choice)
{
    const uint64_t room = memory_available(choice->engine->setup.context);
    if (choice->cache != NULL && hashlife_engine.bytes(choice->cache) > room / CACHES_OF_ROOM) {
        engine_free(choice->cache);
        choice->cache = NULL;
    }
}

static void return_to_tiles(struct choice *choice, struct engine *tiles)
{
    choice->cache = choice->engine;
    choice->engine = tiles;
    drop_cache_if_cramped(choice);
}

/* If the pattern has outgrown tiles meanwhile, HashLife keeps it. */
static void end_lost_trial(struct choice *choice)
{
    const uint64_t start = clock_now();
    struct engine *tiles = choice->benched;
    choice->benched = NULL;
    if (tiles == NULL) {
        /* The cache that lost must not take the room that tiles had. */
        if (hashlife_engine.bytes(choice->engine) >
            memory_available(choice->engine->setup.context) / 4) {
            engine_shed(choice->engine);
        }
        tiles = try_rebuild(choice, &tiles_engine, clock_now() + 2 * choice->race.trial_limit);
    }
    if (tiles != NULL) {
        return_to_tiles(choice, tiles);
    }
    race_lose_trial(&choice->race, clock_now() - start);
}

/* Steps in calls of the size asked for. At first all tiles are awake, so the last call counts. */
static struct stint time_tiles(struct choice *choice, struct engine *tiles,
                               const struct advance *asked, uint64_t work, uint128 *done)
{
    struct stint stint = {0};
    for (uint32_t i = 0; i < PROBE_STEPS; i++) {
        struct advance step = {
            .ticks = asked->ticks, .work = work, .parity = (uint32_t)((asked->parity + *done) % 2)};
        struct life_error why = {0};
        const uint64_t start = clock_now();
        if (!tiles->type->advance(tiles, &step, &why)) {
            note_failure(choice, &why);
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
    struct engine *tiles =
        covering_time(choice) <= limit ? try_rebuild(choice, &tiles_engine, start + limit) : NULL;
    uint128 done = advance->done;
    const struct stint stint =
        tiles != NULL ? time_tiles(choice, tiles, advance, MIN(limit / 16, advance->work), &done)
                      : (struct stint){0};
    const bool won = race_judge_probe(&choice->race, stint, clock_now() - start, advance->ticks);
    if (!won || done > advance->ticks) {
        engine_free(tiles);
        done = advance->done;
        tiles = won ? try_rebuild(choice, &tiles_engine, NO_DEADLINE) : NULL;
    }
    if (tiles != NULL) {
        return_to_tiles(choice, tiles);
        choice->cycle.age += (uint64_t)done - advance->done;
        advance->done = (uint64_t)done;
    }
}

static void sample_population(struct choice *choice, uint64_t asked)
{
    struct life_extent extent;
    if (source_measure(engine_source(choice->engine), NULL, &extent, NULL)) {
        (void)race_sample(&choice->race, (double)count_value(extent.population), asked);
    }
}

/* A trial that is granted begins later, at its phase. */
static void heed(struct choice *choice, enum race_call call, struct advance *advance)
{
    if (choice->benched != NULL && (advance->done != 0 || choice->race.trial_limit == 0)) {
        engine_free(choice->benched);
        choice->benched = NULL;
    }
    if (call == RACE_SAMPLE) {
        sample_population(choice, advance->ticks);
    } else if (call == RACE_TRIAL_LOST) {
        end_lost_trial(choice);
    } else if (call == RACE_PROBE_TILES) {
        probe_tiles(choice, advance);
    }
}

static bool trial_is_due(const struct choice *choice)
{
    return on_tiles(choice) && choice->race.trial_limit != 0;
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
    if (trial_is_due(choice)) {
        step.ticks = MIN(step.ticks, TRIAL_ALIGNMENT - choice->phase);
    } else if (choice->race.trial_limit != 0) {
        step.work = MIN(step.work, choice->race.trial_limit / 8);
    }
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
    if (!choice->tiles_only || !on_tiles(choice)) {
        heed(choice, race_record(&choice->race, on_tiles(choice), stint, advance->ticks), advance);
    }
    choice->phase = (uint32_t)((choice->phase + advance->done) % TRIAL_ALIGNMENT);
    if (trial_is_due(choice) && choice->phase == 0) {
        begin_trial(choice);
    }
    return true;
}

/* What stops one engine may not stop the other, nor this one once it has all the memory. */
static bool rescue(struct choice *choice, const struct advance *failed, enum life_status status)
{
    if (status == LIFE_ERROR_CANCELLED) {
        forget(choice);
        return false;
    }
    const bool had_extras =
        choice->benched != NULL || choice->cache != NULL || choice->cycle.snapshot != NULL;
    if (choice->benched != NULL && failed->done == 0) {
        end_lost_trial(choice);
        return true;
    }
    choice_shed(choice);
    if (had_extras && status == LIFE_ERROR_MEMORY) {
        return true;
    }
    const struct engine_type *other = on_tiles(choice) ? &hashlife_engine : &tiles_engine;
    const bool hopeless = choice->cornered || (on_tiles(choice) && choice->irregular);
    struct engine *engine = hopeless ? NULL : try_rebuild(choice, other, NO_DEADLINE);
    choice->cornered = engine != NULL;
    if (engine != NULL) {
        hand_over(choice, engine);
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
    drop_cache_if_cramped(choice);
    relieve_memory(choice);
    const bool ok = advance_racing(choice, advance, &why) || rescue(choice, advance, why.status);
    if (!ok && error != NULL) {
        *error = why;
    }
    return report_cancellation(choice, error) && ok;
}
