#include "universe/auto/policy.h"

#include "base/bits.h"

#define SHORTEST_TURN 400000
#define SHORTEST_TRIAL 400000
#define LONGEST_LOADING UINT64_C(2000000000)

/* HashLife must first meet all of a pattern, which only long steps and long runs repay. */
#define LEAST_STEP 32
#define LEAST_HORIZON 512
#define LONG_HORIZON 4096

/* Lost trials may waste this share of the time spent, in a long run. */
#define SHARE_OF_SPENT 16
/* On a steady pattern the time to go is known, and they may waste a share of that too. */
#define SHARE_OF_LONG_RUN 7
#define SHARE_OF_SHORT_RUN 20
/* This much is all that most small patterns need. Any run may waste it, up to this share. */
#define FIRST_ALLOWANCE 1500000
#define SHARE_FOR_FIRST 12
/*
 * But a run may never be meant to end. So they waste more than was spent only up to PATIENCE, and
 * from there on less and less of it, down to this share.
 */
#define PATIENCE UINT64_C(2000000000)
#define SHARE_OF_SPENT_IF_FAR 4

/* A pattern is dying down if so many times the ticks leave it this small, or tiles this fast. */
#define SAMPLE_RATIO 1.5
#define DYING_POPULATION 0.98
#define DYING_SPEED 1.15
/* Samples visit the tiles that sleep too, and so lie this share of the loading time apart. */
#define SHARE_OF_LOADING 16

/* HashLife goes on speeding up, so tiles must be clearly faster. */
#define TILES_MARGIN 1.5
/* It starts slowly even on what suits it, so in a long run it is first left alone for this long. */
#define GRACE 8000000
/* Probes may take these shares of the time spent, on top of the loading time, and of that to go. */
#define PROBING_SHARE_OF_SPENT 8
#define PROBING_SHARE_OF_REMAINING 12
/* Ticks a nanosecond, with a single tile awake. */
#define TILES_TOP_SPEED 0.03
/* So far ahead of the tiles' last speed, probes are made only now and then. */
#define SAFE_LEAD 4
#define TURNS_BETWEEN_PROBES 6

static double speed_of(struct stint stint)
{
    return stint.ticks / (double)MAX(stint.time, 1);
}

void race_start(struct race *race, uint64_t now)
{
    *race = (struct race){.created = now};
}

void race_note_clock(struct race *race, uint64_t now)
{
    if (race->created != 0) {
        race->loading = MIN(now - race->created, LONGEST_LOADING);
        race->created = 0;
    }
}

/* Callers step from frame to frame without saying how far they will go: expect as far again. */
static double horizon(const struct race *race, uint64_t asked)
{
    return MAX((double)asked, race->delivered);
}

static uint64_t time_to_go(const struct race *race, uint64_t asked, double speed)
{
    const double forever = 1e18;
    const double ticks = horizon(race, asked);
    return (uint64_t)(ticks < forever * speed ? ticks / speed : forever);
}

static bool suits_hashlife(const struct race *race, uint64_t asked)
{
    return asked >= LEAST_STEP && race->expected >= LEAST_HORIZON;
}

static bool is_long(const struct race *race, uint64_t asked)
{
    return asked >= LEAST_STEP && race->expected >= LONG_HORIZON;
}

static bool tiles_beat(const struct race *race, double hashlife_speed, uint64_t asked)
{
    return race->tiles_speed > (suits_hashlife(race, asked) ? TILES_MARGIN : 1) * hashlife_speed;
}

/* Within a tenth, and without libm, which the command does not load. */
static uint64_t geometric_mean(uint64_t one, uint64_t other)
{
    const uint64_t guess = UINT64_C(3) << (highest_bit(one | 1) + highest_bit(other | 1)) / 2 >> 1;
    return (guess + (uint64_t)((uint128)one * other / guess)) / 2;
}

/* What all lost trials together may waste, if tiles need `to_go`. */
static uint64_t allowance(const struct race *race, uint64_t asked, uint64_t to_go)
{
    const uint64_t first = MIN(FIRST_ALLOWANCE, to_go / SHARE_FOR_FIRST);
    const uint64_t earned = is_long(race, asked) ? race->leading / SHARE_OF_SPENT : 0;
    const uint64_t share = is_long(race, asked) ? SHARE_OF_LONG_RUN : SHARE_OF_SHORT_RUN;
    const uint64_t spent = race->loading + race->leading;
    const uint64_t most = MAX(geometric_mean(spent, PATIENCE), spent / SHARE_OF_SPENT_IF_FAR);
    /* A pattern that grows has more to go than it seems, and what it has spent tells of that. */
    const uint64_t run = to_go + MIN(race->leading, to_go);
    return MAX(first, race->steady ? MIN(earned + run / share, most) : earned);
}

/* A trial must first move the cells, which takes some part of what loading them did. */
static enum race_call consider_trial(struct race *race, uint64_t asked)
{
    const uint64_t to_go = time_to_go(race, asked, race->leader_speed);
    const uint64_t allowed = allowance(race, asked, to_go);
    const uint64_t least = MAX(SHORTEST_TRIAL, MAX(race->loading / 2, race->last_trial / 4));
    if (allowed < race->wasted + least || to_go < 4 * least) {
        return RACE_GO_ON;
    }
    race->tiles_speed = race->leader_speed;
    race->trial_limit = allowed - race->wasted;
    race->trial = (struct stint){0};
    return RACE_TRY_HASHLIFE;
}

