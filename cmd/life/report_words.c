#include <inttypes.h>

#include "cmd/life/messages.h"
#include "cmd/life/report.h"

#define PHRASE_SIZE 1536

/* "xq4_153 (glider)" */
static const char *object_phrase(const struct report *report, const char *apgcode,
                                 char phrase[PHRASE_SIZE])
{
    const char *name = life_common_name(life_rule(report->universe), apgcode);
    if (name == NULL) {
        return apgcode;
    }
    (void)snprintf(phrase, PHRASE_SIZE, "%s (%s)", apgcode, name);
    return phrase;
}

static void kind_phrase(const struct life_analysis *analysis, char phrase[PHRASE_SIZE])
{
    const char *kind = life_kind_name(analysis->kind);
    if (analysis->kind == LIFE_SETTLED) {
        (void)snprintf(phrase, PHRASE_SIZE, "settled, with spaceships flying off,");
    } else if (analysis->kind == LIFE_STILL_LIFE) {
        (void)snprintf(phrase, PHRASE_SIZE, "%s", kind);
    } else if (analysis->period == 0) {
        (void)snprintf(phrase, PHRASE_SIZE, "%s of a period above 2^63", kind);
    } else if (analysis->kind == LIFE_SPACESHIP) {
        (void)snprintf(phrase, PHRASE_SIZE,
                       "%s of period %" PRIu64 ", moving by (%" PRId64 ", %" PRId64 "),", kind,
                       analysis->period, analysis->dx, analysis->dy);
    } else {
        (void)snprintf(phrase, PHRASE_SIZE, "%s of period %" PRIu64, kind, analysis->period);
    }
}

static void tell_fate(const struct report *report, const char *population)
{
    const struct life_analysis *analysis = &report->analysis;
    if (analysis->kind == LIFE_EXTINCT) {
        print_answer("extinct at tick %" PRIu64, report->tick);
    } else if (analysis->kind == LIFE_UNSETTLED) {
        print_answer("unsettled at tick %" PRIu64 ", population %s: %s", report->tick, population,
                     analysis->too_populous ? "that is past the cap on population"
                                            : "raise -ticks to look further");
    } else {
        char kind[PHRASE_SIZE];
        char object[PHRASE_SIZE];
        const bool single = analysis->apgcode != NULL;
        kind_phrase(analysis, kind);
        print_answer("%s from tick %" PRIu64 ", population %s%s%s", kind, report->tick, population,
                     single ? ": " : "",
                     single ? object_phrase(report, analysis->apgcode, object) : "");
    }
}

void report_tell(const struct report *report, const struct settings *settings)
{
    char population[LIFE_COUNT_TEXT_SIZE];
    (void)life_count_text(report->extent.population, population);
    if (settings->until != NULL) {
        tell_fate(report, population);
    } else {
        print_answer("at tick %" PRIu64 ", population %s", report->tick, population);
    }
    for (size_t i = 0; i < report->analysis.object_count; i++) {
        const struct life_object *object = &report->analysis.objects[i];
        char phrase[PHRASE_SIZE];
        print_answer("%7" PRIu64 " %s", object->count,
                     object_phrase(report, object->apgcode, phrase));
    }
}
