/* A pattern as groups of cells, each periodic by itself and clear of those that keep its pace. */
#ifndef ANALYSIS_OBJECTS_ASH_H
#define ANALYSIS_OBJECTS_ASH_H

#include "analysis/objects/object_cache.h"

struct ash_group {
    struct shape *shape;
    struct live_span span;
    /* The box's place from the first group, in which the int64 seam is out of the way. */
    int128 left;
    int128 top;
};

struct ash {
    struct life_context *context;
    struct ash_group *groups;
    size_t count;
    size_t capacity;
    uint32_t parity;
    struct live_list cells; /* group after group */
    struct live_list loose; /* before they are grouped */
    struct partition partition;
};

struct ash_search {
    uint64_t max_period;
    /* Cells are grouped by how they interact in this many ticks, or if 0 by their distance. */
    uint64_t traced_ticks;
    const struct life_rule *rule;
};

/* Ticks from that of the ash, inclusive. */
struct interval {
    int128 first;
    int128 last;
};

struct ash ash_empty(struct life_context *context);
void ash_free(struct ash *ash);

/* Tries to divide the universe's cells, as they will be after the traced ticks. */
bool ash_divide(struct ash *ash, struct object_cache *cache, struct life_universe *universe,
                struct ash_search search, bool *found, struct life_error *error);

/*
 * The earliest time, from `from` on, in which two groups of different velocities are near enough to
 * interact; false if there is none. Outside such times, each group runs as if it were alone.
 */
bool ash_next_approach(const struct ash *ash, int128 from, struct interval *approach);

#endif
