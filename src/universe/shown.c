/* A universe as output shows it. */
#include "universe/universe.h"

struct filter {
    block_visitor *visitor;
    void *user;
};

/* The live cells are the odd states, which is to say the first plane. */
static bool show_live_cells(void *user, const struct block *block, struct life_error *error)
{
    const struct filter *filter = user;
    uint64_t any = 0;
    for (size_t row = 0; row < BLOCK_SIDE; row++) {
        any |= block->rows[row];
    }
    return any == 0 || filter->visitor(filter->user,
                                       &(struct block){block->x, block->y, 1, block->rows}, error);
}

static bool visit_live_cells(void *universe, const struct life_rect *window, enum block_order order,
                             block_visitor *visitor, void *user, struct life_error *error)
{
    return source_visit(universe_pattern(universe).cells, window, order, show_live_cells,
                        &(struct filter){visitor, user}, error);
}

struct pattern universe_shown(struct life_universe *universe)
{
    static const struct source_type live_cells = {.visit = visit_live_cells};
    struct pattern pattern = universe_pattern(universe);
    if (pattern.rule->hides_boundary) {
        pattern.rule = pattern.rule->base;
        pattern.cells = (struct source){&live_cells, universe};
    }
    return pattern;
}
