#include "cmd/life/modes/analyse.h"

#include <inttypes.h>
#include <stdlib.h>

#include "cmd/life/modes/analyse_many.h"
#include "cmd/life/modes/step.h"
#include "cmd/life/report.h"
#include "cmd/life/signals.h"
#include "cmd/life/start_pattern.h"

#define INPUT_NAME_SIZE 64

/* Whether the pattern itself is wanted, and not only what is said of it. */
static bool wants_cells(const struct settings *settings)
{
    return settings->report == NULL || settings->output != NULL || settings->outdir != NULL ||
           settings->stats != NULL || settings->format != NULL || settings->checkpoint != NULL;
}

static const char *input_name(const struct settings *settings, char name[INPUT_NAME_SIZE])
{
    if (!seed_is_random(settings)) {
        return settings->inputs.count != 0 ? settings->inputs.items[0] : "-";
    }
    if (settings->soup_id != NULL) {
        return settings->soup_id;
    }
    if (settings->soup == 0) {
        (void)snprintf(name, INPUT_NAME_SIZE, "seed %" PRIu64, settings->seed);
    } else {
        (void)snprintf(name, INPUT_NAME_SIZE, "soup %" PRIu64 " of seed %" PRIu64, settings->soup,
                       settings->seed);
    }
    return name;
}

static bool deliver(const struct report *report, const struct settings *settings,
                    struct life_file *file, struct life_error *error)
{
    if (file == NULL) {
        report_tell(report, settings);
        return true;
    }
    struct report_text line;
    if (!report_text_open(&line, error)) {
        return false;
    }
    report_print_json(line.stream, report, settings);
    const bool ok =
        report_text_close(&line, error) && life_file_write(file, line.bytes, line.size, error);
    free(line.bytes);
    return ok;
}

/* With -until the last tick is known only afterwards, so a job with history follows a clone. */
static bool run_and_describe(const struct command *command, struct life_universe *universe,
                             struct life_analyser *analyser, struct report *report,
                             struct life_error *error)
{
    const struct settings *settings = command->settings;
    report->universe = universe;
    if (!wants_cells(settings)) {
        return report_make(report, settings, analyser, error);
    }
    if (settings->until == NULL) {
        return job_do(command, universe, error) && report_make(report, settings, analyser, error);
    }
    struct job *job = job_open(command, universe, error);
    if (job == NULL) {
        return false;
    }
    if (job_needs_history(job)) {
        report->universe = life_clone(universe, error);
    }
    bool ok = report->universe != NULL && report_make(report, settings, analyser, error);
    if (report->universe != universe) {
        life_free(report->universe);
        report->universe = universe;
    }
    ok = ok && job_run(job, report->tick, error);
    job_free(job);
    return ok;
}

static bool analyse_one(const struct command *command, struct life_file *file,
                        struct life_error *error)
{
    const struct settings *settings = command->settings;
    struct life_universe *universe = seed_load(command, error);
    if (universe == NULL) {
        return false;
    }
    char name[INPUT_NAME_SIZE];
    struct report report = {.input = input_name(settings, name), .shows_progress = true};
    struct life_analyser *analyser = report_analyser_new(settings, command->context, error);
    const bool ok = analyser != NULL &&
                    (!settings->census || life_census_check(life_rule(universe), error) ||
                     settings_blame(settings, OPTION_CENSUS, error)) &&
                    run_and_describe(command, universe, analyser, &report, error) &&
                    deliver(&report, settings, file, error);
    life_analyser_free(analyser);
    life_free(universe);
    return ok;
}

bool analyse_mode(const struct command *command, struct life_error *error)
{
    const struct settings *settings = command->settings;
    if (settings->report == NULL) {
        return analyse_one(command, NULL, error);
    }
    struct life_file *file = life_file_open(command->context, settings->report, error);
    if (file == NULL) {
        return false;
    }
    if (is_standard_stream(settings->report)) {
        stop_watch_reader();
    }
    const bool several = settings->inputs.count > 1 || settings->files_from != NULL;
    uint64_t bad = 0;
    if (several || !(wants_cells(settings) || seed_is_random(settings))
            ? !analyse_many(command, file, &bad, error)
            : !analyse_one(command, file, error)) {
        life_file_discard(file);
        return false;
    }
    /* Each bad input has been told already. */
    return life_file_commit(file, error) &&
           (bad == 0 || life_fail(error, LIFE_ERROR_INPUT, "%s", ""));
}
