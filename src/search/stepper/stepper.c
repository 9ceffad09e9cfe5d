/*
 * A soup runs on a field in strides, between which spaceships are taken off. It has settled when
 * the ships have left for good and the field repeats: mostly by falling asleep, or else with a
 * period that its windows hint at and a second lap proves. The cells of all ticks of that lap then
 * fall into islands that never come near each other, and each island is looked up by its shape.
 */
#include "search/stepper/stepper.h"

#include <string.h>

#include "base/context.h"
#include "rule/families/life_like.h"
#include "search/stepper/ships.h"
#include "universe/universe.h"

/* Soups that last longer or grow larger are rare, and gain little here. */
#define MAX_TICKS 48000
#define MAX_WINDOWS 256
/* In strides: enough for periods 5, 7, 15, 30 and 46, among others. */
#define MAX_LAP 32
#define MAX_ISLAND_CELLS 4096
/* Soups further out than this could reach the edge of int64. */
#define MAX_COORDINATE (INT64_C(1) << 60)

struct stepper {
    struct field field;
    struct bitmap lap_start;
    struct ships ships;
    struct life_context *context;
    struct kernel *kernel;
    struct life_rect touched;
    uint64_t tick;
    bool gave_up;
    uint32_t signatures[MAX_LAP]; /* of the last strides, as a ring */
    struct shape **objects;       /* of the soup that has settled */
    size_t object_count;
    size_t object_capacity;
    struct live_cell island[MAX_ISLAND_CELLS + ISLAND_EXCESS];
};

bool stepper_serves(const struct life_rule *rule, const struct life_world *world)
{
    return rule_is_life_like(rule) && rule->states == 2 && !rule_fills_void(rule) &&
           life_world_is_endless(world);
}

struct stepper *stepper_new(struct life_analyser *analyser, struct life_error *error)
{
    const struct life_universe_options *options = &analyser->options;
    struct stepper *stepper = memory_new(options->context, 1, sizeof *stepper, error);
    if (stepper == NULL) {
        return NULL;
    }
    stepper->context = options->context;
    stepper->ships.cache = analyser->cache;
    stepper->kernel = kernel_new(options->context, options->rule, options->kernel, error);
    if (stepper->kernel == NULL) {
        stepper_free(stepper);
        return NULL;
    }
    field_init(&stepper->field, stepper->kernel);
    return stepper;
}

void stepper_free(struct stepper *stepper)
{
    if (stepper != NULL) {
        kernel_free(stepper->kernel);
        memory_free((void *)stepper->objects);
        memory_free(stepper);
    }
}

struct loading {
    struct field *field;
    struct point shift;
};

static bool load_block(void *user, const struct block *block, struct life_error *error)
{
    (void)error;
    const struct loading *loading = user;
    const struct point corner = {block->x + loading->shift.x, block->y + loading->shift.y};
    for (int64_t y = 0; y < BLOCK_SIDE; y++) {
        for (uint64_t row = block->rows[y]; row != 0; row &= row - 1) {
            field_add_cell(loading->field,
                           (struct point){corner.x + lowest_bit(row), corner.y + y});
        }
    }
    return true;
}

/* Into the middle of the field. */
static bool load(struct stepper *stepper, struct life_universe *soup, struct life_error *error)
{
    static const struct life_rect inland = {-MAX_COORDINATE, MAX_COORDINATE, -MAX_COORDINATE,
                                            MAX_COORDINATE};
    field_clear(&stepper->field);
    object_cache_trim(stepper->ships.cache);
    stepper->ships.count = 0;
    stepper->object_count = 0;
    stepper->tick = 0;
    memset(stepper->signatures, 0, sizeof stepper->signatures);
    struct life_extent extent;
    if (!life_measure(soup, NULL, &extent, error)) {
        return false;
    }
    const struct life_rect *box = &extent.bounds;
    stepper->gave_up = !rect_covers(&inland, box);
    if (stepper->gave_up) {
        return true;
    }
    struct loading loading = {&stepper->field,
                              {(FIELD_WIDTH - box->min_x - box->max_x) / 2,
                               (FIELD_HEIGHT - box->min_y - box->max_y) / 2}};
    stepper->touched = box_moved(*box, loading.shift);
    stepper->gave_up = !field_has_room(&stepper->touched);
    return stepper->gave_up || source_visit(universe_pattern(soup).cells, NULL, BLOCKS_IN_ANY_ORDER,
                                            load_block, &loading, error);
}

