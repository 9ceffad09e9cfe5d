/* A pattern's cells one by one: in, out, and sorted into connected parts. */
#include <inttypes.h>

#include "base/context.h"
#include "base/memory.h"
#include "pattern/algebra/motion.h"
#include "pattern/algebra/value.h"
#include "pattern/block_map.h"

#define CELLS_BETWEEN_POLLS 4096

static bool poll_at(const struct pattern_setting *setting, size_t cell, struct life_error *error)
{
    return cell % CELLS_BETWEEN_POLLS != 0 || context_poll(setting->context, error);
}

static bool add_cell(const struct pattern_setting *setting, struct block_map *map,
                     struct point cell, uint8_t state, struct life_error *error)
{
    if (!life_rect_contains(&setting->world.bounds, cell.x, cell.y)) {
        return world_fail_outside(&setting->world, cell, error);
    }
    if (state >= setting->rule->states) {
        return fail(error, LIFE_ERROR_INPUT,
                    "cell (%" PRId64 ", %" PRId64 ") is in state %d, which %s lacks; use states "
                    "below %" PRIu32,
                    cell.x, cell.y, state, life_rule_name(setting->rule), setting->rule->states);
    }
    return block_map_set(map, cell.x, cell.y, state, error);
}

struct life_pattern *life_pattern_add_cells(const struct life_pattern *base,
                                            const int64_t *coordinates, const uint8_t *states,
                                            size_t count, struct life_error *error)
{
    const struct pattern_setting *setting = &base->setting;
    struct block_map *map = block_map_new(setting->context, setting->rule->planes, error);
    bool ok = map != NULL;
    for (size_t i = 0; ok && i < count; i++) {
        ok = add_cell(setting, map, (struct point){coordinates[2 * i], coordinates[2 * i + 1]},
                      states != NULL ? states[i] : 1, error) &&
             poll_at(setting, i, error);
    }
    struct tree *tree = ok ? tree_from_source(setting->context, setting->rule->planes,
                                              block_map_source(map), NULL, error)
                           : NULL;
    block_map_free(map);
    if (tree == NULL) {
        return NULL;
    }
    const struct root root =
        tree_combine(tree, pattern_unpack(base, tree), tree->root, LIFE_MODE_OR);
    return pattern_finish(setting, tree, root, true, error);
}

struct listing {
    int64_t *coordinates;
    uint8_t *states;
};

static bool list_cell(void *user, int64_t x, int64_t y, uint8_t state)
{
    struct listing *listing = user;
    *listing->coordinates++ = x;
    *listing->coordinates++ = y;
    if (listing->states != NULL) {
        *listing->states++ = state;
    }
    return true;
}

bool life_pattern_cells(const struct life_pattern *pattern, int64_t *coordinates, uint8_t *states,
                        struct life_error *error)
{
    struct listing listing;
    listing.coordinates = coordinates;
    listing.states = states;
    struct tree *tree = pattern_tree(pattern, error);
    const bool ok = tree != NULL && source_walk(pattern->setting.context, tree_source(tree), NULL,
                                                LIFE_BY_ROWS, list_cell, &listing, error);
    tree_free(tree);
    return ok;
}

bool life_pattern_read_rect(const struct life_pattern *pattern, const struct life_rect *area,
                            uint8_t *states, struct life_error *error)
{
    struct tree *tree = rect_check(area, error) ? pattern_tree(pattern, error) : NULL;
    const bool ok = tree != NULL && source_read_rect(tree_source(tree), area, states, error);
    tree_free(tree);
    return ok;
}

/* A flood fill that moves cells from `rest` to `part`. */
struct splitting {
    const struct pattern_setting *setting;
    int64_t reach;
    struct block_map *rest;
    struct block_map *part;
    struct point
        *unexplored; /* a stack of the part's cells whose surroundings are yet to be seen */
    size_t count;
    size_t capacity;
    life_part_visitor *visitor;
    void *user;
    struct life_error *error;
    bool failed;
};

static bool take_cell(struct splitting *job, struct point cell)
{
    const uint8_t state = block_map_get(job->rest, cell.x, cell.y);
    if (state == 0) {
        return true;
    }
    if (!block_map_set(job->rest, cell.x, cell.y, 0, job->error) ||
        !block_map_set(job->part, cell.x, cell.y, state, job->error) ||
        !memory_reserve(job->setting->context, &job->unexplored, &job->capacity, job->count + 1,
                        sizeof cell, job->error)) {
        return false;
    }
    job->unexplored[job->count++] = cell;
    return true;
}

static bool fill_part(struct splitting *job, struct point first)
{
    block_map_clear(job->part);
    bool ok = take_cell(job, first);
    for (size_t looks = 0; ok && job->count != 0;) {
        const struct point from = job->unexplored[--job->count];
        for (int64_t dy = -job->reach; ok && dy <= job->reach; dy++) {
            for (int64_t dx = -job->reach; ok && dx <= job->reach; dx++) {
                struct point cell;
                ok = poll_at(job->setting, looks++, job->error) &&
                     (!world_cell_at(&job->setting->world, (int128)from.x + dx, (int128)from.y + dy,
                                     &cell) ||
                      take_cell(job, cell));
            }
        }
    }
    return ok;
}

static bool show_part_at(void *user, int64_t x, int64_t y, uint8_t state)
{
    (void)state;
    struct splitting *job = user;
    if (block_map_get(job->rest, x, y) == 0) {
        return true;
    }
    struct life_pattern *part =
        fill_part(job, (struct point){x, y})
            ? pattern_from_source(job->setting, block_map_source(job->part), NULL, job->error)
            : NULL;
    job->failed = part == NULL;
    return part != NULL && job->visitor(job->user, part);
}

bool life_pattern_parts(const struct life_pattern *pattern, uint32_t reach,
                        life_part_visitor *visitor, void *user, struct life_error *error)
{
    struct life_context *context = pattern->setting.context;
    const uint32_t planes = pattern->setting.rule->planes;
    if (count_value(pattern->extent.population) / 8 > life_context_memory_limit(context)) {
        return fail(error, LIFE_ERROR_LIMIT,
                    "the pattern has too many cells to sort into parts; crop it first");
    }
    struct splitting job = {.setting = &pattern->setting,
                            .reach = reach,
                            .visitor = visitor,
                            .user = user,
                            .error = error};
    struct tree *tree = pattern_tree(pattern, error);
    job.rest = tree != NULL ? block_map_from_source(context, planes, tree_source(tree), NULL, error)
                            : NULL;
    job.part = job.rest != NULL ? block_map_new(context, planes, error) : NULL;
    const bool ok = job.part != NULL && source_walk(context, tree_source(tree), NULL, LIFE_BY_ROWS,
                                                    show_part_at, &job, error);
    memory_free(job.unexplored);
    block_map_free(job.part);
    block_map_free(job.rest);
    tree_free(tree);
    return ok && !job.failed;
}
