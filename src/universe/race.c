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
#define SHARE_OF_REMAINING 20
#define SHARE_OF_SPENT_IF_FAR 4 /* what is to go never earns more than this */
/* A trial must first move the cells, which takes about as long as loading them did. */
#define LOADING_WEIGHT 3
/* HashLife starts slowly even on what suits it, so in a long run it first gets this long. */
#define GRACE 8000000
#define GRACE_SHARE_OF_REMAINING 12

/*
 * It goes on speeding up, so tiles must be clearly faster: the more so if they are far from the end
 * and slowing down, as on a pattern that grows.
 */
#define TILES_MARGIN 1.5
#define TILES_MARGIN_IF_FAR 4
#define FAR_RATIO 64
#define STEADY 0.9
/* Tiles that have become this much faster hold another pattern than the one that was tried. */
#define SETTLED_RATIO 2.5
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
    return MAX((double)asked, race->ticks);
}

static uint64_t time_to_go(const struct race *race, uint64_t asked, double speed)
{
    const double forever = 1e18;
    const double ticks = horizon(race, asked);
    return (uint64_t)(ticks < forever * speed ? ticks / speed : forever);
}

static bool suits_hashlife(const struct race *race, uint64_t asked)
{
    return asked >= LEAST_STEP && horizon(race, asked) >= LEAST_HORIZON;
}

/* Before each trial or probe is judged. */
static void note_tiles_speed(struct race *race, double speed)
{
    race->tiles_keep_up = race->tiles_speed != 0 && speed > STEADY * race->tiles_speed;
    race->tiles_speed = speed;
}

static bool tiles_beat(const struct race *race, double hashlife_speed, uint64_t asked)
{
    if (!suits_hashlife(race, asked)) {
        return race->tiles_speed > hashlife_speed;
    }
    const bool far = time_to_go(race, asked, race->tiles_speed) / FAR_RATIO > race->leading;
    return race->tiles_speed >
           (far && !race->tiles_keep_up ? TILES_MARGIN_IF_FAR : TILES_MARGIN) * hashlife_speed;
}

static enum race_call review_tiles(struct race *race, uint64_t asked)
{
    const uint64_t to_go = time_to_go(race, asked, race->leader_speed);
    const uint64_t grace = MIN(GRACE, to_go / GRACE_SHARE_OF_REMAINING);
    const uint64_t allowed =
        MAX(race->leading / SHARE_OF_SPENT,
            MAX(grace, MIN(LOADING_WEIGHT * race->loading + race->leading / SHARE_OF_SPENT_IF_FAR,
                           to_go / SHARE_OF_REMAINING)));
    if (race->leader_speed > SETTLED_RATIO * race->tiles_speed) {
        race->wasted = MIN(race->wasted, allowed / 2);
        race->last_trial = 0;
    }
    const uint64_t least = MAX(SHORTEST_TRIAL, race->last_trial + race->last_trial / 2);
    if (!suits_hashlife(race, asked) || allowed < race->wasted + least || to_go < 4 * least) {
        return RACE_GO_ON;
    }
    note_tiles_speed(race, race->leader_speed);
    race->trial_limit = allowed - race->wasted;
    race->trial = (struct stint){0};
    return RACE_TRY_HASHLIFE;
}

static bool leads_safely(const struct race *race)
{
    return race->tiles_speed != 0 && race->leader_speed > SAFE_LEAD * race->tiles_speed;
}

uint64_t race_probe_limit(const struct race *race, uint64_t asked)
{
    const uint64_t modest = race->leading / (2 * SHARE_OF_SPENT);
    const uint64_t generous = race->loading + race->leading / (SHARE_OF_SPENT / 2);
    const uint64_t share = time_to_go(race, asked, race->leader_speed) / GRACE_SHARE_OF_REMAINING;
    return leads_safely(race) ? modest : MAX(modest, MIN(generous, share));
}

static enum race_call review_hashlife(struct race *race, uint64_t asked)
{
    race->turns_since_probe++;
    const bool waits = (suits_hashlife(race, asked) && race->leading < GRACE) ||
                       (leads_safely(race) && race->turns_since_probe < TURNS_BETWEEN_PROBES);
    const bool pointless =
        race->leader_speed > TILES_TOP_SPEED ||
        time_to_go(race, asked, race->leader_speed) < 4 * race_probe_limit(race, asked);
    return waits || pointless ? RACE_GO_ON : RACE_PROBE_TILES;
}

bool race_judge_probe(struct race *race, struct stint probe, uint64_t time, uint64_t asked)
{
    race->turns_since_probe = 0;
    /* If even moving took too long, a tick would take a good part of that. */
    note_tiles_speed(race, speed_of(probe.ticks != 0 ? probe : (struct stint){16, time}));
    const bool won = probe.ticks != 0 && tiles_beat(race, race->leader_speed, asked);
    if (won) {
        race->last_trial = 0;
        race->wasted = race->leading / SHARE_OF_SPENT;
    }
    return won;
}

/* A trial is judged by its second half, since the first fills the cache. */
static enum race_call review_trial(struct race *race, struct stint step, uint64_t asked)
{
    race->trial.time += step.time;
    race->trial.ticks += step.ticks;
    if (speed_of(race->trial) <= race->tiles_speed && race->trial.time < race->trial_limit) {
        if (race->trial.time < race->trial_limit / 2) {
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
        return review_trial(race, step, asked);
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
