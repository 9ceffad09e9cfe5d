/* From the count of neighbours to the next state, for the rules that need no interpreter. */
#ifndef KERNEL_SLICED_RULES_H
#define KERNEL_SLICED_RULES_H

#include "kernel/sliced/logic.h"

#define DIFFER_BUT_NOT(a, b, c) (((a) ^ (b)) & ~(c))
#define EITHER_XOR(a, b, c) (((a) | (b)) ^ (c))
#define THREE_OR_LIVE_FOUR(a, b, c) (((b) | (c)) & ~((a) ^ (b)))
#define EITHER_AND(a, b, c) (((a) | (b)) & (c))

/* The two bits of a state; `high` is 0 in a rule of two states. */
struct cells {
    vector low;
    vector high;
};

/* In these, twos ^ carry holds for 2, 3, 6 and 7 neighbours, and `fours` tells the last two. */
INLINE struct cells next_in_conway(struct cells now, struct neighbour_sum sum)
{
    const vector two_or_three = TERNARY(DIFFER_BUT_NOT, sum.twos, sum.carry, sum.fours);
    return (struct cells){.low = TERNARY(EITHER_AND, sum.ones, now.low, two_or_three)};
}

INLINE struct cells next_in_high_life(struct cells now, struct neighbour_sum sum)
{
    return (struct cells){.low = (sum.twos ^ sum.carry) &
                                 TERNARY(EITHER_XOR, sum.ones, now.low, sum.fours)};
}

INLINE struct cells next_in_day_and_night(struct cells now, struct neighbour_sum sum)
{
    const vector at_least_two = sum.twos | sum.carry;
    const vector casting_vote =
        TERNARY(THREE_OR_LIVE_FOUR, sum.ones, sum.twos ^ sum.carry, now.low);
    return (struct cells){.low =
                              TERNARY(SELECT, sum.fours ^ at_least_two, casting_vote, sum.fours)};
}

INLINE struct cells next_in_life_34(struct cells now, struct neighbour_sum sum)
{
    (void)now;
    return (struct cells){.low = TERNARY(EITHER_XOR, sum.twos, sum.carry, sum.fours) &
                                 ~TERNARY(SUM_BIT, sum.twos, sum.carry, sum.ones)};
}

INLINE struct cells next_in_seeds(struct cells now, struct neighbour_sum sum)
{
    return (struct cells){.low = TERNARY(DIFFER_BUT_NOT, sum.twos, sum.carry,
                                         sum.fours | sum.ones | now.low | now.high)};
}

INLINE struct cells next_in_brians_brain(struct cells now, struct neighbour_sum sum)
{
    return (struct cells){.low = next_in_seeds(now, sum).low, .high = now.low};
}

INLINE struct cells next_in_star_wars(struct cells now, struct neighbour_sum sum)
{
    const vector two_to_five = TERNARY(EITHER_XOR, sum.twos, sum.carry, sum.fours);
    const vector three_to_five =
        two_to_five & ~TERNARY(DIFFER_BUT_NOT, sum.twos, sum.carry, sum.ones);
    const vector survives = now.low & ~now.high & three_to_five;
    return (struct cells){
        .low = next_in_seeds(now, sum).low | survives | (now.high & ~now.low),
        .high = now.low ^ now.high ^ survives,
    };
}

INLINE struct cells next_in_wireworld(struct cells now, struct neighbour_sum sum)
{
    const vector one_or_two =
        TERNARY(EITHER_XOR, sum.twos, sum.carry, sum.ones) & ~(sum.fours | (sum.twos & sum.carry));
    return (struct cells){
        .low = now.high,
        .high = (now.low | now.high) & ~(now.low & now.high & one_or_two),
    };
}

/* Horner's scheme on the terms that isa.h describes: two gates for each. */
INLINE vector next_by_terms(const struct rule_term *term, vector cells, struct neighbour_sum sum)
{
#define TERM(n) (*(const vector *)term[n].always ^ (cells & *(const vector *)term[n].alive))
    vector bit[4];
    count_bits_of(sum, bit);
    const vector low = TERM(0) ^ (bit[0] & TERM(1)) ^ (bit[1] & (TERM(2) ^ (bit[0] & TERM(3))));
    const vector high = TERM(4) ^ (bit[0] & TERM(5)) ^ (bit[1] & (TERM(6) ^ (bit[0] & TERM(7))));
    return low ^ (bit[2] & high) ^ (bit[3] & TERM(8));
}

/* The tier and the planes are always constants, so that inlining leaves only their logic. */
struct native_rule {
    enum tier tier;
    uint32_t planes;
    const struct kernel *kernel;
};

INLINE void apply_rule(struct native_rule rule, uint32_t parity, struct state *state, size_t i,
                       struct neighbour_sum sum)
{
#define CASE_OF(name, spelling, planes)                                                            \
    case TIER_##name:                                                                              \
        cells = next_in_##name(cells, sum);                                                        \
        break;
    struct cells cells = {.low = state->planes[0][i]};
    if (rule.planes == 2) {
        cells.high = state->planes[1][i];
    }
    switch (rule.tier) {
        BUILT_IN_RULES(CASE_OF)
    default:
        cells.low = next_by_terms(rule.kernel->terms[parity], cells.low, sum);
    }
    state->planes[0][i] = cells.low;
    if (rule.planes == 2) {
        state->planes[1][i] = cells.high;
    }
}

INLINE void tick_state(struct native_rule rule, uint32_t parity, struct state *state)
{
#define APPLY_RULE(i, sum) apply_rule(rule, parity, state, i, sum)
    vector counted[WINDOW_VECTORS];
    find_counted(state, rule.planes, counted);
    SUM_NEIGHBOURS(counted, APPLY_RULE);
}

#endif
