/* Whether what grows linearly is a gun, a puffer or a rake, and what it makes. */
#ifndef ANALYSIS_GROWTH_EMITTER_H
#define ANALYSIS_GROWTH_EMITTER_H

#include "analysis/ash/ash.h"
#include "life/analysis.h"

struct emitter {
    enum life_kind kind; /* LIFE_GROWING if it has no one engine that makes separate objects */
    struct motion motion;
    bool is_proved;
    struct tally *products; /* of one period; NULL if they cannot be named */
};

/*
 * For a pattern whose population has this period. It steps the universe, by at most `max_ticks`,
 * and overwrites `ash`.
 */
bool emitter_find(struct ash *ash, struct life_universe *universe, uint64_t period,
                  uint64_t max_ticks, struct emitter *emitter, struct life_error *error);

#endif
