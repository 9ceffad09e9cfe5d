#include "engine/hashlife/cache_size.h"

#include "base/memory.h"

/* The cache leaves this part of the memory to writers, and to the other engine. */
#define SPARE_SHARE 5
/* A smaller cache always grows. */
#define SMALL_CACHE ((uint64_t)64 << 20)
/* A cache that seems useless may only be too small to span the pattern's period. */
#define MAX_COLLECTIONS_IN_A_ROW 8
#define USE_SAMPLES 256

/* Whether hardly any of the nodes that were there last time have been wanted since. */
static bool is_mostly_stale(const struct cache_size *cache, const struct node_store *store)
{
    const uint32_t old_nodes = MAX(MIN(cache->old_nodes, store->nodes.count), 1);
    uint32_t wanted = 0;
    for (uint64_t i = 1; i <= USE_SAMPLES; i++) {
        const struct node *node = node_at(store, (uint32_t)(mix64(i) % old_nodes));
        wanted += node->used - cache->clock < store->clock - cache->clock + CLOCK_STEP;
    }
    return wanted < USE_SAMPLES / 32;
}

static bool is_roomy(const struct node_table *table, uint32_t share)
{
    return node_table_room(table) >= MAX(table->capacity / share, NODE_BATCH);
}

static bool grow(struct cache_size *cache, struct node_store *store, struct node_table *full,
                 uint64_t spare)
{
    const bool grew = node_store_grow(store, full, spare);
    cache->collections = grew ? 0 : cache->collections;
    return grew;
}

static bool grow_or_collect(struct cache_size *cache, struct tree *tree, struct node_table *full)
{
    struct node_store *store = &tree->store;
    const uint64_t bytes = node_store_bytes(store);
    const uint64_t spare = memory_available(store->context) / SPARE_SHARE + bytes / SPARE_SHARE;
    if (bytes >= SMALL_CACHE && cache->collections < MAX_COLLECTIONS_IN_A_ROW &&
        is_mostly_stale(cache, store)) {
        cache->collections++;
    } else if (grow(cache, store, full, spare)) {
        return true;
    }
    struct node_table *other = full == &store->nodes ? &store->leaves : &store->nodes;
    const uint32_t other_peak = other->count;
    tree_collect(tree, true);
    if (other_peak < other->capacity / 2) {
        node_store_shrink(store, other, other_peak + other_peak / 2);
    }
    if (is_roomy(full, 4) || grow(cache, store, full, 0)) {
        return true;
    }
    /* What is left is all needed. Collecting for less room than this would take all the time. */
    node_store_shrink(store, other, other->count + MAX(other->count / 4, 2 * NODE_BATCH));
    return grow(cache, store, full, 0) || is_roomy(full, 8);
}

bool cache_make_room(struct cache_size *cache, struct tree *tree, struct node_table *full)
{
    const bool ok = grow_or_collect(cache, tree, full);
    cache->clock = tree->store.clock;
    cache->old_nodes = tree->store.nodes.count;
    return ok;
}
