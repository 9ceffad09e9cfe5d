#include "config/settings.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "config/sources.h"
#include "config/values.h"

struct kept_text {
    struct kept_text *next;
    char text[];
};

static const struct settings defaults = {
    .density = 0.5,
    .combinations = 1,
    .ticks = 10,
    .births = 1 << 3,
    .survivals = 1 << 2 | 1 << 3,
    .world.rect = {INT64_MIN, INT64_MAX, INT64_MIN, INT64_MAX},
    .window.rect = {INT64_MIN, INT64_MAX, INT64_MIN, INT64_MAX},
    .shard = {1, 1},
    .checkpoint_every = 5 * 60 * 1000,
};

void settings_init(struct settings *settings)
{
    *settings = defaults;
}

void settings_free(struct settings *settings)
{
    for (enum option_id id = 0; id < OPTION_COUNT; id++) {
        settings_unset(settings, id);
    }
    free(settings->parts);
    while (settings->texts != NULL) {
        struct kept_text *text = settings->texts;
        settings->texts = text->next;
        free(text);
    }
    *settings = defaults;
}

void settings_unset(struct settings *settings, enum option_id option)
{
    const struct option_spec *spec = &option_table[option];
    if (value_is_repeated(spec)) {
        free(((struct text_list *)value_field(settings, spec))->items);
    }
    memcpy(value_field(settings, spec), (const char *)&defaults + spec->offset, value_size(spec));
    settings->origins[option] = (struct origin){0};
}

bool fail_without_memory(struct life_error *error)
{
    return life_fail(error, LIFE_ERROR_MEMORY, "out of memory; free some on this machine");
}

const char *settings_keep(struct settings *settings, const char *text, const char *more,
                          struct life_error *error)
{
    const size_t size = strlen(text) + strlen(more) + 1;
    struct kept_text *kept = malloc(sizeof *kept + size);
    if (kept == NULL) {
        (void)fail_without_memory(error);
        return NULL;
    }
    (void)stpcpy(stpcpy(kept->text, text), more);
    kept->next = settings->texts;
    settings->texts = kept;
    return kept->text;
}

bool settings_blame(const struct settings *settings, enum option_id option,
                    struct life_error *error)
{
    if (error == NULL || error->status == LIFE_ERROR_MEMORY) {
        return false;
    }
    const struct origin *origin = &settings->origins[option];
    if (origin->source != FROM_YAML) {
        return life_fail(error, LIFE_ERROR_SETTING, "-%s: %s", option_table[option].name,
                         error->message);
    }
    (void)life_fail(error, LIFE_ERROR_SETTING, "%s: %s", option_table[option].key, error->message);
    return life_fail_at(error, settings->configuration, origin->line);
}

bool settings_fail(const struct settings *settings, enum option_id option, struct life_error *error,
                   const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)life_fail_list(error, LIFE_ERROR_SETTING, format, arguments);
    va_end(arguments);
    return settings_blame(settings, option, error);
}

const struct life_rect *settings_window(const struct settings *settings)
{
    return settings_has(settings, OPTION_WINDOW) ? &settings->window.rect : NULL;
}

bool is_standard_stream(const char *path)
{
    return path != NULL && strcmp(path, "-") == 0;
}

/* A rule's text holds two settings: the rule, and perhaps a world after a colon. */
static bool merge_rules(struct settings *settings, struct settings *file, struct life_error *error)
{
    if (settings->rule == NULL) {
        return true;
    }
    settings_unset(file, OPTION_NEWLIFE);
    settings_unset(file, OPTION_EXLIFE);
    if (strchr(settings->rule, ':') != NULL) {
        settings_unset(file, OPTION_WORLD);
        settings_unset(file, OPTION_NOWRAP);
    } else if (file->rule != NULL && strchr(file->rule, ':') != NULL) {
        settings->rule = settings_keep(settings, settings->rule, strchr(file->rule, ':'), error);
    }
    return settings->rule != NULL;
}

bool settings_read_yaml(struct settings *settings, const void *bytes, size_t size,
                        struct life_error *error)
{
    /* Apart from the flags, so that a value is checked even where a flag beats it. */
    struct settings file = defaults;
    file.configuration = settings->configuration;
    file.texts = settings->texts;
    bool ok = keys_read(&file, bytes, size, error);
    settings->texts = file.texts;
    file.texts = NULL;

    ok = ok && merge_rules(settings, &file, error);
    for (enum option_id id = 0; ok && id < OPTION_COUNT; id++) {
        if (settings_has(&file, id) && !settings_has(settings, id)) {
            const struct option_spec *option = &option_table[id];
            memcpy(value_field(settings, option), value_field(&file, option), value_size(option));
            memset(value_field(&file, option), 0, value_size(option));
            settings->origins[id] = file.origins[id];
        }
    }
    settings_free(&file);
    return ok;
}

static bool read_configuration(struct settings *settings, struct life_error *error)
{
    const char *path = settings->configuration;
    char *bytes = malloc(MAX_CONFIGURATION_SIZE + 1);
    if (bytes == NULL) {
        return fail_without_memory(error);
    }
    FILE *stream = is_standard_stream(path) ? stdin : fopen(path, "rb");
    const size_t size = stream != NULL ? fread(bytes, 1, MAX_CONFIGURATION_SIZE + 1, stream) : 0;
    bool ok = stream != NULL && !ferror(stream);
    if (!ok) {
        const int number = errno;
        (void)life_fail_system(error, number, "read the configuration", path);
        error->status = number == ENOMEM ? LIFE_ERROR_MEMORY : LIFE_ERROR_SETTING;
    }
    if (stream != NULL && stream != stdin) {
        (void)fclose(stream);
    }
    ok = ok && settings_read_yaml(settings, bytes, size, error);
    free(bytes);
    return ok;
}

bool settings_load(struct settings *settings, int argc, char **argv, struct life_error *error)
{
    if (!flags_read(settings, argc, argv, error)) {
        return false;
    }
    if (settings->help || settings->version) {
        return true;
    }
    return (settings->configuration == NULL || read_configuration(settings, error)) &&
           settings_reconcile(settings, error);
}
