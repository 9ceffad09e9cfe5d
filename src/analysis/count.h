/* The census of one pattern. */
#ifndef ANALYSIS_COUNT_H
#define ANALYSIS_COUNT_H

#include "analysis/analyser.h"

bool count_objects(struct life_analyser *analyser, struct life_universe *universe,
                   const struct outcome *outcome, struct tally *tally, uint64_t soup,
                   struct life_error *error);

#endif
