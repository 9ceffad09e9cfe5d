/*
 * The reference engine: a hash map that holds every live cell and its eight neighbours, which are
 * the only cells that a tick can change. Each tick builds a new map from the old one.
 */
#include "base/context.h"
#include "base/hash.h"
#include "engine/engine.h"
#include "pattern/block_map.h"

#define NANOSECONDS_PER_CELL 400
#define CELLS_BETWEEN_POLLS 16384

struct cell {
    UT_hash_handle hh;
    struct point place;
    uint8_t state;
};

struct cells {
    struct engine engine;
    struct cell *map;
};

/* By their bit in a neighbourhood. */
static const struct {
    int32_t dx;
    int32_t dy;
} directions[] = {{1, 1}, {0, 1}, {-1, 1}, {1, 0}, {-1, 0}, {1, -1}, {0, -1}, {-1, -1}};

static struct cell *find_cell(struct cell *map, struct point place)
{
    struct cell *cell = NULL;
    HASH_FIND(hh, map, &place, sizeof place, cell);
    return cell;
}

static uint8_t state_at(struct cell *map, struct point place)
{
    const struct cell *cell = find_cell(map, place);
    return cell != NULL ? cell->state : 0;
}

static void free_map(struct cell **map)
{
    struct cell *cell = *map;
    HASH_CLEAR(hh, *map);
    while (cell != NULL) {
        struct cell *next = cell->hh.next;
        memory_free(cell);
        cell = next;
    }
}

static struct cell *find_or_add(struct life_context *hash_context, struct cell **map,
                                struct point place, struct life_error *error)
{
    struct cell *cell = find_cell(*map, place);
    if (cell != NULL) {
        return cell;
    }
    cell = memory_new(hash_context, 1, sizeof *cell, error);
    if (cell == NULL) {
        return NULL;
    }
    cell->place = place;
    HASH_ADD(hh, *map, place, sizeof place, cell);
    if (!HASH_ADDED(cell)) {
        memory_free(cell);
        (void)memory_fail(hash_context, error);
        return NULL;
    }
    return cell;
}

static bool set_state(const struct engine_setup *setup, struct cell **map, struct point place,
                      uint8_t state, struct life_error *error)
{
    if (state == 0 && find_cell(*map, place) == NULL) {
        return true;
    }
    /* The neighbours go in first, so that a failure leaves no live cell without them. */
    for (size_t i = 0; state != 0 && i < COUNT_OF(directions); i++) {
        struct point neighbour;
        if (world_neighbour(setup->world, place, directions[i].dx, directions[i].dy, &neighbour) &&
            find_or_add(setup->context, map, neighbour, error) == NULL) {
            return false;
        }
    }
    struct cell *cell = find_or_add(setup->context, map, place, error);
    if (cell != NULL) {
        cell->state = state;
    }
    return cell != NULL;
}

/* A tick in the making. */
struct tick {
    const struct engine_setup *setup;
    uint32_t parity;
    struct cell *before;
    struct cell *after;
    uint64_t visited;
};

static bool step_cell(struct tick *tick, struct point place, struct life_error *error)
{
    const struct engine_setup *setup = tick->setup;
    if (++tick->visited % CELLS_BETWEEN_POLLS == 0 && !context_poll(setup->context, error)) {
        return false;
    }
    uint32_t neighbours = 0;
    for (size_t i = 0; i < COUNT_OF(directions); i++) {
        struct point neighbour;
        if (world_neighbour(setup->world, place, directions[i].dx, directions[i].dy, &neighbour) &&
            state_at(tick->before, neighbour) == 1) {
            neighbours |= 1U << i;
        }
    }
    const uint8_t next =
        rule_next(setup->rule, tick->parity, state_at(tick->before, place), (uint8_t)neighbours);
    return next == 0 || set_state(setup, &tick->after, place, next, error);
}

static bool step_mapped_cells(struct tick *tick, struct life_error *error)
{
    for (const struct cell *cell = tick->before; cell != NULL; cell = cell->hh.next) {
        if (!step_cell(tick, cell->place, error)) {
            return false;
        }
    }
    return true;
}

