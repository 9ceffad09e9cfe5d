/* A source is anything that holds cells and can show them: an engine, a tree or a block map. */
#ifndef PATTERN_SOURCE_H
#define PATTERN_SOURCE_H

#include "pattern/block.h"

struct tree;

enum block_order {
    BLOCKS_IN_ANY_ORDER,
    BLOCKS_BY_ROWS,    /* by y, then x */
    BLOCKS_BY_COLUMNS, /* by x, then y */
};

/* Only `visit` is required: the others are short cuts. Their windows are never NULL. */
struct source_type {
    /* Shows each block with a live cell in `window` once, the cells outside it cleared. */
    bool (*visit)(void *self, const struct life_rect *window, enum block_order order,
                  block_visitor *visitor, void *user, struct life_error *error);
    bool (*measure)(void *self, const struct life_rect *window, struct life_extent *extent,
                    struct life_error *error);
    /* As life_count_squares(), into counts that are already 0. */
    bool (*count_squares)(void *self, const struct life_grid *grid, uint64_t *counts,
                          struct life_error *error);
    /* The quadtree that holds the cells, lent until they next change. */
    struct tree *(*tree)(void *self, struct life_error *error);
};

struct source {
    const struct source_type *type;
    void *self;
};

/* In these a NULL window is everything. */
bool source_visit(struct source source, const struct life_rect *window, enum block_order order,
                  block_visitor *visitor, void *user, struct life_error *error);
bool source_measure(struct source source, const struct life_rect *window,
                    struct life_extent *extent, struct life_error *error);
bool source_count_squares(struct source source, const struct life_grid *grid, uint64_t *counts,
                          struct life_error *error);
/* As life_read_rect() and life_walk(). */
bool source_read_rect(struct source source, const struct life_rect *area, uint8_t *states,
                      struct life_error *error);
bool source_walk(struct life_context *context, struct source source, const struct life_rect *window,
                 enum life_order order, life_cell_visitor *visitor, void *user,
                 struct life_error *error);

#endif
