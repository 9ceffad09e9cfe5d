/* Moving a choice's cells from one engine to another. */
#ifndef UNIVERSE_AUTO_MIGRATE_H
#define UNIVERSE_AUTO_MIGRATE_H

#include "universe/auto/choice.h"

static inline bool on_tiles(const struct choice *choice)
{
    return choice->engine->type != choice->jumper;
}

/* Drops all that was kept beside the engine, and that an edit would make untrue. */
void move_forget(struct choice *choice);

/* The same cells in another engine, which is not yet the choice's. */
struct engine *move_rebuild(struct choice *choice, const struct engine_type *type,
                            uint64_t deadline, struct life_error *error);
/* These two are for work that `auto` can do without. Only a cancellation has to reach the caller.
 */
struct engine *move_try_rebuild(struct choice *choice, const struct engine_type *type,
                                uint64_t deadline);
void move_note_failure(struct choice *choice, const struct life_error *why);

void move_hand_over(struct choice *choice, struct engine *engine);
/* From HashLife, whose cache is kept while there is ample room for it. */
void move_return_to_tiles(struct choice *choice, struct engine *tiles);
void move_drop_cache_if_cramped(struct choice *choice);

/* Where the void gives birth, tiles must first cover the world: how long that takes. */
uint64_t move_covering_time(const struct choice *choice);

#endif