static bool step_whole_world(struct tick *tick, struct life_error *error)
{
    const struct life_rect *bounds = &tick->setup->world->bounds;
    for (uint64_t row = 0; row <= rect_last_row(bounds); row++) {
        for (uint64_t column = 0; column <= rect_last_column(bounds); column++) {
            const struct point place = {coordinate_add(bounds->min_x, column),
                                        coordinate_add(bounds->min_y, row)};
            if (!step_cell(tick, place, error)) {
                return false;
            }
        }
    }
    return true;
}

static bool advance_cells(struct engine *engine, struct advance *advance, struct life_error *error)
{
    struct cells *cells = (struct cells *)engine;
    const bool fills_void = rule_fills_void(engine->setup.rule);
    advance->done = 0;
    advance->spent = 0;
    do {
        if (cells->map == NULL && !fills_void) {
            advance->done = advance->ticks;
            break;
        }
        struct tick tick = {.setup = &engine->setup,
                            .parity = (uint32_t)((advance->parity + advance->done) % 2),
                            .before = cells->map};
        if (!(fills_void ? step_whole_world(&tick, error) : step_mapped_cells(&tick, error))) {
            free_map(&tick.after);
            return false;
        }
        free_map(&cells->map);
        cells->map = tick.after;
        advance->done++;
        advance->spent += tick.visited * NANOSECONDS_PER_CELL;
    } while (advance->done < advance->ticks && advance->spent < advance->work);
    return true;
}

static bool put_block(struct engine *engine, const struct block *block, const uint64_t *mask,
                      struct life_error *error)
{
    struct cells *cells = (struct cells *)engine;
    for (uint32_t row = 0; row < BLOCK_SIDE; row++) {
        uint64_t columns = mask != NULL ? mask[row] : block_live_row(block, row);
        for (; columns != 0; columns &= columns - 1) {
            const uint32_t column = lowest_bit(columns);
            const struct point place = {block->x + column, block->y + row};
            if (!set_state(&engine->setup, &cells->map, place, block_state(block, column, row),
                           error)) {
                return false;
            }
        }
    }
    return true;
}

static uint8_t get_cell(struct engine *engine, struct point place)
{
    return state_at(((struct cells *)engine)->map, place);
}

static bool visit_cells(void *self, const struct life_rect *window, enum block_order order,
                        block_visitor *visitor, void *user, struct life_error *error)
{
    const struct cells *cells = self;
    const struct engine_setup *setup = &cells->engine.setup;
    struct block_map *blocks = block_map_new(setup->context, setup->rule->planes, error);
    bool ok = blocks != NULL;
    for (const struct cell *cell = cells->map; ok && cell != NULL; cell = cell->hh.next) {
        if (cell->state != 0 && life_rect_contains(window, cell->place.x, cell->place.y)) {
            ok = block_map_set(blocks, cell->place.x, cell->place.y, cell->state, error);
        }
    }
    ok = ok && source_visit(block_map_source(blocks), window, order, visitor, user, error);
    block_map_free(blocks);
    return ok;
}

static struct engine *create_cells(const struct engine_setup *setup, struct life_error *error)
{
    struct cells *cells = memory_new(setup->context, 1, sizeof *cells, error);
    if (cells == NULL) {
        return NULL;
    }
    cells->engine = (struct engine){.type = &cells_engine, .setup = *setup};
    return &cells->engine;
}

static void clear_cells(struct engine *engine)
{
    free_map(&((struct cells *)engine)->map);
}

static void destroy_cells(struct engine *engine)
{
    if (engine != NULL) {
        clear_cells(engine);
        memory_free(engine);
    }
}

const struct engine_type cells_engine = {
    .name = "cells",
    .source = {.visit = visit_cells},
    .create = create_cells,
    .destroy = destroy_cells,
    .clear = clear_cells,
    .put = put_block,
    .advance = advance_cells,
    .get = get_cell,
};
