#include "tests/support/trial.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "pattern/block_map.h"
#include "tests/support/random.h"

#define SOUP_SIDE 24
#define ACTIONS 7

/* Most random rules explode or die, so half are known ones, which also settle and have ships. */
const struct life_rule *random_rule(uint64_t *random)
{
    static const char *const known[] = {
        "B3/S23",  "B3/S23",  "B3/S23",     "B3/S23",   "B36/S23",   "B3678/S34678",
        "B34/S34", "B2/S",    "B3/S2-i34q", "B2-a/S12", "B2/S013V",  "B245/S3H",
        "/2/3",    "345/2/4", "23/3/200",   "12/34/3",  "WireWorld",
    };
    const uint64_t kind = random_below(random, 8);
    const uint32_t family = kind == 0 ? 0 : (uint32_t)random_below(random, RULE_FAMILIES);
    return kind < 4 ? random_rule_of_family(random, family)
                    : rule_spelt(known[random_below(random, COUNT_OF(known))]);
}

static void random_axis(uint64_t *random, int64_t *min, int64_t *max)
{
    static const uint64_t sizes[] = {1, 2, 3, 5, 16, 27, 28, 29, 30, 32, 56, 57, 58, 64, 85};
    const uint64_t size = random_below(random, 3) == 0
                              ? 1 + random_below(random, 70)
                              : sizes[random_below(random, COUNT_OF(sizes))];
    const int64_t starts[] = {0, -(int64_t)size / 2, (int64_t)random_below(random, 400) - 200,
                              INT64_MIN, INT64_MAX - (int64_t)(size - 1)};
    *min = starts[random_below(random, COUNT_OF(starts))];
    *max = coordinate_add(*min, size - 1);
}

static struct life_world propose_world(uint64_t *random)
{
    struct life_world world = life_world_endless();
    struct life_rect *bounds = &world.bounds;
    const uint64_t kind = random_below(random, 8);
    world.topology = random_below(random, 3) == 0 ? LIFE_PLANE : LIFE_TORUS;
    if (kind >= 2 && kind != 3) {
        random_axis(random, &bounds->min_x, &bounds->max_x);
    }
    if (kind >= 3) {
        random_axis(random, &bounds->min_y, &bounds->max_y);
    }
    if (kind >= 6) {
        world.topology = (enum life_topology)random_below(random, LIFE_SPHERE + 1);
        if (world.topology == LIFE_SPHERE) {
            bounds->min_y = bounds->min_x;
            bounds->max_y = bounds->max_x;
        }
        const int64_t shift =
            random_below(random, 2) == 0 ? 1 : (int64_t)random_below(random, 41) - 20;
        const uint64_t shifted = random_below(random, 3);
        world.shift_x = shifted == 0 ? shift : 0;
        world.shift_y = shifted == 1 ? shift : 0;
    }
    return world;
}

struct life_world random_world(uint64_t *random)
{
    struct life_world world;
    do {
        world = propose_world(random);
    } while (!world_check(&world, NULL));
    return world;
}

static bool block_is_in(void *map, const struct block *block, struct life_error *error)
{
    const uint64_t *rows = block_map_find(map, block->x, block->y);
    return (rows != NULL &&
            memcmp(rows, block->rows, sizeof *rows * BLOCK_SIDE * block->planes) == 0) ||
           fail(error, LIFE_ERROR_INPUT, "the block at (%" PRId64 ", %" PRId64 ") differs",
                block->x, block->y);
}

static bool same_in_window(struct life_universe *a, struct life_universe *b,
                           const struct life_rect *window, struct life_error *error)
{
    struct life_extent extents[2];
    if (!life_measure(a, window, &extents[0], error) ||
        !life_measure(b, window, &extents[1], error)) {
        return false;
    }
    if (memcmp(&extents[0], &extents[1], sizeof extents[0]) != 0) {
        return fail(error, LIFE_ERROR_INPUT,
                    "populations %" PRIu64 " and %" PRIu64 ", or the bounds, differ",
                    extents[0].population.low, extents[1].population.low);
    }
    struct block_map *map =
        block_map_from_source(NULL, life_rule(a)->planes, universe_pattern(a).cells, window, error);
    const bool same = map != NULL && source_visit(universe_pattern(b).cells, window, BLOCKS_BY_ROWS,
                                                  block_is_in, map, error);
    block_map_free(map);
    return same;
}

bool same_cells(struct life_universe *a, struct life_universe *b, struct life_error *error)
{
    return same_in_window(a, b, NULL, error) && same_in_window(b, a, NULL, error);
}

uint64_t trial_count(uint64_t usual)
{
    const char *factor = getenv("LIFE_TRIALS");
    return usual * (factor != NULL ? strtoull(factor, NULL, 10) : 1);
}

struct pair {
    const struct trial *trial;
    struct life_universe *expected;
    struct life_universe *actual;
    struct life_rect area; /* where the cells were put */
    uint64_t random;
};

/* At either end of the axis, or somewhere between. */
static void place_span(uint64_t *random, int64_t min, int64_t max, int64_t *first, int64_t *last)
{
    const uint64_t length = MIN(SOUP_SIDE - 1, coordinate_distance(min, max));
    const uint64_t slack = coordinate_distance(min, max) - length;
    const uint64_t offsets[] = {0, slack, random_below(random, slack + 1), slack / 2};
    *first = coordinate_add(min, offsets[random_below(random, COUNT_OF(offsets))]);
    *last = coordinate_add(*first, length);
}

