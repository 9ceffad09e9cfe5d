/* A census in the format of apgsearch's logs. */
#include <ctype.h>
#include <inttypes.h>
#include <md5.h>
#include <stdio.h>
#include <stdlib.h>

#include "life/life.h"
#include "os/output.h"
#include "search/census.h"
#include "search/symmetry.h"

/* The next number in the text, which is left after it. */
static unsigned long next_number(const char **text)
{
    char *end = NULL;
    const unsigned long number = strtoul(*text + strcspn(*text, "0123456789"), &end, 10);
    *text = end;
    return number;
}

/* "R5,C0,M1,S34..58,B34..45,NM" is "r5b34t45s34t58", in which a cell always counts itself. */
static bool write_long_range_rule(struct output *output, const char *name)
{
    enum {
        RANGE,
        STATES,
        MIDDLE,
        LEAST_S,
        MOST_S,
        LEAST_B,
        MOST_B,
        NUMBERS
    };
    unsigned long n[NUMBERS];
    const char *rest = name;
    for (size_t i = 0; i < NUMBERS; i++) {
        n[i] = next_number(&rest);
    }
    if (name[0] != 'R' || strstr(name, ",M") == NULL || strcmp(rest, ",NM") != 0) {
        return false;
    }
    if (n[STATES] > 2) {
        output_printf(output, "g%lu", n[STATES]);
    }
    output_printf(output, "r%lub%lut%lus%lut%lu", n[RANGE], n[LEAST_B], n[MOST_B],
                  n[LEAST_S] + 1 - n[MIDDLE], n[MOST_S] + 1 - n[MIDDLE]);
    return true;
}

/* "345/2/4" is "g4b2s345". */
static bool write_generations_rule(struct output *output, const char *name)
{
    const char *births = strchr(name, '/');
    const char *states = births != NULL ? strchr(births + 1, '/') : NULL;
    if (states == NULL || !isdigit((unsigned char)states[1]) || strncmp(name, "MAP", 3) == 0) {
        return false;
    }
    const char *grid = states;
    const unsigned long count = next_number(&grid);
    output_printf(output, "g%lub%.*ss%.*s", count, (int)(states - births - 1), births + 1,
                  (int)(births - name), name);
    output_text(output, *grid == 'H' ? "h" : *grid == 'V' ? "v" : "");
    return true;
}

/* Catagolue's spelling of one of our names. */
static void write_rule(struct output *output, const char *name)
{
    if (write_long_range_rule(output, name) || write_generations_rule(output, name)) {
        return;
    }
    for (const char *letter = name; *letter != '\0'; letter++) {
        if (*letter != '/') {
            output_printf(output, "%c", tolower((unsigned char)*letter));
        }
    }
}

/* Only a root's soups can be remade from a haul, so the others get a symmetry that no tool knows.
 */
static void write_header(struct output *output, const struct life_census *census)
{
    const struct census_plan *plan = &census->plan;
    char root[CENSUS_ROOT_SIZE];
    const char *suffix = "";
    if (plan->source == SOUPS_OF_ROOT) {
        memcpy(root, plan->root, sizeof root);
    } else if (plan->source == SOUPS_OF_SEED) {
        (void)snprintf(root, sizeof root, "seed_%" PRIu64 "_", plan->soups.seed);
        suffix = "_seeded";
    } else {
        (void)snprintf(root, sizeof root, "patterns_%" PRIu64 "_", plan->digest);
    }
    char symmetry[SYMMETRY_NAME_SIZE];
    char md5[MD5_DIGEST_STRING_LENGTH];
    output_printf(output, "@VERSION life-%s\n@MD5 %s\n@ROOT %s\n@RULE ", LIFE_VERSION,
                  MD5Data((const uint8_t *)root, strlen(root), md5), root);
    write_rule(output, plan->rule);
    output_printf(output, "\n@SYMMETRY %s%s\n",
                  plan->source == SOUPS_OF_FILES
                      ? "stdin"
                      : symmetry_name(plan->soups.symmetry, plan->doublings, symmetry),
                  suffix);
    output_printf(output, "@NUM_SOUPS %" PRIu64 "\n@NUM_OBJECTS %" PRIu64 "\n",
                  census->searched - census->skipped, life_census_totals(census).objects);
}

/* Commonest first, and then by code, backwards. */
static int compare_rows(const void *a, const void *b)
{
    const struct tally_row *left = *(const struct tally_row *const *)a;
    const struct tally_row *right = *(const struct tally_row *const *)b;
    if (left->count != right->count) {
        return left->count > right->count ? -1 : 1;
    }
    return strcmp(right->apgcode, left->apgcode);
}

static void write_tables(struct output *output, const struct tally_row *const *rows, size_t count)
{
    output_text(output, "\n@CENSUS TABLE\n");
    for (size_t i = 0; i < count; i++) {
        output_printf(output, "%s %" PRIu64 "\n", rows[i]->apgcode, rows[i]->count);
    }
    output_text(output, "\n@SAMPLE_SOUPIDS\n");
    for (size_t i = 0; i < count; i++) {
        output_text(output, rows[i]->apgcode);
        for (size_t sample = 0; sample < rows[i]->sample_count; sample++) {
            output_printf(output, " %" PRIu64, rows[i]->samples[sample]);
        }
        output_text(output, "\n");
    }
}

bool life_census_write_haul(const struct life_census *census, life_byte_writer *writer, void *user,
                            struct life_error *error)
{
    struct life_context *context = census->tally.context;
    const size_t size = sizeof(const struct tally_row *);
    const struct tally_row **rows =
        (const struct tally_row **)memory_new(context, HASH_COUNT(census->tally.rows), size, error);
    struct output *output = rows != NULL ? output_to_function(context, writer, user, error) : NULL;
    if (output != NULL) {
        size_t count = 0;
        for (const struct tally_row *row = census->tally.rows; row != NULL; row = row->hh.next) {
            rows[count++] = row;
        }
        qsort((void *)rows, count, size, compare_rows);
        write_header(output, census);
        write_tables(output, rows, count);
    }
    memory_free((void *)rows);
    return output != NULL && output_commit(output, error);
}
