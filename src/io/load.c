/* Universes from files: the first pattern, or each in turn. */
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "base/context.h"
#include "base/memory.h"
#include "format/detect/recognise.h"
#include "format/text/skipped.h"
#include "io/loader.h"
#include "universe/universe.h"

struct life_reader {
    struct load_settings settings;
    struct life_context *context; /* for the input: the caller's, or else one of its own */
    struct input *input;
    const struct format *previous;
    char *engine;
    char *kernel;
    uint64_t damage_end; /* the last line known to belong to a pattern that failed, or 0 */
    bool finished;
};

/* Where a load's bytes come from: a path, memory, or nowhere. */
struct origin {
    const char *path;
    bool in_memory;
    const void *bytes;
    size_t size;
};

/* The caller's context or else a new one, which adopt() disposes of. */
static struct life_context *context_for(const struct load_settings *settings,
                                        struct life_error *error)
{
    struct life_context *context = settings->universe.context;
    return context != NULL ? context : life_context_new(NULL, error);
}

static struct life_universe *adopt(const struct load_settings *settings,
                                   struct life_context *context, struct life_universe *universe)
{
    if (settings->universe.context == NULL && universe != NULL) {
        universe_own_context(universe);
    } else if (settings->universe.context == NULL) {
        life_context_free(context);
    }
    return universe;
}

/* An apgcode stands for itself, unless a file has that name. */
static struct input *open_path(struct life_context *context, const char *path,
                               struct life_error *error)
{
    const struct span text = {path, strlen(path)};
    return path[0] == 'x' && strchr(path, '.') == NULL && apgcode_format.recognises(text) &&
                   access(path, F_OK) != 0
               ? input_from_name(context, path, error)
               : input_open(context, path, error);
}

/* Reading on to the end is also what finds a damaged gzip checksum. */
static bool note_second_pattern(struct life_context *context, struct input *input,
                                const struct format *first, struct life_error *error)
{
    const struct format *second = NULL;
    if (!recognise_next(input, NULL, first, false, &second, error)) {
        return false;
    }
    skipped_report(context, input);
    if (second != NULL) {
        context_note(context,
                     "%s: holds more than one pattern, and only the first is used; the second "
                     "follows line %" PRIu64 ", and `report` reads them all",
                     input_name(input), input_line_number(input));
    }
    return input_check_rest(input, error);
}

static struct life_universe *load_first(struct load_settings *settings,
                                        struct life_context *context, const struct origin *origin,
                                        struct life_error *error)
{
    struct input *input = origin->in_memory
                              ? input_from_bytes(context, origin->bytes, origin->size, error)
                              : open_path(context, origin->path, error);
    const struct format *format =
        input != NULL ? recognise_first(context, input, settings->format, error) : NULL;
    struct life_universe *universe =
        format != NULL ? load_pattern(settings, format, input, context, error) : NULL;
    if (universe != NULL && !note_second_pattern(context, input, format, error)) {
        life_free(universe);
        universe = NULL;
    }
    input_close(input);
    return universe;
}

static struct life_universe *load(const struct origin *origin,
                                  const struct life_read_options *options, struct life_error *error)
{
    struct load_settings settings;
    struct life_context *context =
        load_settings_from(options, &settings, error) ? context_for(&settings, error) : NULL;
    struct life_universe *universe = NULL;
    if (context != NULL) {
        universe = adopt(&settings, context,
                         origin != NULL ? load_first(&settings, context, origin, error)
                                        : load_pattern(&settings, NULL, NULL, context, error));
    }
    load_settings_free(&settings);
    return universe;
}

struct life_universe *life_load(const char *path, const struct life_read_options *options,
                                struct life_error *error)
{
    return load(&(struct origin){.path = path}, options, error);
}

struct life_universe *life_load_bytes(const void *bytes, size_t size,
                                      const struct life_read_options *options,
                                      struct life_error *error)
{
    return load(&(struct origin){.in_memory = true, .bytes = bytes, .size = size}, options, error);
}

struct life_universe *life_load_empty(const struct life_read_options *options,
                                      struct life_error *error)
{
    return load(NULL, options, error);
}

/* Points `*name`, which may be NULL, to a copy that lasts as long as the reader. */
static bool keep_name(struct life_context *context, const char **name, char **copy,
                      struct life_error *error)
{
    if (*name == NULL) {
        return true;
    }
    *copy = memory_copy_text(context, *name, error);
    *name = *copy;
    return *copy != NULL;
}

static bool open_reader(struct life_reader *reader, const char *path,
                        const struct life_read_options *options, struct life_error *error)
{
    struct life_universe_options *universe = &reader->settings.universe;
    if (!load_settings_from(options, &reader->settings, error) ||
        !keep_name(universe->context, &universe->engine, &reader->engine, error) ||
        !keep_name(universe->context, &universe->kernel, &reader->kernel, error)) {
        return false;
    }
    reader->settings.reads_many = true;
    reader->context = context_acquire(universe->context, error);
    reader->input = reader->context != NULL ? open_path(reader->context, path, error) : NULL;
    return reader->input != NULL;
}

struct life_reader *life_reader_new(const char *path, const struct life_read_options *options,
                                    struct life_error *error)
{
    struct life_context *context = options != NULL ? options->universe.context : NULL;
    struct life_reader *reader = memory_new(context, 1, sizeof *reader, error);
    if (reader != NULL && !open_reader(reader, path, options, error)) {
        life_reader_free(reader);
        return NULL;
    }
    return reader;
}

static bool find_pattern(struct life_reader *reader, const struct format **format,
                         struct life_error *error)
{
    const struct load_settings *settings = &reader->settings;
    if (reader->previous != NULL) {
        struct span line = {.start = ""};
        while (input_line_number(reader->input) < reader->damage_end && line.start != NULL) {
            if (!input_line(reader->input, &line, error)) {
                return false;
            }
        }
        return recognise_next(reader->input, settings->format, reader->previous,
                              reader->damage_end != 0, format, error);
    }
    *format = recognise_first(reader->context, reader->input, settings->format, error);
    return *format != NULL;
}

bool life_reader_next(struct life_reader *reader, struct life_universe **universe,
                      struct life_error *error)
{
    *universe = NULL;
    if (reader->finished) {
        return true;
    }
    reader->finished = true;
    const struct format *format = NULL;
    uint64_t first_content = 0;
    if (!find_pattern(reader, &format, error)) {
        return false;
    }
    if (format == NULL) {
        skipped_report(reader->context, reader->input);
        return true;
    }
    struct life_error fault = {0};
    struct span top;
    struct life_context *context = recognise_first_line(reader->input, &top, &first_content, &fault)
                                       ? context_for(&reader->settings, &fault)
                                       : NULL;
    if (context != NULL) {
        *universe = adopt(&reader->settings, context,
                          load_pattern(&reader->settings, format, reader->input, context, &fault));
    }
    skipped_report(reader->context, reader->input);
    reader->previous = format;
    reader->damage_end = *universe == NULL ? MAX(fault.line, first_content) : 0;
    reader->finished = *universe == NULL && (fault.status != LIFE_ERROR_INPUT ||
                                             format->is_picture || input_has_failed(reader->input));
    if (*universe == NULL && error != NULL) {
        *error = fault;
    }
    return *universe != NULL;
}

void life_reader_free(struct life_reader *reader)
{
    if (reader == NULL) {
        return;
    }
    input_close(reader->input);
    load_settings_free(&reader->settings);
    memory_free(reader->engine);
    memory_free(reader->kernel);
    struct life_context *context = reader->context;
    memory_free(reader);
    life_context_free(context);
}
