/* Counting neighbours in registers: a bit for each cell, and an adder made of logic gates. */
#ifndef KERNEL_SLICED_LOGIC_H
#define KERNEL_SLICED_LOGIC_H

#include "kernel/isa.h"
#include "kernel/sliced/vector.h"

/* Spelt so that a sum and its carry share a ^ b where gates have only two inputs. */
#define SUM_BIT(a, b, c) ((a) ^ (b) ^ (c))
#define CARRY_BIT(a, b, c) (((a) & (b)) | (((a) ^ (b)) & (c)))
#define SELECT(a, b, c) ((((b) ^ (c)) & (a)) ^ (c))

/* All planes of one window. With a constant number of planes it stays in registers. */
struct state {
    vector planes[RULE_MAX_PLANES][WINDOW_VECTORS];
};

#define EACH_PLANE(plane, count)                                                                   \
    _Pragma("GCC unroll 2") for (size_t plane = 0; (plane) < (count); (plane)++)

/* The cells in state 1, which are those that count as neighbours. */
INLINE void find_counted(const struct state *state, uint32_t planes, vector counted[WINDOW_VECTORS])
{
    EACH_VECTOR (i) {
        counted[i] = state->planes[0][i];
        for (size_t plane = 1; plane < planes; plane++) {
            counted[i] &= ~state->planes[plane][i];
        }
    }
}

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

/* `mask` may be NULL. */
INLINE void keep_only(struct state *state, uint32_t planes, const struct window *mask)
{
    if (mask == NULL) {
        return;
    }
    EACH_PLANE (plane, planes) {
        EACH_VECTOR (i) {
            state->planes[plane][i] &= vectors_of(mask)[i];
        }
    }
}

#endif
