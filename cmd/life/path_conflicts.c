#include "cmd/life/path_conflicts.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "config/options.h"
#include "life/io.h"

/* A regular file, or the folder in which `new_name` would become one. */
struct place {
    bool is_known;
    dev_t device;
    ino_t inode;
    const char *new_name;
};

struct destination {
    enum option_id option;
    const char *path;
    struct place place;
};

static bool is_open_as(int stream, const struct stat *file)
{
    struct stat status;
    return fstat(stream, &status) == 0 && status.st_dev == file->st_dev &&
           status.st_ino == file->st_ino;
}

static struct place place_of(const char *path)
{
    struct stat status;
    if (path == NULL || is_standard_stream(path)) {
        return (struct place){0};
    }
    if (stat(path, &status) == 0) {
        /* /dev/stdout and /dev/stderr often share a log. */
        const bool is_log = is_open_as(STDERR_FILENO, &status);
        return (struct place){S_ISREG(status.st_mode) && !is_log, status.st_dev, status.st_ino, ""};
    }
    const char *slash = strrchr(path, '/');
    const char *name = slash != NULL ? slash + 1 : path;
    char folder[PATH_MAX];
    if (snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path) >= (int)sizeof folder ||
        stat(folder, &status) != 0) {
        return (struct place){0};
    }
    return (struct place){true, status.st_dev, status.st_ino, name};
}

static bool is_same_place(struct place a, struct place b)
{
    return a.is_known && b.is_known && a.device == b.device && a.inode == b.inode &&
           strcmp(a.new_name, b.new_name) == 0;
}

static bool is_existing_file(struct place place)
{
    return place.is_known && place.new_name[0] == '\0';
}

static bool is_read(const struct settings *settings, struct place place)
{
    for (size_t i = 0; i < settings->inputs.count; i++) {
        if (is_same_place(place, place_of(settings->inputs.items[i]))) {
            return true;
        }
    }
    return is_same_place(place, place_of(settings->files_from));
}

/* Tables are left out, as statistics are one. */
static bool is_named_as_pattern(const char *path)
{
    struct life_format_info format;
    return life_format_choose(path, "none", 2, &format, NULL) && strcmp(format.name, "none") != 0 &&
           strcmp(format.name, "csv") != 0;
}

/* In `life -report *.rle`, the first pattern has become the report's name. */
static bool check_spares_patterns(const struct settings *settings,
                                  const struct destination *destination, struct life_error *error)
{
    if (!is_existing_file(destination->place) ||
        !(is_named_as_pattern(destination->path) || is_read(settings, destination->place))) {
        return true;
    }
    return settings_fail(settings, destination->option, error,
                         "it would replace %s, which seems to be an input; name another file, or - "
                         "for standard output",
                         destination->path);
}

bool clashes_check(const struct settings *settings, struct life_error *error)
{
    struct destination all[] = {
        {.option = OPTION_OUTPUT, .path = settings->output},
        {.option = OPTION_STATS, .path = settings->stats},
        {.option = OPTION_REPORT, .path = settings->report},
        {.option = OPTION_CHECKPOINT, .path = settings->checkpoint},
    };
    for (size_t i = 0; i < sizeof all / sizeof *all; i++) {
        all[i].place = place_of(all[i].path);
        for (size_t j = 0; j < i; j++) {
            if (is_same_place(all[i].place, all[j].place)) {
                return settings_fail(
                    settings, all[i].option, error,
                    "it goes to the same place as -%s; give each a name of its own",
                    option_table[all[j].option].name);
            }
        }
        const bool describes = all[i].option == OPTION_STATS || all[i].option == OPTION_REPORT;
        if (describes && !settings->merge && !check_spares_patterns(settings, &all[i], error)) {
            return false;
        }
    }
    return true;
}
