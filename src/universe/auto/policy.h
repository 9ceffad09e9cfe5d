/*
 * The policy of `auto`, as arithmetic on measured times. The leader steps in turns that grow with
 * the time spent. Tiles show their speed at once, so a short probe measures them. HashLife starts
 * at about a fifth of that speed on any pattern, and nothing tells whether it will take off. So it
 * gets trials, and what those lose against tiles is held to a share of the run.
 */
#ifndef UNIVERSE_AUTO_POLICY_H
#define UNIVERSE_AUTO_POLICY_H

#include <stdbool.h>
#include <stdint.h>

/* Times are in nanoseconds, and speeds in ticks a nanosecond. */
struct stint {
    double ticks;
    uint64_t time;
};

/* How the pattern stood at some point of the race. */
struct sample {
    struct stint at;
    double population;
    double tiles_speed;
};

struct race {
    uint64_t created; /* on the clock, until the first step */
    uint64_t loading; /* from then to the first step */
    double ticks;     /* all that were made */
    double delivered; /* those up to the end of the last request */
    double expected;  /* those of the whole run */
    uint64_t leading; /* the time of all steps, but for what was wasted */
    struct stint turn;
    bool warming;        /* the cells have just moved to tiles, which are all awake at first */
    double leader_speed; /* in the last turn */
    double tiles_speed;  /* when last measured; 0 before that */

    struct sample sample;
    bool steady; /* since the sample before, the pattern has not been dying down */

    uint64_t wasted;      /* what lost trials took more than tiles would have */
    uint64_t last_trial;  /* the last one's part of that */
    uint64_t trial_limit; /* what this one may waste; 0 unless one is granted */
    struct stint trial;

    uint64_t probing;     /* the time of all probes */
    uint64_t least_probe; /* with less time, the next would tell nothing */
    uint32_t turns_since_probe;
};

enum race_call {
    RACE_GO_ON,
    RACE_SAMPLE,       /* count the cells for race_sample() */
    RACE_TRY_HASHLIFE, /* within `trial_limit`, moving included; tiles may first go on a little */
    RACE_TRIAL_LOST,
    RACE_PROBE_TILES, /* on a copy, for race_probe_limit() */
};

void race_start(struct race *race, uint64_t now);
/* Before each step. */
void race_note_clock(struct race *race, uint64_t now);
/* After each step. `asked` is the ticks that it was asked for. */
enum race_call race_record(struct race *race, bool on_tiles, struct stint step, uint64_t asked);
enum race_call race_sample(struct race *race, double population, uint64_t asked);
/* `time` is what moving the cells took, beyond what race_record() was told. */
void race_lose_trial(struct race *race, uint64_t time);

uint64_t race_probe_limit(const struct race *race, uint64_t asked);
/* Returns whether tiles take the lead. `time` is the whole probe's. */
bool race_judge_probe(struct race *race, struct stint probe, uint64_t time, uint64_t asked);

#endif
