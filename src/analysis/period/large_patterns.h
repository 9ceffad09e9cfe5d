/* Finds the period of a pattern that is too large to look at in every tick. */
#ifndef ANALYSIS_PERIOD_LARGE_PATTERNS_H
#define ANALYSIS_PERIOD_LARGE_PATTERNS_H

#include "analysis/period/period.h"

/*
 * For a pattern that is free to move, and which it leaves as it is. A period that it gives is the
 * least; but it may give 0 for any pattern. `scratch` is overwritten.
 */
bool large_period_find(struct life_universe *universe, struct period_search search,
                       struct block_map *scratch, struct motion *motion, struct life_error *error);

#endif
