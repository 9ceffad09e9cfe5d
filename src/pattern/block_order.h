/* Sorting things by the block that they belong to. */
#ifndef PATTERN_BLOCK_ORDER_H
#define PATTERN_BLOCK_ORDER_H

#include "pattern/source.h"

struct placed_item {
    struct point corner;
    union {
        const void *pointer;
        uint64_t index;
    };
};

/* Items of one corner end up together, in any order too. */
bool sort_by_block(struct life_context *context, struct placed_item *items, size_t count,
                   enum block_order order, struct life_error *error);

#endif
