/* One tick of a window in registers: a bit for each cell, and an adder made of logic gates. */
#ifndef KERNEL_SLICED_LOGIC_H
#define KERNEL_SLICED_LOGIC_H

#include "kernel/isa.h"
#include "kernel/sliced/vector.h"

/* Spelt so that a sum and its carry share a ^ b where gates have only two inputs. */
#define SUM_BIT(a, b, c) ((a) ^ (b) ^ (c))
#define CARRY_BIT(a, b, c) (((a) & (b)) | (((a) ^ (b)) & (c)))
#define DIFFER_BUT_NOT(a, b, c) (((a) ^ (b)) & ~(c))
#define EITHER_AND(a, b, c) (((a) | (b)) & (c))

/* A number from 0 to 3 in each bit position. */
struct small_sum {
    vector ones;
    vector twos;
};

/* The number of neighbours: ones + 2 * (twos + carry) + 4 * fours. */
struct neighbour_sum {
    vector ones;
    vector twos;
    vector carry;
    vector fours;
};

INLINE struct small_sum add_three(vector a, vector b, vector c)
{
    return (struct small_sum){TERNARY(SUM_BIT, a, b, c), TERNARY(CARRY_BIT, a, b, c)};
}

/* Each row's three cells are summed once, and that serves the rows above and below. */
struct row_sums {
    struct small_sum sides;
    struct small_sum all;
};

INLINE struct row_sums sum_row(vector row)
{
    const vector west = row + row; /* a shift, but more ports can add */
    const vector east = row >> 1;
    return (struct row_sums){{west ^ east, west & east}, add_three(west, east, row)};
}

INLINE struct neighbour_sum add_rows(struct row_sums own, struct small_sum one,
                                     struct small_sum other)
{
    const struct small_sum low = add_three(own.sides.ones, one.ones, other.ones);
    const struct small_sum high = add_three(own.sides.twos, one.twos, other.twos);
    return (struct neighbour_sum){low.ones, high.ones, low.twos, high.twos};
}

/*
 * Calls USE(i, sum) for each vector, in an order that fits sixteen registers and starts the slow
 * moves across lanes early.
 */
#define SUM_NEIGHBOURS(rows, USE)                                                                  \
    do {                                                                                           \
        const struct row_sums row_0 = sum_row((rows)[0]);                                          \
        const struct row_sums row_3 = sum_row((rows)[3]);                                          \
        const struct small_sum above = {from_lane_above(row_3.all.ones),                           \
                                        from_lane_above(row_3.all.twos)};                          \
        const struct row_sums row_1 = sum_row((rows)[1]);                                          \
        USE(0, add_rows(row_0, row_1.all, above));                                                 \
        const struct row_sums row_2 = sum_row((rows)[2]);                                          \
        const struct small_sum below = {from_lane_below(row_0.all.ones),                           \
                                        from_lane_below(row_0.all.twos)};                          \
        USE(1, add_rows(row_1, row_0.all, row_2.all));                                             \
        USE(2, add_rows(row_2, row_1.all, row_3.all));                                             \
        USE(3, add_rows(row_3, row_2.all, below));                                                 \
    } while (0)

/* The sum in binary, lowest bit first. */
INLINE void count_bits_of(struct neighbour_sum sum, vector bits[4])
{
    const vector four = sum.twos & sum.carry;
    bits[0] = sum.ones;
    bits[1] = sum.twos ^ sum.carry;
    bits[2] = sum.fours ^ four;
    bits[3] = sum.fours & four;
}

INLINE vector next_in_life(vector cells, struct neighbour_sum sum)
{
    const vector two_or_three = TERNARY(DIFFER_BUT_NOT, sum.twos, sum.carry, sum.fours);
    return TERNARY(EITHER_AND, sum.ones, cells, two_or_three);
}

/* Horner's scheme on the terms that isa.h describes: two gates for each. */
INLINE vector sum_terms(const vector terms[NEIGHBOUR_COUNTS], struct neighbour_sum sum)
{
    vector bit[4];
    count_bits_of(sum, bit);
    const vector low = terms[0] ^ (bit[0] & terms[1]) ^ (bit[1] & (terms[2] ^ (bit[0] & terms[3])));
    const vector high =
        terms[4] ^ (bit[0] & terms[5]) ^ (bit[1] & (terms[6] ^ (bit[0] & terms[7])));
    return low ^ (bit[2] & high) ^ (bit[3] & terms[8]);
}

/* A rule for the logic: the tier is always a constant, and so are the lists of a built-in one. */
struct native_rule {
    enum tier tier;
    uint32_t births;
    uint32_t survivals;
    const struct kernel *kernel;
};

INLINE vector next_in_rule(struct native_rule rule, uint32_t parity, vector cells,
                           struct neighbour_sum sum)
{
    if (rule.tier == TIER_LIFE) {
        return next_in_life(cells, sum);
    }
    vector terms[NEIGHBOUR_COUNTS];
#pragma GCC unroll 9
    for (uint32_t n = 0; n < NEIGHBOUR_COUNTS; n++) {
        if (rule.tier == TIER_MASKED) {
            const struct rule_term *term = &rule.kernel->terms[parity][n];
            terms[n] = *(const vector *)term->always ^ (cells & *(const vector *)term->alive);
        } else {
            terms[n] = broadcast(-(terms_of_counts(rule.births) >> n & 1)) ^
                       (cells & -(terms_of_counts(rule.births ^ rule.survivals) >> n & 1));
        }
    }
    return sum_terms(terms, sum);
}

INLINE void tick_rows(struct native_rule rule, uint32_t parity, vector rows[WINDOW_VECTORS])
{
#define APPLY_RULE(i, sum) rows[i] = next_in_rule(rule, parity, rows[i], sum)
    SUM_NEIGHBOURS(rows, APPLY_RULE);
}

INLINE void keep_only(vector rows[WINDOW_VECTORS], const struct window *mask)
{
    EACH_VECTOR (i) {
        rows[i] &= vectors_of(mask)[i];
    }
}

#endif
