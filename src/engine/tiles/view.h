/* Cells out of tiles: the functions of a source. */
#ifndef ENGINE_TILES_VIEW_H
#define ENGINE_TILES_VIEW_H

#include "engine/tiles/map.h"
#include "pattern/source.h"

bool tiles_visit(const struct tile_map *map, const struct life_rect *window, enum block_order order,
                 block_visitor *visitor, void *user, struct life_error *error);
void tiles_measure(const struct tile_map *map, const struct life_rect *window,
                   struct life_extent *extent);
void tiles_count_squares(const struct tile_map *map, const struct life_grid *grid,
                         uint64_t *counts);
uint8_t tiles_get(const struct tile_map *map, struct point cell);

#endif
