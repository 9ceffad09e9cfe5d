/* What kernel.c and the instruction sets' objects know of each other. */
#ifndef KERNEL_ISA_H
#define KERNEL_ISA_H

#include "kernel/circuit.h"
#include "kernel/kernel.h"
#include "kernel/tile.h"

#define NEIGHBOUR_COUNTS 9

/* The B/S rules whose logic is built at compile time: name, births, survivals. */
#define BUILT_IN_RULES(RULE)                                                                       \
    RULE(high_life, 0x048, 0x00c)                                                                  \
    RULE(day_and_night, 0x1c8, 0x1d8)                                                              \
    RULE(life_34, 0x018, 0x018)                                                                    \
    RULE(seeds, 0x004, 0x000)

#define TIER_OF(name, births, survivals) TIER_##name,

/* How a kernel computes its rule. */
enum tier {
    TIER_LIFE,
    TIER_MASKED,      /* any B/S rule */
    TIER_INTERPRETED, /* any rule */
    BUILT_IN_RULES(TIER_OF) TIER_COUNT,
};

struct kernel_steps {
    void (*tiles)(const struct kernel *kernel, const struct tile_batch *batch);
    void (*leaves)(const struct kernel *kernel, const struct leaf_batch *batch);
    void (*windows)(const struct kernel *kernel, struct window *windows, uint32_t count,
                    uint32_t ticks, uint32_t parity);
};

struct isa {
    const char *name;
    uint32_t slowness;                /* against AVX2, for estimates of work */
    const struct kernel_steps *steps; /* for each tier */
};

/*
 * A B/S rule as a sum, modulo 2, of products of the count's bits. Term n is the product of the bits
 * that are set in n. It counts for every cell if `always`, and once more for a live one if `alive`.
 */
struct rule_term {
    alignas(32) uint32_t always[WINDOW_LANES];
    uint32_t alive[WINDOW_LANES];
};

struct kernel {
    const struct isa *isa;
    const struct kernel_steps *steps;
    uint32_t planes;
    uint32_t cost;
    union { /* by parity */
        struct rule_term terms[2][NEIGHBOUR_COUNTS];
        struct circuit circuits[2];
    };
};

/* Bit n says whether term n is in the sum that is 1 on exactly these counts. */
static inline uint32_t terms_of_counts(uint32_t counts)
{
    counts ^= (counts & 0x55) << 1;
    counts ^= (counts & 0x33) << 2;
    counts ^= (counts & 0x0f) << 4;
    return counts ^ (counts & 1) << 8;
}

extern const struct isa portable_isa;
extern const struct isa avx2_isa;
extern const struct isa avx512_isa;
extern const struct isa neon_isa;

/* As kernel_new(), for an instruction set that the caller knows to be usable. */
struct kernel *kernel_for_isa(struct life_context *context, const struct life_rule *rule,
                              const struct isa *isa, struct life_error *error);

#endif
