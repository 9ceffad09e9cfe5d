#include "io/marks.h"

#include "pattern/tree/nodes.h"
#include "rule/families/marked.h"

static uint64_t cells_in_state(const uint64_t words[RULE_MAX_PLANES], uint32_t state)
{
    uint64_t cells = UINT64_MAX;
    for (uint32_t plane = 0; plane < RULE_MAX_PLANES; plane++) {
        cells &= (state >> plane & 1) != 0 ? words[plane] : ~words[plane];
    }
    return cells;
}

/* `words` has a word for each plane of a row. Returns its cells in the boundary state. */
static uint64_t drop_marks(uint64_t words[RULE_MAX_PLANES], uint32_t planes)
{
    const uint64_t boundary = cells_in_state(words, RULE_BOUNDARY_STATE);
    uint64_t labels = 0;
    for (uint32_t state = 0; planes > 1 && (words[3] | words[4]) != 0 && state < 32; state++) {
        labels |= state_is_label(state) ? cells_in_state(words, state) : 0;
    }
    for (uint32_t plane = 1; plane < planes; plane++) {
        words[plane] = ((RULE_BOUNDARY_STATE >> plane & 1) != 0 ? boundary : 0) |
                       ((RULE_LABEL_STATE >> plane & 1) != 0 ? labels : 0);
    }
    return boundary;
}

bool marks_drop_from_block(const struct block *block, uint32_t planes, uint64_t *rows)
{
    bool has_boundary = false;
    for (size_t row = 0; row < BLOCK_SIDE; row++) {
        uint64_t words[RULE_MAX_PLANES] = {0};
        for (size_t plane = 0; plane < block->planes; plane++) {
            words[plane] = block->rows[plane * BLOCK_SIDE + row];
        }
        has_boundary |= drop_marks(words, planes) != 0;
        for (size_t plane = 0; plane < planes; plane++) {
            rows[plane * BLOCK_SIDE + row] = words[plane];
        }
    }
    return has_boundary;
}

struct copier {
    const struct tree *from;
    struct tree *to;
    struct node_map copies;
    bool has_boundary;
};

static uint32_t copy_leaf(struct copier *copier, uint32_t leaf)
{
    const uint16_t *marked = leaf_at(&copier->from->store, leaf);
    uint16_t rows[LEAF_MAX_ROWS];
    for (size_t row = 0; row < LEAF_SIDE; row++) {
        uint64_t words[RULE_MAX_PLANES] = {0};
        for (size_t plane = 0; plane < copier->from->store.planes; plane++) {
            words[plane] = marked[plane * LEAF_SIDE + row];
        }
        copier->has_boundary |= drop_marks(words, copier->to->store.planes) != 0;
        for (size_t plane = 0; plane < copier->to->store.planes; plane++) {
            rows[plane * LEAF_SIDE + row] = (uint16_t)words[plane];
        }
    }
    return tree_leaf(copier->to, rows);
}

static uint32_t copy_square(struct copier *copier, uint32_t square, uint32_t level)
{
    const struct node_key key = {square, 0};
    uint32_t copy = 0;
    if (square == 0 || !tree_poll(copier->to) || node_map_get(&copier->copies, key, &copy)) {
        return copy;
    }
    if (level == LEAF_LEVEL) {
        return copy_leaf(copier, square);
    }
    struct quad quad = tree_children(copier->from, square);
    for (size_t i = 0; i < QUARTERS; i++) {
        quad.parts[i] = copy_square(copier, quad.parts[i], level - 1);
    }
    copy = tree_join(copier->to, quad);
    copier->to->failed |= !node_map_put(&copier->copies, key, &copy);
    return copy;
}

struct tree *marks_drop_from_tree(const struct tree *tree, uint32_t planes, bool *has_boundary,
                                  struct life_error *error)
{
    struct life_context *context = tree->store.context;
    struct copier copier = {.from = tree,
                            .to = tree_new(context, planes, error),
                            .copies = {.context = context, .value_size = sizeof(uint32_t)}};
    if (copier.to == NULL) {
        return NULL;
    }
    const struct root root = {copy_square(&copier, tree->root.node, tree->root.level),
                              tree->root.level};
    node_map_clear(&copier.copies);
    *has_boundary = copier.has_boundary;
    if (!tree_set_root(copier.to, root, error)) {
        tree_free(copier.to);
        return NULL;
    }
    return copier.to;
}
