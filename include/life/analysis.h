/* What becomes of a pattern, and which objects it leaves. */
#ifndef LIFE_ANALYSIS_H
#define LIFE_ANALYSIS_H

#include "life/pattern.h"
#include "life/universe.h"

enum life_kind {
    LIFE_UNSETTLED, /* none of the others, as far as the caps allowed to look */
    LIFE_EXTINCT,
    LIFE_STILL_LIFE,
    LIFE_OSCILLATOR,
    LIFE_SPACESHIP,
    LIFE_SETTLED, /* periodic objects that move apart and never meet again */
    /* Only life_identify() gives these. */
    LIFE_GUN,     /* stays in place, and emits spaceships */
    LIFE_PUFFER,  /* moves, and leaves objects that stay */
    LIFE_RAKE,    /* moves, and emits only spaceships */
    LIFE_GROWING, /* in any other way */
};

/* As in reports: "still life". */
LIFE_API const char *life_kind_name(enum life_kind kind);
/* "block" for "xs4_33"; NULL for an object that has no common name under this rule. */
LIFE_API const char *life_common_name(const struct life_rule *rule, const char *apgcode);
/*
 * Fails with LIFE_ERROR_SETTING unless the rule is Life-like, Generations or Larger than Life, has
 * all the symmetries of the square or the hexagon, and is without B0.
 */
LIFE_API bool life_census_check(const struct life_rule *rule, struct life_error *error);

struct life_object {
    const char *apgcode; /* "PATHOLOGICAL" for a part that is not periodic by itself */
    uint64_t count;
};

/* Its texts and objects last until the analyser is next used. */
struct life_analysis {
    enum life_kind kind;
    bool too_populous; /* unsettled, and stopped by the cap on population */
    /* When the cycle began, or the objects last interacted; if unsettled, the ticks made. */
    uint64_t lifespan;
    /* If settled, of the objects that stay in place. 0 if unsettled, or beyond 64 bits. */
    uint64_t period;
    int64_t dx; /* a spaceship's displacement in one period */
    int64_t dy;
    const char *apgcode;               /* NULL unless it is a single object */
    const struct life_object *objects; /* the census, commonest first */
    size_t object_count;
};

/* It remembers the objects that it has met, so keep one for many patterns: one for each thread. */
struct life_analyser;

/* Takes the context, engine and kernel of `options`, whose texts must outlive it. */
LIFE_API struct life_analyser *life_analyser_new(const struct life_universe_options *options,
                                                 struct life_error *error);
LIFE_API void life_analyser_free(struct life_analyser *analyser);

/* Told between strides how far life_analyse() has run the pattern. */
typedef void life_analysis_watcher(void *user, uint64_t ticks, struct life_count population);
/* `watcher` may be NULL, as it is at first. */
LIFE_API void life_analyser_watch(struct life_analyser *analyser, life_analysis_watcher *watcher,
                                  void *user);

/*
 * Finds what the pattern has become within `max_ticks`, and leaves the universe `lifespan` ticks
 * on; after a failure, at any tick. With `max_ticks` 0, `census` counts the objects as they are.
 */
LIFE_API bool life_analyse(struct life_analyser *analyser, struct life_universe *universe,
                           uint64_t max_ticks, bool census, struct life_analysis *analysis,
                           struct life_error *error);

/*
 * Makes later censuses list each object too. With a window, which is copied, they list and count
 * only the objects that lie wholly inside it.
 */
LIFE_API void life_analyser_list_objects(struct life_analyser *analyser, bool lists,
                                         const struct life_rect *window);
/*
 * The apgcodes of the last census, by rows, from index 0 until NULL. The code's cells, run for
 * `ticks`, turned about 0,0 and moved by x, y, are the object. Where no code can give it so, `rle`
 * has the cells to take instead; otherwise that is NULL.
 */
LIFE_API const char *life_analyser_object(const struct life_analyser *analyser, size_t index,
                                          uint64_t *ticks, enum life_turn *turn, int64_t *x,
                                          int64_t *y, const char **rle);

/*
 * As life_analyse(), but it also tells how a pattern grows. The period and displacement are then
 * its engine's, the lifespan is when its growth became regular, and the apgcode is Catagolue's "yl"
 * or "zz_" name. Without `census` it still counts several objects, where that is quick.
 */
