/* Seeded random trials of an engine against `cells`. They need no test framework. */
#ifndef TESTS_SUPPORT_TRIAL_H
#define TESTS_SUPPORT_TRIAL_H

#include "tests/support/rules.h"
#include "universe/universe.h"

/* Any family, with births on 0 neighbours too. */
const struct life_rule *random_rule(uint64_t *random);
/* Any topology: tiny, about a multiple of a tile, long and thin, or all of int64. */
struct life_world random_world(uint64_t *random);

/* If they differ, the error says where. */
bool same_cells(struct life_universe *a, struct life_universe *b, struct life_error *error);

/* `usual` times LIFE_TRIALS, which asks for a longer search. */
uint64_t trial_count(uint64_t usual);

struct trial {
    struct life_context *context;
    const char *engine;
    const char *kernel;
    bool moves; /* between tiles and HashLife, at random moments */
    const struct life_rule *(*rule)(uint64_t *random); /* default: random_rule() */
    void (*prepare)(struct life_universe *actual);     /* before the first cell; or NULL */
};

/* Seeds, steps, edits and clones two universes alike. A world that the engine refuses passes. */
bool run_trial(const struct trial *trial, uint64_t seed, struct life_error *error);

#endif
