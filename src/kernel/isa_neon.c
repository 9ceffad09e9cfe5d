/* NEON, which every 64-bit Arm has: a vector is two registers. */
#include "kernel/isa.h"

#if defined(__aarch64__)
#include <arm_neon.h>

/* Each lane's top bit is moved to its place in the mask, and the lanes are added across. */
#define SIGN_BITS(v)                                                                               \
    vaddvq_u32(vshlq_u32((uint32x4_t)(LOW(v) >> 31 | HIGH(v) >> 31 << 4), (int32x4_t){0, 1, 2, 3}))

#include "kernel/sliced/steps.h"

const struct isa neon_isa = {.name = "neon", .slowness = 2, .steps = steps};
#endif
