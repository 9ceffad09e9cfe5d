/* The stages of life_analyse(), for callers that do some of them their own way. */
#ifndef ANALYSIS_ANALYSE_H
#define ANALYSIS_ANALYSE_H

#include "analysis/settle.h"

enum census_wish {
    CENSUS_NEVER,
    CENSUS_IF_QUICK, /* and if there are several objects */
    CENSUS_ALWAYS,
};

bool caps_for(struct life_universe *universe, uint64_t max_ticks, struct caps *caps,
              struct life_error *error);
/* The analyser must be prepared. Its identity is left alone. */
bool analyse(struct life_analyser *analyser, struct life_universe *universe, uint64_t max_ticks,
             enum census_wish census, struct life_analysis *analysis, struct life_error *error);
/* Adds the objects to an analysis that has its kind and lifespan, where the universe is. */
bool take_census(struct life_analyser *analyser, struct life_universe *universe,
                 const struct outcome *outcome, enum census_wish wish,
                 struct life_analysis *analysis, struct life_error *error);
/* The universe is at the end of its life, and the shapes of the ash's groups are all that it is. */
bool analyse_known_ash(struct life_analyser *analyser, struct life_universe *universe,
                       uint64_t lifespan, bool census, struct life_analysis *analysis,
                       struct life_error *error);

#endif