static struct point random_cell(struct pair *pair)
{
    const uint64_t x = random_below(&pair->random, rect_last_column(&pair->area) + 1);
    const uint64_t y = random_below(&pair->random, rect_last_row(&pair->area) + 1);
    return (struct point){coordinate_add(pair->area.min_x, x), coordinate_add(pair->area.min_y, y)};
}

static bool edit(struct pair *pair, uint64_t cells, struct life_error *error)
{
    const uint32_t states = life_rule(pair->expected)->states;
    for (uint64_t i = 0; i < cells; i++) {
        const struct point cell = random_cell(pair);
        const uint8_t state = (uint8_t)random_below(&pair->random, i % 2 == 0 ? 2 : states);
        if (life_get_cell(pair->actual, cell.x, cell.y) !=
            life_get_cell(pair->expected, cell.x, cell.y)) {
            return fail(error, LIFE_ERROR_INPUT, "a single cell reads differently");
        }
        if (!life_set_cell(pair->expected, cell.x, cell.y, state, error) ||
            !life_set_cell(pair->actual, cell.x, cell.y, state, error)) {
            return false;
        }
    }
    return true;
}

static bool add_soup(struct pair *pair, struct life_error *error)
{
    const struct life_rect *bounds = &life_world(pair->expected)->bounds;
    place_span(&pair->random, bounds->min_x, bounds->max_x, &pair->area.min_x, &pair->area.max_x);
    place_span(&pair->random, bounds->min_y, bounds->max_y, &pair->area.min_y, &pair->area.max_y);
    const double density = 0.1 + 0.1 * (double)random_below(&pair->random, 5);
    const uint64_t seed = random_next(&pair->random);
    return life_randomize(pair->expected, &pair->area, density, seed, error) &&
           life_randomize(pair->actual, &pair->area, density, seed, error) &&
           edit(pair, life_rule(pair->expected)->states > 2 ? 300 : 0, error);
}

static bool same_views(struct pair *pair, struct life_error *error)
{
    const struct point a = random_cell(pair);
    const struct point b = random_cell(pair);
    const struct life_rect window = {MIN(a.x, b.x), MAX(a.x, b.x), MIN(a.y, b.y), MAX(a.y, b.y)};
    const struct life_grid grid = {a.x, b.y, 1 + random_below(&pair->random, 40), 3, 2};
    uint64_t counts[2][6];
    return same_in_window(pair->expected, pair->actual, &window, error) &&
           life_count_squares(pair->expected, &grid, counts[0], error) &&
           life_count_squares(pair->actual, &grid, counts[1], error) &&
           (memcmp(counts[0], counts[1], sizeof counts[0]) == 0 ||
            fail(error, LIFE_ERROR_INPUT, "the counts of squares differ"));
}

static bool step(struct pair *pair, struct life_error *error)
{
    struct life_extent extent;
    if (!life_measure(pair->expected, NULL, &extent, error)) {
        return false;
    }
    /* Long steps let ash fall asleep; `cells` can afford them where little lives. */
    const uint64_t most = extent.population.low < 150 ? 40 : 6;
    const uint64_t ticks = 1 + random_below(&pair->random, most);
    const uint64_t at_once = random_below(&pair->random, 4) == 0 ? 1 : ticks;
    bool ok = life_step(pair->expected, ticks, error);
    for (uint64_t done = 0; ok && done < ticks; done += at_once) {
        ok = life_step(pair->actual, at_once, error);
    }
    return ok;
}

static bool replace_by_clone(struct pair *pair, struct life_error *error)
{
    struct life_universe *clone = life_clone(pair->actual, error);
    if (clone != NULL) {
        life_free(pair->actual);
        pair->actual = clone;
    }
    return clone != NULL;
}

static bool act(struct pair *pair, struct life_error *error)
{
    const uint64_t action = random_below(&pair->random, 8);
    if (pair->trial->moves) {
        const char *engine = random_below(&pair->random, 2) == 0 ? "tiles" : "hashlife";
        if (!universe_move(pair->actual, engine, error) && error->status != LIFE_ERROR_SETTING) {
            return false;
        }
    }
    return (action != 0 || edit(pair, 20, error)) && (action != 1 || add_soup(pair, error)) &&
           (action != 2 || replace_by_clone(pair, error)) && step(pair, error) &&
           same_cells(pair->expected, pair->actual, error) && same_views(pair, error);
}

bool run_trial(const struct trial *trial, uint64_t seed, struct life_error *error)
{
    struct pair pair = {.trial = trial, .random = seed};
    const struct life_rule *rule = (trial->rule != NULL ? trial->rule : random_rule)(&pair.random);
    const struct life_world world = random_world(&pair.random);
    struct life_universe_options options = {trial->context, rule, &world, "cells", trial->kernel};
    pair.expected = life_new(&options, error);
    options.engine = trial->engine;
    pair.actual = pair.expected != NULL ? life_new(&options, error) : NULL;
    if (pair.actual != NULL && trial->prepare != NULL) {
        trial->prepare(pair.actual);
    }

    bool ok = pair.actual != NULL && add_soup(&pair, error);
    for (uint32_t i = 0; ok && i < ACTIONS; i++) {
        ok = act(&pair, error);
    }
    ok = ok || (strcmp(trial->engine, "hashlife") == 0 && error->status == LIFE_ERROR_SETTING);
    if (!ok) {
        char text[WORLD_TEXT_SIZE];
        error_set(error, error->status, "seed %" PRIu64 ", %s on %s, rule %s, world %s: %s", seed,
                  trial->engine, trial->kernel, rule->name, world_text(&world, text),
                  error->message);
    }
    life_free(pair.expected);
    life_free(pair.actual);
    return ok;
}
