/* Any PNG as lines of RGBA pixels, never all in memory at once. */
#ifndef FORMAT_PICTURE_PNG_DECODER_H
#define FORMAT_PICTURE_PNG_DECODER_H

#include "format/format.h"
#include "format/picture/png_label.h"

struct png_file {
    struct life_context *context;
    uint8_t *bytes;
    size_t size;
    uint32_t width;
    uint32_t height;
    char label[PNG_LABEL_SIZE]; /* empty in another program's picture */
};

struct pixel {
    struct colour colour;
    uint8_t alpha;
};

/* Pixel i is at (first + i * stride, y). An interlaced picture gives a row in several lines. */
struct pixel_line {
    const struct pixel *pixels;
    uint32_t count;
    uint32_t first;
    uint32_t stride;
    uint32_t y;
};

typedef bool pixel_line_visitor(void *user, const struct pixel_line *line,
                                struct life_error *error);

/* Takes the rest of the input. The caller frees `file->bytes`, also after a failure. */
bool png_file_load(struct png_file *file, const struct read_job *job, struct life_error *error);
/* Shows each pixel once. */
bool png_file_scan(const struct png_file *file, pixel_line_visitor *visitor, void *user,
                   struct life_error *error);

#endif
