/*
 * A quadtree of shared nodes, for patterns that cannot be listed. Every tree has macrocell's
 * origin: the root's south-east child begins at (0, 1).
 */
#ifndef PATTERN_TREE_TREE_H
#define PATTERN_TREE_TREE_H

#include "pattern/source.h"

struct tree;

struct tree *tree_new(struct life_context *context, uint32_t planes, struct life_error *error);
/* A copy of the source's cells in `window`, which may be NULL, made from its blocks. */
struct tree *tree_from_source(struct life_context *context, uint32_t planes, struct source source,
                              const struct life_rect *window, struct life_error *error);
void tree_free(struct tree *tree);

/* Replaces all cells by those of `from`, which has as many planes. */
bool tree_copy(struct tree *tree, const struct tree *from, struct life_error *error);
/* As an engine's `put` and `get`. A failure changes nothing. */
bool tree_put(struct tree *tree, const struct block *block, const uint64_t *mask,
              struct life_error *error);
uint8_t tree_get(const struct tree *tree, struct point cell);

/* Even reading a tree changes what it remembers, so use it from one thread at a time. */
struct source tree_source(struct tree *tree);

#endif
