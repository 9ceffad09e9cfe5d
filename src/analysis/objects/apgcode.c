#include "analysis/objects/apgcode.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/objects/cell_list.h"
#include "base/memory.h"
#include "universe/universe.h"

#define STRIP_ROWS 5
#define MAX_GAP 39
#define MAX_CELLS (STRIP_ROWS * APGCODE_MAX_CELL_TEXT)
#define MAX_SIDE (MAX_GAP * APGCODE_MAX_CELL_TEXT)

/* A cell as a number that sorts as the code is written: strip, column, and its bit there. */
#define COLUMN_SHIFT 8
#define STRIP_SHIFT 32

static const char digits[] = "0123456789abcdefghijklmnopqrstuvwxyz";

struct text {
    size_t length; /* counts on when the characters no longer fit */
    char characters[APGCODE_MAX_CELL_TEXT];
};

static void append(struct text *text, char character)
{
    if (text->length < sizeof text->characters) {
        text->characters[text->length] = character;
    }
    text->length++;
}

static void append_gap(struct text *text, uint32_t columns)
{
    while (columns >= 4) {
        const uint32_t taken = MIN(columns, MAX_GAP);
        append(text, 'y');
        append(text, digits[taken - 4]);
        columns -= taken;
    }
    if (columns != 0) {
        append(text, "0wx"[columns - 1]);
    }
}

static void encode(const uint64_t *keys, size_t count, struct text *text)
{
    uint64_t strip = 0;
    uint32_t next_column = 0;
    text->length = 0;
    for (size_t i = 0; i < count;) {
        const uint64_t key = keys[i];
        uint8_t bits = 0;
        for (; i < count && keys[i] >> COLUMN_SHIFT == key >> COLUMN_SHIFT; i++) {
            bits |= (uint8_t)keys[i];
        }
        for (; strip < key >> STRIP_SHIFT; strip++) {
            append(text, 'z');
            next_column = 0;
        }
        const uint32_t column = (uint32_t)key >> COLUMN_SHIFT;
        append_gap(text, column - next_column);
        append(text, digits[bits]);
        next_column = column + 1;
    }
}

static int compare_keys(const void *a, const void *b)
{
    const uint64_t left = *(const uint64_t *)a;
    const uint64_t right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

static void try_orientations(struct live_span span, const struct life_rect *bounds, uint64_t *keys,
                             struct text *best)
{
    for (uint32_t way = 0; way < 8; way++) {
        for (size_t i = 0; i < span.count; i++) {
            const struct point at = span.cells[i].at;
            const int64_t x = (way & 1) != 0 ? bounds->max_x - at.x : at.x - bounds->min_x;
            const int64_t y = (way & 2) != 0 ? bounds->max_y - at.y : at.y - bounds->min_y;
            const uint64_t column = (uint64_t)((way & 4) != 0 ? y : x);
            const uint64_t row = (uint64_t)((way & 4) != 0 ? x : y);
            keys[i] = row / STRIP_ROWS << STRIP_SHIFT | column << COLUMN_SHIFT |
                      UINT64_C(1) << row % STRIP_ROWS;
        }
        qsort(keys, span.count, sizeof *keys, compare_keys);
        struct text text;
        encode(keys, span.count, &text);
        if (text.length <= APGCODE_MAX_CELL_TEXT &&
            (text.length < best->length ||
             (text.length == best->length &&
              memcmp(text.characters, best->characters, text.length) < 0))) {
            best->length = text.length;
            memcpy(best->characters, text.characters, text.length);
        }
    }
}

static bool try_phase(struct life_universe *universe, const struct life_extent *extent,
                      struct live_list *list, struct text *best, struct life_error *error)
{
    if (count_value(extent->population) > MAX_CELLS ||
        rect_last_column(&extent->bounds) > MAX_SIDE || rect_last_row(&extent->bounds) > MAX_SIDE) {
        return true;
    }
    if (!live_list_read(list, universe, error)) {
        return false;
    }
    uint64_t *keys = memory_new(list->context, list->count, sizeof *keys, error);
    if (keys == NULL) {
        return false;
    }
    try_orientations(live_list_span(list), &extent->bounds, keys, best);
    memory_free(keys);
    return true;
}

bool apgcode_of(struct life_universe *universe, const struct motion *motion,
                char code[APGCODE_SIZE], struct life_error *error)
{
    struct live_list list = {.context = universe_context(universe)};
    struct life_extent extent = {0};
    struct text best = {.length = SIZE_MAX};
    bool ok = true;
    for (uint64_t phase = 0; ok && phase < motion->period; phase++) {
        ok = (phase == 0 || life_step(universe, 1, error)) &&
             life_measure(universe, NULL, &extent, error) &&
             try_phase(universe, &extent, &list, &best, error);
    }
    live_list_free(&list);

    const bool still = motion->period == 1 && !motion_moves(motion);
    const char *periodic = motion_moves(motion) ? "q" : "p";
    const char *kind = still ? "s" : periodic;
    const uint64_t number = still ? extent.population.low : motion->period;
    if (best.length == SIZE_MAX) {
        (void)snprintf(code, APGCODE_SIZE, "ov_%s%" PRIu64, kind, number);
    } else {
        (void)snprintf(code, APGCODE_SIZE, "x%s%" PRIu64 "_%.*s", kind, number, (int)best.length,
                       best.characters);
    }
    return ok;
}
