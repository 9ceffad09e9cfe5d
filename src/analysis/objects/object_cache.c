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

struct forms {
    struct life_context *context;
    struct life_world world;
    const struct life_rule *rule; /* as the engine runs it */
    struct life_universe *plane;
    struct block_map *map;
    struct form *table;
    struct form *too_wide; /* stands for all groups that fit no key */
    uint64_t bytes;
    uint64_t *key;
    size_t key_capacity;
};

struct forms *forms_new(const struct life_universe_options *options, struct life_error *error)
{
    struct forms *forms = memory_new(options->context, 1, sizeof *forms, error);
    if (forms == NULL) {
        return NULL;
    }
    forms->context = options->context;
    forms->world = life_world_endless();
    forms->rule = rule_for_world(forms->context, options->rule, &forms->world, error);
    struct life_universe_options plane = *options;
    plane.world = &forms->world;
    plane.engine = "tiles";
    forms->plane = forms->rule != NULL ? life_new(&plane, error) : NULL;
    if (forms->plane != NULL) {
        forms->map = block_map_new(forms->context, forms->rule->planes, error);
    }
    if (forms->map != NULL) {
        forms->too_wide = memory_new(forms->context, 1, sizeof *forms->too_wide, error);
    }
    if (forms->too_wide == NULL) {
        forms_free(forms);
        return NULL;
    }
    return forms;
}

static void forget_all(struct forms *forms)
{
    struct form *form = forms->table;
    HASH_CLEAR(hh, forms->table);
    while (form != NULL) {
        struct form *next = form->hh.next;
        memory_free(form->apgcodes);
        memory_free(form);
        form = next;
    }
    forms->bytes = 0;
}

void forms_free(struct forms *forms)
{
    if (forms != NULL) {
        forget_all(forms);
        memory_free(forms->too_wide);
        memory_free(forms->key);
        block_map_free(forms->map);
        life_free(forms->plane);
        rule_release(forms->rule);
        memory_free(forms);
    }
}

