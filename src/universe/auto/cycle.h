/*
 * A bounded world repeats in the end. This finds a multiple of its period by Brent's method: keep
 * one snapshot, compare with it at intervals, and take a new one each time the wait has doubled.
 */
#ifndef UNIVERSE_AUTO_CYCLE_H
#define UNIVERSE_AUTO_CYCLE_H

#include "engine/engine.h"
#include "pattern/block_map.h"

/* A tree can hold more cells than any snapshot. */
#define CYCLE_MAX_CELLS (UINT64_C(1) << 32)

/* All zero at first. */
struct cycle {
    uint64_t period; /* even, and 0 while unknown */
    struct block_map *snapshot;
    struct life_extent extent; /* the snapshot's */
    uint64_t age;              /* ticks since it was taken */
    uint64_t lifetime;         /* the age at which it is replaced */
    uint32_t doublings;        /* of the interval */
    uint64_t unchecked_ticks;
    uint64_t stepping_time; /* since the snapshot */
    uint64_t checking_time;
};

/* For when the cells were edited, or memory is short. */
void cycle_forget(struct cycle *cycle);
uint64_t cycle_ticks_to_check(const struct cycle *cycle);
/* Tells it of ticks that took `time` nanoseconds. Without memory it just finds nothing. */
void cycle_observe(struct cycle *cycle, struct engine *engine, uint64_t ticks, uint64_t time);

#endif
