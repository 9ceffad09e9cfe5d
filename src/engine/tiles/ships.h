/*
 * Lone spaceships. Once a soup or a methuselah has burnt down, most visits go to its escaping
 * gliders, whose future is plain. So they are taken off the map for as long as nothing can reach
 * them, even at the speed of light, and put back where they have flown to.
 */
#ifndef ENGINE_TILES_SHIPS_H
#define ENGINE_TILES_SHIPS_H

#include "engine/tiles/map.h"
#include "kernel/kernel.h"

/* Taking a ship off and putting it back costs about what stepping it for this many ticks does. */
#define SHORTEST_FLIGHT 128

struct flight {
    struct ship *ships; /* those that are off the map */
    size_t count;
    size_t capacity;
    uint64_t ticks; /* for which they may stay off */
    uint64_t cost;  /* in estimated nanoseconds, with putting them back */
};

/*
 * For a Life-like rule of two states that neither alternates nor fills the void. The flight is no
 * longer than `ticks`. It has no ships if none is worth it, or memory is short.
 */
struct flight flight_begin(struct tile_map *map, const struct kernel *kernel, uint64_t ticks);
/* Puts the ships back as they are after `ticks`, which the map has been stepped. It cannot fail. */
void flight_end(struct flight *flight, struct tile_map *map, const struct kernel *kernel,
                uint64_t ticks);
/* The estimated nanoseconds of stepping that so many ticks of the flight save. */
uint128 flight_saving(const struct flight *flight, uint64_t ticks);

#endif
