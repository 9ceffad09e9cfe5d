/*
 * An analysis has three stages: settle() runs the pattern until it can prove what the rest of its
 * life is, count_objects() names what it ends as, and find_lifespan() goes back to when that began.
 */
#ifndef ANALYSIS_ANALYSER_H
#define ANALYSIS_ANALYSER_H

#include "analysis/objects/ash.h"
#include "life/analysis.h"

/* Working copies, of the pattern's rule and world. */
enum copy {
    COPY_START, /* tick 0, until find_lifespan() moves it on */
    COPY_CAP,   /* where an unsettled pattern is reported */
    COPY_TRIAL,
    COPY_SPARE,
    COPY_COUNT,
};

struct life_analyser {
    struct life_universe_options options; /* its rule and world are those below */
    struct life_context *own_context;
    life_analysis_watcher *watcher;
    void *watcher_user;
    /* All from here on is made anew for another rule or world. */
    const struct life_rule *rule;
    const struct life_rule *effective_rule; /* from rule_for_world() */
    struct life_world world;
    struct life_universe *copies[COPY_COUNT];
    struct block_map *map;
    struct forms *forms;
    struct ash ash;
    struct tally tally;
    struct life_object *objects;
    size_t object_capacity;
};

enum proof {
    PROOF_NONE,
    PROOF_CYCLE, /* the universe has `motion` */
    PROOF_ASH,   /* the analyser's ash never interacts again */
};

struct outcome {
    enum proof proof;
    uint64_t tick; /* at which the proof holds; without one, the universe's */
    struct motion motion;
    bool too_populous;
};

struct caps {
    uint64_t ticks;
    uint64_t population;
};

/* Fits the analyser to the universe's rule and world. */
bool analyser_prepare(struct life_analyser *analyser, struct life_universe *universe,
                      struct life_error *error);
/* Made when it is first needed. */
struct life_universe *analyser_copy(struct life_analyser *analyser, enum copy which,
                                    struct life_error *error);
/* The same, made equal to `from`. */
struct life_universe *analyser_keep(struct life_analyser *analyser, enum copy which,
                                    struct life_universe *from, struct life_error *error);

/* The proof may hold only after the cap, and COPY_CAP is then set. Ticks count from the call. */
bool settle(struct life_analyser *analyser, struct life_universe *universe, struct caps caps,
            struct outcome *outcome, struct life_error *error);
bool count_objects(struct life_analyser *analyser, struct life_universe *universe,
                   const struct outcome *outcome, struct tally *tally, uint64_t soup,
                   struct life_error *error);
/* For an outcome with a proof. It leaves COPY_START at that tick. */
bool find_lifespan(struct life_analyser *analyser, struct life_universe *universe,
                   const struct outcome *outcome, uint64_t *lifespan, struct life_error *error);
/* Whether the ash's groups, wherever they come near each other in future, pass unharmed. */
bool ash_passes_clear(struct life_analyser *analyser, bool *clear, struct life_error *error);

#endif
