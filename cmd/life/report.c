#include "cmd/life/report.h"

#include <inttypes.h>
#include <stdlib.h>

#include "cmd/life/messages.h"
#include "life/run.h"

bool report_text_open(struct report_text *text, struct life_error *error)
{
    *text = (struct report_text){0};
    text->stream = open_memstream(&text->bytes, &text->size);
    return text->stream != NULL || fail_without_memory(error);
}

bool report_text_close(struct report_text *text, struct life_error *error)
{
    const bool written = ferror(text->stream) == 0;
    if (fclose(text->stream) != 0 || !written) {
        free(text->bytes);
        text->bytes = NULL;
    }
    return text->bytes != NULL || fail_without_memory(error);
}

struct life_analyser *report_analyser_new(const struct settings *settings,
                                          struct life_context *context, struct life_error *error)
{
    const struct life_universe_options options = {
        .context = context, .engine = settings->engine, .kernel = settings->kernel};
    return life_analyser_new(&options, error);
}

static void show_analysis(void *last, uint64_t ticks, struct life_count population)
{
    if (progress_is_due()) {
        progress_show_tick(0, ticks, *(const uint64_t *)last, population);
    }
}

static bool show_run(void *last, struct life_universe *universe)
{
    struct life_extent extent;
    if (progress_is_due() && life_measure(universe, NULL, &extent, NULL)) {
        progress_show_tick(0, life_tick(universe), *(const uint64_t *)last, extent.population);
    }
    return true;
}

static bool step_to(const struct report *report, uint64_t last, struct life_error *error)
{
    struct life_universe *universe = report->universe;
    if (!report->shows_progress || life_tick(universe) != 0) {
        return life_step(universe, last - life_tick(universe), error);
    }
    const struct life_run_options options = {.progress = show_run, .user = &last};
    struct life_run *run = life_run_new(universe, &options, error);
    const bool ok = run != NULL && life_run_to(run, last, error);
    life_run_free(run);
    return ok;
}

static bool advance(struct report *report, const struct settings *settings,
                    struct life_analyser *analyser, struct life_error *error)
{
    struct life_universe *universe = report->universe;
    if (settings->until != NULL) {
        uint64_t cap = settings->ticks;
        life_analyser_watch(analyser, report->shows_progress ? show_analysis : NULL, &cap);
        const bool ok =
            life_analyse(analyser, universe, cap, settings->census, &report->analysis, error);
        life_analyser_watch(analyser, NULL, NULL);
        return ok;
    }
    return step_to(report, settings->ticks, error) &&
           (!settings->census ||
            life_analyse(analyser, universe, 0, true, &report->analysis, error));
}

bool report_make(struct report *report, const struct settings *settings,
                 struct life_analyser *analyser, struct life_error *error)
{
    struct life_universe *universe = report->universe;
    if (settings->census && !life_census_check(life_rule(universe), error)) {
        return false;
    }
    const bool ok = advance(report, settings, analyser, error);
    if (report->shows_progress) {
        progress_clear();
    }
    if (!ok) {
        if (error->status == LIFE_ERROR_CANCELLED) {
            (void)life_fail(error, LIFE_ERROR_CANCELLED, "stopped at tick %" PRIu64 "%s",
                            life_tick(universe),
                            settings->checkpoint != NULL && settings->until != NULL
                                ? "; a checkpoint does not cover the search of -until, so give "
                                  "that more time or fewer -ticks"
                                : "");
        }
        return false;
    }
    report->tick = life_tick(universe);
    return life_measure(universe, NULL, &report->extent, error);
}
