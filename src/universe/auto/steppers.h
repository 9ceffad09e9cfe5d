/* The choice among steppers. Each puts a price on the work that there is, and the lowest wins. */
#ifndef UNIVERSE_AUTO_STEPPERS_H
#define UNIVERSE_AUTO_STEPPERS_H

#include "universe/auto/choice.h"

/*
 * The stepper that would save clearly more than a move takes, over this many ticks, and fits in
 * memory; or else the one that last had the cells.
 */
const struct engine_type *steppers_best(const struct choice *choice,
                                        const struct workload *workload, double ticks);

/* Before each step: now and then surveys the cells, and moves them to a better stepper. */
void steppers_review(struct choice *choice, uint64_t asked);

#endif
