/* Growth by the same number of cells in each period, as seen in the population alone. */
#ifndef ANALYSIS_GROWTH_LINEAR_H
#define ANALYSIS_GROWTH_LINEAR_H

#include "life/analysis.h"

#define GROWTH_NAME_SIZE 72

/* The population at every tick so far. Empty when all but the first four are zero. */
struct population_log {
    struct life_context *context;
    struct life_universe *universe; /* at the last tick in the log */
    life_analysis_watcher *watcher; /* may be NULL */
    void *watcher_user;
    int64_t *populations;
    size_t count;
    size_t capacity;
    uint64_t cell_ticks; /* their sum */
};

struct watch_limits {
    uint64_t least_ticks; /* before which no answer is given */
    uint64_t ticks;
    uint64_t cell_ticks;
    bool gives_up; /* if the population stops rising, falls back, or rises ever faster */
};

struct linear_growth {
    uint64_t period; /* 0 if none was found */
    uint64_t from;   /* the tick from which the population follows it */
};

/* Steps on until the log shows linear growth, or a limit is reached. */
bool linear_watch(struct population_log *log, struct watch_limits limits,
                  struct linear_growth *growth, struct life_error *error);
/* The population that it foretells for a tick after the log's last. */
int64_t linear_population(const struct population_log *log, const struct linear_growth *growth,
                          uint64_t tick);
/* Catagolue's name: "yl...", or for a period too long for that "zz_...". It may be empty. */
void linear_name(const struct population_log *log, const struct linear_growth *growth,
                 char name[GROWTH_NAME_SIZE]);
void population_log_free(struct population_log *log);

#endif
