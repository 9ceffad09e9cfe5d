/* The one source of all kernels: including it defines `steps` for the instruction set in force. */
#ifndef KERNEL_SLICED_STEPS_H
#define KERNEL_SLICED_STEPS_H

#include "kernel/sliced/interpreter.h"
#include "kernel/sliced/native.h"
#include "kernel/tree/steps.h"

#ifdef LOOK_UP
#include "kernel/sliced/lookup.h"
#include "kernel/sliced/lookup_tiles.h"
#endif

#ifndef RULES_TO_BUILD
#define RULES_TO_BUILD BUILT_IN_RULES
#endif

#define DEFINE_BUILT_IN(name, spelling, planes) DEFINE_NATIVE_STEPS(name, TIER_##name, planes)
#define BUILT_IN_ROW(name, spelling, planes)                                                       \
    [TIER_##name] = {name##_tiles, name##_leaves, name##_windows},

DEFINE_NATIVE_STEPS(masked, TIER_MASKED, 1)
RULES_TO_BUILD(DEFINE_BUILT_IN)

static const struct kernel_steps steps[TIER_COUNT] = {
    [TIER_MASKED] = {masked_tiles, masked_leaves, masked_windows},
    [TIER_INTERPRETED] = {interpreted_tiles, interpreted_leaves, interpreted_windows},
    [TIER_TREE] = {.tiles = tree_tiles, .leaves = tree_leaves},
#ifdef LOOK_UP
    [TIER_LOOKED_UP] = {looked_up_tiles, looked_up_leaves, looked_up_windows},
#endif
    RULES_TO_BUILD(BUILT_IN_ROW)};

#endif
