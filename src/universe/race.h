/*
 * The policy of `auto`, as arithmetic on measured times. The leader steps in turns that grow with
 * the time spent. After each, the other engine may earn a trial, paid for from a small share of the
 * time spent so far or of the time still to go: a wrong guess wastes little either way.
 */
#ifndef UNIVERSE_RACE_H
#define UNIVERSE_RACE_H

#include <stdbool.h>
#include <stdint.h>

/* Times are in nanoseconds. */
struct stint {
    double ticks;
    uint64_t time;
};

struct race {
    uint64_t created; /* on the clock, until the first step */
    uint64_t loading; /* from then to the first step */
    double ticks;     /* all that were made */
    uint64_t leading; /* the time of all turns */
    uint64_t wasted;  /* and of lost trials */
    struct stint turn;
    double leader_speed; /* ticks a nanosecond, in the last turn */
    double tiles_speed;  /* when last measured; 0 before that */
    bool tiles_keep_up;  /* that was no slower than the time before */
    uint32_t turns_since_probe;
    uint64_t last_trial;  /* the time that the last lost one took */
    uint64_t trial_limit; /* 0 unless one is on */
    struct stint trial;
};

enum race_call {
    RACE_GO_ON,
    RACE_TRY_HASHLIFE, /* for `trial_limit`, moving included */
    RACE_TRIAL_LOST,
    RACE_PROBE_TILES, /* on a copy, for race_probe_limit() */
};

void race_start(struct race *race, uint64_t now);
/* Before each step. */
void race_note_clock(struct race *race, uint64_t now);
/* After each step. `asked` is the ticks that it was asked for. */
enum race_call race_record(struct race *race, bool on_tiles, struct stint step, uint64_t asked);
/* `time` is what moving the cells took, beyond what race_record() was told. */
void race_lose_trial(struct race *race, uint64_t time);

uint64_t race_probe_limit(const struct race *race, uint64_t asked);
/* Returns whether tiles take the lead. `time` is the whole probe's. */
bool race_judge_probe(struct race *race, struct stint probe, uint64_t time, uint64_t asked);

#endif
