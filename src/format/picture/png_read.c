/* Cells from a PNG: exactly from one of ours, and a cell for each pixel from any other. */
#include "format/picture/png.h"

#include <inttypes.h>

#include "base/context.h"
#include "base/memory.h"
#include "format/block_builder.h"
#include "format/picture/png_drawing.h"

struct reading {
    const struct read_job *job;
    struct png_file file;
    struct png_label label; /* its header is the one in force, once the sink has begun */
    bool is_ours;
    struct palette palette;
    uint32_t palette_states;
    struct drawing_key key;
    struct gather cells;
};

static bool read_label(struct reading *reading, struct life_error *error)
{
    const struct png_file *file = &reading->file;
    struct png_label *label = &reading->label;
    if (file->label[0] != '\0') {
        if (!png_label_read(file->label, label, error)) {
            return false;
        }
        palette_of_states(&reading->palette, &label->header.rule);
        reading->palette_states = label->header.rule.states;
        reading->is_ours = label->size.x == file->width && label->size.y == file->height;
        if (!reading->is_ours) {
            context_note(file->context,
                         "%s was cut or resized since life drew it, so a pixel is "
                         "now a cell, from 0,0",
                         input_name(reading->job->input));
        }
    }
    if (!reading->is_ours) {
        label->header.has_world = false;
        label->origin = (struct point){0, 0};
        label->scale = 1;
    }
    const uint64_t scale = (uint64_t)label->scale;
    if ((file->width - 1) / scale > coordinate_distance(label->origin.x, INT64_MAX) ||
        (file->height - 1) / scale > coordinate_distance(label->origin.y, INT64_MAX)) {
        return fail(error, LIFE_ERROR_INPUT,
                    "the picture's origin puts cells beyond 64 bits; draw the picture again");
    }
    return true;
}

static uint8_t state_of(const struct reading *reading, struct pixel pixel)
{
    if (!reading->is_ours) {
        return drawing_state(&reading->key, pixel);
    }
    return pixel.alpha == 0
               ? 0
               : palette_nearest(&reading->palette, reading->palette_states, pixel.colour);
}

static bool add_cell(struct reading *reading, struct point cell, uint8_t state,
                     struct life_error *error)
{
    const struct pattern_header *header = &reading->label.header;
    if (!life_rect_contains(&header->world.bounds, cell.x, cell.y)) {
        return world_fail_outside(&header->world, cell, error);
    }
    if (state >= header->rule.states) {
        return fail(error, LIFE_ERROR_INPUT,
                    "cell (%" PRId64 ", %" PRId64
                    ") is in state %u, which %s lacks; leave out -rule",
                    cell.x, cell.y, state, header->rule.name);
    }
    return gather_run(&reading->cells, cell.x, cell.y, 1, state, error);
}

/* The pixel in the middle of a cell speaks for it: grid lines never cross there. */
static bool read_line(void *user, const struct pixel_line *line, struct life_error *error)
{
    struct reading *reading = user;
    const struct point origin = reading->label.origin;
    const uint32_t scale = (uint32_t)reading->label.scale;
    if (line->y % scale != scale / 2) {
        return true;
    }
    for (uint32_t i = 0; i < line->count; i++) {
        const uint32_t x = line->first + i * line->stride;
        const uint8_t state = x % scale == scale / 2 ? state_of(reading, line->pixels[i]) : 0;
        const struct point cell = {origin.x + x / scale, origin.y + line->y / scale};
        if (state != 0 && !add_cell(reading, cell, state, error)) {
            return false;
        }
    }
    return true;
}

/* A drawn circuit keeps its margins when it is written as a Wireworld file. */
static bool describe(const struct reading *reading, struct life_error *error)
{
    const struct life_info info = {
        .has_area = true,
        .area = {0, reading->file.width - 1, 0, reading->file.height - 1},
    };
    const struct sink *sink = reading->job->sink;
    return reading->is_ours || !reading->key.is_circuit || sink->describe(sink->self, &info, error);
}

static bool read_cells(struct reading *reading, struct life_error *error)
{
    const struct sink *sink = reading->job->sink;
    const struct life_rule *rule = &reading->label.header.rule;
    if (!sink->begin(sink->self, &reading->label.header, error) ||
        (!reading->is_ours &&
         !drawing_survey(&reading->file, palette_is_wireworld(rule), &reading->key, error))) {
        return false;
    }
    return gather_init(&reading->cells, reading->job, rule->planes, false, error) &&
           png_file_scan(&reading->file, read_line, reading, error) &&
           gather_flush(&reading->cells, error) && describe(reading, error);
}

bool png_read(const struct read_job *job, struct life_error *error)
{
    struct reading reading = {.job = job};
    const bool ok = png_file_load(&reading.file, job, error) && read_label(&reading, error) &&
                    read_cells(&reading, error);
    gather_free(&reading.cells);
    memory_free(reading.file.bytes);
    return ok || fail_at(error, input_name(job->input), 0);
}
