/* Which engine holds a universe's cells: the one named, or under `auto` whichever is faster. */
#ifndef UNIVERSE_CHOICE_H
#define UNIVERSE_CHOICE_H

#include "engine/engine.h"

struct choice {
    struct engine *engine;
    bool automatic;
};

/* `name` is an engine's, "auto" or NULL. */
bool choice_init(struct choice *choice, const char *name, const struct engine_setup *setup,
                 struct life_error *error);
void choice_destroy(struct choice *choice);
const char *choice_name(const struct choice *choice);

/* As an engine's operations. */
void choice_clear(struct choice *choice);
bool choice_put(struct choice *choice, const struct block *block, const uint64_t *mask,
                struct life_error *error);
bool choice_put_tree(struct choice *choice, struct tree *tree, struct life_error *error);
bool choice_copy(struct choice *choice, struct choice *from, struct life_error *error);
bool choice_advance(struct choice *choice, struct advance *advance, struct life_error *error);
void choice_shed(struct choice *choice);

#endif
