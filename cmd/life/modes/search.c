#include "cmd/life/modes/search.h"

#include <inttypes.h>

#include "cmd/life/messages.h"
#include "cmd/life/signals.h"
#include "cmd/life/start_pattern.h"

/* The first look is early, to see whether the rule explodes. */
#define FIRST_MILLISECONDS 200
#define PROGRESS_MILLISECONDS 2000
/* A search of no more soups than this ends soon even under a rule that explodes. */
#define SHORT_SEARCH_SOUPS 1000

bool census_files_open(const struct command *command, const char *json_path,
                       struct census_files *files, struct life_error *error)
{
    const char *haul = command->settings->haul;
    const char *json = json_path != NULL || is_standard_stream(haul) ? json_path : "-";
    *files = (struct census_files){0};
    if (is_standard_stream(json) || is_standard_stream(haul)) {
        stop_watch_reader();
    }
    files->json = json != NULL ? life_file_open(command->context, json, error) : NULL;
    if (json != NULL && files->json == NULL) {
        return false;
    }
    files->haul = haul != NULL ? life_file_open(command->context, haul, error) : NULL;
    return haul == NULL || files->haul != NULL || census_files_commit(files, NULL, false, error);
}

bool haul_open(const struct command *command, struct census_files *files, struct life_census **sum,
               struct life_error *error)
{
    const char *path = command->settings->haul;
    *files = (struct census_files){
        .haul = path != NULL ? life_file_open(command->context, path, error) : NULL};
    *sum = files->haul != NULL ? life_census_new(command->context, error) : NULL;
    return path == NULL || *sum != NULL;
}

/* A file's failure sticks, and is told when it is committed. */
static bool append(void *file, const void *bytes, size_t size)
{
    (void)life_file_write(file, bytes, size, NULL);
    return true;
}

static bool commit_if(bool ok, struct life_file *file, struct life_error *error)
{
    if (!ok) {
        life_file_discard(file);
    }
    return ok && (file == NULL || life_file_commit(file, error));
}

bool census_files_commit(const struct census_files *files, const struct life_census *census,
                         bool ok, struct life_error *error)
{
    const bool written =
        ok && (files->json == NULL || life_census_write(census, append, files->json, error)) &&
        (files->haul == NULL || life_census_write_haul(census, append, files->haul, error));
    return commit_if(commit_if(written, files->json, error), files->haul, error);
}

static struct life_search *begin(const struct command *command, struct life_error *error)
{
    const struct settings *settings = command->settings;
    const struct life_read_options reading = seed_read_options(command);
    struct life_search_options options = {
        .universe = reading.universe,
        .soups = seed_soups(settings),
        .count = settings->soups,
        .max_ticks = settings->ticks,
        .shard = settings->shard.index,
        .shards = settings->shard.count,
    };
    if (settings->soups == 0) {
        static const char *const standard_input[] = {"-"};
        const bool named = command->inputs.count != 0 || settings->files_from != NULL;
        return seed_check_terminal(settings, error)
                   ? life_search_new_from_files(&options,
                                                named ? command->inputs.paths : standard_input,
                                                named ? command->inputs.count : 1, &reading, error)
                   : NULL;
    }
    struct life_universe *empty = seed_empty(command, error);
    if (empty == NULL) {
        return NULL;
    }
    options.universe.rule = life_rule(empty);
    options.universe.world = life_world(empty);
    struct life_search *search = settings->root != NULL
                                     ? life_search_new_from_root(&options, settings->root, error)
                                     : life_search_new(&options, error);
    life_free(empty);
    return search;
}

static struct life_census_totals totals_of(const struct life_search *search)
{
    return life_census_totals(life_search_census(search));
}

static bool explain_stop(const struct settings *settings, uint64_t first, uint64_t searched,
                         struct life_error *error)
{
    const char *remedy = "run the same command to go on";
    if (settings->checkpoint == NULL) {
        remedy = "with -checkpoint, a search can go on later";
    } else if (searched == first) {
        remedy = "none was added, since a checkpoint holds only whole soups: allow more time";
    }
    return error->status == LIFE_ERROR_CANCELLED &&
           life_fail(error, LIFE_ERROR_CANCELLED, "stopped after %" PRIu64 " soups; %s", searched,
                     remedy);
}

/* Whoever has set a cap on ticks, or gives the patterns, may well mean it. */
static bool tell_explosion(const struct settings *settings, struct life_error *error)
{
    static const char cause[] = "this rule explodes: most soups grow without end, and leave no ash";
    if (settings->soups > SHORT_SEARCH_SOUPS && !settings_has(settings, OPTION_TICKS)) {
        return life_fail(error, LIFE_ERROR_LIMIT,
                         "%s; bound it with -world, or give -ticks to search it anyway", cause);
    }
    print_note("%s", cause);
    return true;
}

static bool run(const struct settings *settings, struct life_search *search,
                struct life_error *error)
{
    const uint64_t first = totals_of(search).searched;
    bool explodes = false;
    for (uint64_t milliseconds = FIRST_MILLISECONDS; !life_search_is_finished(search);
         milliseconds = PROGRESS_MILLISECONDS) {
        if (!life_search_run(search, milliseconds, error)) {
            return explain_stop(settings, first, totals_of(search).searched, error);
        }
        if (!explodes && life_search_explodes(search)) {
            explodes = true;
            if (!tell_explosion(settings, error)) {
                return false;
            }
        }
        if (progress_is_due()) {
            const struct life_census_totals totals = totals_of(search);
            progress_show("soup", first, totals.searched, settings->soups != 0 ? totals.soups : 0,
                          NULL);
        }
    }
    progress_clear();
    if (settings->verbose) {
        const struct life_census_totals totals = totals_of(search);
        print_answer("%" PRIu64 " soups in %.2f s: %" PRIu64 " objects of %" PRIu64
                     " kinds, and %" PRIu64 " unsettled",
                     totals.searched, seconds_elapsed(), totals.objects, totals.kinds,
                     totals.unsettled);
    }
    return true;
}

static bool check_none_skipped(const struct life_census *census, struct life_error *error)
{
    const uint64_t skipped = life_census_skipped(census);
    return skipped == 0 ||
           life_fail(error, LIFE_ERROR_INPUT,
                     "the census leaves out %" PRIu64 " of the patterns, as damaged or of another "
                     "rule; mend or remove them",
                     skipped);
}

bool search_mode(const struct command *command, struct life_error *error)
{
    const struct settings *settings = command->settings;
    struct census_files files;
    if (!census_files_open(command, settings->report, &files, error)) {
        return false;
    }
    struct life_search *search = begin(command, error);
    const bool found = search != NULL &&
                       (settings->checkpoint == NULL ||
                        life_search_use_checkpoint(search, settings->checkpoint,
                                                   settings->checkpoint_every, error)) &&
                       run(settings, search, error);
    const struct life_census *census = found ? life_search_census(search) : NULL;
    const bool ok =
        census_files_commit(&files, census, found, error) && check_none_skipped(census, error);
    life_search_free(search);
    return ok;
}
