/* Whatever the compiler makes of the vectors on the baseline of its target. */

/* Its code is thrice the size and seldom runs, so other rules take the general tiers. */
#define RULES_TO_BUILD(RULE) RULE(conway, "B3/S23", 1)

#include "kernel/sliced/steps.h"

const struct isa portable_isa = {
    .name = "portable", .slowness = 3, .steps = steps, .rows = &portable_rows};
