/* Which cells belong together, found by following them through time. */
#ifndef ANALYSIS_OBJECTS_TRACE_H
#define ANALYSIS_OBJECTS_TRACE_H

#include "analysis/objects/cell_list.h"
#include "analysis/period/period.h"
#include "rule/rule.h"

/* The cells' labels are items of `partition`, in which those that interact are joined. */
struct trace {
    const struct life_rule *rule; /* without births in the void */
    const struct life_world *world;
    uint32_t parity;
    struct live_span cells;
    struct partition *partition;
};

/* Sets `end` to the cells after `ticks`, with labels that they have inherited. */
bool trace_forward(const struct trace *trace, uint64_t ticks, struct live_list *end,
                   struct life_error *error);
/* For a periodic pattern: afterwards each part would run alone just as it does among the others. */
bool trace_cycle(const struct trace *trace, const struct motion *motion, struct life_error *error);

#endif