/* Readies the field and the ships for the next stride, or gives up. */
static void prepare_stride(struct stepper *stepper)
{
    struct field *field = &stepper->field;
    stepper->touched = field_touched_box(field);
    stepper->gave_up = !ships_put_back(&stepper->ships, field, &stepper->touched) ||
                       !field_has_room(&stepper->touched) || field->window_count > MAX_WINDOWS;
}

static void end_stride(struct stepper *stepper)
{
    ships_advance(&stepper->ships);
    stepper->tick += STRIDE;
}

/* The strides since the windows were last as they are now, or 0. It is only a hint. */
static uint32_t guess_lap(struct stepper *stepper)
{
    const struct field *field = &stepper->field;
    uint64_t hash = 0;
    for (size_t i = 0; i < field->window_count; i++) {
        uint32_t sum = field->places[i];
        for (size_t word = 0; word < WINDOW_SIDE; word++) {
            sum += field->windows[i].words[word];
        }
        hash = (hash + sum) * GOLDEN_RATIO_64;
    }
    const uint32_t signature = (uint32_t)(hash >> 32) | 1;
    const size_t now = stepper->tick / STRIDE % MAX_LAP;
    uint32_t matches = 0;
    for (size_t i = 0; i < MAX_LAP; i++) {
        matches += stepper->signatures[i] == signature;
    }
    uint32_t lap = matches != 0;
    while (lap != 0 && stepper->signatures[(now - lap) % MAX_LAP] != signature) {
        lap++;
    }
    stepper->signatures[now] = signature;
    return lap;
}

/* The first round of a lap visits all, so that the envelope gets what is asleep too. */
static void wake_all(struct field *field)
{
    field->awake.occupied |= field->touched.occupied;
    for (uint64_t words = field->touched.occupied; words != 0; words &= words - 1) {
        field->awake.words[lowest_bit(words)] |= field->touched.words[lowest_bit(words)];
    }
}

/* Runs a lap, and returns whether the field is as it was. If so, the envelope is that lap's. */
static bool trace_lap(struct stepper *stepper, uint32_t strides)
{
    struct field *field = &stepper->field;
    const uint64_t moves = stepper->ships.moves;
    stepper->lap_start = field->cells;
    wake_all(field);
    for (; strides > 0 && !stepper->gave_up; strides--) {
        for (uint32_t round = 0; round < STRIDE / 2; round++) {
            field->rounds->trace(field);
        }
        end_stride(stepper);
        prepare_stride(stepper);
    }
    if (!stepper->gave_up && stepper->ships.moves == moves &&
        ships_have_left(&stepper->ships, &stepper->touched) &&
        memcmp(&stepper->lap_start, &field->cells, sizeof field->cells) == 0) {
        return true;
    }
    memset(&field->envelope, 0, sizeof field->envelope);
    memset(stepper->signatures, 0, sizeof stepper->signatures);
    return false;
}

