/* A pattern of a History or Super rule without its marks: the one place where they are dropped. */
#ifndef IO_MARKS_H
#define IO_MARKS_H

#include "pattern/tree/tree.h"

/*
 * Writes `planes` planes of rows in which each odd state is 1, and each other mark 0. With more
 * planes than one, those are the states of MARKING_BOUNDARY. Returns whether it has a boundary.
 */
bool marks_drop_from_block(const struct block *block, uint32_t planes, uint64_t *rows);
/* The same for a tree, which it leaves as it is. */
struct tree *marks_drop_from_tree(const struct tree *tree, uint32_t planes, bool *has_boundary,
                                  struct life_error *error);

#endif
