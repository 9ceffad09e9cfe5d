/*
 * What AVX-512 adds, on registers of 256 bits so that all kernels share one layout: any function of
 * three bits in one instruction, and enough registers never to spill. Tests run it through SIMDe.
 */
#ifndef KERNEL_SLICED_AVX512_H
#define KERNEL_SLICED_AVX512_H

#define BLEND(a, b, lanes) ((vector)_mm256_blend_epi32((__m256i)(a), (__m256i)(b), lanes))
#define SIGN_BITS(v) _mm256_movemask_ps((__m256)(v))
/* On these three bytes, a function yields its own truth table. */
#define TERNARY(TABLE, a, b, c)                                                                    \
    ((vector)_mm256_ternarylogic_epi32((__m256i)(a), (__m256i)(b), (__m256i)(c),                   \
                                       0xff & TABLE(0xf0, 0xcc, 0xaa)))

#endif
