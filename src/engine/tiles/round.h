/* One round: find the tiles that are awake, hand them to the kernel, wake those that must follow.
 */
#ifndef ENGINE_TILES_ROUND_H
#define ENGINE_TILES_ROUND_H

#include "engine/engine.h"
#include "engine/tiles/map.h"

/* How a round wakes tiles for the next. */
enum waking {
    WAKE_ALL,    /* where nearly all would wake, that is cheaper than finding which */
    WAKE_TILES,  /* those that see a change; `group_awake` is left stale */
    WAKE_GROUPS, /* and their groups, so that the next round can skip the others */
};

struct round {
    struct tile_map *map;
    const struct engine_setup *setup;
    uint32_t ticks;
    uint32_t parity;
    uint32_t expected; /* about how many tiles are awake */
    enum waking woken; /* by the round before */
    enum waking waking;
};

/* Leaves the result in the other phase, and returns how many tiles it visited. It cannot fail. */
uint32_t round_run(const struct round *round);

#endif
