/* What the stages of an analysis share: working copies, the objects met so far, and the outcome. */
#ifndef ANALYSIS_ANALYSER_H
#define ANALYSIS_ANALYSER_H

#include "analysis/ash/ash.h"
#include "analysis/figures/figures.h"
#include "analysis/growth/linear.h"
#include "analysis/objects/listing.h"
#include "life/analysis.h"

/* Working copies, of the pattern's rule and world. */
enum copy {
    COPY_START, /* tick 0, until find_lifespan() moves it on */
    COPY_CAP,   /* where an unsettled pattern is reported */
    COPY_TRIAL,
    COPY_SPARE,
    COPY_COUNT,
};

/* What life_identify() finds besides an analysis. */
struct identity {
    struct figures figures;
    struct tally products;
    struct object_list emits;
    char growth_name[GROWTH_NAME_SIZE];
    bool is_regular; /* its growth is linear, with a period */
    bool is_proved;
};

struct life_analyser {
    struct life_universe_options options; /* its rule and world are those below */
    life_analysis_watcher *watcher;
    void *watcher_user;
    bool lists_objects;
    /* These are made anew for another rule or world. */
    const struct life_rule *rule;
    const struct life_rule *effective_rule; /* from rule_for_world() */
    struct life_world world;
    struct life_universe *copies[COPY_COUNT];
    struct block_map *map;
    struct object_cache *cache;
    struct ash ash;
    /* The results of the last analysis. */
    struct tally tally;
    struct object_list census;
    struct listing listing;
    struct identity identity;
    bool was_growing; /* when it reached a cap */
};

enum proof {
    PROOF_NONE,
    PROOF_CYCLE,  /* the universe has `motion` */
    PROOF_GROWTH, /* the analyser's tally names its parts, of which some grow when alone */
    PROOF_ASH,    /* the analyser's ash never interacts again */
};

struct outcome {
    enum proof proof;
    uint64_t tick; /* at which the proof holds; without one, the universe's */
    struct motion motion;
    bool too_populous;
    bool is_growing; /* without a proof */
};

void analyser_forget_results(struct life_analyser *analyser);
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
