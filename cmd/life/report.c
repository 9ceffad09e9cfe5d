#include "cmd/life/report.h"

#include <inttypes.h>
#include <stdlib.h>

static bool fail_memory(struct life_error *error)
{
    return life_fail(error, LIFE_ERROR_MEMORY, "out of memory; free some on this machine");
}

bool report_text_open(struct report_text *text, struct life_error *error)
{
    *text = (struct report_text){0};
    text->stream = open_memstream(&text->bytes, &text->size);
    return text->stream != NULL || fail_memory(error);
}

bool report_text_close(struct report_text *text, struct life_error *error)
{
    const bool written = ferror(text->stream) == 0;
    if (fclose(text->stream) != 0 || !written) {
        free(text->bytes);
        text->bytes = NULL;
    }
    return text->bytes != NULL || fail_memory(error);
}

struct life_analyser *report_analyser_new(const struct settings *settings,
                                          struct life_context *context, struct life_error *error)
{
    const struct life_universe_options options = {
        .context = context, .engine = settings->engine, .kernel = settings->kernel};
    return life_analyser_new(&options, error);
}

static bool advance(struct report *report, const struct settings *settings,
                    struct life_analyser *analyser, struct life_error *error)
{
    struct life_universe *universe = report->universe;
    if (settings->until != NULL) {
        return life_analyse(analyser, universe, settings->ticks, settings->census,
                            &report->analysis, error);
    }
    return life_step(universe, settings->ticks - life_tick(universe), error) &&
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
    if (!advance(report, settings, analyser, error)) {
        if (error->status == LIFE_ERROR_CANCELLED) {
            (void)life_fail(error, LIFE_ERROR_CANCELLED, "stopped at tick %" PRIu64,
                            life_tick(universe));
        }
        return false;
    }
    report->tick = life_tick(universe);
    return life_measure(universe, NULL, &report->extent, error);
}
