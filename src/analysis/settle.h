/* Runs a pattern until its future can be proved. */
#ifndef ANALYSIS_SETTLE_H
#define ANALYSIS_SETTLE_H

#include "analysis/analyser.h"

struct caps {
    uint64_t ticks;
    uint64_t population;
    /* For soups: a pattern may end with PROOF_GROWTH, which has no lifespan. */
    bool names_growth;
};

/* The proof may hold only after the cap, and COPY_CAP is then set. Ticks count from the call. */
bool settle(struct life_analyser *analyser, struct life_universe *universe, struct caps caps,
            struct outcome *outcome, struct life_error *error);

#endif
