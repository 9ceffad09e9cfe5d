/* One round: find the tiles that are awake, hand them to the kernel, wake those that must follow.
 */
#ifndef ENGINE_TILES_ROUND_H
#define ENGINE_TILES_ROUND_H

#include "engine/engine.h"
#include "engine/tiles/map.h"

struct round {
    struct tile_map *map;
    const struct engine_setup *setup;
    uint32_t ticks;
    uint32_t parity;
    uint32_t expected;   /* about how many tiles are awake */
    bool groups_flagged; /* the present phase's `group_awake` can be trusted */
    bool flag_groups;    /* keep the next phase's so */
};

/* Leaves the result in the other phase, and returns how many tiles it visited. It cannot fail. */
uint32_t round_run(const struct round *round);

#endif
