#include "run/observers/counts.h"

#include <string.h>

#include "universe/universe.h"

static bool population_of(struct life_universe *universe, uint128 *population,
                          struct life_error *error)
{
    struct life_extent extent = {0};
    const bool ok = source_measure(universe_shown(universe).cells, NULL, &extent, error);
    *population = count_value(extent.population);
    return ok;
}

void earlier_tick_clear(struct earlier_tick *earlier)
{
    block_map_free(earlier->blocks);
    life_pattern_free(earlier->tree);
    *earlier = (struct earlier_tick){0};
}

bool earlier_tick_is(const struct earlier_tick *earlier, uint64_t tick)
{
    return (earlier->blocks != NULL || earlier->tree != NULL) && earlier->tick == tick;
}

bool earlier_tick_keep(struct earlier_tick *earlier, struct life_universe *universe,
                       struct life_error *error)
{
    if (earlier_tick_is(earlier, life_tick(universe))) {
        return true;
    }
    earlier_tick_clear(earlier);
    if (!population_of(universe, &earlier->population, error)) {
        return false;
    }
    const struct pattern pattern = universe_pattern(universe);
    earlier->tick = life_tick(universe);
    if (pattern.cells.type->tree != NULL) {
        earlier->tree = life_pattern_of(universe, NULL, error);
    } else {
        earlier->blocks = block_map_from_source(universe_context(universe), pattern.rule->planes,
                                                pattern.cells, NULL, error);
    }
    return earlier_tick_is(earlier, earlier->tick);
}

struct birth_count {
    const struct block_map *earlier;
    uint128 births;
};

static bool count_block_births(void *user, const struct block *block, struct life_error *error)
{
    (void)error;
    struct birth_count *count = user;
    struct block before = *block;
    before.rows = block_map_find(count->earlier, block->x, block->y);
    uint32_t births = 0;
    for (uint32_t row = 0; row < BLOCK_SIDE; row++) {
        births += count_bits(block_live_row(block, row) &
                             (before.rows != NULL ? ~block_live_row(&before, row) : UINT64_MAX));
    }
    count->births += births;
    return true;
}

static bool count_births(const struct earlier_tick *earlier, struct life_universe *universe,
                         uint128 *births, struct life_error *error)
{
    if (earlier->blocks != NULL) {
        struct birth_count count = {.earlier = earlier->blocks};
        const bool ok = source_visit(universe_pattern(universe).cells, NULL, BLOCKS_IN_ANY_ORDER,
                                     count_block_births, &count, error);
        *births = count.births;
        return ok;
    }
    struct life_pattern *now = life_pattern_of(universe, NULL, error);
    struct life_pattern *born = now != NULL ? life_pattern_place(now, earlier->tree, LIFE_TURN_NONE,
                                                                 0, 0, LIFE_MODE_MINUS, error)
                                            : NULL;
    const bool ok = born != NULL;
    *births = ok ? count_value(life_pattern_extent(born)->population) : 0;
    life_pattern_free(born);
    life_pattern_free(now);
    return ok;
}

bool count_turnover(const struct earlier_tick *earlier, struct life_universe *universe,
                    struct turnover *turnover, struct life_error *error)
{
    uint128 population = 0;
    if (!population_of(universe, &population, error) ||
        !count_births(earlier, universe, &turnover->births, error)) {
        return false;
    }
    turnover->deaths = earlier->population + turnover->births - population;
    return true;
}

/* Takes one state after another out of each row, so a row costs what it has kinds of cells. */
static bool count_block_states(void *user, const struct block *block, struct life_error *error)
{
    (void)error;
    uint128 *counts = user;
    for (uint32_t row = 0; row < BLOCK_SIDE; row++) {
        for (uint64_t left = block_live_row(block, row); left != 0;) {
            const uint32_t state = block_state(block, lowest_bit(left), row);
            uint64_t same = left;
            for (uint32_t plane = 0; plane < block->planes; plane++) {
                const uint64_t bits = block->rows[plane * BLOCK_SIDE + row];
                same &= (state >> plane & 1) != 0 ? bits : ~bits;
            }
            counts[state] += count_bits(same);
            left &= ~same;
        }
    }
    return true;
}

bool count_states(struct life_universe *universe, uint128 *counts, struct life_error *error)
{
    const struct pattern pattern = universe_shown(universe);
    memset(counts, 0, pattern.rule->states * sizeof *counts);
    return pattern.rule->states == 2 ? population_of(universe, &counts[1], error)
                                     : source_visit(pattern.cells, NULL, BLOCKS_IN_ANY_ORDER,
                                                    count_block_states, counts, error);
}
