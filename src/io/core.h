/* Where the action is: a pattern without the spaceships that have left it. */
#ifndef IO_CORE_H
#define IO_CORE_H

#include "life/universe.h"

/* Each cell is looked at, so a pattern with more has all of them for its core. */
#define CORE_MOST_CELLS (UINT64_C(1) << 22)

/* Adds the core to `extent`, whose population only tells whether it is empty. There may be none. */
bool core_add(struct life_universe *universe, struct life_extent *extent, struct life_error *error);

#endif
