/* What the stages of an analysis share: working copies, the objects met so far, and the outcome. */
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
    life_analysis_watcher *watcher;
    void *watcher_user;
    /* All from here on is made anew for another rule or world. */
    const struct life_rule *rule;
    const struct life_rule *effective_rule; /* from rule_for_world() */
    struct life_world world;
    struct life_universe *copies[COPY_COUNT];
    struct block_map *map;
    struct object_cache *cache;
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

/* Fits the analyser to the universe's rule and world. */
bool analyser_prepare(struct life_analyser *analyser, struct life_universe *universe,
                      struct life_error *error);
/* Made when it is first needed. */
struct life_universe *analyser_copy(struct life_analyser *analyser, enum copy which,
                                    struct life_error *error);
/* The same, made equal to `from`. */
struct life_universe *analyser_keep(struct life_analyser *analyser, enum copy which,
                                    struct life_universe *from, struct life_error *error);

#endif
