/* The observer that writes population and bounds as CSV. */
#include <string.h>

#include "base/memory.h"
#include "format/text/decimal.h"
#include "os/partial_file.h"
#include "run/observers/observer.h"
#include "universe/universe.h"

#define HEADER "tick,population,min_x,max_x,min_y,max_y\n"
#define COLUMNS 6

enum {
    STATE_SIZE,
    STATE_CHECKSUM,
};

struct statistics {
    struct observer observer;
    struct partial_file *file;
};

static struct partial_file *file_of(struct observer *observer)
{
    return ((struct statistics *)observer)->file;
}

static bool begin_statistics(struct observer *observer, struct life_universe *universe,
                             const struct observer_state *saved, struct life_error *error)
{
    (void)universe;
    if (saved == NULL) {
        return true;
    }
    const struct partial_mark mark = {saved->words[STATE_SIZE], saved->words[STATE_CHECKSUM]};
    return partial_file_begin(file_of(observer), &mark, error);
}

/* With the first row and no sooner, as another observer may yet refuse the run. */
static bool start_afresh(struct partial_file *file, struct life_error *error)
{
    return partial_file_begin(file, NULL, error) &&
           partial_file_add(file, HEADER, strlen(HEADER), error);
}

static char *append_count(char *end, struct life_count count)
{
    return count.high == 0 ? decimal_count(end, count.low)
                           : end + strlen(life_count_text(count, end));
}

/* Without printf, which would take longer than a small pattern's tick. */
static bool show_statistics(struct observer *observer, struct life_universe *universe,
                            struct life_error *error)
{
    struct life_extent extent;
    if (!life_measure(universe, NULL, &extent, error) ||
        (life_tick(universe) == 0 && !start_afresh(file_of(observer), error))) {
        return false;
    }
    const int64_t sides[] = {extent.bounds.min_x, extent.bounds.max_x, extent.bounds.min_y,
                             extent.bounds.max_y};
    char row[COLUMNS * LIFE_COUNT_TEXT_SIZE];
    char *end = decimal_count(row, life_tick(universe));
    *end++ = ',';
    end = append_count(end, extent.population);
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        *end++ = ',';
        if (count_value(extent.population) != 0) {
            end = decimal_coordinate(end, sides[i]);
        }
    }
    *end++ = '\n';
    return partial_file_add(file_of(observer), row, (size_t)(end - row), error);
}

static bool flush_statistics(struct observer *observer, struct life_error *error)
{
    return partial_file_flush(file_of(observer), error);
}

static bool save_statistics(struct observer *observer, struct observer_state *state,
                            struct life_error *error)
{
    struct partial_mark mark = {0};
    const bool ok = partial_file_sync(file_of(observer), &mark, error);
    state->words[STATE_SIZE] = mark.size;
    state->words[STATE_CHECKSUM] = mark.checksum;
    return ok;
}

static bool finish_statistics(struct observer *observer, struct life_universe *universe,
                              struct life_error *error)
{
    (void)universe;
    return partial_file_finish(file_of(observer), error);
}

static void destroy_statistics(struct observer *observer)
{
    partial_file_free(file_of(observer));
    memory_free(observer);
}

struct observer *statistics_observer_new(struct life_universe *universe,
                                         const struct life_run_options *options,
                                         struct life_error *error)
{
    static const struct observer_type type = {
        .name = "statistics",
        .begin = begin_statistics,
        .show = show_statistics,
        .flush = flush_statistics,
        .save = save_statistics,
        .finish = finish_statistics,
        .destroy = destroy_statistics,
    };
    struct life_context *context = universe_context(universe);
    struct statistics *statistics = memory_new(context, 1, sizeof *statistics, error);
    if (statistics == NULL) {
        return NULL;
    }
    statistics->observer = (struct observer){.type = &type, .schedule.every = options->every};
    statistics->file = partial_file_new(context, options->statistics, error);
    if (statistics->file == NULL) {
        memory_free(statistics);
        return NULL;
    }
    return &statistics->observer;
}
