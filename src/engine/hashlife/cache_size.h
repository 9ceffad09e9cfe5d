/* How much memory HashLife's cache takes: when its tables grow, and when garbage is collected. */
#ifndef ENGINE_HASHLIFE_CACHE_SIZE_H
#define ENGINE_HASHLIFE_CACHE_SIZE_H

#include "pattern/tree/nodes.h"

struct cache_size {
    uint32_t clock;       /* the store's, when a table was last full */
    uint32_t old_nodes;   /* how many there were just after that */
    uint32_t collections; /* by choice, since a table last grew */
};

/*
 * Makes room for a batch in `full`, one of the tree's tables. It keeps the futures that
 * were used at the present clock, and fails if those leave too little.
 */
bool cache_make_room(struct cache_size *cache, struct tree *tree, struct node_table *full);

#endif
