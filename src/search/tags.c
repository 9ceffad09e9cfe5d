/* Catagolue's tags for soups of Life that are remarkable as a whole. Each counts as an object. */
#include <inttypes.h>
#include <stdio.h>

#include "search/census.h"

#define METHUSELAH_TICKS 25000
#define MESSLESS_TICKS 500
#define MEGASIZED_CELLS 3000
#define TAG_SIZE 40

static bool has_tags(const struct census_plan *plan)
{
    return strcmp(plan->rule, "B3/S23") == 0 && strcmp(plan->world, "endless") == 0;
}

bool may_earn_tag(const struct census_plan *plan, uint64_t bound, uint64_t population)
{
    return (bound >= METHUSELAH_TICKS || (population == 0 && bound >= MESSLESS_TICKS) ||
            population >= MEGASIZED_CELLS * 3 / 4) &&
           has_tags(plan);
}

bool census_add_tags(struct life_census *census, const struct census_plan *plan,
                     struct long_life life, uint64_t population, struct life_error *error)
{
    const struct {
        bool earned;
        const char *name;
        uint64_t number;
        char unit;
    } tags[] = {
        {life.lifespan >= METHUSELAH_TICKS, "methuselah", life.lifespan / 1000, 'k'},
        {life.lifespan >= MESSLESS_TICKS && population == 0, "messless", life.lifespan / 100, 'h'},
        {population >= MEGASIZED_CELLS, "megasized", population / 100, 'h'},
    };
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(tags); i++) {
        char tag[TAG_SIZE];
        if (tags[i].earned && has_tags(plan)) {
            (void)snprintf(tag, sizeof tag, "%s_%" PRIu64 "%c", tags[i].name, tags[i].number,
                           tags[i].unit);
            ok = tally_add(&census->tally, tag, life.soup, error);
        }
    }
    return ok;
}
