#include "universe/auto/trial.h"

#include "base/context.h"
#include "base/memory.h"
#include "universe/auto/migrate.h"

#define PROBE_STEPS 6
/* A cache is of use only at the phases that it has seen, so trials begin at multiples of this. */
#define TRIAL_ALIGNMENT 32

static void begin_trial(struct choice *choice)
{
    const uint64_t start = clock_now();
    struct engine *engine =
        move_try_rebuild(choice, choice->jumper, start + choice->race.trial_limit / 2);
    if (engine == NULL) {
        race_lose_trial(&choice->race, clock_now() - start);
        return;
    }
    choice->race.trial.time = clock_now() - start;
    choice->benched = choice->engine;
    choice->engine = engine;
}

void trial_give_up(struct choice *choice)
{
    const uint64_t start = clock_now();
    struct engine *tiles = choice->benched;
    choice->benched = NULL;
    if (tiles == NULL) {
        /* The cache that lost must not take the room that tiles had. */
        if (choice->jumper->bytes(choice->engine) >
            memory_available(choice->engine->setup.context) / 4) {
            engine_shed(choice->engine);
        }
        tiles =
            move_try_rebuild(choice, choice->stepper, clock_now() + 2 * choice->race.trial_limit);
    }
    if (tiles != NULL) {
        move_return_to_tiles(choice, tiles);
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
            move_note_failure(choice, &why);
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
    struct engine *tiles = move_covering_time(choice) <= limit
                               ? move_try_rebuild(choice, choice->stepper, start + limit)
                               : NULL;
    uint128 done = advance->done;
    const struct stint stint =
        tiles != NULL ? time_tiles(choice, tiles, advance, MIN(limit / 16, advance->work), &done)
                      : (struct stint){0};
    const bool won = race_judge_probe(&choice->race, stint, clock_now() - start, advance->ticks);
    if (!won || done > advance->ticks) {
        engine_free(tiles);
        done = advance->done;
        tiles = won ? move_try_rebuild(choice, choice->stepper, NO_DEADLINE) : NULL;
    }
    if (tiles != NULL) {
        move_return_to_tiles(choice, tiles);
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
        trial_give_up(choice);
    } else if (call == RACE_PROBE_TILES) {
        probe_tiles(choice, advance);
    }
}

static bool trial_is_due(const struct choice *choice)
{
    return on_tiles(choice) && choice->race.trial_limit != 0;
}

void trial_limit_step(const struct choice *choice, struct advance *step)
{
    if (trial_is_due(choice)) {
        step->ticks = MIN(step->ticks, TRIAL_ALIGNMENT - choice->phase);
    } else if (choice->race.trial_limit != 0) {
        step->work = MIN(step->work, choice->race.trial_limit / 8);
    }
}

void trial_follow_step(struct choice *choice, struct stint stint, struct advance *advance)
{
    if (choice->jumper != NULL) {
        heed(choice, race_record(&choice->race, on_tiles(choice), stint, advance->ticks), advance);
    }
    choice->phase = (uint32_t)((choice->phase + advance->done) % TRIAL_ALIGNMENT);
    if (trial_is_due(choice) && choice->phase == 0) {
        begin_trial(choice);
    }
}
