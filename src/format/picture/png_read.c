/* Cells from a PNG: exactly from one of ours, and a cell for each pixel from any other. */
#include "format/picture/png.h"

#include <inttypes.h>

#include "base/context.h"
#include "base/memory.h"
#include "format/block_builder.h"
#include "format/picture/png_drawing.h"

struct reader {
    const struct read_job *job;
    struct png_file file;
    struct png_label label; /* its header is the one in force, once the sink has begun */
    bool is_ours;
    struct palette palette;
    uint32_t palette_states;
    struct drawing_key key;
    struct block_builder cells;
};

static bool read_label(struct reader *reader, struct life_error *error)
{
    const struct png_file *file = &reader->file;
    struct png_label *label = &reader->label;
    if (file->label[0] != '\0') {
        if (!png_label_read(reader->job->rules, file->label, label, error)) {
            return false;
        }
        palette_of_states(&reader->palette, label->header.rule);
        reader->palette_states = label->header.rule->states;
        reader->is_ours = label->size.x == file->width && label->size.y == file->height;
        if (!reader->is_ours) {
            context_note(file->context,
                         "%s was cut or resized since life drew it, so a pixel is "
                         "now a cell, from 0,0",
                         input_name(reader->job->input));
        }
    }
    if (!reader->is_ours) {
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

static uint8_t state_of(const struct reader *reader, struct pixel pixel)
{
    if (!reader->is_ours) {
        return drawing_state(&reader->key, pixel);
    }
    return pixel.alpha == 0
               ? 0
               : palette_nearest(&reader->palette, reader->palette_states, pixel.colour);
}

static bool add_cell(struct reader *reader, struct point cell, uint8_t state,
                     struct life_error *error)
{
    const struct pattern_header *header = &reader->label.header;
    if (!life_rect_contains(&header->world.bounds, cell.x, cell.y)) {
        return world_fail_outside(&header->world, cell, error);
    }
    if (state >= header->rule->states) {
        return fail(error, LIFE_ERROR_INPUT,
                    "cell (%" PRId64 ", %" PRId64
                    ") is in state %u, which %s lacks; leave out `rule`",
                    cell.x, cell.y, state, header->rule->name);
    }
    return builder_run(&reader->cells, cell.x, cell.y, 1, state, error);
}

/* The pixel in the middle of a cell speaks for it: grid lines never cross there. */
static bool read_line(void *user, const struct pixel_line *line, struct life_error *error)
{
    struct reader *reader = user;
    const struct point origin = reader->label.origin;
    const uint32_t scale = (uint32_t)reader->label.scale;
    if (line->y % scale != scale / 2) {
        return true;
    }
    for (uint32_t i = 0; i < line->count; i++) {
        const uint32_t x = line->first + i * line->stride;
        const uint8_t state = x % scale == scale / 2 ? state_of(reader, line->pixels[i]) : 0;
        const struct point cell = {origin.x + x / scale, origin.y + line->y / scale};
        if (state != 0 && !add_cell(reader, cell, state, error)) {
            return false;
        }
    }
    return true;
}

/* A drawn circuit keeps its margins when it is written as a Wireworld file. */
static bool describe(const struct reader *reader, struct life_error *error)
{
    const struct life_info info = {
        .has_area = true,
        .area = {0, reader->file.width - 1, 0, reader->file.height - 1},
    };
    const struct sink *sink = reader->job->sink;
    return reader->is_ours || !reader->key.is_circuit || sink->describe(sink->self, &info, error);
}

static bool read_cells(struct reader *reader, struct life_error *error)
{
    const struct sink *sink = reader->job->sink;
    if (!sink->begin(sink->self, &reader->label.header, error)) {
        return false;
    }
    const struct life_rule *rule = reader->label.header.rule;
    if (!reader->is_ours &&
        !drawing_survey(&reader->file, palette_is_wireworld(rule), &reader->key, error)) {
        return false;
    }
    return builder_init(&reader->cells, reader->job, rule->planes, false, error) &&
           png_file_scan(&reader->file, read_line, reader, error) &&
           builder_finish(&reader->cells, error) && describe(reader, error);
}

bool png_read(const struct read_job *job, struct life_error *error)
{
    struct reader reader = {.job = job};
    const bool ok = png_file_load(&reader.file, job, error) && read_label(&reader, error) &&
                    read_cells(&reader, error);
    builder_free(&reader.cells);
    memory_free(reader.file.bytes);
    return ok || fail_at(error, input_name(job->input), 0);
}
