/* A walk over a tree never goes far without showing a block, so its visitor can always end it. */
#include "tests/support/test.h"

#include <unistd.h>

#include "pattern/tree/nodes.h"

#define LINE_LEVEL 40

/* A line of 2^40 cells in one row of the lowest leaves of the root's north-west quarter. */
static struct tree *make_line(struct life_context *context, uint32_t row)
{
    struct life_error error;
    struct tree *tree = tree_new(context, 1, &error);
    assert_ok(tree != NULL);
    uint16_t rows[LEAF_SIDE] = {0};
    rows[row] = UINT16_MAX;
    uint32_t node = tree_leaf(tree, rows);
    for (uint32_t level = LEAF_LEVEL; level < LINE_LEVEL; level++) {
        node = tree_join(tree, (struct quad){{0, 0, node, node}});
    }
    const struct root root = {tree_join(tree, (struct quad){{node, 0, 0, 0}}), LINE_LEVEL + 1};
    assert_ok(tree_set_root(tree, root, &error));
    return tree;
}

static bool keep_first(void *first, const struct block *block, struct life_error *error)
{
    extent_add_block(first, block);
    return fail(error, LIFE_ERROR_LIMIT, "one block is enough");
}

/* The last row of a node belongs to the blocks below it, which come after all those beside it. */
static void the_first_block_of_a_long_line_comes_at_once(void **state)
{
    (void)state;
    for (uint32_t row = 0; row < LEAF_SIDE; row++) {
        for (uint32_t i = 0; i < 2; i++) {
            const enum block_order order = i == 0 ? BLOCKS_IN_ANY_ORDER : BLOCKS_BY_COLUMNS;
            struct tree *tree = make_line(NULL, row);
            struct life_extent first = {0};
            assert_false(source_visit(tree_source(tree), NULL, order, keep_first, &first, NULL));
            assert_int_equal(first.population.low, BLOCK_SIDE);
            assert_int_equal(first.bounds.min_x, -(INT64_C(1) << LINE_LEVEL));
            assert_int_equal(first.bounds.min_y, (int64_t)row + 1 - LEAF_SIDE);
            tree_free(tree);
        }
    }
}

static bool refuse(void *user)
{
    (void)user;
    return false;
}

static void listing_a_wide_band_can_be_cancelled(void **state)
{
    (void)state;
    struct life_error error;
    const struct life_context_options options = {.memory_limit = 64 << 20, .poll = refuse};
    struct life_context *context = life_context_new(&options, &error);
    struct tree *tree = make_line(context, 0);
    struct life_extent first = {0};
    assert_false(source_visit(tree_source(tree), NULL, BLOCKS_BY_ROWS, keep_first, &first, &error));
    assert_int_equal(error.status, LIFE_ERROR_CANCELLED);
    tree_free(tree);
    life_context_free(context);
}

int main(void)
{
    alarm(10); /* the fault that this guards against is a hang */
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_block_of_a_long_line_comes_at_once),
        cmocka_unit_test(listing_a_wide_band_can_be_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
