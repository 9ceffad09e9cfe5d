/* The parts of a report that come from the analyser. */
#include <inttypes.h>
#include <math.h>

#include "analysis/analyser.h"
#include "run/report/parts.h"
#include "search/stepper/stepper.h"

bool report_analyse(struct life_report *report, struct life_universe *universe,
                    struct life_error *error)
{
    const struct report_request *request = &report->request;
    const bool fate = report_wants(report, LIFE_REPORT_FATE);
    const bool census = report_wants(report, LIFE_REPORT_CENSUS);
    life_analyser_watch(report->analyser, fate ? request->watcher : NULL, request->watcher_user);
    life_analyser_list_objects(report->analyser, report_wants(report, LIFE_REPORT_OBJECTS),
                               report_window(report));
    if (fate && report_wants(report, LIFE_REPORT_IDENTITY)) {
        return life_identify(report->analyser, universe, request->ticks, census, &report->analysis,
                             error);
    }
    if (fate && report->is_in_stream && stepper_is_welcome(&request->universe) &&
        !report_wants(report, LIFE_REPORT_OBJECTS)) {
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
    } else if (analysis->kind == LIFE_GROWING) {
        report_say(report, " linearly");
    } else if (analysis->period == 0) {
        report_say(report, " of a period above 2^63");
    } else if (analysis->dx != 0 || analysis->dy != 0) {
        report_say(report, " of period %" PRIu64 ", moving by (%" PRId64 ", %" PRId64 "),",
                   analysis->period, analysis->dx, analysis->dy);
    } else if (analysis->kind != LIFE_STILL_LIFE) {
        report_say(report, " of period %" PRIu64, analysis->period);
    }
}

/* Growth for which no period was found has no tick at which it began. */
static bool is_irregular(const struct life_report *report)
{
    return report->analysis.kind == LIFE_GROWING && !report->analyser->identity.is_regular;
}

static const char *advice(const struct life_report *report)
{
    const bool suggests =
        report->analyser->was_growing && !report_wants(report, LIFE_REPORT_IDENTITY);
    if (report->analysis.too_populous) {
        return suggests ? "that is past the cap on population; `identify` says how it grows"
                        : "that is past the cap on population";
    }
    return suggests ? "it is still growing; `identify` says how, or raise `ticks` to look further"
                    : "raise `ticks` to look further";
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
                   advice(report));
    } else if (is_irregular(report)) {
        report_say(report, "growing at tick %" PRIu64 ", population %s%s%s\n", tick, population,
                   analysis->apgcode != NULL ? ": " : "",
                   analysis->apgcode != NULL ? analysis->apgcode : "");
    } else {
        say_kind(report);
        report_say(report, " from tick %" PRIu64 ", population %s%s", tick, population,
                   analysis->apgcode != NULL ? ": " : "\n");
        if (analysis->apgcode != NULL) {
            say_object(report, universe, analysis->apgcode);
        }
    }
}

static void add_counts(struct life_report *report, const struct life_universe *universe,
                       const char *key, const struct life_object *objects, size_t count)
{
    json_value(&report->json, key, "{");
    for (size_t i = 0; i < count; i++) {
        json_value(&report->json, objects[i].apgcode, "%" PRIu64, objects[i].count);
        report_say(report, "%7" PRIu64 " ", objects[i].count);
        say_object(report, universe, objects[i].apgcode);
    }
    text_add(&report->json, "}");
}

static void add_growth(struct life_report *report, const struct life_universe *universe,
                       double order)
{
    size_t count = 0;
    const struct life_object *emits = life_analyser_emits(report->analyser, &count);
    json_value(&report->json, "growth", "%g", order);
    report_say(report, "growth of order %g, %s%s\n", order,
               life_analyser_proved(report->analyser) ? "proved" : "observed but not proved",
               count != 0 ? "; each period adds" : "");
    if (count != 0) {
        add_counts(report, universe, "emits", emits, count);
    } else {
        json_value(&report->json, "emits", "null");
    }
}

