/* NEON, which every 64-bit Arm has: a vector is two registers. */
#include "kernel/isa.h"

#if defined(__aarch64__)
#include <arm_neon.h>

/* Each lane's top bit is moved to its place in the mask, and the lanes are added across. */
#define SIGN_BITS(v)                                                                               \
    vaddvq_u32(vshlq_u32((uint32x4_t)(LOW(v) >> 31 | HIGH(v) >> 31 << 4), (int32x4_t){0, 1, 2, 3}))

#define LOOK_UP_HALF(table, indices)                                                               \
    (half_vector) vqtbl1q_u8((uint8x16_t)(table), (uint8x16_t)(indices))
#define LOOK_UP(table, indices)                                                                    \
    JOIN(LOOK_UP_HALF(LOW(table), LOW(indices)), LOOK_UP_HALF(LOW(table), HIGH(indices)))

#define PICK_HALF(a, b, signs)                                                                     \
    (half_vector) vbslq_u8(vcltzq_s8((int8x16_t)(signs)), (uint8x16_t)(b), (uint8x16_t)(a))
#define PICK_BYTES(a, b, signs)                                                                    \
    JOIN(PICK_HALF(LOW(a), LOW(b), LOW(signs)), PICK_HALF(HIGH(a), HIGH(b), HIGH(signs)))

#include "kernel/sliced/steps.h"

const struct isa neon_isa = {.name = "neon", .slowness = 2, .steps = steps, .rows = &neon_rows};
#endif
