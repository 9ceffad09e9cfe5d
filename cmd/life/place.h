/* -place: the parts that are added to a seed, in every combination of their ranges. */
#ifndef CMD_LIFE_PLACE_H
#define CMD_LIFE_PLACE_H

#include "config/settings.h"
#include "life/find.h"

struct placement;

/*
 * Loads the parts, to be added to `base`. Without one they go into an empty world, under the rule
 * of `options`, or else of the first part that names one.
 */
struct placement *placement_new(const struct settings *settings,
                                const struct life_read_options *options, struct life_universe *base,
                                struct life_error *error);
void placement_free(struct placement *placement);

/* Threads may call this at once. `combination` is below the settings' count of them. */
struct life_universe *placement_make(const struct placement *placement, uint64_t combination,
                                     struct life_context *context, struct life_error *error);

#endif
