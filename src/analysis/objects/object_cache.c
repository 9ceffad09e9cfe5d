#include "analysis/objects/object_cache.h"

#include "analysis/objects/apgcode.h"
#include "analysis/objects/trace.h"
#include "analysis/period/snapshot.h"

#define MAX_REMEMBERED_BYTES (UINT64_C(16) << 20)
/* In a key, each cell has its state and this many bits for each offset from the first cell. */
#define OFFSET_BITS 28
#define OFFSET_BIAS (UINT64_C(1) << (OFFSET_BITS - 1))
#define OFFSET_MASK ((UINT64_C(1) << OFFSET_BITS) - 1)
/* A group that outgrows its first phase by so much is taken to explode. */
#define MAX_GROWTH 64

struct object_cache {
    struct life_context *context;
    struct life_world world;
    const struct life_rule *rule; /* as the engine runs it */
    struct life_universe *plane;
    struct block_map *map;
    struct shape *table;
    struct shape *too_wide; /* stands for all groups that fit no key */
    uint64_t bytes;
    uint64_t *key;
    size_t key_capacity;
};

struct object_cache *object_cache_new(const struct life_universe_options *options,
                                      struct life_error *error)
{
    struct object_cache *cache = memory_new(options->context, 1, sizeof *cache, error);
    if (cache == NULL) {
        return NULL;
    }
    cache->context = options->context;
    cache->world = life_world_endless();
    cache->rule = rule_for_world(cache->context, options->rule, &cache->world, error);
    struct life_universe_options plane = *options;
    plane.world = &cache->world;
    plane.engine = "tiles";
    cache->plane = cache->rule != NULL ? life_new(&plane, error) : NULL;
    if (cache->plane != NULL) {
        cache->map = block_map_new(cache->context, cache->rule->planes, error);
    }
    if (cache->map != NULL) {
        cache->too_wide = memory_new(cache->context, 1, sizeof *cache->too_wide, error);
    }
    if (cache->too_wide == NULL) {
        object_cache_free(cache);
        return NULL;
    }
    return cache;
}

static void forget_all(struct object_cache *cache)
{
    struct shape *shape = cache->table;
    HASH_CLEAR(hh, cache->table);
    while (shape != NULL) {
        struct shape *next = shape->hh.next;
        memory_free(shape->apgcodes);
        memory_free(shape);
        shape = next;
    }
    cache->bytes = 0;
}

void object_cache_free(struct object_cache *cache)
{
    if (cache != NULL) {
        forget_all(cache);
        memory_free(cache->too_wide);
        memory_free(cache->key);
        block_map_free(cache->map);
        life_free(cache->plane);
        rule_release(cache->rule);
        memory_free(cache);
    }
}

void object_cache_trim(struct object_cache *cache)
{
    if (cache->bytes > MIN(MAX_REMEMBERED_BYTES, memory_available(cache->context) / 8)) {
        forget_all(cache);
    }
}

/* Returns whether the cells fit. */
static bool make_key(struct live_span span, uint64_t parity, uint64_t *key)
{
    const struct point origin = span.cells[0].at;
    uint64_t offsets = 0;
    key[0] = parity;
    for (size_t i = 0; i < span.count; i++) {
        const struct live_cell *cell = &span.cells[i];
        const uint64_t x = coordinate_distance(origin.x, cell->at.x) + OFFSET_BIAS;
        const uint64_t y = coordinate_distance(origin.y, cell->at.y) + OFFSET_BIAS;
        offsets |= x | y;
        key[i + 1] = ((uint64_t)cell->state << OFFSET_BITS | y) << OFFSET_BITS | x;
    }
    return offsets <= OFFSET_MASK;
}

static struct live_cell cell_of(const struct shape *shape, size_t index)
{
    const uint64_t word = shape->key[index + 1];
    const struct point at = {(int64_t)((word & OFFSET_MASK) - OFFSET_BIAS),
                             (int64_t)((word >> OFFSET_BITS & OFFSET_MASK) - OFFSET_BIAS)};
    return (struct live_cell){at, (uint32_t)index, (uint8_t)(word >> 2 * OFFSET_BITS)};
}

static bool put_on_plane(struct object_cache *cache, const struct shape *shape,
                         struct life_error *error)
{
    block_map_clear(cache->map);
    for (size_t i = 0; i < shape->cell_count; i++) {
        const struct live_cell cell = cell_of(shape, i);
        if (!block_map_set(cache->map, cell.at.x, cell.at.y, cell.state, error)) {
            return false;
        }
    }
    return snapshot_load(cache->map, cache->plane, (uint32_t)shape->key[0], error);
}

static bool search_period(struct object_cache *cache, struct shape *shape, uint64_t max_period,
                          struct life_error *error)
{
    const struct period_search search = {
        .max_period = max_period,
        .max_population = MAX_GROWTH * shape->cell_count,
        .may_move = true,
        .alternates = cache->rule->alternates,
    };
    struct recurrence recurrence;
    if (!put_on_plane(cache, shape, error) ||
        !period_find(cache->plane, search, cache->map, &recurrence, error)) {
        return false;
    }
    const struct point shift = recurrence.motion.shift;
    shape->searched = max_period;
    shape->motion = recurrence.motion;
    shape->box = (struct life_rect){
        recurrence.envelope.min_x - MAX(shift.x, 0), recurrence.envelope.max_x - MIN(shift.x, 0),
        recurrence.envelope.min_y - MAX(shift.y, 0), recurrence.envelope.max_y - MIN(shift.y, 0)};
    return true;
}

