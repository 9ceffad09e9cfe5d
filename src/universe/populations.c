/* A population curve in one call. */
#include "base/context.h"
#include "life/bulk.h"
#include "universe/universe.h"

bool life_populations(struct life_universe *universe, uint64_t every, int64_t *populations,
                      size_t count, struct life_error *error)
{
    for (size_t i = 0; i < count; i++) {
        struct life_extent extent;
        if (!life_step(universe, i != 0 ? every : 0, error) ||
            !life_measure(universe, NULL, &extent, error)) {
            return false;
        }
        if (count_value(extent.population) > INT64_MAX) {
            return fail(error, LIFE_ERROR_LIMIT,
                        "the population has passed 2^63; measure such ticks one by one");
        }
        populations[i] = (int64_t)extent.population.low;
    }
    return true;
}