enum race_call race_sample(struct race *race, double population, uint64_t asked)
{
    const struct sample before = race->sample;
    race->sample = (struct sample){{race->ticks, race->leading}, population, race->leader_speed};
    race->steady = population > DYING_POPULATION * before.population &&
                   race->leader_speed < DYING_SPEED * before.tiles_speed;
    return consider_trial(race, asked);
}

static enum race_call review_tiles(struct race *race, uint64_t asked)
{
    if (!suits_hashlife(race, asked)) {
        return RACE_GO_ON;
    }
    if (race->ticks >= SAMPLE_RATIO * race->sample.at.ticks &&
        race->leading >= race->sample.at.time + race->loading / SHARE_OF_LOADING) {
        return RACE_SAMPLE;
    }
    return consider_trial(race, asked);
}

static bool leads_safely(const struct race *race)
{
    return race->tiles_speed != 0 && race->leader_speed > SAFE_LEAD * race->tiles_speed;
}

uint64_t race_probe_limit(const struct race *race, uint64_t asked)
{
    const uint64_t modest = race->leading / (2 * SHARE_OF_SPENT);
    const uint64_t earned = race->loading + race->leading / PROBING_SHARE_OF_SPENT;
    const uint64_t generous = earned - MIN(earned, race->probing);
    const uint64_t share = time_to_go(race, asked, race->leader_speed) / PROBING_SHARE_OF_REMAINING;
    return leads_safely(race) ? modest : MAX(modest, MIN(generous, share));
}

static enum race_call review_hashlife(struct race *race, uint64_t asked)
{
    race->turns_since_probe++;
    const uint64_t limit = race_probe_limit(race, asked);
    const bool waits = (is_long(race, asked) && race->leading < GRACE) ||
                       (suits_hashlife(race, asked) && race->leading < race->loading) ||
                       (leads_safely(race) && race->turns_since_probe < TURNS_BETWEEN_PROBES) ||
                       limit < race->least_probe;
    const bool pointless = race->leader_speed > TILES_TOP_SPEED ||
                           time_to_go(race, asked, race->leader_speed) < 4 * limit;
    return waits || pointless ? RACE_GO_ON : RACE_PROBE_TILES;
}

bool race_judge_probe(struct race *race, struct stint probe, uint64_t time, uint64_t asked)
{
    race->turns_since_probe = 0;
    race->probing += time;
    race->least_probe = probe.ticks != 0 ? time / 2 : 2 * time;
    /* If even moving took too long, a tick would take a good part of that. */
    race->tiles_speed = speed_of(probe.ticks != 0 ? probe : (struct stint){16, time});
    if (probe.ticks == 0 || !tiles_beat(race, race->leader_speed, asked)) {
        return false;
    }
    race->last_trial = 0;
    race->wasted = race->leading / SHARE_OF_SPENT;
    race->warming = true;
    return true;
}

/* How much longer the trial has taken than tiles would have. */
static uint64_t trial_waste(const struct race *race)
{
    const double worth = race->trial.ticks / race->tiles_speed;
    return worth < (double)race->trial.time ? race->trial.time - (uint64_t)worth : 0;
}

/* A trial is judged by its second half, since the first fills the cache. */
static enum race_call review_trial(struct race *race, struct stint step, uint64_t asked)
{
    race->trial.time += step.time;
    race->trial.ticks += step.ticks;
    const uint64_t waste = trial_waste(race);
    if (waste != 0 && waste < race->trial_limit) {
        if (waste < race->trial_limit / 2) {
            race->turn = (struct stint){0};
        }
        return RACE_GO_ON;
    }
    if (tiles_beat(race, MAX(speed_of(race->turn), speed_of(race->trial)), asked)) {
        return RACE_TRIAL_LOST;
    }
    race->leading += race->trial.time;
    race->trial_limit = 0;
    race->turn = (struct stint){0};
    race->turns_since_probe = 0;
    return RACE_GO_ON;
}

void race_lose_trial(struct race *race, uint64_t time)
{
    const uint64_t waste = trial_waste(race);
    race->leading += race->trial.time - waste;
    race->last_trial = MAX(waste + time, race->trial_limit);
    race->wasted += race->last_trial;
    race->trial_limit = 0;
    race->turn = (struct stint){0};
    race->warming = true;
}

enum race_call race_record(struct race *race, bool on_tiles, struct stint step, uint64_t asked)
{
    race->expected = race->ticks + horizon(race, asked);
    race->ticks += step.ticks;
    if (step.ticks >= (double)asked) {
        race->delivered = race->ticks;
    }
    race->turn.ticks += step.ticks;
    race->turn.time += step.time;
    if (race->trial_limit != 0 && !on_tiles) {
        return review_trial(race, step, asked);
    }
    race->leading += step.time;
    /* HashLife's ticks come in bursts, and it takes a longer turn to see its speed. */
    if (race->trial_limit != 0 ||
        race->turn.time < MAX(SHORTEST_TURN, race->leading / (on_tiles ? 16 : 3))) {
        return RACE_GO_ON;
    }
    race->leader_speed = speed_of(race->turn);
    race->turn = (struct stint){0};
    if (race->warming) {
        race->warming = false;
        return RACE_GO_ON;
    }
    return on_tiles ? review_tiles(race, asked) : review_hashlife(race, asked);
}
