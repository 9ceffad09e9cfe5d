#include "rule/file/search.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/bits.h"
#include "base/context_private.h"
#include "base/memory.h"
#include "os/input.h"
#include "rule/file/rule_file.h"

#define MAX_FILE_SIZE ((size_t)64 << 20)
#define PLACES_SIZE 500

static const char *const extensions[] = {".rule", ".table", ".tree"};
static const char *const home_folders[] = {"/.golly/Rules", "/.local/share/golly/Rules",
#ifdef __APPLE__
                                           "/Library/Application Support/Golly/Rules"
#endif
};
static const char *const system_folders[] = {"/usr/local/share/golly/Rules",
                                             "/usr/share/golly/Rules"};

bool life_context_add_rule_folder(struct life_context *context, const char *folder,
                                  struct life_error *error)
{
    const size_t size = strlen(folder) + 1;
    char *folders =
        memory_resize(context, context->rule_folders, context->rule_folders_size + size, 1, error);
    if (folders == NULL) {
        return false;
    }
    memcpy(folders + context->rule_folders_size, folder, size);
    context->rule_folders = folders;
    context->rule_folders_size += size;
    return true;
}

void life_context_keep_marks(struct life_context *context)
{
    context->keeps_marks = true;
}

bool context_keeps_marks(const struct life_context *context)
{
    return context != NULL && (context->keeps_marks || context_keeps_marks(context->parent));
}

static bool is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
}

/* The caller frees `*text`, after a failure too. */
static bool load_file(struct life_context *context, const char *path, struct rule_file *file,
                      char **text, struct life_error *error)
{
    struct input *input = input_open(context, path, error);
    size_t size = 0;
    size_t capacity = 0;
    struct span line = {0};
    bool ok = input != NULL && input_line(input, &line, error);
    while (ok && line.start != NULL) {
        ok = (size + line.length < MAX_FILE_SIZE ||
              input_fail(input, 0, error, "a rule file may have at most %zu MB; check its name",
                         MAX_FILE_SIZE >> 20)) &&
             memory_reserve(context, (void *)text, &capacity, size + line.length + 1, 1, error);
        if (ok) {
            memcpy(*text + size, line.start, line.length);
            size += line.length;
            (*text)[size++] = '\n';
            ok = input_line(input, &line, error);
        }
    }
    input_close(input);
    *file = (struct rule_file){
        .text = size > 0 ? *text : "", .size = size, .path = path, .first_line = 1};
    return ok;
}

/* The name goes into headers, where a colon begins the grid. */
static bool is_fit_name(const char *name)
{
    char printable[RULE_NAME_SIZE];
    (void)snprintf(printable, sizeof printable, "%s", name);
    text_make_printable(printable);
    return *name != '\0' && strcmp(printable, name) == 0 && strpbrk(name, ": ") == NULL;
}

static const char *extension_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot != NULL && i < COUNT_OF(extensions); i++) {
        if (strcmp(dot, extensions[i]) == 0) {
            return dot;
        }
    }
    return NULL;
}

/* Without a `name`, the rule is called as the file says, or else as the file is. */
static const struct life_rule *read_file(struct life_context *context, const char *path,
                                         const char *name, struct life_error *error)
{
    const char *slash = strrchr(path, '/');
    const char *file_name = slash != NULL ? slash + 1 : path;
    /* Foo-1.rule and Foo-2.rule may leave their colours to Foo-shared.rule. */
    const char *hyphen = strrchr(file_name, '-');
    char shared_path[PATH_MAX];
    const bool shares = hyphen != NULL &&
                        snprintf(shared_path, sizeof shared_path, "%.*s-shared.rule",
                                 (int)(hyphen - path), path) < PATH_MAX &&
                        is_file(shared_path);
    struct rule_file files[2];
    char *texts[2] = {0};
    char own_name[RULE_NAME_SIZE];
    bool ok = load_file(context, path, &files[0], &texts[0], error) &&
              (!shares || load_file(context, shared_path, &files[1], &texts[1], error));
    if (ok && name == NULL) {
        name = own_name;
        if (!rule_file_name(&files[0], own_name)) {
            (void)snprintf(own_name, sizeof own_name, "%.*s", (int)strcspn(file_name, "."),
                           file_name);
        }
        ok = is_fit_name(name) ||
             fail(error, LIFE_ERROR_INPUT,
                  "'%s' cannot be a rule's name; begin the file with a line like @RULE My-Rule",
                  name) ||
             fail_at(error, path, 1);
    }
    const struct life_rule *rule =
        ok ? rule_file_read(context, &files[0], shares ? &files[1] : NULL, name, error) : NULL;
    memory_free(texts[0]);
    memory_free(texts[1]);
    return rule;
}

