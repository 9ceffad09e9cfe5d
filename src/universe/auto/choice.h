/* Which engine holds a universe's cells: the one named, or under `auto` whichever is faster. */
#ifndef UNIVERSE_AUTO_CHOICE_H
#define UNIVERSE_AUTO_CHOICE_H

#include "engine/engine.h"
#include "universe/auto/cycle.h"
#include "universe/auto/policy.h"

struct choice {
    struct engine_setup setup;
    struct engine *engine;
    bool automatic;
    const struct engine_type *stepper; /* the one that last suited the cells */
    const struct engine_type *jumper;  /* NULL if none serves */
    uint64_t until_survey;             /* nanoseconds of stepping */
    bool irregular;                    /* it was found to save little memory on these cells */
    bool cornered;  /* one engine ran out of memory, and the other has yet to make a tick */
    bool cancelled; /* in work that was otherwise free to fail; not yet reported */
    /* During a trial of HashLife, the tiles that it began from, until it has made a tick. */
    struct engine *benched;
    /* While tiles lead, the HashLife that lost, whose cache gives the next trial a head start. */
    struct engine *cache;
    uint32_t phase; /* the ticks made, modulo TRIAL_ALIGNMENT */
    struct race race;
    struct cycle cycle;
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
/* For cells that are about to be put. */
void choice_expect(struct choice *choice, const struct workload *workload);

/* Moves the cells to an engine of that type. A failure leaves them where they were. */
bool choice_move(struct choice *choice, const struct engine_type *type, struct life_error *error);

#endif
