/* Whatever the compiler makes of the vectors on the baseline of its target. */
#include "kernel/sliced/steps.h"

const struct isa portable_isa = {.name = "portable", .slowness = 3, .steps = steps};