static struct shape *add_shape(struct object_cache *cache, size_t cell_count,
                               struct life_error *error)
{
    struct life_context *hash_context = cache->context;
    const size_t size = (cell_count + 1) * sizeof *cache->key;
    struct shape *shape = memory_new(cache->context, 1, sizeof *shape + size, error);
    if (shape == NULL) {
        return NULL;
    }
    shape->cell_count = cell_count;
    memcpy(shape->key, cache->key, size);
    HASH_ADD_KEYPTR(hh, cache->table, shape->key, size, shape);
    if (!HASH_ADDED(shape)) {
        (void)memory_fail(cache->context, error);
        memory_free(shape);
        return NULL;
    }
    cache->bytes += sizeof *shape + size;
    return shape;
}

struct shape *object_cache_find(struct object_cache *cache, struct live_span span, uint32_t parity,
                                uint64_t max_period, struct life_error *error)
{
    if (!memory_reserve(cache->context, &cache->key, &cache->key_capacity, span.count + 1,
                        sizeof *cache->key, error)) {
        return NULL;
    }
    if (!make_key(span, cache->rule->alternates ? parity : 0, cache->key)) {
        return cache->too_wide;
    }
    const size_t size = (span.count + 1) * sizeof *cache->key;
    struct shape *shape = NULL;
    HASH_FIND(hh, cache->table, cache->key, size, shape);
    if (shape == NULL) {
        shape = add_shape(cache, span.count, error);
    }
    if (shape == NULL || (shape->motion.period == 0 && shape->searched < max_period &&
                          !search_period(cache, shape, max_period, error))) {
        return NULL;
    }
    return shape;
}

struct codes {
    char *text;
    size_t size;
    size_t capacity;
};

static bool append_code(struct object_cache *cache, struct codes *codes, const char *code,
                        struct life_error *error)
{
    const size_t size = strlen(code) + 1;
    if (!memory_reserve(cache->context, &codes->text, &codes->capacity, codes->size + size, 1,
                        error)) {
        return false;
    }
    memcpy(codes->text + codes->size, code, size);
    codes->size += size;
    return true;
}

static bool name_object(struct object_cache *cache, struct shape *object, struct codes *codes,
                        struct life_error *error)
{
    if (object->apgcodes != NULL && strlen(object->apgcodes) + 1 == object->apgcodes_size) {
        return append_code(cache, codes, object->apgcodes, error);
    }
    char code[APGCODE_SIZE] = APGCODE_PATHOLOGICAL;
    if (object->motion.period != 0 && !(put_on_plane(cache, object, error) &&
                                        apgcode_of(cache->plane, &object->motion, code, error))) {
        return false;
    }
    return append_code(cache, codes, code, error);
}

static bool separate(struct object_cache *cache, const struct shape *shape,
                     struct live_list *objects, struct life_error *error)
{
    struct live_list cells = {.context = cache->context};
    struct partition partition = {.context = cache->context};
    bool ok = live_list_reserve(&cells, shape->cell_count, error) &&
              partition_reset(&partition, shape->cell_count, error);
    if (ok) {
        for (; cells.count < shape->cell_count; cells.count++) {
            cells.cells[cells.count] = cell_of(shape, cells.count);
        }
        const struct trace trace = {cache->rule, &cache->world, 0, live_list_span(&cells),
                                    &partition};
        ok = trace_cycle(&trace, &shape->motion, error) &&
             live_list_group(objects, trace.cells, &partition, error);
    }
    partition_free(&partition);
    live_list_free(&cells);
    return ok;
}

static bool name_objects(struct object_cache *cache, struct shape *shape, struct life_error *error)
{
    struct live_list objects = {.context = cache->context};
    struct codes codes = {0};
    bool ok = separate(cache, shape, &objects, error);
    for (size_t first = 0; ok && first < objects.count;) {
        const struct live_span span = live_list_part(&objects, first);
        struct shape *object = object_cache_find(cache, span, 0, shape->motion.period, error);
        ok = object != NULL && name_object(cache, object, &codes, error);
        first += span.count;
    }
    live_list_free(&objects);
    if (!ok) {
        memory_free(codes.text);
        return false;
    }
    shape->apgcodes = codes.text;
    shape->apgcodes_size = codes.size;
    cache->bytes += codes.capacity;
    return true;
}

bool object_cache_count(struct object_cache *cache, struct shape *shape, struct tally *tally,
                        uint64_t soup, struct life_error *error)
{
    if (shape->motion.period == 0) {
        return tally_add(tally, APGCODE_PATHOLOGICAL, soup, error);
    }
    if (shape->apgcodes == NULL && !name_objects(cache, shape, error)) {
        return false;
    }
    for (size_t at = 0; at < shape->apgcodes_size; at += strlen(shape->apgcodes + at) + 1) {
        if (!tally_add(tally, shape->apgcodes + at, soup, error)) {
            return false;
        }
    }
    return true;
}