static void add_figures(struct life_report *report)
{
    static const char *const rule_keys[LIFE_RULE_BOUNDS] = {
        "min_rule", "max_rule", "min_isotropic_rule", "max_isotropic_rule"};
    static const char *const words[LIFE_GROWTH] = {
        "heat ",    ", volatility ", ", strict volatility ", ", mod ",
        ", rotor ", ", stator ",     ", population from ",   " to "};
    bool has_any = false;
    for (enum life_figure which = 0; which < LIFE_GROWTH; which++) {
        double value = 0;
        if (life_analyser_figure(report->analyser, which, &value)) {
            /* Rounded, so that a count has no fraction and a share has no long one. */
            json_value(&report->json, life_figure_names(which), "%.15g", round(value * 1e4) / 1e4);
            report_say(report, "%s%.15g", words[which], round(value * 100) / 100);
            has_any = true;
        } else {
            json_value(&report->json, life_figure_names(which), "null");
        }
    }
    report_say(report, has_any ? "\n" : "its period has too many cells for heat and the like\n");
    for (enum life_rule_bound which = 0; which < LIFE_RULE_BOUNDS; which++) {
        const char *name = life_analyser_rule_bound(report->analyser, which);
        if (name == NULL) {
            json_value(&report->json, rule_keys[which], "null");
        } else {
            json_text(&report->json, rule_keys[which], name);
        }
    }
    const char *least = life_analyser_rule_bound(report->analyser, LIFE_MIN_RULE);
    if (least != NULL) {
        report_say(report, "works in the rules from %s to %s\n", least,
                   life_analyser_rule_bound(report->analyser, LIFE_MAX_RULE));
    }
}

static void add_identity(struct life_report *report, const struct life_universe *universe)
{
    const enum life_kind kind = report->analysis.kind;
    double order = 0;
    json_value(&report->json, "proved", life_analyser_proved(report->analyser) ? "true" : "false");
    if (life_analyser_figure(report->analyser, LIFE_GROWTH, &order)) {
        add_growth(report, universe, order);
    } else if (kind == LIFE_STILL_LIFE || kind == LIFE_OSCILLATOR || kind == LIFE_SPACESHIP) {
        add_figures(report);
    }
}

bool report_fate(struct life_report *report, struct life_universe *universe,
                 struct life_error *error)
{
    (void)error;
    const struct life_world endless = life_world_endless();
    char world[WORLD_TEXT_SIZE];
    if (!life_world_equal(life_world(universe), &endless)) {
        json_text(&report->json, "world", world_text(life_world(universe), world));
    }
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
    if (analysis->kind == LIFE_UNSETTLED || is_irregular(report)) {
        json_value(json, "lifespan", "null");
        json_text(json, "cap", analysis->too_populous ? "population" : "ticks");
    } else {
        json_value(json, "lifespan", "%" PRIu64, analysis->lifespan);
    }
    if (analysis->apgcode != NULL) {
        json_text(json, "apgcode", analysis->apgcode);
    }
    say_fate(report, universe);
    if (report_wants(report, LIFE_REPORT_IDENTITY)) {
        add_identity(report, universe);
    }
    return true;
}

/* In words, each is as `place` takes it. */
static void add_objects(struct life_report *report)
{
    struct text *json = &report->json;
    uint64_t ticks = 0;
    enum life_turn turn = LIFE_TURN_NONE;
    struct point at;
    const char *rle = NULL;
    const char *apgcode = NULL;
    json_value(json, "objects", "[");
    for (size_t i = 0; (apgcode = life_analyser_object(report->analyser, i, &ticks, &turn, &at.x,
                                                       &at.y, &rle)) != NULL;
         i++) {
        json_comma(json);
        text_add(json, "{");
        json_text(json, "apgcode", apgcode);
        json_value(json, "ticks", "%" PRIu64, ticks);
        json_text(json, "turn", life_turn_names(turn));
        text_add(json, ", \"x\": %" PRId64 ", \"y\": %" PRId64, at.x, at.y);
        if (rle != NULL) {
            json_text(json, "rle", rle);
        }
        text_add(json, "}");
        report_say(report, "%s ticks=%" PRIu64 " turn=%s at=%" PRId64 ",%" PRId64 "\n",
                   rle != NULL ? rle : apgcode, ticks, life_turn_names(turn), at.x, at.y);
    }
    text_add(json, "]");
}

bool report_census(struct life_report *report, struct life_universe *universe,
                   struct life_error *error)
{
    (void)error;
    const struct life_analysis *analysis = &report->analysis;
    if (analysis->object_count != 0 && report_wants(report, LIFE_REPORT_IDENTITY)) {
        report_say(report, "it is made of\n");
    }
    if (report_wants(report, LIFE_REPORT_CENSUS) || analysis->object_count != 0) {
        add_counts(report, universe, "census", analysis->objects, analysis->object_count);
    }
    if (report_wants(report, LIFE_REPORT_CENSUS) && report_wants(report, LIFE_REPORT_OBJECTS)) {
        add_objects(report);
    }
    return true;
}
