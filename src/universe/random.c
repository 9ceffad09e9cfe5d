/*
 * Seeded random cells. The same seed gives the same cells everywhere, so this is a promise: each
 * run of 64 cells, counted from the area's corner, has a SplitMix64 stream of its own, and a cell
 * lives if the 32-bit number spelt by its bit of successive words is below density * 2^32.
 */
#include "universe/universe_private.h"

#include <inttypes.h>

#include "base/context.h"
#include "base/memory.h"

#define CERTAIN (UINT64_C(1) << 32)
/* Every engine needs at least a bit for a cell of a dense area, and a byte for a lone cell. */
#define CELLS_IN_A_BYTE 8
/* Even an area left almost empty is drawn cell by cell; this many take about an hour. */
#define MAX_CELLS (UINT64_C(1) << 42)

struct soup {
    const struct life_rect *area;
    uint64_t seed;
    uint64_t threshold;
};

/* Compares all 64 numbers at once from their top bits, and stops when each is decided. */
static uint64_t random_run(const struct soup *soup, uint64_t run, uint64_t row)
{
    if (soup->threshold == CERTAIN) {
        return UINT64_MAX;
    }
    uint64_t state = mix64(mix64(soup->seed + row) + run);
    uint64_t below = 0;
    uint64_t equal = UINT64_MAX;
    for (uint64_t rest = soup->threshold << 32; rest != 0 && equal != 0; rest <<= 1) {
        const uint64_t bits = random_next(&state);
        const uint64_t wanted = -(rest >> 63);
        below |= equal & wanted & ~bits;
        equal &= ~(wanted ^ bits);
    }
    return below;
}

static bool put_soup_block(struct life_universe *universe, const struct soup *soup,
                           struct point corner, struct life_error *error)
{
    const struct life_rect *area = soup->area;
    const uint32_t shift = block_offset(area->min_x);
    const uint64_t run = coordinate_distance(block_start(area->min_x), corner.x) / BLOCK_SIDE;
    uint64_t rows[RULE_MAX_PLANES * BLOCK_SIDE] = {0};
    for (uint32_t i = 0; i < BLOCK_SIDE; i++) {
        const uint64_t row = coordinate_distance(area->min_y, corner.y + i);
        rows[i] = random_run(soup, run, row) << shift;
        if (shift != 0) {
            rows[i] |= random_run(soup, run - 1, row) >> (BLOCK_SIDE - shift);
        }
    }
    const struct block block = {corner.x, corner.y, universe->rule.planes, rows};
    return context_poll(universe->context, error) &&
           (!block_clip(corner, 1, rows, area) || universe_put(universe, &block, error));
}

static bool check_soup(const struct life_universe *universe, const struct life_rect *area,
                       double density, struct life_error *error)
{
    const struct life_world *world = &universe->world;
    if (!(density >= 0 && density <= 1)) {
        return fail(error, LIFE_ERROR_SETTING, "the density is %g; give one from 0 to 1", density);
    }
    if (!rect_check(area, error)) {
        return false;
    }
    if (!life_rect_contains(&world->bounds, area->min_x, area->min_y)) {
        return world_fail_outside(world, (struct point){area->min_x, area->min_y}, error);
    }
    if (!life_rect_contains(&world->bounds, area->max_x, area->max_y)) {
        return world_fail_outside(world, (struct point){area->max_x, area->max_y}, error);
    }
    const double cells = (double)rect_area(area);
    const double bytes = cells * MIN(1.0 / CELLS_IN_A_BYTE, density * sizeof(struct window));
    const double limit = (double)life_context_memory_limit(universe->context);
    if (bytes > limit) {
        return fail(error, LIFE_ERROR_LIMIT,
                    "a random pattern of %.0f cells needs over %.0f MB, and the limit is %.0f MB; "
                    "make it smaller, or raise -memory",
                    cells, bytes / (1 << 20), limit / (1 << 20));
    }
    return rect_area(area) <= MAX_CELLS ||
           fail(error, LIFE_ERROR_LIMIT,
                "a random pattern of %.0f cells is above the limit of 2^42; make it smaller",
                cells);
}

bool life_randomize(struct life_universe *universe, const struct life_rect *area, double density,
                    uint64_t seed, struct life_error *error)
{
    if (!check_soup(universe, area, density, error)) {
        return false;
    }
    const struct soup soup = {
        .area = area,
        .seed = random_next(&seed),
        .threshold = (uint64_t)(density * (double)CERTAIN),
    };
    const struct point first = {block_start(area->min_x), block_start(area->min_y)};
    const uint64_t last_column = coordinate_distance(first.x, area->max_x);
    const uint64_t last_row = coordinate_distance(first.y, area->max_y);
    for (uint64_t y = 0; y <= last_row; y += BLOCK_SIDE) {
        for (uint64_t x = 0; x <= last_column; x += BLOCK_SIDE) {
            const struct point corner = {coordinate_add(first.x, x), coordinate_add(first.y, y)};
            if (!put_soup_block(universe, &soup, corner, error)) {
                return false;
            }
        }
    }
    return true;
}
