/* Carries out what the race calls for: trials of HashLife, probes of tiles, and samples. */
#ifndef UNIVERSE_AUTO_TRIAL_H
#define UNIVERSE_AUTO_TRIAL_H

#include "universe/auto/choice.h"

/* Before each step: shortens it, if a trial is on or about to begin. */
void trial_limit_step(const struct choice *choice, struct advance *step);
/* After each step, which took `stint`. A probe that wins adds its ticks to `advance`. */
void trial_follow_step(struct choice *choice, struct stint stint, struct advance *advance);
/* Back to tiles, unless the pattern has outgrown them meanwhile. */
void trial_give_up(struct choice *choice);

#endif
