/*
 * Edges that join with a shift, a flip or a turn. Links cannot express those, so tiles along them
 * ask the world for each cell of the ring beyond, and make one tick a visit.
 */
#ifndef ENGINE_TILES_SEAM_H
#define ENGINE_TILES_SEAM_H

#include "engine/tiles/map.h"

/* Fills a window for each plane with the cells that the tile sees across the seams. */
void seam_ghosts(const struct tile_map *map, const struct life_world *world, uint32_t tile,
                 struct window *ghosts);
/* Wakes the tiles that hold those cells, which are the ones that see this tile in turn. */
bool seam_wake(struct tile_map *map, const struct life_world *world, uint32_t tile,
               struct life_error *error);

#endif
