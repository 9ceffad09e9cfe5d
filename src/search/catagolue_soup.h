/* Catagolue's soups, for a caller that needs no universe around them. */
#ifndef SEARCH_CATAGOLUE_SOUP_H
#define SEARCH_CATAGOLUE_SOUP_H

#include "pattern/block_map.h"

/* As life_make_catagolue_soup(), into an empty map. */
bool catagolue_soup_draw(struct block_map *map, const struct life_world *world,
                         const char *identifier, const char *symmetry, struct life_error *error);

#endif
