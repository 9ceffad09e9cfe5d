/* One census of many reports, for a caller who wants each pattern's line too. */
#include <jansson.h>
#include <stdio.h>

#include "analysis/objects/apgcode.h"
#include "base/context.h"
#include "search/census.h"

struct life_census *life_census_new(struct life_context *context, struct life_error *error)
{
    context = context_acquire(context, error);
    struct life_census *census = context != NULL ? census_new(context, error) : NULL;
    life_context_free(context);
    if (census != NULL) {
        census->plan = (struct census_plan){.rule = "B3/S23",
                                            .world = "endless",
                                            .source = SOUPS_OF_FILES,
                                            .soups.symmetry = "C1",
                                            .shard = 1,
                                            .shards = 1};
    }
    return census;
}

static uint64_t number_at(const json_t *report, const char *key)
{
    return (uint64_t)json_integer_value(json_object_get(report, key));
}

static bool add_objects(struct life_census *census, json_t *objects, uint64_t number,
                        struct life_error *error)
{
    for (void *item = json_object_iter(objects); item != NULL;
         item = json_object_iter_next(objects, item)) {
        char apgcode[APGCODE_SIZE];
        (void)snprintf(apgcode, sizeof apgcode, "%s", json_object_iter_key(item));
        struct tally_row *row = tally_row(&census->tally, apgcode, error);
        if (row == NULL) {
            return false;
        }
        row->count += number_at(objects, apgcode);
        tally_row_add_sample(row, number);
    }
    return true;
}

bool life_census_add_report(struct life_census *census, const char *line, struct life_error *error)
{
    struct census_plan *plan = &census->plan;
    json_t *report = json_loads(line, 0, NULL);
    json_t *objects = json_object_get(report, "census");
    const char *rule = json_string_value(json_object_get(report, "rule"));
    if (rule != NULL && census->searched == census->skipped) {
        (void)snprintf(plan->rule, sizeof plan->rule, "%s", rule);
    }
    plan->count = ++census->searched;
    const uint64_t index = number_at(report, "index");
    const struct long_life life = {index != 0 ? index : plan->count, number_at(report, "lifespan")};
    bool ok = true;
    if (objects == NULL || rule == NULL || strcmp(rule, plan->rule) != 0) {
        census->skipped++;
    } else {
        ok = add_objects(census, objects, life.soup, error) &&
             (!json_is_integer(json_object_get(report, "lifespan")) ||
              census_add_tags(census, plan, life, number_at(report, "population"), error));
    }
    json_decref(report);
    return ok;
}
