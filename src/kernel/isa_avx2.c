/* AVX2: a vector is one register. */
#include "kernel/isa.h"

#if defined(__x86_64__)
#include <immintrin.h>
#include <string.h>

#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#else
#pragma GCC target("avx2")
#endif

#define BLEND(a, b, lanes) ((vector)_mm256_blend_epi32((__m256i)(a), (__m256i)(b), lanes))
#define SIGN_BITS(v) _mm256_movemask_ps((__m256)(v))
#include "kernel/sliced/steps.h"

#if defined(__clang__)
#pragma clang attribute pop
#endif

const struct isa avx2_isa = {.name = "avx2", .slowness = 1, .steps = steps};
#endif
