/* A universe's cells in a checkpoint, in a form that any engine can take up. */
#ifndef RUN_CHECKPOINT_STORED_CELLS_H
#define RUN_CHECKPOINT_STORED_CELLS_H

#include "life/universe.h"
#include "run/checkpoint/checkpoint.h"

/* They go last in a payload. */
bool cells_store(struct life_context *context, struct life_universe *universe,
                 struct output *payload, struct life_error *error);
/* Into an empty universe of the same rule and world. Bad bytes are LIFE_ERROR_INPUT. */
bool cells_restore(struct life_universe *universe, struct payload payload,
                   struct life_error *error);

/*
 * A hash of the cells. Above 2^18 blocks, a tree has one hash and all other engines another; with
 * `foreign`, this gives the one that is not the universe's own, unless no list could hold the
 * cells.
 */
bool cells_fingerprint(struct life_universe *universe, struct life_count population, bool foreign,
                       uint64_t *fingerprint, struct life_error *error);

#endif