/* Sets `*period` to one of the field's, with the envelope of its ticks; or to 0 if it gives up. */
static bool run(struct stepper *stepper, uint64_t max_ticks, uint64_t *period,
                struct life_error *error)
{
    struct field *field = &stepper->field;
    *period = 0;
    while (!stepper->gave_up && stepper->tick < max_ticks) {
        field->rounds->step(field, STRIDE / 2);
        end_stride(stepper);
        const bool awake = field->awake.occupied != 0;
        const uint32_t lap = awake ? guess_lap(stepper) : 0;
        if (awake && !ships_take_off(&stepper->ships, field, error)) {
            return false;
        }
        prepare_stride(stepper);
        if (stepper->gave_up || (field->awake.occupied != 0 && lap == 0) ||
            !ships_have_left(&stepper->ships, &stepper->touched)) {
            continue;
        }
        if (lap == 0) {
            wake_all(field);
            field->rounds->trace(field);
            *period = 2;
            break;
        }
        if (trace_lap(stepper, lap)) {
            *period = (uint64_t)lap * STRIDE;
            break;
        }
    }
    return true;
}

static bool add_object(struct stepper *stepper, struct shape *shape, struct life_error *error)
{
    if (shape == NULL ||
        (stepper->object_count == stepper->object_capacity &&
         !memory_reserve(stepper->context, (void *)&stepper->objects, &stepper->object_capacity,
                         stepper->object_count + 1, sizeof(struct shape *), error))) {
        return false;
    }
    stepper->objects[stepper->object_count++] = shape;
    stepper->gave_up = shape->motion.period == 0;
    return true;
}

/* Takes the cell's island out of the envelope, and the cells in it off the field. */
static bool take_object(struct stepper *stepper, struct point first, uint64_t period,
                        struct life_error *error)
{
    struct field *field = &stepper->field;
    struct live_span cells = {stepper->island, 0};
    const size_t count = bitmap_take_island(&field->envelope, first, cells.cells, MAX_ISLAND_CELLS);
    if (count > MAX_ISLAND_CELLS) {
        stepper->gave_up = true;
        return true;
    }
    for (size_t i = 0; i < count; i++) {
        cells.cells[cells.count] = cells.cells[i];
        cells.count += bitmap_take(&field->cells, cells.cells[i].at);
    }
    return add_object(stepper, object_cache_find(stepper->ships.cache, cells, 0, period, error),
                      error);
}

static bool list_objects(struct stepper *stepper, uint64_t period, struct life_error *error)
{
    struct field *field = &stepper->field;
    bool ok = true;
    for (uint64_t words = field->touched.occupied; words != 0; words &= words - 1) {
        const uint32_t word = lowest_bit(words);
        uint32_t lane = word * 64 + lowest_bit(field->touched.words[word]);
        const uint32_t end = word * 64 + highest_bit(field->touched.words[word]) + 1;
        struct point first;
        while (ok && !stepper->gave_up && field_find_cell(field, &lane, end, &first)) {
            ok = take_object(stepper, first, period, error);
        }
    }
    for (size_t i = 0; ok && !stepper->gave_up && i < stepper->ships.count; i++) {
        ok = add_object(stepper, stepper->ships.list[i].shape, error);
    }
    if (!ok || stepper->gave_up) {
        memset(&field->envelope, 0, sizeof field->envelope);
    }
    return ok;
}

bool stepper_settle(struct stepper *stepper, struct life_universe *soup, uint64_t max_ticks,
                    struct stepper_outcome *outcome, struct life_error *error)
{
    uint64_t period = 0;
    if (!context_poll(stepper->context, error) || !load(stepper, soup, error) ||
        !run(stepper, MIN(max_ticks, MAX_TICKS), &period, error) ||
        (period != 0 && !list_objects(stepper, period, error))) {
        return false;
    }
    *outcome = (struct stepper_outcome){period != 0 && !stepper->gave_up, stepper->tick, 0};
    for (size_t i = 0; i < stepper->object_count; i++) {
        outcome->population += stepper->objects[i]->cell_count;
    }
    return true;
}

bool stepper_count(struct stepper *stepper, struct tally *tally, uint64_t soup,
                   struct life_error *error)
{
    for (size_t i = 0; i < stepper->object_count; i++) {
        if (!object_cache_count(stepper->ships.cache, stepper->objects[i], tally, soup, error)) {
            return false;
        }
    }
    return true;
}
