#include "format/picture/png_decoder.h"

#include <spng.h>
#include <stdio.h>
#include <string.h>

#include "base/context.h"
#include "base/memory.h"
#include "format/picture/png.h"

#define READ_SIZE (UINT32_C(1) << 20)
#define LARGEST_CHUNK (UINT32_C(8) << 20)
#define ALL_CHUNKS (UINT32_C(32) << 20)

_Static_assert(sizeof(struct pixel) == 4, "libspng fills pixels as RGBA bytes");

/* The columns of each pass of an interlaced picture. */
static const struct {
    uint32_t first;
    uint32_t stride;
} passes[] = {{0, 8}, {4, 8}, {0, 4}, {2, 4}, {0, 2}, {1, 2}, {0, 1}};

static bool check(const struct png_file *file, int result, struct life_error *error)
{
    if (result == SPNG_OK) {
        return true;
    }
    if (result == SPNG_EMEM) {
        return memory_fail(file->context, error);
    }
    if (result == SPNG_EUSER_WIDTH || result == SPNG_EUSER_HEIGHT) {
        return fail(error, LIFE_ERROR_LIMIT, "the picture is over %u pixels a side; crop it",
                    PNG_LIMITS.side);
    }
    return fail(error, LIFE_ERROR_INPUT, "the PNG is damaged or cut off (%s); get it again",
                spng_strerror(result));
}

/* The caller frees `*spng`, also after a failure. */
static bool start(const struct png_file *file, spng_ctx **spng, struct spng_ihdr *header,
                  struct life_error *error)
{
    *spng = spng_ctx_new(0);
    return check(file, *spng != NULL ? SPNG_OK : SPNG_EMEM, error) &&
           check(file, spng_set_image_limits(*spng, PNG_LIMITS.side, PNG_LIMITS.side), error) &&
           check(file, spng_set_chunk_limits(*spng, LARGEST_CHUNK, ALL_CHUNKS), error) &&
           /* A label dropped in silence would turn its picture into other cells. */
           check(file, spng_set_crc_action(*spng, SPNG_CRC_ERROR, SPNG_CRC_ERROR), error) &&
           check(file, spng_set_png_buffer(*spng, file->bytes, file->size), error) &&
           check(file, spng_get_ihdr(*spng, header), error);
}

static bool take_bytes(struct png_file *file, struct input *input, struct life_error *error)
{
    size_t capacity = 0;
    struct span next;
    while (input_peek(input, READ_SIZE, &next, error)) {
        if (next.length == 0) {
            return true;
        }
        if (!memory_reserve(file->context, &file->bytes, &capacity, file->size + next.length, 1,
                            error)) {
            return false;
        }
        memcpy(&file->bytes[file->size], next.start, next.length);
        file->size += next.length;
        input_skip(input, next.length, 0);
    }
    return false;
}

static bool find_label(struct png_file *file, spng_ctx *spng, struct life_error *error)
{
    uint32_t count = 0;
    const int result = spng_get_text(spng, NULL, &count);
    if (result != SPNG_OK) {
        return result == SPNG_ECHUNKAVAIL || check(file, result, error);
    }
    struct spng_text *texts = memory_new(file->context, count, sizeof *texts, error);
    const bool ok = texts != NULL && check(file, spng_get_text(spng, texts, &count), error);
    for (size_t i = 0; ok && i < count; i++) {
        if (strcmp(texts[i].keyword, PNG_LABEL_KEYWORD) == 0 && texts[i].text != NULL) {
            (void)snprintf(file->label, sizeof file->label, "%s", texts[i].text);
        }
    }
    memory_free(texts);
    return ok;
}

bool png_file_load(struct png_file *file, const struct read_job *job, struct life_error *error)
{
    *file = (struct png_file){.context = job->context};
    spng_ctx *spng = NULL;
    struct spng_ihdr header = {0};
    const bool ok = take_bytes(file, job->input, error) && start(file, &spng, &header, error) &&
                    find_label(file, spng, error);
    spng_ctx_free(spng);
    file->width = header.width;
    file->height = header.height;
    if (ok && (uint64_t)file->width * file->height > PNG_LIMITS.area) {
        return fail(error, LIFE_ERROR_LIMIT, "a picture of %u by %u pixels is too large; crop it",
                    file->width, file->height);
    }
    return ok;
}

static bool scan_lines(const struct png_file *file, spng_ctx *spng, bool is_interlaced,
                       struct pixel *pixels, pixel_line_visitor *visitor, void *user,
                       struct life_error *error)
{
    int result = spng_decode_image(spng, NULL, 0, SPNG_FMT_RGBA8,
                                   SPNG_DECODE_PROGRESSIVE | SPNG_DECODE_TRNS);
    while (result == SPNG_OK) {
        struct spng_row_info row;
        if (!check(file, spng_get_row_info(spng, &row), error)) {
            return false;
        }
        /* The last line comes with SPNG_EOI. */
        result = spng_decode_scanline(spng, pixels, file->width * sizeof *pixels);
        if (result != SPNG_OK && result != SPNG_EOI) {
            break;
        }
        struct pixel_line line = {
            .pixels = pixels,
            .first = is_interlaced ? passes[row.pass].first : 0,
            .stride = is_interlaced ? passes[row.pass].stride : 1,
            .y = row.row_num,
        };
        line.count = (file->width + line.stride - 1 - line.first) / line.stride;
        if (!context_poll(file->context, error) || !visitor(user, &line, error)) {
            return false;
        }
    }
    return result == SPNG_EOI || check(file, result, error);
}

bool png_file_scan(const struct png_file *file, pixel_line_visitor *visitor, void *user,
                   struct life_error *error)
{
    spng_ctx *spng = NULL;
    struct spng_ihdr header;
    struct pixel *pixels = memory_new(file->context, file->width, sizeof *pixels, error);
    const bool ok =
        pixels != NULL && start(file, &spng, &header, error) &&
        scan_lines(file, spng, header.interlace_method != 0, pixels, visitor, user, error);
    spng_ctx_free(spng);
    memory_free(pixels);
    return ok;
}
