/* Populations and bounds from the tree. Those of whole nodes are kept until the next collection. */
#include <string.h>

#include "base/context.h"
#include "pattern/tree/nodes.h"

/* A summary's bounds have 64 bits, and its population must not reach 2^128. */
#define MAX_SUMMARY_LEVEL 63
/* Smaller squares are quicker to count again than to look up. */
#define MIN_KEPT_LEVEL BLOCK_LEVEL
/* Across smaller squares, following a grid's lines is quicker than measuring each side. */
#define MIN_WINDOWED_LEVEL 10

#define SQUARES_BETWEEN_POLLS 1024
#define MAX_CUT_SUMMARIES 100000

/* It may move its area, but not change the size. */
struct survey {
    struct tree *tree;
    struct area area;
    struct node_map cut; /* the summaries of nodes that the area's edges cut */
};

static struct survey begin_survey(struct tree *tree)
{
    return (struct survey){
        .tree = tree,
        .cut = {.context = tree->store.context, .value_size = sizeof(struct summary)},
    };
}

/* After memory has run out, makes room for another try. */
static bool should_retry(struct survey *survey)
{
    struct tree *tree = survey->tree;
    node_map_clear(&survey->cut);
    if (!tree->starved) {
        return false;
    }
    tree->starved = false;
    (void)tree_shed(tree);
    return true;
}

/* Where a square's summary is kept: nowhere if it is small, or at one of the area's few corners. */
static struct node_map *place_for(struct survey *survey, const struct square *square,
                                  struct node_key *key)
{
    if (square->level < MIN_KEPT_LEVEL) {
        return NULL;
    }
    const uint32_t cuts = square_cuts(square, &survey->area);
    *key = (struct node_key){(uint64_t)cuts << 32 | square->node, 0};
    if (cuts == 0) {
        return &survey->tree->summaries;
    }
    const bool cuts_x = (cuts & CUTS_X) != 0;
    const enum axis axis = cuts_x ? AXIS_X : AXIS_Y;
    key->second = (uint64_t)(survey->area.min[axis] - square->corner[axis]);
    return cuts_x && (cuts & CUTS_Y) != 0 ? NULL : &survey->cut;
}

static struct summary summarise_leaf(const struct survey *survey, const struct square *leaf)
{
    const uint32_t kept_columns = leaf_span(leaf, &survey->area, AXIS_X);
    const uint32_t kept_rows = leaf_span(leaf, &survey->area, AXIS_Y);
    uint64_t words[LEAF_SIDE / 4] = {0};
    uint32_t columns = 0;
    uint32_t rows = 0;
    for (uint32_t row = 0; row < LEAF_SIDE; row++) {
        const uint32_t live = leaf_live_row(&survey->tree->store, leaf->node, row) & kept_columns &
                              -(kept_rows >> row & 1);
        words[row / 4] = words[row / 4] << LEAF_SIDE | live;
        columns |= live;
        rows |= (uint32_t)(live != 0) << row;
    }
    if (rows == 0) {
        return (struct summary){0};
    }
    return (struct summary){
        .population.low = count_bits(words[0]) + count_bits(words[1]) + count_bits(words[2]) +
                          count_bits(words[3]),
        .min = {lowest_bit(columns), lowest_bit(rows)},
        .max = {highest_bit(columns), highest_bit(rows)},
    };
}

static void add_quarter(struct summary *whole, const struct summary *part, uint32_t quarter,
                        uint64_t half)
{
    const uint128 before = count_value(whole->population);
    if (count_value(part->population) == 0) {
        return;
    }
    whole->population = count_from(before + count_value(part->population));
    for (size_t axis = 0; axis < AXES; axis++) {
        const uint64_t offset = (quarter >> axis & 1) * half;
        const uint64_t min = part->min[axis] + offset;
        whole->min[axis] = before == 0 ? min : MIN(whole->min[axis], min);
        whole->max[axis] = MAX(whole->max[axis], part->max[axis] + offset);
    }
}

static struct summary summarise(struct survey *survey, const struct square *square)
{
    struct summary summary = {0};
    if (square->node == 0 || survey->tree->starved || !square_meets(square, &survey->area)) {
        return summary;
    }
    if (square->level == LEAF_LEVEL) {
        return summarise_leaf(survey, square);
    }
    struct node_key key = {0};
    struct node_map *known = place_for(survey, square, &key);
    if (known != NULL && node_map_get(known, key, &summary)) {
        return summary;
    }
    for (uint32_t i = 0; i < QUARTERS; i++) {
        const struct square quarter = square_quarter(survey->tree, square, i);
        const struct summary part = summarise(survey, &quarter);
        add_quarter(&summary, &part, i, (uint64_t)level_side(quarter.level));
    }
    if (known != NULL && !survey->tree->starved) {
        survey->tree->starved = !node_map_put(known, key, &summary);
    }
    return summary;
}

static void measure_square(struct survey *survey, const struct square *square,
                           struct life_extent *extent)
{
    if (square->level > MAX_SUMMARY_LEVEL) {
        for (uint32_t i = 0; i < QUARTERS; i++) {
            const struct square quarter = square_quarter(survey->tree, square, i);
            measure_square(survey, &quarter, extent);
        }
        return;
    }
    const struct summary summary = summarise(survey, square);
    const int128 x = square->corner[AXIS_X];
    const int128 y = square->corner[AXIS_Y] + 1;
    const struct life_rect bounds = {
        (int64_t)(x + summary.min[AXIS_X]), (int64_t)(x + summary.max[AXIS_X]),
        (int64_t)(y + summary.min[AXIS_Y]), (int64_t)(y + summary.max[AXIS_Y])};
    extent_add(extent, count_value(summary.population), &bounds);
}