void forms_trim(struct forms *forms)
{
    if (forms->bytes > MIN(MAX_REMEMBERED_BYTES, memory_available(forms->context) / 8)) {
        forget_all(forms);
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

static struct live_cell cell_of(const struct form *form, size_t index)
{
    const uint64_t word = form->key[index + 1];
    const struct point at = {(int64_t)((word & OFFSET_MASK) - OFFSET_BIAS),
                             (int64_t)((word >> OFFSET_BITS & OFFSET_MASK) - OFFSET_BIAS)};
    return (struct live_cell){at, (uint32_t)index, (uint8_t)(word >> 2 * OFFSET_BITS)};
}

static bool put_on_plane(struct forms *forms, const struct form *form, struct life_error *error)
{
    block_map_clear(forms->map);
    for (size_t i = 0; i < form->cell_count; i++) {
        const struct live_cell cell = cell_of(form, i);
        if (!block_map_set(forms->map, cell.at.x, cell.at.y, cell.state, error)) {
            return false;
        }
    }
    return snapshot_load(forms->map, forms->plane, (uint32_t)form->key[0], error);
}

static bool search_period(struct forms *forms, struct form *form, uint64_t max_period,
                          struct life_error *error)
{
    const struct period_search search = {
        .max_period = max_period,
        .max_population = MAX_GROWTH * form->cell_count,
        .may_move = true,
        .alternates = forms->rule->alternates,
    };
    struct recurrence recurrence;
    if (!put_on_plane(forms, form, error) ||
        !period_find(forms->plane, search, forms->map, &recurrence, error)) {
        return false;
    }
    const struct point shift = recurrence.motion.shift;
    form->searched = max_period;
    form->motion = recurrence.motion;
    form->box = (struct life_rect){
        recurrence.envelope.min_x - MAX(shift.x, 0), recurrence.envelope.max_x - MIN(shift.x, 0),
        recurrence.envelope.min_y - MAX(shift.y, 0), recurrence.envelope.max_y - MIN(shift.y, 0)};
    return true;
}

static struct form *add_form(struct forms *forms, size_t cell_count, struct life_error *error)
{
    struct life_context *hash_context = forms->context;
    const size_t size = (cell_count + 1) * sizeof *forms->key;
    struct form *form = memory_new(forms->context, 1, sizeof *form + size, error);
    if (form == NULL) {
        return NULL;
    }
    form->cell_count = cell_count;
    memcpy(form->key, forms->key, size);
    HASH_ADD_KEYPTR(hh, forms->table, form->key, size, form);
    if (!HASH_ADDED(form)) {
        (void)memory_fail(forms->context, error);
        memory_free(form);
        return NULL;
    }
    forms->bytes += sizeof *form + size;
    return form;
}

struct form *forms_find(struct forms *forms, struct live_span span, uint32_t parity,
                        uint64_t max_period, struct life_error *error)
{
    if (!memory_reserve(forms->context, &forms->key, &forms->key_capacity, span.count + 1,
                        sizeof *forms->key, error)) {
        return NULL;
    }
    if (!make_key(span, forms->rule->alternates ? parity : 0, forms->key)) {
        return forms->too_wide;
    }
    const size_t size = (span.count + 1) * sizeof *forms->key;
    struct form *form = NULL;
    HASH_FIND(hh, forms->table, forms->key, size, form);
    if (form == NULL) {
        form = add_form(forms, span.count, error);
    }
    if (form == NULL || (form->motion.period == 0 && form->searched < max_period &&
                         !search_period(forms, form, max_period, error))) {
        return NULL;
    }
    return form;
}

struct codes {
    char *text;
    size_t size;
    size_t capacity;
};

static bool append_code(struct forms *forms, struct codes *codes, const char *code,
                        struct life_error *error)
{
    const size_t size = strlen(code) + 1;
    if (!memory_reserve(forms->context, &codes->text, &codes->capacity, codes->size + size, 1,
                        error)) {
        return false;
    }
    memcpy(codes->text + codes->size, code, size);
    codes->size += size;
    return true;
}

static bool name_object(struct forms *forms, struct form *object, struct codes *codes,
                        struct life_error *error)
{
    if (object->apgcodes != NULL && strlen(object->apgcodes) + 1 == object->apgcodes_size) {
        return append_code(forms, codes, object->apgcodes, error);
    }
    char code[APGCODE_SIZE] = APGCODE_PATHOLOGICAL;
    if (object->motion.period != 0 && !(put_on_plane(forms, object, error) &&
                                        apgcode_of(forms->plane, &object->motion, code, error))) {
        return false;
    }
    return append_code(forms, codes, code, error);
}

static bool separate(struct forms *forms, const struct form *form, struct live_list *objects,
                     struct life_error *error)
{
    struct live_list cells = {.context = forms->context};
    struct partition partition = {.context = forms->context};
    bool ok = live_list_reserve(&cells, form->cell_count, error) &&
              partition_reset(&partition, form->cell_count, error);
    if (ok) {
        for (; cells.count < form->cell_count; cells.count++) {
            cells.cells[cells.count] = cell_of(form, cells.count);
        }
        const struct trace trace = {forms->rule, &forms->world, 0, live_list_span(&cells),
                                    &partition};
        ok = trace_cycle(&trace, &form->motion, error) &&
             live_list_group(objects, trace.cells, &partition, error);
    }
    partition_free(&partition);
    live_list_free(&cells);
    return ok;
}

static bool name_objects(struct forms *forms, struct form *form, struct life_error *error)
{
    struct live_list objects = {.context = forms->context};
    struct codes codes = {0};
    bool ok = separate(forms, form, &objects, error);
    for (size_t first = 0; ok && first < objects.count;) {
        const struct live_span span = live_list_part(&objects, first);
        struct form *object = forms_find(forms, span, 0, form->motion.period, error);
        ok = object != NULL && name_object(forms, object, &codes, error);
        first += span.count;
    }
    live_list_free(&objects);
    if (!ok) {
        memory_free(codes.text);
        return false;
    }
    form->apgcodes = codes.text;
    form->apgcodes_size = codes.size;
    forms->bytes += codes.capacity;
    return true;
}

bool forms_count(struct forms *forms, struct form *form, struct tally *tally, uint64_t soup,
                 struct life_error *error)
{
    if (form->motion.period == 0) {
        return tally_add(tally, APGCODE_PATHOLOGICAL, soup, error);
    }
    if (form->apgcodes == NULL && !name_objects(forms, form, error)) {
        return false;
    }
    for (size_t at = 0; at < form->apgcodes_size; at += strlen(form->apgcodes + at) + 1) {
        if (!tally_add(tally, form->apgcodes + at, soup, error)) {
            return false;
        }
    }
    return true;
}
