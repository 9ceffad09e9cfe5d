/* What a walk over a tree remembers, so that it meets each shared node once. */
#ifndef PATTERN_TREE_NODE_MAP_H
#define PATTERN_TREE_NODE_MAP_H

#include <stddef.h>

#include "life/context.h"

/* The first word is never 0. */
struct node_key {
    uint64_t first;
    uint64_t second;
};

/* To make one, set the first two fields and zero the rest. */
struct node_map {
    struct life_context *context;
    size_t value_size;
    size_t count;
    size_t capacity;
    uint64_t *words;
};

/* Copies out the key's value, if it has one. */
bool node_map_get(const struct node_map *map, struct node_key key, void *value);
/* The key must be new. Fails only for want of memory. */
bool node_map_put(struct node_map *map, struct node_key key, const void *value);
/* Leaves it empty, holding no memory. */
void node_map_clear(struct node_map *map);

#endif
