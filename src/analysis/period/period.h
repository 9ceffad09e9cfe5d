/* Whether a pattern, as it is now, comes back. */
#ifndef ANALYSIS_PERIOD_PERIOD_H
#define ANALYSIS_PERIOD_PERIOD_H

#include "pattern/block_map.h"

/* It keeps the products of periods and coordinates within 128 bits. */
#define MAX_PERIOD (UINT64_C(1) << 26)

struct motion {
    uint64_t period; /* 0 if there is none */
    struct point shift;
};

struct recurrence {
    struct motion motion;
    struct life_rect envelope; /* of all phases */
    bool population_recurs;    /* a hint, if there is no period, that its parts have one */
};

struct period_search {
    uint64_t max_period;
    uint64_t max_population;
    bool may_move;
    bool alternates; /* the rule does, so that only an even period is one */
};

/* Steps the universe until it is as it was. `scratch` is overwritten. */
bool period_find(struct life_universe *universe, struct period_search search,
                 struct block_map *scratch, struct recurrence *recurrence,
                 struct life_error *error);

static inline bool motion_moves(const struct motion *motion)
{
    return motion->shift.x != 0 || motion->shift.y != 0;
}

static inline bool motion_same_velocity(const struct motion *a, const struct motion *b)
{
    return a->shift.x * (int64_t)b->period == b->shift.x * (int64_t)a->period &&
           a->shift.y * (int64_t)b->period == b->shift.y * (int64_t)a->period;
}

#endif
