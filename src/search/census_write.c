/* Laid out here, a line for each object, since merged shards must give the very same bytes. */
#include <float.h>
#include <inttypes.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

#include "analysis/objects/apgcode.h"
#include "os/output.h"
#include "search/census.h"
#include "search/symmetry.h"

#define NUMBERS_IN_A_LINE 10

/* The fewest digits that read back as the same number, with a point whatever the locale. */
static void write_density(struct output *output, double density)
{
    char text[40];
    for (int digits = 1; digits <= DBL_DECIMAL_DIG; digits++) {
        (void)snprintf(text, sizeof text, "%.*g", digits, density);
        if (strtod(text, NULL) == density) {
            break;
        }
    }
    char *comma = strchr(text, ',');
    if (comma != NULL) {
        *comma = '.';
    }
    output_printf(output, "  \"density\": %s,\n", text);
}

/* `key` is one of ours, and needs no escapes. */
static bool write_text(struct output *output, const char *key, const char *text)
{
    json_t *string = json_string(text);
    char *quoted = json_dumps(string, JSON_ENCODE_ANY);
    if (quoted != NULL) {
        output_printf(output, "  \"%s\": %s,\n", key, quoted);
    }
    free(quoted);
    json_decref(string);
    return quoted != NULL;
}

/* As a text, since few JSON readers keep all 64 bits of a number. */
static void write_long_number(struct output *output, const char *key, uint64_t number)
{
    output_printf(output, "  \"%s\": \"%" PRIu64 "\",\n", key, number);
}

static bool write_source(struct output *output, const struct census_plan *plan)
{
    const struct life_soups *soups = &plan->soups;
    char symmetry[SYMMETRY_NAME_SIZE];
    if (plan->source == SOUPS_OF_SEED) {
        output_printf(output, "  \"width\": %" PRIu64 ",\n  \"height\": %" PRIu64 ",\n",
                      soups->width, soups->height);
        write_density(output, soups->density);
    }
    output_printf(output, "  \"symmetry\": \"%s\",\n",
                  symmetry_name(soups->symmetry, plan->doublings, symmetry));
    if (plan->source == SOUPS_OF_SEED) {
        write_long_number(output, "seed", soups->seed);
    } else if (plan->source == SOUPS_OF_FILES) {
        write_long_number(output, "digest", plan->digest);
        output_printf(output, "  \"ended\": %s,\n", plan->more_may_come ? "false" : "true");
    }
    return plan->source != SOUPS_OF_ROOT || write_text(output, "root", plan->root);
}

static bool write_plan(struct output *output, const struct census_plan *plan)
{
    output_printf(output, "  \"format\": \"%s\",\n  \"version\": %d,\n", CENSUS_FORMAT,
                  CENSUS_VERSION);
    const bool ok = write_text(output, "rule", plan->rule) &&
                    write_text(output, "world", plan->world) && write_source(output, plan);
    write_long_number(output, "max_ticks", plan->max_ticks);
    output_printf(output, "  \"soups\": %" PRIu64 ",\n", plan->count);
    output_printf(output, "  \"shard\": %" PRIu64 ",\n  \"shards\": %" PRIu64 ",\n", plan->shard,
                  plan->shards);
    return ok;
}

static void write_numbers(struct output *output, const uint64_t *numbers, size_t count)
{
    output_text(output, "[");
    for (size_t i = 0; i < count; i++) {
        const char *comma = i % NUMBERS_IN_A_LINE == 0 ? ",\n    " : ", ";
        output_printf(output, "%s%" PRIu64, i == 0 ? "" : comma, numbers[i]);
    }
    output_text(output, "]");
}

enum column {
    COLUMN_COUNT,
    COLUMN_NAME,
    COLUMN_SAMPLES,
};

static void write_column(struct output *output, const struct life_census *census, const char *key,
                         enum column column)
{
    const char *comma = "";
    output_printf(output, "  \"%s\": {", key);
    for (const struct tally_row *row = census->tally.rows; row != NULL; row = row->hh.next) {
        const char *name = common_name(census->plan.rule, row->apgcode);
        if (column == COLUMN_NAME && name == NULL) {
            continue;
        }
        output_printf(output, "%s\n    \"%s\": ", comma, row->apgcode);
        comma = ",";
        if (column == COLUMN_COUNT) {
            output_printf(output, "%" PRIu64, row->count);
        } else if (column == COLUMN_NAME) {
            output_printf(output, "\"%s\"", name);
        } else {
            write_numbers(output, row->samples, row->sample_count);
        }
    }
    output_text(output, "\n  },\n");
}

static void write_findings(struct output *output, const struct life_census *census)
{
    output_printf(output, "  \"searched\": %" PRIu64 ",\n  \"objects\": %" PRIu64 ",\n",
                  census->searched, life_census_totals(census).objects);
    if (census->plan.source == SOUPS_OF_FILES) {
        output_printf(output, "  \"skipped\": %" PRIu64 ",\n", census->skipped);
    }
    write_column(output, census, "census", COLUMN_COUNT);
    write_column(output, census, "names", COLUMN_NAME);
    write_column(output, census, "samples", COLUMN_SAMPLES);
    output_text(output, "  \"longest_lived\": [");
    for (size_t i = 0; i < census->longest_count; i++) {
        output_printf(output, "%s\n    {\"soup\": %" PRIu64 ", \"lifespan\": %" PRIu64 "}",
                      i == 0 ? "" : ",", census->longest[i].soup, census->longest[i].lifespan);
    }
    output_text(output, "\n  ],\n  \"unsettled\": ");
    write_numbers(output, census->unsettled, census->unsettled_count);
}

bool life_census_write(const struct life_census *census,
                       bool (*writer)(void *user, const void *bytes, size_t size), void *user,
                       struct life_error *error)
{
    struct output *output = output_to_function(census->tally.context, writer, user, error);
    if (output == NULL) {
        return false;
    }
    output_text(output, "{\n");
    if (!write_plan(output, &census->plan)) {
        output_discard(output);
        return memory_fail(census->tally.context, error);
    }
    write_findings(output, census);
    output_text(output, "\n}\n");
    return output_commit(output, error);
}
