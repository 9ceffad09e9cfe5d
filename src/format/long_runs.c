#include "format/long_runs.h"

#include <inttypes.h>

#include "base/context.h"
#include "base/memory.h"
#include "pattern/tree/nodes.h"

#define POLL_FROM_LEVEL 8

bool long_runs_add(struct long_runs *runs, struct life_context *context, struct point left,
                   uint64_t length, uint8_t state, struct life_error *error)
{
    if (length > LONG_RUN_LIMIT) {
        return fail(error, LIFE_ERROR_INPUT,
                    "a run of %" PRIu64 " live cells is past the limit of %" PRIu64
                    "; mend the count, or use a macrocell file",
                    length, LONG_RUN_LIMIT);
    }
    runs->cells += length;
    if (runs->cells > LONG_RUNS_LIMIT) {
        return fail(error, LIFE_ERROR_INPUT,
                    "the long runs hold more than the limit of %" PRIu64
                    " live cells; mend the counts, or use a macrocell file",
                    LONG_RUNS_LIMIT);
    }
    if (!memory_reserve(context, &runs->items, &runs->capacity, runs->count + 1,
                        sizeof *runs->items, error)) {
        return false;
    }
    runs->items[runs->count++] = (struct long_run){left, (uint32_t)length, state};
    return true;
}

struct building {
    struct life_context *context;
    struct tree *tree;
    struct long_run *runs;
    struct life_error *error;
    bool is_cancelled;
};

static struct area area_of(const struct long_run *run)
{
    return area_from_rect(&(struct life_rect){run->left.x, run->left.x + (run->length - 1),
                                              run->left.y, run->left.y});
}

static uint32_t build_leaf(const struct building *building, const struct square *leaf, size_t count,
                           uint32_t planes)
{
    uint16_t rows[LEAF_MAX_ROWS] = {0};
    for (const struct long_run *run = building->runs; run < building->runs + count; run++) {
        const struct area area = area_of(run);
        const size_t row = (size_t)(area.min[AXIS_Y] - leaf->corner[AXIS_Y]);
        for (size_t plane = 0; plane < planes; plane++) {
            rows[plane * LEAF_SIDE + row] |=
                (uint16_t)(leaf_span(leaf, &area, AXIS_X) * (run->state >> plane & 1U));
        }
    }
    return tree_leaf(building->tree, rows);
}

/* Of the first `candidates` runs, those that meet the square are moved to the front. */
static uint32_t build_square(struct building *building, const struct square *square,
                             size_t candidates, uint32_t planes)
{
    size_t count = 0;
    bool has_ends = false;
    for (size_t i = 0; i < candidates; i++) {
        const struct long_run run = building->runs[i];
        const struct area area = area_of(&run);
        if (square_meets(square, &area)) {
            has_ends = has_ends || (square_cuts(square, &area) & CUTS_X) != 0;
            building->runs[i] = building->runs[count];
            building->runs[count++] = run;
        }
    }
    if (count > 0 && square->level >= POLL_FROM_LEVEL && !building->is_cancelled) {
        building->is_cancelled = !context_poll(building->context, building->error);
    }
    if (count == 0 || building->is_cancelled || building->tree->starved) {
        return 0;
    }
    if (square->level == LEAF_LEVEL) {
        return build_leaf(building, square, count, planes);
    }
    /* Where no run ends, the east is like the west. */
    struct quad quad;
    for (uint32_t i = 0; i < QUARTERS; i++) {
        const struct square part = square_quarter(building->tree, square, i);
        quad.parts[i] = i % 2 == 0 || has_ends ? build_square(building, &part, count, planes)
                                               : quad.parts[i - 1];
    }
    return tree_join(building->tree, quad);
}

struct tree *long_runs_tree(struct long_runs *runs, struct life_context *context, uint32_t planes,
                            struct life_error *error)
{
    struct building building = {context, tree_new(context, planes, error), runs->items, error,
                                false};
    if (building.tree == NULL) {
        return NULL;
    }
    const struct square all = root_square((struct root){0, TREE_MAX_LEVEL});
    const struct root root = {build_square(&building, &all, runs->count, planes), all.level};
    if (building.is_cancelled || !tree_set_root(building.tree, root, error)) {
        tree_free(building.tree);
        return NULL;
    }
    return building.tree;
}
