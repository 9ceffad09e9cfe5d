/* The one window that all pictures of a run share. */
#ifndef RUN_OBSERVERS_VIEWPORT_H
#define RUN_OBSERVERS_VIEWPORT_H

#include "run/schedule.h"

/* Runs a clone of `universe`, which is at tick 0, and frames all that lives at those ticks. */
bool viewport_of_run(struct life_universe *universe, const struct schedule *schedule,
                     struct life_rect *window, struct life_error *error);

#endif