struct lookup {
    char file_name[RULE_NAME_SIZE];
    char path[PATH_MAX];      /* the file, once it is found */
    char places[PLACES_SIZE]; /* where it was not */
};

/* The folder is the first `length` bytes of `start`, and then `rest`. */
static bool look_in(struct lookup *lookup, const char *start, size_t length, const char *rest)
{
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        if (snprintf(lookup->path, sizeof lookup->path, "%.*s%s/%s%s", (int)MIN(length, PATH_MAX),
                     start, rest, lookup->file_name, extensions[i]) < PATH_MAX &&
            is_file(lookup->path)) {
            return true;
        }
    }
    const size_t used = strlen(lookup->places);
    (void)snprintf(lookup->places + used, sizeof lookup->places - used, "%s%.*s%s",
                   used > 0 ? ", " : "", (int)MIN(length, PATH_MAX), start, rest);
    return false;
}

static bool look_in_context(struct lookup *lookup, const struct life_context *context)
{
    for (; context != NULL; context = context->parent) {
        for (size_t at = 0; at < context->rule_folders_size;
             at += strlen(context->rule_folders + at) + 1) {
            if (look_in(lookup, "", 0, context->rule_folders + at)) {
                return true;
            }
        }
    }
    return false;
}

static bool look_everywhere(struct lookup *lookup, const struct life_context *context,
                            const char *pattern)
{
    bool found = look_in_context(lookup, context);
    if (!found && pattern != NULL) {
        const char *slash = strrchr(pattern, '/');
        found = slash != NULL ? look_in(lookup, pattern, (size_t)(slash - pattern), "")
                              : look_in(lookup, "", 0, ".");
    }
    const char *list = getenv("LIFE_RULES"); /* NOLINT(concurrency-mt-unsafe): we never set one */
    for (size_t length = 0; !found && list != NULL && *list != '\0';
         list += length + (list[length] == ':')) {
        length = strcspn(list, ":");
        found = length > 0 && look_in(lookup, list, length, "");
    }
    const char *home = getenv("HOME"); /* NOLINT(concurrency-mt-unsafe) */
    for (size_t i = 0; !found && home != NULL && i < COUNT_OF(home_folders); i++) {
        found = look_in(lookup, home, strlen(home), home_folders[i]);
    }
    for (size_t i = 0; !found && i < COUNT_OF(system_folders); i++) {
        found = look_in(lookup, "", 0, system_folders[i]);
    }
    return found;
}

const struct life_rule *rule_search_find(void *search, struct life_context *context,
                                         const char *name, struct life_error *error)
{
    const struct rule_search *where = search;
    if (where->takes_paths &&
        (extension_of(name) != NULL || (strchr(name, '/') != NULL && is_file(name)))) {
        return read_file(context, name, NULL, error);
    }
    if (!is_fit_name(name)) {
        error_set(error, LIFE_ERROR_SETTING,
                  "'%.120s' is no rule, nor a rule file's name; write one like B3/S23", name);
        return NULL;
    }
    struct rule_file file = {where->inline_text, where->inline_size,
                             where->pattern_path != NULL ? where->pattern_path : "",
                             where->inline_line, true};
    if (rule_file_select(&file, name)) {
        return rule_file_read(context, &file, NULL, name, error);
    }
    /* As in Golly, slashes become hyphens. So no name leads out of a folder. */
    struct lookup lookup = {0};
    for (size_t i = 0; name[i] != '\0'; i++) {
        lookup.file_name[i] = (char)(name[i] == '/' || name[i] == '\\' ? '-' : name[i]);
    }
    if (look_everywhere(&lookup, context, where->pattern_path)) {
        return read_file(context, lookup.path, name, error);
    }
    error_set(error, LIFE_ERROR_SETTING,
              "'%.60s' is no built-in rule, and there is no %.60s.rule in %s; name its folder with "
              "`rules`, or paste it below the pattern",
              name, lookup.file_name, lookup.places);
    return NULL;
}
