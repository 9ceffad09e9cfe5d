/*
 * A quadtree of shared nodes, for patterns that cannot be listed. Every tree has macrocell's
 * origin: the root's south-east child begins at (0, 1).
 */
#ifndef PATTERN_TREE_H
#define PATTERN_TREE_H

#include "pattern/source.h"

struct tree;

void tree_free(struct tree *tree);
struct source tree_source(struct tree *tree);

#endif
