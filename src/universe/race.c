#include "universe/race.h"

#include "base/bits.h"

#define SHORTEST_TURN 400000
#define SHORTEST_TRIAL 400000
#define LONGEST_LOADING UINT64_C(2000000000)

/* HashLife must first meet all of a pattern, which only long steps and long runs repay. */
#define LEAST_STEP 32
#define LEAST_HORIZON 4096

/* Lost trials may take these shares of the time spent, or of the time to go. */
#define SHARE_OF_SPENT 16
#define SHARE_OF_REMAINING 64

/* HashLife speeds up as its cache fills, so tiles must be clearly faster to take over. */
#define TILES_MARGIN 1.5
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
    return MAX((double)asked, race->ticks);
}

static uint64_t time_to_go(const struct race *race, uint64_t asked)
{
    const double forever = 1e18;
    const double ticks = horizon(race, asked);
    return (uint64_t)(ticks < forever * race->leader_speed ? ticks / race->leader_speed : forever);
}

static enum race_call review_tiles(struct race *race, uint64_t asked)
{
    race->tiles_speed = race->leader_speed;
    const uint64_t to_go = time_to_go(race, asked);
    const uint64_t allowed =
        MAX(race->leading / SHARE_OF_SPENT, MIN(race->leading, to_go / SHARE_OF_REMAINING));
    const uint64_t least = MAX(SHORTEST_TRIAL, race->last_trial + race->last_trial / 2);
    if (asked < LEAST_STEP || horizon(race, asked) < LEAST_HORIZON ||
        allowed < race->wasted + least || to_go < 4 * least) {
        return RACE_GO_ON;
    }
    race->trial_limit = allowed - race->wasted;
    race->trial = (struct stint){0};
    return RACE_TRY_HASHLIFE;
}

uint64_t race_probe_limit(const struct race *race, uint64_t asked)
{
    const uint64_t generous = race->loading + race->leading / (SHARE_OF_SPENT / 2);
    const uint64_t share = time_to_go(race, asked) / (SHARE_OF_REMAINING / 8);
    return MAX(race->leading / (2 * SHARE_OF_SPENT), MIN(generous, share));
}

static enum race_call review_hashlife(struct race *race, uint64_t asked)
{
    const bool safe = race->tiles_speed != 0 && race->leader_speed > SAFE_LEAD * race->tiles_speed;
    race->turns_since_probe++;
    if ((safe && race->turns_since_probe < TURNS_BETWEEN_PROBES) ||
        time_to_go(race, asked) < 4 * race_probe_limit(race, asked)) {
        return RACE_GO_ON;
    }
    return RACE_PROBE_TILES;
}

bool race_judge_probe(struct race *race, struct stint probe, uint64_t time)
{
    race->turns_since_probe = 0;
    /* If even moving took too long, a tick would take a good part of that. */
    race->tiles_speed = speed_of(probe.ticks != 0 ? probe : (struct stint){16, time});
    const bool won = probe.ticks != 0 && race->tiles_speed > TILES_MARGIN * race->leader_speed;
    if (won) {
        race->last_trial = 0;
        race->wasted = race->leading / SHARE_OF_SPENT;
    }
    return won;
}

/* A trial is judged by its second half, since the first fills the cache. */
static enum race_call review_trial(struct race *race, struct stint step)
{
    race->trial.time += step.time;
    race->trial.ticks += step.ticks;
    if (speed_of(race->trial) <= race->tiles_speed && race->trial.time < race->trial_limit) {
        if (race->trial.time < race->trial_limit / 2) {
            race->turn = (struct stint){0};
        }
        return RACE_GO_ON;
    }
    if (MAX(speed_of(race->turn), speed_of(race->trial)) <= race->tiles_speed) {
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
    race->last_trial = MAX(race->trial.time + time, race->trial_limit);
    race->wasted += race->last_trial;
    race->trial_limit = 0;
    race->turn = (struct stint){0};
}

enum race_call race_record(struct race *race, bool on_tiles, struct stint step, uint64_t asked)
{
    race->ticks += step.ticks;
    race->turn.ticks += step.ticks;
    race->turn.time += step.time;
    if (race->trial_limit != 0) {
        return review_trial(race, step);
    }
    race->leading += step.time;
    /* HashLife's ticks come in bursts, and it takes a longer turn to see its speed. */
    if (race->turn.time < MAX(SHORTEST_TURN, race->leading / (on_tiles ? 16 : 3))) {
        return RACE_GO_ON;
    }
    race->leader_speed = speed_of(race->turn);
    race->turn = (struct stint){0};
    return on_tiles ? review_tiles(race, asked) : review_hashlife(race, asked);
}
