/*
 * A slow stepper whose cells carry labels. Two parts interact if they touch, if both are beside a
 * cell that is born, or if one prevents a birth that the other would cause alone. So the blocks of
 * a bi-block and the blinkers of a traffic light stay apart, but not the halves of a carrier.
 */
#include "analysis/objects/trace.h"

#include "analysis/objects/sites.h"
#include "base/context.h"
#include "rule/families/life_like.h"

/* By their bit in a neighbourhood. */
static const int8_t neighbour_x[NEIGHBOURS] = {1, 0, -1, 1, -1, 1, 0, -1};
static const int8_t neighbour_y[NEIGHBOURS] = {1, 1, 1, 0, 0, -1, -1, -1};

struct tracer {
    const struct trace *trace;
    struct sites sites;
    uint32_t parity;
    bool joins_crowds; /* when a birth is prevented among three parts or more */
    bool met_crowd;
};

static bool is_on_edge(const struct life_world *world, struct point at)
{
    const struct life_rect *bounds = &world->bounds;
    return at.x == bounds->min_x || at.x == bounds->max_x || at.y == bounds->min_y ||
           at.y == bounds->max_y;
}

static void scatter(struct tracer *tracer, const struct live_cell *cell)
{
    struct site *own = sites_take(&tracer->sites, cell->at.x, cell->at.y);
    own->state = cell->state;
    own->labels[SELF] = cell->label;
    const struct life_world *world = tracer->trace->world;
    const bool on_edge = is_on_edge(world, cell->at);
    for (uint32_t bit = 0; cell->state == 1 && bit < NEIGHBOURS; bit++) {
        struct point at = cell->at;
        if (!on_edge) {
            at = (struct point){at.x - neighbour_x[bit], at.y - neighbour_y[bit]};
        } else if (!world_neighbour(world, cell->at, -neighbour_x[bit], -neighbour_y[bit], &at)) {
            continue;
        }
        struct site *site = sites_take(&tracer->sites, at.x, at.y);
        site->neighbours |= (uint8_t)(1U << bit);
        site->labels[bit] = cell->label;
    }
}

/* Across a twisted edge directions change, so a site there must look for itself. */
static void gather(const struct tracer *tracer, struct site *site)
{
    site->neighbours = 0;
    for (uint32_t bit = 0; bit < NEIGHBOURS; bit++) {
        struct point at;
        if (!world_neighbour(tracer->trace->world, site->at, neighbour_x[bit], neighbour_y[bit],
                             &at)) {
            continue;
        }
        const struct site *other = sites_find(&tracer->sites, at);
        if (other != NULL && other->state == 1) {
            site->neighbours |= (uint8_t)(1U << bit);
            site->labels[bit] = other->labels[SELF];
        }
    }
}

static bool make_sites(struct tracer *tracer, struct live_span span, struct life_error *error)
{
    if (!sites_reset(&tracer->sites, span.count, error)) {
        return false;
    }
    for (size_t i = 0; i < span.count; i++) {
        if (!sites_reserve(&tracer->sites, error)) {
            return false;
        }
        scatter(tracer, &span.cells[i]);
    }
    return true;
}

/* Returns the label of them all. */
static uint32_t join_site(struct partition *partition, const struct site *site)
{
    const uint32_t label = site->labels[site->state != 0 ? SELF : lowest_bit(site->neighbours)];
    for (uint32_t rest = site->neighbours; rest != 0; rest &= rest - 1) {
        partition_join(partition, label, site->labels[lowest_bit(rest)]);
    }
    return label;
}