LIFE_API bool life_identify(struct life_analyser *analyser, struct life_universe *universe,
                            uint64_t max_ticks, bool census, struct life_analysis *analysis,
                            struct life_error *error);

/* What else the last life_identify() found, as the LifeWiki defines it. */
enum life_figure {
    LIFE_HEAT,
    LIFE_VOLATILITY,
    LIFE_STRICT_VOLATILITY,
    LIFE_MOD,
    LIFE_ROTOR,
    LIFE_STATOR,
    LIFE_MIN_POPULATION,
    LIFE_MAX_POPULATION,
    LIFE_GROWTH, /* the power of the tick: 1 is linear */
    LIFE_FIGURES,
};

/* The first two are in the rule's own notation. */
enum life_rule_bound {
    LIFE_MIN_RULE,
    LIFE_MAX_RULE,
    LIFE_MIN_ISOTROPIC_RULE,
    LIFE_MAX_ISOTROPIC_RULE,
    LIFE_RULE_BOUNDS,
};

/* As in reports, by enum life_figure, until NULL. */
LIFE_API const char *life_figure_names(size_t index);
/* These two return false or NULL for what does not apply, or would take too long to find. */
LIFE_API bool life_analyser_figure(const struct life_analyser *analyser, enum life_figure which,
                                   double *value);
LIFE_API const char *life_analyser_rule_bound(const struct life_analyser *analyser,
                                              enum life_rule_bound which);
/* What a gun, puffer or rake makes in each period; nothing under a rule without apgcodes. */
LIFE_API const struct life_object *life_analyser_emits(const struct life_analyser *analyser,
                                                       size_t *count);
/* Whether the answer holds for ever, and was not only observed for a while. */
LIFE_API bool life_analyser_proved(const struct life_analyser *analyser);

/* An endless series of random patterns, the same on every machine. */
struct life_soups {
    uint64_t width; /* of the random part, which a symmetry repeats */
    uint64_t height;
    double density;
    uint64_t seed;
    const char *symmetry; /* default: "C1" */
};

/* Catagolue's names, from index 0 until NULL. */
LIFE_API const char *life_symmetry_names(size_t index);
/*
 * Replaces the universe's cells by a soup, at 0,0 or a bounded world's top left corner. Searches
 * count from 1; number 0 takes the seed as life_randomize() does.
 */
LIFE_API bool life_make_soup(struct life_universe *universe, const struct life_soups *soups,
                             uint64_t number, struct life_error *error);

struct life_search_options {
    struct life_universe_options universe; /* its texts must outlive the search */
    struct life_soups soups;
    uint64_t count;     /* soups 1 to `count` */
    uint64_t max_ticks; /* for each */
    uint64_t shard;     /* takes soups shard, shard + shards...; default: 1 of 1 */
    uint64_t shards;
};

/* What a search has found. */
struct life_census;
struct life_search;

LIFE_API struct life_search *life_search_new(const struct life_search_options *options,
                                             struct life_error *error);
/* Goes on from what life_census_write() gave for the same search, or one of fewer soups. */
LIFE_API bool life_search_resume(struct life_search *search, const void *json, size_t size,
                                 struct life_error *error);
/* Works on all threads for about this long. If it is cancelled, the census is still sound. */
LIFE_API bool life_search_run(struct life_search *search, uint64_t milliseconds,
                              struct life_error *error);
/* It belongs to the search. */
LIFE_API const struct life_census *life_search_census(const struct life_search *search);
LIFE_API void life_search_free(struct life_search *search);

struct life_census_totals {
    uint64_t soups; /* in this shard */
    uint64_t searched;
    uint64_t unsettled;
    uint64_t objects;
    uint64_t kinds;
};

LIFE_API struct life_census_totals life_census_totals(const struct life_census *census);
/* As JSON. `writer` is a life_byte_writer. */
LIFE_API bool life_census_write(const struct life_census *census,
                                bool (*writer)(void *user, const void *bytes, size_t size),
                                void *user, struct life_error *error);
/* Joins the files of all shards of one search, in any order, into the unsharded census. */
LIFE_API struct life_census *life_census_merge(struct life_context *context,
                                               const char *const *paths, size_t count,
                                               struct life_error *error);
LIFE_API void life_census_free(struct life_census *census);

#endif
