#include "pattern/tree/node_map.h"

#include <string.h>

#include "base/bits.h"
#include "base/memory.h"

#define FIRST_CAPACITY 64
#define KEY_WORDS 2

static size_t entry_words(const struct node_map *map)
{
    return KEY_WORDS + (map->value_size + sizeof(uint64_t) - 1) / sizeof(uint64_t);
}

/* The key's entry, or the free one that it would take. */
static uint64_t *entry_for(const struct node_map *map, struct node_key key)
{
    for (uint64_t slot = mix64(key.first + key.second * GOLDEN_RATIO_64);; slot++) {
        uint64_t *entry = &map->words[(slot & (map->capacity - 1)) * entry_words(map)];
        if (entry[0] == 0 || (entry[0] == key.first && entry[1] == key.second)) {
            return entry;
        }
    }
}

bool node_map_get(const struct node_map *map, struct node_key key, void *value)
{
    const uint64_t *entry = map->count != 0 ? entry_for(map, key) : NULL;
    if (entry == NULL || entry[0] == 0) {
        return false;
    }
    memcpy(value, entry + KEY_WORDS, map->value_size);
    return true;
}

static bool grow(struct node_map *map)
{
    const size_t size = entry_words(map) * sizeof(uint64_t);
    struct node_map larger = *map;
    larger.capacity = MAX(2 * map->capacity, FIRST_CAPACITY);
    larger.words = memory_new(map->context, larger.capacity, size, NULL);
    if (larger.words == NULL) {
        return false;
    }
    for (size_t i = 0; i < map->capacity; i++) {
        const uint64_t *entry = &map->words[i * entry_words(map)];
        if (entry[0] != 0) {
            memcpy(entry_for(&larger, (struct node_key){entry[0], entry[1]}), entry, size);
        }
    }
    memory_free(map->words);
    *map = larger;
    return true;
}

bool node_map_put(struct node_map *map, struct node_key key, const void *value)
{
    if (map->count >= map->capacity / 4 * 3 && !grow(map)) {
        return false;
    }
    uint64_t *entry = entry_for(map, key);
    entry[0] = key.first;
    entry[1] = key.second;
    memcpy(entry + KEY_WORDS, value, map->value_size);
    map->count++;
    return true;
}

void node_map_clear(struct node_map *map)
{
    memory_free(map->words);
    *map = (struct node_map){.context = map->context, .value_size = map->value_size};
}