/* For a site that stays dead. Among three parts, it may not take all of them to keep it so. */
static void join_if_birth_prevented(struct tracer *tracer, const struct site *site)
{
    struct partition *partition = tracer->trace->partition;
    uint32_t parts = 0;
    bool prevented = false;
    for (uint32_t left = site->neighbours; left != 0; parts++) {
        const uint32_t root = partition_root(partition, site->labels[lowest_bit(left)]);
        uint32_t alone = 0;
        for (uint32_t rest = left; rest != 0; rest &= rest - 1) {
            const uint32_t bit = lowest_bit(rest);
            alone |= partition_root(partition, site->labels[bit]) == root ? 1U << bit : 0;
        }
        left &= ~alone;
        prevented |= rule_next(tracer->trace->rule, tracer->parity, 0, (uint8_t)alone) != 0;
    }
    if (prevented && (parts == 2 || tracer->joins_crowds)) {
        (void)join_site(partition, site);
    } else if (prevented) {
        tracer->met_crowd = true;
    }
}

/* `to` may hold the cells of `from`. */
static bool step(struct tracer *tracer, struct live_span from, struct live_list *to,
                 struct life_error *error)
{
    const struct trace *trace = tracer->trace;
    if (!context_poll(tracer->sites.context, error) || !make_sites(tracer, from, error)) {
        return false;
    }
    to->count = 0;
    for (size_t i = 0; i < tracer->sites.count; i++) {
        struct site *site = &tracer->sites.list[i];
        if (is_on_edge(trace->world, site->at)) {
            gather(tracer, site);
        }
        const uint8_t next = rule_next(trace->rule, tracer->parity, site->state, site->neighbours);
        if (next == 0 && site->state == 0) {
            if ((site->neighbours & (site->neighbours - 1)) != 0) {
                join_if_birth_prevented(tracer, site);
            }
            continue;
        }
        const uint32_t label = join_site(trace->partition, site);
        if (next != 0) {
            if (!live_list_reserve(to, to->count + 1, error)) {
                return false;
            }
            to->cells[to->count++] = (struct live_cell){site->at, label, next};
        }
    }
    tracer->parity ^= 1;
    return true;
}

bool trace_forward(const struct trace *trace, uint64_t ticks, struct live_list *end,
                   struct life_error *error)
{
    struct tracer tracer = {.trace = trace, .sites.context = end->context, .parity = trace->parity};
    bool ok = true;
    for (uint64_t tick = 0; ok && tick < ticks; tick++) {
        ok = step(&tracer, tick == 0 ? trace->cells : live_list_span(end), end, error);
    }
    sites_free(&tracer.sites);
    return ok;
}

/* One period, after which each cell is joined to the one that has taken its place. */
static bool go_round(struct tracer *tracer, const struct motion *motion, struct live_list *end,
                     struct life_error *error)
{
    const struct trace *trace = tracer->trace;
    tracer->parity = trace->parity;
    for (uint64_t tick = 0; tick < motion->period; tick++) {
        if (trace->partition->parts <= 1) {
            return true;
        }
        if (!step(tracer, tick == 0 ? trace->cells : live_list_span(end), end, error)) {
            return false;
        }
    }
    if (!make_sites(tracer, live_list_span(end), error)) {
        return false;
    }
    for (size_t i = 0; i < trace->cells.count; i++) {
        const struct live_cell *cell = &trace->cells.cells[i];
        const struct point moved = {coordinate_add(cell->at.x, (uint64_t)motion->shift.x),
                                    coordinate_add(cell->at.y, (uint64_t)motion->shift.y)};
        const struct site *site = sites_find(&tracer->sites, moved);
        partition_join(trace->partition, cell->label, site->labels[SELF]);
    }
    return true;
}

bool trace_cycle(const struct trace *trace, const struct motion *motion, struct life_error *error)
{
    struct partition *partition = trace->partition;
    struct tracer tracer = {.trace = trace, .sites.context = partition->context};
    struct live_list end = {.context = partition->context};
    bool ok = true;
    /* Parts that were joined may together cause a birth that a third prevents: go round again. */
    for (bool again = true; ok && again && partition->parts > 1;) {
        const size_t before = partition->parts;
        tracer.met_crowd = false;
        ok = go_round(&tracer, motion, &end, error);
        tracer.joins_crowds = partition->parts == before && tracer.met_crowd;
        again = partition->parts != before || tracer.met_crowd;
    }
    live_list_free(&end);
    sites_free(&tracer.sites);
    return ok;
}
