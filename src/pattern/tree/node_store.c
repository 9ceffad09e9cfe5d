#include "pattern/tree/node_store.h"

#include <string.h>

#include "base/memory.h"

#define FIRST_CAPACITY 512
#define MAX_CAPACITY ((UINT32_C(1) << 30) - 2)
/* Small tables grow fourfold: indexing them again costs more than their memory does. */
#define SMALL_CAPACITY (UINT32_C(1) << 18)
#define SLOTS_PER_ITEM 2
#define PLANE_BYTES (LEAF_SIDE * sizeof(uint16_t))

#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* Keys are whole pairs of words. The empty key's hash has bit 31 set, so its slot is never 0. */
ALWAYS_INLINE uint64_t hash_key(const void *key, size_t size)
{
    uint64_t hash = 0;
    for (size_t offset = 0; offset < size; offset += 2 * sizeof hash) {
        uint64_t words[2];
        memcpy(words, (const char *)key + offset, sizeof words);
        const uint128 product = (uint128)(words[0] ^ hash ^ GOLDEN_RATIO_64) *
                                (words[1] ^ UINT64_C(0xbf58476d1ce4e5b9));
        hash = (uint64_t)product ^ (uint64_t)(product >> 64);
    }
    return hash | UINT32_C(0x80000000);
}

ALWAYS_INLINE bool keys_equal(const void *a, const void *b, size_t size)
{
    uint64_t different = 0;
    for (size_t offset = 0; offset < size; offset += sizeof different) {
        uint64_t words[2];
        memcpy(&words[0], (const char *)a + offset, sizeof different);
        memcpy(&words[1], (const char *)b + offset, sizeof different);
        different |= words[0] ^ words[1];
    }
    return different == 0;
}

ALWAYS_INLINE size_t home_slot(const struct node_table *table, uint64_t hash)
{
    return (size_t)((hash >> 32) * table->capacity * SLOTS_PER_ITEM >> 32);
}

ALWAYS_INLINE size_t next_slot(const struct node_table *table, size_t slot)
{
    return slot + 1 < (size_t)table->capacity * SLOTS_PER_ITEM ? slot + 1 : 0;
}

/* Items are either nodes, which begin with their key, or leaves, which are all key. */
ALWAYS_INLINE uint32_t find_or_add(struct node_table *table, const void *key, size_t key_size,
                                   size_t item_size, uint64_t hash)
{
    const uint32_t tag = (uint32_t)hash & ~table->index_mask;
    size_t slot = home_slot(table, hash);
    for (; table->slots[slot] != 0; slot = next_slot(table, slot)) {
        const uint32_t index = table->slots[slot] ^ tag;
        if (index <= table->index_mask &&
            keys_equal((char *)table->items + index * item_size, key, key_size)) {
            return index;
        }
    }
    void *item = (char *)table->items + table->count * item_size;
    memcpy(item, key, key_size);
    if (item_size != key_size) {
        ((struct node *)item)->future = FUTURE_UNKNOWN;
        ((struct node *)item)->used = 0;
    }
    table->slots[slot] = tag | table->count;
    return table->count++;
}

/* Three passes: ask for the slots, ask for the items that they name, and only then compare. */
ALWAYS_INLINE void find_or_add_all(struct node_table *shared, const void *keys, size_t key_size,
                                   size_t item_size, uint32_t count, uint32_t *indices)
{
    struct node_table table = *shared; /* a copy, which the stores below cannot alias */
    uint64_t hashes[NODE_BATCH];
    for (size_t i = 0; i < count; i++) {
        hashes[i] = hash_key((const char *)keys + i * key_size, key_size);
        __builtin_prefetch(&table.slots[home_slot(&table, hashes[i])]);
    }
    for (size_t i = 0; i < count; i++) {
        const uint32_t tag = (uint32_t)hashes[i] & ~table.index_mask;
        const uint32_t index = table.slots[home_slot(&table, hashes[i])] ^ tag;
        __builtin_prefetch((char *)table.items + (index < table.count ? index : 0) * item_size);
    }
    for (size_t i = 0; i < count; i++) {
        indices[i] =
            find_or_add(&table, (const char *)keys + i * key_size, key_size, item_size, hashes[i]);
    }
    shared->count = table.count;
}

void node_store_join(struct node_store *store, const struct quad *quads, uint32_t count,
                     uint32_t *nodes)
{
    find_or_add_all(&store->nodes, quads, sizeof *quads, sizeof(struct node), count, nodes);
}

