/* The one source of all kernels: including it defines `steps` for the instruction set in force. */
#ifndef KERNEL_SLICED_STEPS_H
#define KERNEL_SLICED_STEPS_H

#include "kernel/sliced/interpreter.h"
#include "kernel/sliced/native.h"

#define DEFINE_BUILT_IN(name, births, survivals)                                                   \
    DEFINE_NATIVE_STEPS(name, TIER_##name, births, survivals)
#define BUILT_IN_ROW(name, births, survivals)                                                      \
    [TIER_##name] = {name##_tiles, name##_leaves, name##_windows},

DEFINE_NATIVE_STEPS(conway, TIER_LIFE, 0, 0)
DEFINE_NATIVE_STEPS(masked, TIER_MASKED, 0, 0)
BUILT_IN_RULES(DEFINE_BUILT_IN)

static const struct kernel_steps steps[TIER_COUNT] = {
    [TIER_LIFE] = {conway_tiles, conway_leaves, conway_windows},
    [TIER_MASKED] = {masked_tiles, masked_leaves, masked_windows},
    [TIER_INTERPRETED] = {interpreted_tiles, interpreted_leaves, interpreted_windows},
    BUILT_IN_RULES(BUILT_IN_ROW)};

#endif
