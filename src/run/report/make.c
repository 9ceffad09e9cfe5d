/* Making a report: running the pattern, the keys that every report has, and the table of parts. */
#include <inttypes.h>

#include "base/bits.h"
#include "run/report/parts.h"
#include "universe/universe.h"

#define WATCH_MILLISECONDS 200

static bool step(struct life_report *report, struct life_universe *universe,
                 struct life_error *error)
{
    const struct report_request *request = &report->request;
    while (!report_wants(report, LIFE_REPORT_FATE) && life_tick(universe) < request->ticks) {
        const uint64_t left = request->ticks - life_tick(universe);
        if (request->watcher == NULL) {
            return life_step(universe, left, error);
        }
        if (!life_step_for(universe, left, WATCH_MILLISECONDS, error) ||
            !source_measure(universe_shown(universe).cells, NULL, &report->extent, error)) {
            return false;
        }
        request->watcher(request->watcher_user, life_tick(universe), report->extent.population);
    }
    return true;
}

static bool describe(struct life_report *report, struct life_universe *universe,
                     struct life_error *error)
{
    if (!source_measure(universe_shown(universe).cells, NULL, &report->extent, error)) {
        return false;
    }
    struct text *json = &report->json;
    if (life_info(universe)->name != NULL) {
        json_text(json, "name", life_info(universe)->name);
    }
    char population[LIFE_COUNT_TEXT_SIZE];
    json_text(json, "rule", life_rule_name(life_rule(universe)));
    json_value(json, "tick", "%" PRIu64, life_tick(universe));
    json_value(json, "population", "%s", life_count_text(report->extent.population, population));
    const struct life_rect *bounds = &report->extent.bounds;
    if (count_value(report->extent.population) == 0) {
        json_value(json, "bounds", "null");
    } else {
        json_value(json, "bounds",
                   "{\"min_x\": %" PRId64 ", \"max_x\": %" PRId64 ", \"min_y\": %" PRId64
                   ", \"max_y\": %" PRId64 "}",
                   bounds->min_x, bounds->max_x, bounds->min_y, bounds->max_y);
    }
    if (!report_wants(report, LIFE_REPORT_FATE)) {
        report_say(report, "at tick %" PRIu64 ", population %s\n", life_tick(universe), population);
    }
    return true;
}

/* In the order of their keys. */
static report_part *const parts[] = {
    report_load_sought, step, report_analyse, describe, report_fate, report_census, report_found,
};

bool life_report_make(struct life_report *report, struct life_universe *universe,
                      struct life_error *error)
{
    struct life_error ignored;
    error = error != NULL ? error : &ignored;
    report->json.length = report->label_length;
    report->analysis = (struct life_analysis){0};
    text_clear(&report->words);
    bool ok = !report_wants(report, LIFE_REPORT_CENSUS) ||
              life_census_check(life_rule(universe), error) || fail_for(error, LIFE_SETTING_CENSUS);
    for (size_t i = 0; ok && i < COUNT_OF(parts); i++) {
        ok = parts[i](report, universe, error);
    }
    if (!ok && error->status == LIFE_ERROR_CANCELLED) {
        error_set(error, LIFE_ERROR_CANCELLED, "stopped at tick %" PRIu64, life_tick(universe));
    }
    text_add(&report->json, "}\n");
    return ok && text_check(&report->json, error) && text_check(&report->words, error);
}
