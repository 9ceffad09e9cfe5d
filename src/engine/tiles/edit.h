/* Cells into tiles. */
#ifndef ENGINE_TILES_EDIT_H
#define ENGINE_TILES_EDIT_H

#include "engine/tiles/map.h"
#include "pattern/block.h"

/* As an engine's `put`. It wakes whatever can see the change. */
bool tiles_put_block(struct tile_map *map, const struct block *block, const uint64_t *mask,
                     struct life_error *error);
/* Changes the present cells of a two-state tile that are set in `changed`, and wakes likewise. */
void tile_toggle(struct tile_map *map, uint32_t tile, const struct window *changed);
/* Treats all the present cells of a tile as just put, into one with no past. */
void tile_forget_past(struct tile_map *map, uint32_t tile);

#endif
