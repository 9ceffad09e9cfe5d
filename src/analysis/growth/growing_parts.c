#include "analysis/growth/growing_parts.h"

#include <stdio.h>

#include "analysis/growth/linear.h"
#include "analysis/growth/order.h"
#include "analysis/period/snapshot.h"
#include "universe/universe.h"

#define TRACED_TICKS 32
/* An engine may need the debris that it has just left, so all this near goes with it. */
#define MARGIN 32
#define MAX_POPULATION 20000
#define MAX_WATCHED_TICKS 32768

struct cluster {
    struct ash *ash;
    uint32_t label;
};

static struct box cells_box(const struct ash *ash, const struct ash_group *group, int64_t margin)
{
    const struct life_rect box = bounds_widened(live_span_bounds(group->span, ash->origin), margin);
    return (struct box){{(double)box.min_x, (double)box.min_y},
                        {(double)box.max_x, (double)box.max_y}};
}

static void join_cluster(void *user, size_t group)
{
    const struct cluster *cluster = user;
    partition_join(&cluster->ash->partition, cluster->label, (uint32_t)group);
}

/* The ash's partition then joins each group that is not periodic to those around it. */
static bool find_clusters(struct ash *ash, struct life_error *error)
{
    if (!partition_reset(&ash->partition, ash->count, error) ||
        !box_tree_reset(&ash->boxes, ash->count, error)) {
        return false;
    }
    for (size_t i = 0; i < ash->count; i++) {
        box_tree_add(&ash->boxes, cells_box(ash, &ash->groups[i], 0), i);
    }
    box_tree_build(&ash->boxes);
    for (uint32_t i = 0; i < ash->count; i++) {
        if (!group_is_periodic(&ash->groups[i], TRACED_TICKS)) {
            const struct box near = cells_box(ash, &ash->groups[i], MARGIN);
            box_tree_search(&ash->boxes, &near, join_cluster, &(struct cluster){ash, i});
        }
    }
    return true;
}

/* The name is empty if the cells, left alone, do not grow. */
static bool name_growth(struct block_map *cells, struct life_universe *universe,
                        char name[GROWTH_NAME_SIZE], struct life_error *error)
{
    struct growth_order order;
    if (!snapshot_load(cells, universe, 0, error) ||
        !order_find(universe, ORDER_TICKS, MAX_POPULATION, &order, error)) {
        return false;
    }
    (void)snprintf(name, GROWTH_NAME_SIZE, "%s", order.name);
    if (!order_is_near_linear(order.order)) {
        return true;
    }
    struct population_log log = {.context = universe_context(universe), .universe = universe};
    const struct watch_limits limits = {.ticks = MAX_WATCHED_TICKS, .cell_ticks = UINT64_MAX};
    struct linear_growth growth;
    const bool ok =
        snapshot_load(cells, universe, 0, error) && linear_watch(&log, limits, &growth, error);
    if (ok && growth.period != 0) {
        linear_name(&log, &growth, name);
    }
    population_log_free(&log);
    return ok;
}

/* The copies of a replicator are many, but all one find: the first "zz_" stands for the rest. */
static bool count_clusters(struct ash *ash, struct life_universe *alone, struct block_map *map,
                           struct tally *tally, bool *grows, struct life_error *error)
{
    char name[GROWTH_NAME_SIZE] = "";
    *grows = false;
    for (size_t first = 0; first < ash->loose.count;) {
        const struct live_span span = live_list_part(&ash->loose, first);
        struct shape *shape = object_cache_find(ash->cache, span, 0, TRACED_TICKS, error);
        bool ok = shape != NULL;
        if (ok && shape->motion.period != 0 && shape->motion.period <= TRACED_TICKS) {
            ok = object_cache_count(ash->cache, shape, tally, 0, error);
        } else if (ok && name[0] != 'z') {
            block_map_clear(map);
            ok = live_span_draw(span, span.cells[0].at, map, error) &&
                 name_growth(map, alone, name, error);
            *grows = name[0] != '\0';
            if (ok && !*grows) {
                return true;
            }
            ok = ok && tally_add(tally, name, 0, error);
        }
        if (!ok) {
            return false;
        }
        first += span.count;
    }
    return true;
}

bool count_growing_parts(struct ash *ash, struct life_universe *universe, struct tally *tally,
                         bool *grows, struct life_error *error)
{
    struct life_universe *alone = universe_like(universe, error);
    struct block_map *map = block_map_new(ash->context, ash->rule->planes, error);
    tally_clear(tally);
    object_cache_trim(ash->cache);
    const bool ok =
        alone != NULL && map != NULL && ash_all_parts(ash, universe, TRACED_TICKS, error) &&
        find_clusters(ash, error) &&
        live_list_group(&ash->loose, live_list_span(&ash->cells), &ash->partition, error) &&
        count_clusters(ash, alone, map, tally, grows, error);
    block_map_free(map);
    life_free(alone);
    return ok;
}
