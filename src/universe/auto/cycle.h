/*
 * Finds that the cells repeat, in place or as a spaceship, so that whole periods can be skipped.
 * It uses Brent's method: compare with one earlier tick at intervals, and take a later one each
 * time the wait has doubled. Only populations and sizes are compared until those have once matched,
 * and from then on cells too. What it finds is a multiple of the true period.
 */
#ifndef UNIVERSE_AUTO_CYCLE_H
#define UNIVERSE_AUTO_CYCLE_H

#include "engine/engine.h"
#include "pattern/block_map.h"

/* All zero at first. */
struct cycle {
    uint64_t period;    /* even, and 0 while unknown */
    struct point shift; /* of the cells in that time, modulo 2^64 */

    struct life_extent extent;  /* at the earlier tick */
    struct block_map *snapshot; /* its cells, or NULL */
    bool extent_matched;        /* since then */
    uint64_t age;               /* ticks since then */
    uint64_t lifetime;          /* the age at which a later tick is taken */
    uint32_t doublings;         /* of the interval */
    uint64_t unchecked_ticks;
    uint64_t checks;
    uint64_t stepping_time; /* since the earlier tick */
    uint64_t checking_time;
};

struct choice;

/* For when the cells were edited, or memory is short. */
void cycle_forget(struct cycle *cycle);
/* Tells it of ticks after which it is not to look. */
void cycle_pass(struct cycle *cycle, uint64_t ticks);

/* Does the whole periods of `advance`, if it can. Returns whether it did any. */
bool cycle_skip(struct choice *choice, struct advance *advance);
/* How far the next step may go before a check; UINT64_MAX if checks are not worth making. */
uint64_t cycle_ticks_to_check(const struct choice *choice, uint64_t asked);
/* After a step under that limit, which took `time` nanoseconds. Without memory it finds nothing. */
void cycle_observe(struct choice *choice, uint64_t limit, uint64_t ticks, uint64_t time);

#endif
