/* Moving a choice's cells from one engine to another. */
#ifndef UNIVERSE_AUTO_MIGRATE_H
#define UNIVERSE_AUTO_MIGRATE_H

#include "universe/auto/choice.h"

#define NO_DEADLINE UINT64_MAX

/* Drops all that was kept beside the engine, and that an edit would make untrue. */
void migrate_forget(struct choice *choice);

/* `cells` in another engine, which is not yet the choice's. The deadline is on the choice's clock.
 */
struct engine *migrate_build(struct choice *choice, const struct engine_type *type,
                             struct source cells, uint64_t deadline, struct life_error *error);
/*
 * The same for the choice's own cells, as work that `auto` can do without: only a cancellation has
 * to reach the caller. `type` may be NULL.
 */
struct engine *migrate_try_copy(struct choice *choice, const struct engine_type *type,
                                uint64_t deadline);
void migrate_note_failure(struct choice *choice, const struct life_error *why);

/* Makes `engine` the choice's, unless it is NULL. Returns whether it did. */
bool migrate_adopt(struct choice *choice, struct engine *engine);
/* The same from the jumper, whose cache is kept while there is ample room for it. */
void migrate_leave_jumper(struct choice *choice, struct engine *stepper);
void migrate_drop_cache_if_cramped(struct choice *choice);

/* In nanoseconds, from the size of the engine that has the cells. */
double migrate_guess_time(const struct choice *choice);

#endif
