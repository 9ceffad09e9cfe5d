/*
 * Loads libspng and cgif only when a picture is read or written. Debian has no static archive of
 * either, and with the zlib and libm that they bring along, loading them is a fifth of a small run.
 *
 * Only the command is linked with this file, and only where mk/build.mk finds these very libraries.
 * A function that is missing here does no harm but to speed: its library is then linked as usual.
 */
#include <cgif.h>
#include <dlfcn.h>
#include <spng.h>

#include "cmd/life/messages.h"

#define SPNG_LIBRARY "libspng.so.0"
#define CGIF_LIBRARY "libcgif.so.0"

typedef void any_function(void);

/* The loader remembers its libraries, and answers in far less time than a row of pixels takes. */
static any_function *find(const char *library, const char *name)
{
    void *handle = dlopen(library, RTLD_LAZY);
    const union {
        void *address;
        any_function *function;
    } symbol = {.address = handle != NULL ? dlsym(handle, name) : NULL};
    if (symbol.address == NULL) {
        print_answer("%s; pictures need %s to be installed", dlerror(), library);
    }
    return symbol.function;
}

/* The compiler checks each of these against the library's header. */
#define FORWARD(library, failure, type, name, arguments, ...)                                      \
    type name(__VA_ARGS__)                                                                         \
    {                                                                                              \
        __typeof__(name) *const real = (__typeof__(name) *)find(library, #name);                   \
        return real != NULL ? real arguments : (failure); /* NOLINT(*-macro-parentheses) */        \
    }
#define FORWARD_SPNG(name, arguments, ...)                                                         \
    FORWARD(SPNG_LIBRARY, SPNG_EINTERNAL, int, name, arguments, spng_ctx *ctx, __VA_ARGS__)

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
FORWARD(CGIF_LIBRARY, NULL, CGIF *, cgif_newgif, (config), CGIF_Config *config)
FORWARD(CGIF_LIBRARY, CGIF_ERROR, int, cgif_addframe, (gif, frame), CGIF *gif,
        CGIF_FrameConfig *frame)
FORWARD(CGIF_LIBRARY, CGIF_ERROR, int, cgif_close, (gif), CGIF *gif)

FORWARD(SPNG_LIBRARY, NULL, spng_ctx *, spng_ctx_new, (flags), int flags)
FORWARD(SPNG_LIBRARY, "libspng is missing", const char *, spng_strerror, (code), int code)
FORWARD_SPNG(spng_decode_image, (ctx, out, size, format, flags), void *out, size_t size, int format,
             int flags)
FORWARD_SPNG(spng_decode_scanline, (ctx, out, size), void *out, size_t size)
FORWARD_SPNG(spng_encode_image, (ctx, image, size, format, flags), const void *image, size_t size,
             int format, int flags)
FORWARD_SPNG(spng_encode_row, (ctx, row, size), const void *row, size_t size)
FORWARD_SPNG(spng_get_ihdr, (ctx, header), struct spng_ihdr *header)
FORWARD_SPNG(spng_get_row_info, (ctx, row), struct spng_row_info *row)
FORWARD_SPNG(spng_get_text, (ctx, texts, count), struct spng_text *texts, uint32_t *count)
FORWARD_SPNG(spng_set_chunk_limits, (ctx, each, all), size_t each, size_t all)
FORWARD_SPNG(spng_set_crc_action, (ctx, critical, ancillary), int critical, int ancillary)
FORWARD_SPNG(spng_set_ihdr, (ctx, header), struct spng_ihdr *header)
FORWARD_SPNG(spng_set_image_limits, (ctx, width, height), uint32_t width, uint32_t height)
FORWARD_SPNG(spng_set_plte, (ctx, palette), struct spng_plte *palette)
FORWARD_SPNG(spng_set_png_buffer, (ctx, bytes, size), const void *bytes, size_t size)
FORWARD_SPNG(spng_set_png_stream, (ctx, transfer, user), spng_rw_fn *transfer, void *user)
FORWARD_SPNG(spng_set_text, (ctx, texts, count), struct spng_text *texts, uint32_t count)
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

void spng_ctx_free(spng_ctx *ctx)
{
    if (ctx != NULL) {
        ((__typeof__(spng_ctx_free) *)find(SPNG_LIBRARY, "spng_ctx_free"))(ctx);
    }
}
