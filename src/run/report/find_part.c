/* The part of a report that lists where a pattern occurs. */
#include <inttypes.h>

#include "life/find.h"
#include "rule/rule.h"
#include "run/report/parts.h"

void life_report_find(struct life_report *report, const char *source)
{
    report->request.sought = source;
}

/* What its letters mean can depend on the rule, so it is read again when that changes. */
bool report_load_sought(struct life_report *report, struct life_universe *universe,
                        struct life_error *error)
{
    const struct life_rule *rule = life_rule(universe);
    if (report->request.sought == NULL ||
        (report->sought != NULL && rule_equal(life_pattern_rule(report->sought), rule))) {
        return true;
    }
    const struct life_world plane = life_world_endless();
    const struct life_read_options options = {
        .universe = {.context = report->request.universe.context, .rule = rule, .world = &plane}};
    struct life_universe *loaded = life_load_source(report->request.sought, &options, error);
    life_pattern_free(report->sought);
    report->sought = loaded != NULL ? life_pattern_of(loaded, NULL, error) : NULL;
    life_free(loaded);
    return report->sought != NULL;
}

static bool add_match(void *user, uint64_t ticks, enum life_turn turn, int64_t x, int64_t y)
{
    struct life_report *report = user;
    json_comma(&report->json);
    text_add(&report->json,
             "{\"ticks\": %" PRIu64 ", \"turn\": \"%s\", \"x\": %" PRId64 ", \"y\": %" PRId64 "}",
             ticks, life_turn_names(turn), x, y);
    report_say(report, "found: ticks=%" PRIu64 " turn=%s at=%" PRId64 ",%" PRId64 "\n", ticks,
               life_turn_names(turn), x, y);
    return !report->json.has_failed;
}

bool report_found(struct life_report *report, struct life_universe *universe,
                  struct life_error *error)
{
    if (report->request.sought == NULL) {
        return true;
    }
    json_value(&report->json, "found", "[");
    const size_t empty = report->json.length;
    const bool ok =
        life_find(universe, report->sought, report_window(report), add_match, report, error);
    if (report->json.length == empty) {
        report_say(report, "not found\n");
    }
    text_add(&report->json, "]");
    return ok;
}
