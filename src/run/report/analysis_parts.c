/* The parts of a report that come from the analyser. */
#include <inttypes.h>

#include "run/report/parts.h"
#include "search/stepper/stepper.h"

bool report_analyse(struct life_report *report, struct life_universe *universe,
                    struct life_error *error)
{
    const struct report_request *request = &report->request;
    const bool fate = report_wants(report, LIFE_REPORT_FATE);
    const bool census = report_wants(report, LIFE_REPORT_CENSUS);
    life_analyser_watch(report->analyser, fate ? request->watcher : NULL, request->watcher_user);
    if (fate && report->is_in_stream && stepper_is_welcome(&request->universe) &&
        !report_wants(report, LIFE_REPORT_OBJECTS) && !report_wants(report, LIFE_REPORT_IDENTITY)) {
        report->stepper =
            report->stepper != NULL ? report->stepper : stepper_new(report->analyser, error);
        return report->stepper != NULL && stepper_analyse(report->stepper, universe, request->ticks,
                                                          census, &report->analysis, error);
    }
    return !(fate || census) || life_analyse(report->analyser, universe, fate ? request->ticks : 0,
                                             census, &report->analysis, error);
}

/* "xq4_153 (glider)", and the line's end. */
static void say_object(struct life_report *report, const struct life_universe *universe,
                       const char *apgcode)
{
    const char *name = life_common_name(life_rule(universe), apgcode);
    if (name != NULL) {
        report_say(report, "%s (%s)\n", apgcode, name);
    } else {
        report_say(report, "%s\n", apgcode);
    }
}

static void say_kind(struct life_report *report)
{
    const struct life_analysis *analysis = &report->analysis;
    report_say(report, "%s", life_kind_name(analysis->kind));
    if (analysis->kind == LIFE_SETTLED) {
        report_say(report, ", with spaceships flying off,");
    } else if (analysis->period == 0) {
        report_say(report, " of a period above 2^63");
    } else if (analysis->kind == LIFE_SPACESHIP) {
        report_say(report, " of period %" PRIu64 ", moving by (%" PRId64 ", %" PRId64 "),",
                   analysis->period, analysis->dx, analysis->dy);
    } else if (analysis->kind != LIFE_STILL_LIFE) {
        report_say(report, " of period %" PRIu64, analysis->period);
    }
}

static void say_fate(struct life_report *report, const struct life_universe *universe)
{
    const struct life_analysis *analysis = &report->analysis;
    const uint64_t tick = life_tick(universe);
    char population[LIFE_COUNT_TEXT_SIZE];
    (void)life_count_text(report->extent.population, population);
    if (analysis->kind == LIFE_EXTINCT) {
        report_say(report, "extinct at tick %" PRIu64 "\n", tick);
    } else if (analysis->kind == LIFE_UNSETTLED) {
        report_say(report, "unsettled at tick %" PRIu64 ", population %s: %s\n", tick, population,
                   analysis->too_populous ? "that is past the cap on population"
                                          : "raise `ticks` to look further");
    } else {
        say_kind(report);
        report_say(report, " from tick %" PRIu64 ", population %s%s", tick, population,
                   analysis->apgcode != NULL ? ": " : "\n");
        if (analysis->apgcode != NULL) {
            say_object(report, universe, analysis->apgcode);
        }
    }
}

bool report_fate(struct life_report *report, struct life_universe *universe,
                 struct life_error *error)
{
    (void)error;
    if (!report_wants(report, LIFE_REPORT_FATE)) {
        return true;
    }
    const struct life_analysis *analysis = &report->analysis;
    struct text *json = &report->json;
    json_text(json, "kind", life_kind_name(analysis->kind));
    if (analysis->period == 0) {
        text_add(json, ", \"period\": null, \"dx\": null, \"dy\": null");
    } else {
        text_add(json, ", \"period\": %" PRIu64 ", \"dx\": %" PRId64 ", \"dy\": %" PRId64,
                 analysis->period, analysis->dx, analysis->dy);
    }
    if (analysis->kind == LIFE_UNSETTLED) {
        json_value(json, "lifespan", "null");
        json_text(json, "cap", analysis->too_populous ? "population" : "ticks");
    } else {
        json_value(json, "lifespan", "%" PRIu64, analysis->lifespan);
    }
    if (analysis->apgcode != NULL) {
        json_text(json, "apgcode", analysis->apgcode);
    }
    say_fate(report, universe);
    return true;
}

bool report_census(struct life_report *report, struct life_universe *universe,
                   struct life_error *error)
{
    (void)error;
    if (!report_wants(report, LIFE_REPORT_CENSUS)) {
        return true;
    }
    json_value(&report->json, "census", "{");
    for (size_t i = 0; i < report->analysis.object_count; i++) {
        const struct life_object *object = &report->analysis.objects[i];
        json_value(&report->json, object->apgcode, "%" PRIu64, object->count);
        report_say(report, "%7" PRIu64 " ", object->count);
        say_object(report, universe, object->apgcode);
    }
    text_add(&report->json, "}");
    return true;
}
