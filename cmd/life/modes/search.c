#include "cmd/life/modes/search.h"

#include <inttypes.h>
#include <stdlib.h>

#include "cmd/life/messages.h"
#include "cmd/life/report.h"
#include "cmd/life/signals.h"
#include "cmd/life/start_pattern.h"
#include "life/checkpoint.h"

/* Cores stand idle at the end of a round, while the slowest soup is finished. */
#define ROUND_MILLISECONDS 2000
#define IDENTITY_SIZE 64

static struct life_soups soups_of(const struct settings *settings)
{
    return (struct life_soups){settings->random.width, settings->random.height, settings->density,
                               settings->seed, settings->symmetry};
}

struct life_universe *soup_load(const struct command *command, struct life_error *error)
{
    const struct life_soups soups = soups_of(command->settings);
    struct life_universe *universe = seed_empty(command, error);
    if (universe != NULL && !life_make_soup(universe, &soups, command->settings->soup, error)) {
        life_free(universe);
        return NULL;
    }
    return universe;
}

static struct life_search *begin(const struct command *command, struct life_error *error)
{
    const struct settings *settings = command->settings;
    struct life_universe *empty = seed_empty(command, error);
    if (empty == NULL) {
        return NULL;
    }
    const struct life_search_options options = {
        .universe = {command->context, life_rule(empty), life_world(empty), settings->engine,
                     settings->kernel},
        .soups = soups_of(settings),
        .count = settings->soups,
        .max_ticks = settings->ticks,
        .shard = settings->shard.index,
        .shards = settings->shard.count,
    };
    struct life_search *search = life_search_new(&options, error);
    life_free(empty);
    return search;
}

/* The payload is the census so far, which knows its other settings itself. */
static const char *identity_of(const struct settings *settings, char identity[IDENTITY_SIZE])
{
    (void)snprintf(identity, IDENTITY_SIZE, "work: soup search\nseed: %" PRIu64 "\n",
                   settings->seed);
    return identity;
}

static bool append_to_stream(void *stream, const void *bytes, size_t size)
{
    return fwrite(bytes, 1, size, stream) == size;
}

static bool census_text(const struct life_census *census, struct report_text *text,
                        struct life_error *error)
{
    if (!report_text_open(text, error)) {
        return false;
    }
    const bool written = life_census_write(census, append_to_stream, text->stream, error);
    return report_text_close(text, error) && written;
}

bool census_commit(const struct life_census *census, struct life_file *file,
                   struct life_error *error)
{
    struct report_text text = {0};
    const bool ok = census != NULL && census_text(census, &text, error) &&
                    life_file_write(file, text.bytes, text.size, error);
    free(text.bytes);
    if (!ok) {
        life_file_discard(file);
    }
    return ok && life_file_commit(file, error);
}

static bool save(const struct command *command, const struct life_search *search,
                 struct life_error *error)
{
    const struct settings *settings = command->settings;
    if (settings->checkpoint == NULL) {
        return true;
    }
    char identity[IDENTITY_SIZE];
    struct report_text text;
    const bool ok =
        census_text(life_search_census(search), &text, error) &&
        life_checkpoint_save(command->context, settings->checkpoint,
                             identity_of(settings, identity), text.bytes, text.size, error);
    free(text.bytes);
    return ok;
}

static uint64_t searched(const struct life_search *search)
{
    return life_census_totals(life_search_census(search)).searched;
}

/* A new checkpoint is saved at once: that keeps a drawn seed, and shows that it can be written. */
static bool resume(const struct command *command, struct life_search *search,
                   struct life_error *error)
{
    const char *path = command->settings->checkpoint;
    struct life_checkpoint *checkpoint = NULL;
    if (path != NULL && !life_checkpoint_open(command->context, path, &checkpoint, error)) {
        return false;
    }
    if (checkpoint == NULL) {
        return save(command, search, error);
    }
    char identity[IDENTITY_SIZE];
    size_t size = 0;
    const void *payload = life_checkpoint_payload(checkpoint, &size);
    const bool ok =
        life_checkpoint_match(checkpoint, identity_of(command->settings, identity), error) &&
        life_search_resume(search, payload, size, error);
    life_checkpoint_free(checkpoint);
    if (ok) {
        print_note("going on from %s, after %" PRIu64 " soups", path, searched(search));
    }
    return ok || life_fail_at(error, path, 0);
}

static bool stop(const struct command *command, const struct life_search *search, uint64_t first,
                 struct life_error *error)
{
    if (error->status != LIFE_ERROR_CANCELLED || !save(command, search, error)) {
        return false;
    }
    const char *remedy = "run the same command to go on";
    if (command->settings->checkpoint == NULL) {
        remedy = "with -checkpoint, a search can go on later";
    } else if (searched(search) == first) {
        remedy = "none was added, since a checkpoint holds only whole soups: allow more time";
    }
    return life_fail(error, LIFE_ERROR_CANCELLED, "stopped after %" PRIu64 " soups; %s",
                     searched(search), remedy);
}

static bool run(const struct command *command, struct life_search *search, struct life_error *error)
{
    const uint64_t every = command->settings->checkpoint_every;
    const uint64_t round = every < ROUND_MILLISECONDS ? every : ROUND_MILLISECONDS;
    struct life_census_totals totals = life_census_totals(life_search_census(search));
    const uint64_t first = totals.searched;
    double saved_at = seconds_elapsed();
    while (totals.searched < totals.soups) {
        if (!life_search_run(search, round, error)) {
            return stop(command, search, first, error);
        }
        totals = life_census_totals(life_search_census(search));
        if (totals.searched == totals.soups ||
            (seconds_elapsed() - saved_at) * 1000 >= (double)every) {
            if (!save(command, search, error)) {
                return false;
            }
            saved_at = seconds_elapsed();
        }
        if (progress_is_due()) {
            progress_show("soup", first, totals.searched, totals.soups, NULL);
        }
    }
    progress_clear();
    if (command->settings->verbose) {
        print_answer("%" PRIu64 " soups in %.2f s: %" PRIu64 " objects of %" PRIu64
                     " kinds, and %" PRIu64 " unsettled",
                     totals.searched, seconds_elapsed(), totals.objects, totals.kinds,
                     totals.unsettled);
    }
    return true;
}

bool search_mode(const struct command *command, struct life_error *error)
{
    const char *path = command->settings->report != NULL ? command->settings->report : "-";
    struct life_file *file = life_file_open(command->context, path, error);
    if (file == NULL) {
        return false;
    }
    if (is_standard_stream(path)) {
        stop_watch_reader();
    }
    struct life_search *search = begin(command, error);
    const bool found =
        search != NULL && resume(command, search, error) && run(command, search, error);
    const bool ok = census_commit(found ? life_search_census(search) : NULL, file, error);
    life_search_free(search);
    return ok;
}
