#include "format/picture/gif.h"

#include <cgif.h>
#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "render/picture.h"

/* Browsers take a delay of less than two hundredths of a second for a tenth. */
#define SHORTEST_DELAY 2
/* Our frame, and what cgif takes outside our budget: copies of frames, and their codes. */
#define BYTES_A_PIXEL 8

static const struct picture_limits limits = {.side = UINT16_MAX, .area = UINT64_C(1) << 28};

struct gif {
    struct life_context *context;
    struct output *output;
    struct picture picture;
    uint16_t delay; /* in hundredths of a second */
    CGIF *encoder;
    uint8_t *frame;
    size_t drawn;
};

/* It never fails, as the output remembers a failure and cgif can leak after one. */
static int write_bytes(void *user, const uint8_t *bytes, const size_t size)
{
    const struct gif *gif = user;
    if (gif->output != NULL) {
        output_bytes(gif->output, bytes, size);
    }
    return 0;
}

static bool check(const struct gif *gif, int result, struct life_error *error)
{
    if (result == CGIF_EALLOC) {
        return memory_fail(gif->context, error);
    }
    if (result != CGIF_OK) {
        return fail(error, LIFE_ERROR_IO, "cannot encode the GIF (cgif error %d); try `format` png",
                    result);
    }
    return output_check(gif->output, error);
}

static uint16_t delay_of(double fps)
{
    const double hundredths = 100 / fps + 0.5;
    return (uint16_t)MIN(MAX(hundredths, SHORTEST_DELAY), UINT16_MAX);
}

static bool start_encoder(struct gif *gif, struct life_error *error)
{
    struct picture *picture = &gif->picture;
    const size_t area = (size_t)picture->width * picture->height;
    if (area > life_context_memory_limit(gif->context) / BYTES_A_PIXEL) {
        return fail(error, LIFE_ERROR_MEMORY,
                    "a GIF of %" PRIu32 " by %" PRIu32
                    " pixels needs %zu MiB, which is past the memory limit; raise `memory`, lower "
                    "`scale` or choose a `window`",
                    picture->width, picture->height, (area * BYTES_A_PIXEL >> 20) + 1);
    }
    gif->frame = memory_new(gif->context, area, 1, error);
    if (gif->frame == NULL) {
        return false;
    }
    _Static_assert(sizeof(struct colour) == 3, "cgif takes a palette as bytes");
    CGIF_Config config = {
        .pGlobalPalette = (uint8_t *)picture->palette.colours,
        .numGlobalPaletteEntries = (uint16_t)picture->palette.count,
        .attrFlags = gif->delay != 0 ? CGIF_ATTR_IS_ANIMATED : 0,
        .width = (uint16_t)picture->width,
        .height = (uint16_t)picture->height,
        .numLoops = CGIF_INFINITE_LOOP,
        .pWriteFn = write_bytes,
        .pContext = gif,
    };
    gif->encoder = cgif_newgif(&config);
    return check(gif, gif->encoder != NULL ? CGIF_OK : CGIF_EALLOC, error);
}

struct gif *gif_new(const struct write_job *job, double fps, struct life_error *error)
{
    struct gif *gif = memory_new(job->context, 1, sizeof *gif, error);
    if (gif == NULL) {
        return NULL;
    }
    gif->context = job->context;
    gif->output = job->output;
    gif->delay = fps > 0 ? delay_of(fps) : 0;
    if (!picture_plan(&gif->picture, job->pattern, job->window, job->scale, limits, error) ||
        !start_encoder(gif, error)) {
        gif_free(gif);
        return NULL;
    }
    return gif;
}

static bool take_row(void *user, const uint8_t *pixels, struct life_error *error)
{
    (void)error;
    struct gif *gif = user;
    memcpy(&gif->frame[gif->drawn], pixels, gif->picture.width);
    gif->drawn += gif->picture.width;
    return true;
}

bool gif_add_frame(struct gif *gif, struct source cells, struct life_error *error)
{
    gif->drawn = 0;
    CGIF_FrameConfig frame = {
        .pImageData = gif->frame,
        .genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW,
        .delay = gif->delay,
    };
    return picture_draw(gif->context, &gif->picture, cells, take_row, gif, error) &&
           check(gif, cgif_addframe(gif->encoder, &frame), error);
}

bool gif_finish(struct gif *gif, struct life_error *error)
{
    const int result = cgif_close(gif->encoder);
    gif->encoder = NULL;
    return check(gif, result, error);
}

void gif_free(struct gif *gif)
{
    if (gif == NULL) {
        return;
    }
    gif->output = NULL;
    if (gif->encoder != NULL) {
        (void)cgif_close(gif->encoder);
    }
    memory_free(gif->frame);
    memory_free(gif);
}

static bool write_gif(const struct write_job *job, struct life_error *error)
{
    struct gif *gif = gif_new(job, 0, error);
    const bool ok =
        gif != NULL && gif_add_frame(gif, job->pattern->cells, error) && gif_finish(gif, error);
    gif_free(gif);
    return ok;
}

const struct format gif_format = {
    .name = "gif",
    .extension = ".gif",
    .max_states = RULE_MAX_STATES,
    .is_picture = true,
    .write = write_gif,
};
