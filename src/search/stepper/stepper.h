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
    uint64_t population; /* in one of its phases from then on */
};

/* Whether the options leave the engine open, and their context has memory to spare. */
bool stepper_is_welcome(const struct life_universe_options *options);

/*
 * It serves Life-like rules of two states without B0, in a world without edges, and gives up all
 * else at once. The analyser gives it a kernel and the objects met so far, and must outlive it.
 */
struct stepper *stepper_new(struct life_analyser *analyser, struct life_error *error);
void stepper_free(struct stepper *stepper);

/* For cells in the rule and the world for which the analyser is prepared. */
bool stepper_settle(struct stepper *stepper, struct source soup, uint64_t max_ticks,
                    struct stepper_outcome *outcome, struct life_error *error);
/* Adds the objects of a soup that has just settled, before the analyser is next used. */
bool stepper_count(struct stepper *stepper, struct tally *tally, uint64_t soup,
                   struct life_error *error);

/* As life_analyse() on the stepper's analyser, to which it leaves what it gives up. */
bool stepper_analyse(struct stepper *stepper, struct life_universe *universe, uint64_t max_ticks,
                     bool census, struct life_analysis *analysis, struct life_error *error);

#endif