static struct life_extent measure_root(struct survey *survey)
{
    const struct square root = root_square(survey->tree->root);
    struct life_extent extent = {0};
    measure_square(survey, &root, &extent);
    return extent;
}

bool tree_measure(void *self, const struct life_rect *window, struct life_extent *extent,
                  struct life_error *error)
{
    struct survey survey = begin_survey(self);
    survey.area = area_from_rect(window);
    *extent = measure_root(&survey);
    if (should_retry(&survey)) {
        *extent = measure_root(&survey);
        node_map_clear(&survey.cut);
    }
    return tree_check(self, error);
}

struct census {
    struct survey survey; /* of one square of the grid at a time */
    const struct life_grid *grid;
    struct area area; /* the grid's, as far as int64 goes */
    uint64_t *counts;
    uint64_t visits;
    struct life_error *error;
};

/* The column or row of the grid that is nearest to a place. */
static uint64_t grid_index(const struct census *census, enum axis axis, int128 place)
{
    const int128 inside = MIN(MAX(place, census->area.min[axis]), census->area.max[axis]);
    return (uint64_t)(inside - census->area.min[axis]) / census->grid->side;
}

static void add_count(const struct census *census, uint64_t column, uint64_t row, uint128 count)
{
    uint64_t *total = &census->counts[row * census->grid->columns + column];
    *total += (uint64_t)MIN(count, UINT64_MAX - *total);
}

static void count_cells(const struct census *census, const struct square *leaf)
{
    const uint32_t kept_columns = leaf_span(leaf, &census->area, AXIS_X);
    for (uint32_t rows = leaf_span(leaf, &census->area, AXIS_Y); rows != 0; rows &= rows - 1) {
        const uint32_t row = lowest_bit(rows);
        uint32_t live = leaf_live_row(&census->survey.tree->store, leaf->node, row) & kept_columns;
        for (; live != 0; live &= live - 1) {
            add_count(census, grid_index(census, AXIS_X, leaf->corner[AXIS_X] + lowest_bit(live)),
                      grid_index(census, AXIS_Y, leaf->corner[AXIS_Y] + row), 1);
        }
    }
}

/* Counts the part of `square` that lies in one square of the grid. */
static void count_part(struct census *census, const struct square *square, uint64_t column,
                       uint64_t row)
{
    struct survey *survey = &census->survey;
    const uint64_t indices[AXES] = {column, row};
    for (size_t axis = 0; axis < AXES; axis++) {
        survey->area.min[axis] =
            census->area.min[axis] + (int128)indices[axis] * census->grid->side;
        survey->area.max[axis] = survey->area.min[axis] + census->grid->side - 1;
    }
    if (survey->cut.count > MAX_CUT_SUMMARIES) {
        node_map_clear(&survey->cut);
    }
    struct life_extent extent = {0};
    measure_square(survey, square, &extent);
    add_count(census, column, row, count_value(extent.population));
}

/* Fails only if it is cancelled. */
static bool count_square(struct census *census, const struct square *square)
{
    const struct tree *tree = census->survey.tree;
    if (square->node == 0 || tree->starved || !square_meets(square, &census->area)) {
        return true;
    }
    const int128 side = level_side(square->level);
    const uint64_t left = grid_index(census, AXIS_X, square->corner[AXIS_X]);
    const uint64_t right = grid_index(census, AXIS_X, square->corner[AXIS_X] + side - 1);
    const uint64_t top = grid_index(census, AXIS_Y, square->corner[AXIS_Y]);
    const uint64_t bottom = grid_index(census, AXIS_Y, square->corner[AXIS_Y] + side - 1);
    if ((left == right && top == bottom) ||
        (side <= census->grid->side && square->level >= MIN_WINDOWED_LEVEL)) {
        for (uint64_t row = top; row <= bottom; row++) {
            for (uint64_t column = left; column <= right; column++) {
                count_part(census, square, column, row);
            }
        }
    } else if (square->level == LEAF_LEVEL) {
        count_cells(census, square);
    } else {
        for (uint32_t i = 0; i < QUARTERS; i++) {
            const struct square quarter = square_quarter(tree, square, i);
            if (!count_square(census, &quarter)) {
                return false;
            }
        }
    }
    return ++census->visits % SQUARES_BETWEEN_POLLS != 0 ||
           context_poll(tree->store.context, census->error);
}

static bool count_root(struct census *census)
{
    const struct square root = root_square(census->survey.tree->root);
    return count_square(census, &root);
}

bool tree_count_squares(void *self, const struct life_grid *grid, uint64_t *counts,
                        struct life_error *error)
{
    const struct life_rect rect = grid_area(grid);
    struct census census = {
        .survey = begin_survey(self),
        .grid = grid,
        .area = area_from_rect(&rect),
        .counts = counts,
        .error = error,
    };
    bool ok = count_root(&census);
    if (should_retry(&census.survey) && ok) {
        memset(counts, 0, (size_t)grid->columns * grid->rows * sizeof *counts);
        ok = count_root(&census);
        node_map_clear(&census.survey.cut);
    }
    return tree_check(self, error) && ok;
}