void node_store_add_leaves(struct node_store *store, const uint16_t *rows, uint32_t count,
                           uint32_t *leaves)
{
    if (store->planes == 1) {
        find_or_add_all(&store->leaves, rows, PLANE_BYTES, PLANE_BYTES, count, leaves);
    } else {
        const size_t size = store->leaves.item_size;
        find_or_add_all(&store->leaves, rows, size, size, count, leaves);
    }
    for (size_t i = 0; i < count; i++) {
        leaves[i] |= leaves[i] != 0 ? LEAF_MARK : 0;
    }
}

ALWAYS_INLINE void index_items(const struct node_table table, size_t key_size)
{
    enum {
        AHEAD = 32
    };
    uint64_t hashes[AHEAD] = {0};
    for (size_t i = 0; i < (size_t)table.count + AHEAD; i++) {
        uint64_t *hash = &hashes[i % AHEAD];
        if (i >= AHEAD) {
            size_t slot = home_slot(&table, *hash);
            while (table.slots[slot] != 0) {
                slot = next_slot(&table, slot);
            }
            table.slots[slot] = ((uint32_t)*hash & ~table.index_mask) | (uint32_t)(i - AHEAD);
        }
        if (i < table.count) {
            *hash = hash_key((const char *)table.items + i * table.item_size, key_size);
            __builtin_prefetch(&table.slots[home_slot(&table, *hash)]);
        }
    }
}

void node_store_index(struct node_store *store, struct node_table *table)
{
    memset(table->slots, 0, (size_t)table->capacity * SLOTS_PER_ITEM * sizeof *table->slots);
    table->index_mask = UINT32_MAX >> (31 - highest_bit(table->capacity - 1));
    if (table == &store->nodes) {
        index_items(*table, sizeof(struct quad));
    } else {
        index_items(*table, table->item_size);
    }
}

static bool resize_table(struct node_store *store, struct node_table *table, uint32_t capacity,
                         struct life_error *error)
{
    void *items = memory_resize(store->context, table->items, capacity, table->item_size, error);
    if (items == NULL) {
        return false;
    }
    table->items = items;
    uint32_t *slots = memory_resize(store->context, table->slots, capacity,
                                    SLOTS_PER_ITEM * sizeof *slots, error);
    if (slots != NULL) {
        table->slots = slots;
    } else if (capacity > table->capacity) {
        return false;
    }
    table->capacity = capacity;
    node_store_index(store, table);
    return true;
}

static uint64_t bytes_per_item(const struct node_table *table)
{
    return table->item_size + SLOTS_PER_ITEM * sizeof *table->slots;
}

bool node_store_grow(struct node_store *store, struct node_table *table, uint64_t spare)
{
    const uint64_t available = memory_available(store->context);
    /* Half of what is left, so that the other table can grow too. */
    const uint64_t affordable = (available - MIN(available, spare)) / 2 / bytes_per_item(table);
    const uint64_t wanted = (uint64_t)table->capacity * (table->capacity < SMALL_CAPACITY ? 3 : 1);
    const uint64_t more = MIN(MIN(wanted, affordable), MAX_CAPACITY - table->capacity);
    return more > table->capacity / 16 &&
           resize_table(store, table, table->capacity + (uint32_t)more, NULL);
}

void node_store_shrink(struct node_store *store, struct node_table *table, uint32_t capacity)
{
    capacity = MAX(MAX(capacity, table->count), FIRST_CAPACITY);
    if (capacity < table->capacity) {
        (void)resize_table(store, table, capacity, NULL);
    }
}

uint64_t node_store_bytes(const struct node_store *store)
{
    return store->nodes.capacity * bytes_per_item(&store->nodes) +
           store->leaves.capacity * bytes_per_item(&store->leaves);
}

bool node_store_init(struct node_store *store, struct life_context *context, uint32_t planes,
                     struct life_error *error)
{
    *store = (struct node_store){
        .context = context,
        .planes = planes,
        .nodes.item_size = sizeof(struct node),
        .leaves.item_size = planes * (uint32_t)PLANE_BYTES,
    };
    if (!resize_table(store, &store->nodes, FIRST_CAPACITY, error) ||
        !resize_table(store, &store->leaves, FIRST_CAPACITY, error)) {
        node_store_release(store);
        return false;
    }
    static const struct quad empty_quad;
    static const uint16_t empty_rows[LEAF_MAX_ROWS];
    uint32_t empty = 0;
    node_store_join(store, &empty_quad, 1, &empty);
    node_store_add_leaves(store, empty_rows, 1, &empty);
    node_at(store, 0)->future = 0;
    return true;
}

void node_store_release(struct node_store *store)
{
    memory_free(store->nodes.items);
    memory_free(store->nodes.slots);
    memory_free(store->leaves.items);
    memory_free(store->leaves.slots);
    *store = (struct node_store){0};
}
