/* Written by hand, a line for each object, since merged shards must give the very same bytes. */
#include <float.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "analysis/objects/apgcode.h"
#include "os/output.h"
#include "search/census.h"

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

static void write_plan(struct output *output, const struct census_plan *plan)
{
    const struct life_soups *soups = &plan->soups;
    output_printf(output, "  \"format\": \"%s\",\n  \"version\": %d,\n", CENSUS_FORMAT,
                  CENSUS_VERSION);
    output_printf(output, "  \"rule\": \"%s\",\n  \"world\": \"%s\",\n", plan->rule, plan->world);
    output_printf(output, "  \"width\": %" PRIu64 ",\n  \"height\": %" PRIu64 ",\n", soups->width,
                  soups->height);
    write_density(output, soups->density);
    output_printf(output, "  \"symmetry\": \"%s\",\n", soups->symmetry);
    /* Texts, since few JSON readers keep all 64 bits of a number. */
    output_printf(output, "  \"seed\": \"%" PRIu64 "\",\n  \"max_ticks\": \"%" PRIu64 "\",\n",
                  soups->seed, plan->max_ticks);
    output_printf(output, "  \"soups\": %" PRIu64 ",\n", plan->count);
    output_printf(output, "  \"shard\": %" PRIu64 ",\n  \"shards\": %" PRIu64 ",\n", plan->shard,
                  plan->shards);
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
    write_plan(output, &census->plan);
    write_findings(output, census);
    output_text(output, "\n}\n");
    return output_commit(output, error);
}
