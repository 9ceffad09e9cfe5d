#include "analysis/objects/cell_list.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "universe/universe.h"

#define REACH 2

bool partition_reset(struct partition *partition, size_t count, struct life_error *error)
{
    if (!memory_reserve(partition->context, &partition->parents, &partition->capacity,
                        2 * count + 1, sizeof *partition->parents, error)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        partition->parents[i] = (uint32_t)i;
    }
    partition->count = count;
    partition->parts = count;
    return true;
}

void partition_free(struct partition *partition)
{
    memory_free(partition->parents);
}

bool live_list_reserve(struct live_list *list, size_t count, struct life_error *error)
{
    if (count >= UINT32_MAX / 16) {
        return fail(error, LIFE_ERROR_LIMIT,
                    "too many cells to split into objects; take a part with `window` first");
    }
    return count <= list->capacity || memory_reserve(list->context, &list->cells, &list->capacity,
                                                     count, sizeof *list->cells, error);
}

struct reading {
    struct live_list *list;
    struct life_error *error;
    bool ok;
};

static bool add_cell(void *user, int64_t x, int64_t y, uint8_t state)
{
    struct reading *reading = user;
    struct live_list *list = reading->list;
    reading->ok = live_list_reserve(list, list->count + 1, reading->error);
    if (reading->ok) {
        list->cells[list->count] = (struct live_cell){{x, y}, (uint32_t)list->count, state};
        list->count++;
    }
    return reading->ok;
}

bool live_list_read(struct live_list *list, struct life_universe *universe,
                    struct life_error *error)
{
    struct reading reading = {list, error, true};
    list->count = 0;
    return life_walk(universe, NULL, LIFE_BY_ROWS, add_cell, &reading, error) && reading.ok;
}

void live_list_free(struct live_list *list)
{
    memory_free(list->cells);
}

static bool is_far_left_of(struct point a, struct point b)
{
    return a.x < b.x && coordinate_distance(a.x, b.x) > REACH;
}

/* Joins each cell to the earlier ones near it in the row that is `up` rows higher. */
static void join_to_row(struct live_span span, uint64_t up, struct partition *partition)
{
    const struct live_cell *cells = span.cells;
    size_t first = 0;
    for (size_t i = 0; i < span.count; i++) {
        const struct point here = cells[i].at;
        for (; first < i; first++) {
            const uint64_t rows = coordinate_distance(cells[first].at.y, here.y);
            if (rows < up || (rows == up && !is_far_left_of(cells[first].at, here))) {
                break;
            }
        }
        for (size_t j = first; j < i && coordinate_distance(cells[j].at.y, here.y) == up &&
                               !is_far_left_of(here, cells[j].at);
             j++) {
            partition_join(partition, (uint32_t)j, (uint32_t)i);
        }
    }
}

void live_span_join_near(struct live_span span, struct partition *partition)
{
    for (uint64_t up = 0; up <= REACH; up++) {
        join_to_row(span, up, partition);
    }
}

bool live_list_group(struct live_list *list, struct live_span from, struct partition *partition,
                     struct life_error *error)
{
    if (!live_list_reserve(list, from.count, error)) {
        return false;
    }
    uint32_t *places = partition->parents + partition->count;
    memset(places, 0, partition->count * sizeof *places);
    for (size_t i = 0; i < from.count; i++) {
        places[partition_root(partition, from.cells[i].label)]++;
    }
    uint32_t start = 0;
    for (size_t root = 0; root < partition->count; root++) {
        const uint32_t size = places[root];
        places[root] = start;
        start += size;
    }
    for (size_t i = 0; i < from.count; i++) {
        struct live_cell cell = from.cells[i];
        cell.label = partition_root(partition, cell.label);
        list->cells[places[cell.label]++] = cell;
    }
    list->count = from.count;

    uint32_t part = 0;
    for (size_t i = 0; i < list->count; part++) {
        for (const size_t end = places[list->cells[i].label]; i < end; i++) {
            list->cells[i].label = part;
        }
    }
    return true;
}

struct live_span live_list_part(const struct live_list *list, size_t first)
{
    size_t end = first;
    while (end < list->count && list->cells[end].label == list->cells[first].label) {
        end++;
    }
    return (struct live_span){list->cells + first, end - first};
}

bool live_span_draw(struct live_span span, struct point origin, struct block_map *map,
                    struct life_error *error)
{
    for (size_t i = 0; i < span.count; i++) {
        const struct live_cell *cell = &span.cells[i];
        if (!block_map_set(map, (int64_t)coordinate_distance(origin.x, cell->at.x),
                           (int64_t)coordinate_distance(origin.y, cell->at.y), cell->state,
                           error)) {
            return false;
        }
    }
    return true;
}
