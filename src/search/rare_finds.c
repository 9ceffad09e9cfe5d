/* Which objects a searcher wants to hear of at once. */
#include <inttypes.h>
#include <stdlib.h>

#include "analysis/objects/apgcode.h"
#include "base/context.h"
#include "search/search.h"

/* Whatever turns up in so few soups is common under the rule. */
#define COMMON_WITHIN_SOUPS 5000
#define RARE_STILL_LIFE_CELLS 30
/* Notes are short. */
#define SHOWN_CODE 200

/* New small still lifes and oscillators of period 2 turn up all the time. */
static bool is_rare(const struct census_plan *plan, const struct tally_row *row)
{
    const char *code = row->apgcode;
    if (code[0] != 'x') {
        return true; /* growth, a tag, or something oversized or pathological */
    }
    const unsigned long number = strtoul(code + 2, NULL, 10);
    return (row->samples[0] - census_plan_soup(plan, 0)) / plan->shards >= COMMON_WITHIN_SOUPS &&
           (code[1] == 's' ? number >= RARE_STILL_LIFE_CELLS : code[1] == 'q' || number > 2);
}

void note_rare_finds(struct life_census *census, const struct life_census *findings)
{
    const struct census_plan *plan = &census->plan;
    for (const struct tally_row *row = findings->tally.rows; row != NULL; row = row->hh.next) {
        const struct tally_row *known = tally_row(&census->tally, row->apgcode, NULL);
        if (known == NULL || known->count != 0 || !is_rare(plan, row)) {
            continue;
        }
        const char *name = common_name(plan->rule, row->apgcode);
        context_note(census->tally.context, "found %.*s%s%s%s in %s %s%" PRIu64, SHOWN_CODE,
                     row->apgcode, name != NULL ? " (" : "", name != NULL ? name : "",
                     name != NULL ? ")" : "", plan->source == SOUPS_OF_FILES ? "pattern" : "soup",
                     plan->root, row->samples[0]);
    }
}
