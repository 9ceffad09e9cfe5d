/* What stepping tiles costs, for slices of work and for `auto` to compare with other engines. */
#ifndef ENGINE_TILES_COST_H
#define ENGINE_TILES_COST_H

#include "engine/engine.h"
#include "engine/tiles/map.h"

/* Estimated nanoseconds, beside the kernel's. */
#define ROUND_COST 40
#define VISIT_COST 12
/* Nanoseconds of kernel time. Handing out a round costs about a microsecond. */
#define WORTH_SHARING 6000

/* `active` is the number of tiles that a round visits. */
void tiles_survey(const struct tile_map *map, uint32_t active, struct workload *workload);
struct estimate tiles_estimate(const struct engine_setup *setup, const struct workload *workload);

#endif
