/* A universe's cells in a checkpoint, in a form that any engine can take up. */
#ifndef RUN_STORED_CELLS_H
#define RUN_STORED_CELLS_H

#include "life/universe.h"
#include "run/checkpoint.h"

/* They go last in a payload. */
bool cells_store(struct life_context *context, struct life_universe *universe,
                 struct output *payload, struct life_error *error);
/* Into an empty universe of the same rule and world. Bad bytes are LIFE_ERROR_INPUT. */
bool cells_restore(struct life_universe *universe, struct payload payload,
                   struct life_error *error);

/* A hash of the cells. Up to 2^18 blocks, it does not depend on the engine. */
bool cells_fingerprint(struct life_universe *universe, struct life_count population,
                       uint64_t *fingerprint, struct life_error *error);

#endif
