/* The last stage of life_analyse(), for a caller that has done the others its own way. */
#ifndef ANALYSIS_ANALYSE_H
#define ANALYSIS_ANALYSE_H

#include "analysis/analyser.h"

/* The universe is at the end of its life, and the shapes of the ash's groups are all that it is. */
bool analyse_known_ash(struct life_analyser *analyser, struct life_universe *universe,
                       uint64_t lifespan, bool census, struct life_analysis *analysis,
                       struct life_error *error);

#endif
