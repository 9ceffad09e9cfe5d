/*
 * Runs a soup until it has provably settled, and counts its ash, several times faster than settle()
 * and count_objects(). It never guesses: whatever it cannot prove it gives up, for those to do.
 */
#ifndef SEARCH_STEPPER_STEPPER_H
#define SEARCH_STEPPER_STEPPER_H

#include "analysis/analyser.h"

struct stepper;

struct stepper_outcome {
    bool settled;        /* or else it gave up */
    uint64_t tick;       /* no less than the lifespan */
    uint64_t population; /* at that tick */
};

/* Whether the rule has two states, a range of 1 and no B0, and the world no edge to speak of. */
bool stepper_serves(const struct life_rule *rule, const struct life_world *world);

/* For the rule and the kernel of a prepared analyser, whose objects it shares. */
struct stepper *stepper_new(struct life_analyser *analyser, struct life_error *error);
void stepper_free(struct stepper *stepper);

/* Leaves `soup` as it is. */
bool stepper_settle(struct stepper *stepper, struct life_universe *soup, uint64_t max_ticks,
                    struct stepper_outcome *outcome, struct life_error *error);
/* Adds the objects of a soup that has just settled, before the analyser is next used. */
bool stepper_count(struct stepper *stepper, struct tally *tally, uint64_t soup,
                   struct life_error *error);

#endif
