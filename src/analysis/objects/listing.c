#include "analysis/objects/listing.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "pattern/algebra/motion.h"

/* Two counts of rows and of dead cells, and one of live cells, each with its letters. */
#define RUN_SIZE 72
#define LETTERS 24

static size_t write_run(char *text, uint64_t length, const char *letters)
{
    return (size_t)(length <= 1 ? sprintf(text, "%s", length == 1 ? letters : "")
                                : sprintf(text, "%" PRIu64 "%s", length, letters));
}

/* RLE without a header, which is one word. The cells are by rows, and none is left of 0. */
static char *make_rle(struct life_context *context, struct live_span span, uint32_t states,
                      struct life_error *error)
{
    char *text = NULL;
    size_t capacity = 0;
    size_t length = 0;
    struct point next = {0, 0};
    for (size_t i = 0, run = 1; i < span.count; i += run) {
        if (!memory_reserve(context, &text, &capacity, length + RUN_SIZE, 1, error)) {
            memory_free(text);
            return NULL;
        }
        const struct live_cell *cell = &span.cells[i];
        for (run = 1; i + run < span.count && cell[run].state == cell->state &&
                      cell[run].at.y == cell->at.y &&
                      cell[run].at.x == cell->at.x + (int64_t)run;) {
            run++;
        }
        const char letters[] = {(char)('o' + (cell->state - 1) / LETTERS),
                                (char)('A' + (cell->state - 1) % LETTERS), '\0'};
        const char *letter = cell->state > LETTERS ? letters : letters + 1;
        length += write_run(text + length, (uint64_t)(cell->at.y - next.y), "$");
        length +=
            write_run(text + length, (uint64_t)(cell->at.x - (cell->at.y == next.y ? next.x : 0)),
                      states == 2 ? "b" : ".");
        length += write_run(text + length, run, states == 2 ? "o" : letter);
        next = (struct point){cell->at.x + (int64_t)run, cell->at.y};
        (void)write_run(text + length, 1, "!");
    }
    return text;
}

/* An object across a joined edge has been put together beyond it. */
static bool lies_in_window(const struct listing *listing, struct live_span span)
{
    for (size_t i = 0; listing->has_window && i < span.count; i++) {
        struct point at;
        if (!world_cell_at(listing->world, span.cells[i].at.x, span.cells[i].at.y, &at) ||
            !life_rect_contains(&listing->window, at.x, at.y)) {
            return false;
        }
    }
    return true;
}

/* `object` is NULL for what is not periodic. The cells are overwritten. */
static bool add_object(struct listing *listing, const struct shape *object, struct live_span cells,
                       struct tally *tally, struct life_error *error)
{
    if (!lies_in_window(listing, cells)) {
        return true;
    }
    struct tally_row *row =
        tally_row(tally, object != NULL ? object->apgcode : APGCODE_PATHOLOGICAL, error);
    if (row == NULL || !memory_reserve(listing->context, &listing->objects, &listing->capacity,
                                       listing->count + 1, sizeof *listing->objects, error)) {
        return false;
    }
    row->count++;
    struct listed_object *entry = &listing->objects[listing->count++];
    *entry = (struct listed_object){row->apgcode, cells.cells[0].at, .rle = NULL};
    if (object != NULL && object->placement.turn != LIFE_TURNS) {
        entry->placement = object->placement;
        entry->placement.at = point_add(entry->first, object->placement.at);
        return true;
    }
    const struct life_rect bounds = live_span_bounds(cells, entry->first);
    entry->placement.at = point_add(entry->first, (struct point){bounds.min_x, bounds.min_y});
    for (size_t i = 0; i < cells.count; i++) {
        cells.cells[i].at = point_subtract(cells.cells[i].at, entry->placement.at);
    }
    live_span_sort_by_rows(cells);
    entry->rle = make_rle(listing->context, cells, listing->states, error);
    return entry->rle != NULL;
}

bool listing_add(struct listing *listing, struct object_cache *cache, struct shape *shape,
                 struct live_span group, struct tally *tally, struct life_error *error)
{
    if (shape->motion.period == 0) {
        return add_object(listing, NULL, group, tally, error);
    }
    const struct point first = group.cells[0].at;
    bool ok = object_cache_split(cache, shape, error);
    for (size_t i = 0; ok && i < shape->piece_count; i++) {
        const struct piece *piece = &shape->pieces[i];
        const struct live_span cells = {group.cells, piece->object->cell_count};
        for (size_t j = 0; j < cells.count; j++) {
            cells.cells[j] = shape_cell(piece->object, j);
            cells.cells[j].at = point_add(cells.cells[j].at, point_add(first, piece->at));
        }
        ok = add_object(listing, piece->object, cells, tally, error);
    }
    return ok;
}

static int compare_objects(const void *a, const void *b)
{
    return point_compare(((const struct listed_object *)a)->first,
                         ((const struct listed_object *)b)->first);
}

void listing_sort(struct listing *listing)
{
    if (listing->count > 1) {
        qsort(listing->objects, listing->count, sizeof *listing->objects, compare_objects);
    }
}

void listing_clear(struct listing *listing)
{
    while (listing->count > 0) {
        memory_free(listing->objects[--listing->count].rle);
    }
}
