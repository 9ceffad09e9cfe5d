#include "analysis/objects/tally.h"

#include "analysis/objects/apgcode.h"

struct tally_row *tally_row(struct tally *tally, const char *apgcode, struct life_error *error)
{
    /* Keys are whole words. */
    uint64_t key[APGCODE_SIZE / sizeof(uint64_t)];
    const size_t length = strlen(apgcode);
    const size_t size = (length / sizeof *key + 1) * sizeof *key;
    key[length / sizeof *key] = 0;
    memcpy(key, apgcode, length);

    struct tally_row *row = NULL;
    HASH_FIND(hh, tally->rows, key, size, row);
    if (row != NULL) {
        return row;
    }
    struct life_context *hash_context = tally->context;
    row = memory_new(tally->context, 1, sizeof *row + size, error);
    if (row == NULL) {
        return NULL;
    }
    memcpy(row->apgcode, key, size);
    HASH_ADD_KEYPTR(hh, tally->rows, row->apgcode, size, row);
    if (!HASH_ADDED(row)) {
        (void)memory_fail(tally->context, error);
        memory_free(row);
        return NULL;
    }
    return row;
}

void tally_row_add_sample(struct tally_row *row, uint64_t soup)
{
    size_t place = row->sample_count;
    while (place > 0 && row->samples[place - 1] >= soup) {
        place--;
    }
    if (place == TALLY_SAMPLES || (place < row->sample_count && row->samples[place] == soup)) {
        return;
    }
    row->sample_count = MIN(row->sample_count + 1, TALLY_SAMPLES);
    memmove(row->samples + place + 1, row->samples + place,
            (row->sample_count - place - 1) * sizeof *row->samples);
    row->samples[place] = soup;
}

bool tally_add(struct tally *tally, const char *apgcode, uint64_t soup, struct life_error *error)
{
    struct tally_row *row = tally_row(tally, apgcode, error);
    if (row != NULL) {
        row->count++;
        tally_row_add_sample(row, soup);
    }
    return row != NULL;
}

bool tally_merge(struct tally *tally, const struct tally *from, struct life_error *error)
{
    for (const struct tally_row *other = from->rows; other != NULL; other = other->hh.next) {
        struct tally_row *row = tally_row(tally, other->apgcode, error);
        if (row == NULL) {
            return false;
        }
        row->count += other->count;
        for (size_t i = 0; i < other->sample_count; i++) {
            tally_row_add_sample(row, other->samples[i]);
        }
    }
    return true;
}

bool tally_subtract(struct tally *tally, const struct tally *part)
{
    for (const struct tally_row *other = part->rows; other != NULL; other = other->hh.next) {
        struct tally_row *row = NULL;
        HASH_FIND(hh, tally->rows, other->apgcode, other->hh.keylen, row);
        if (row == NULL || row->count < other->count) {
            return false;
        }
        row->count -= other->count;
        if (row->count == 0) {
            HASH_DEL(tally->rows, row);
            memory_free(row);
        }
    }
    return true;
}

static int compare_rows(const struct tally_row *a, const struct tally_row *b)
{
    if (a->count != b->count) {
        return a->count > b->count ? -1 : 1;
    }
    return strcmp(a->apgcode, b->apgcode);
}

void tally_sort(struct tally *tally)
{
    HASH_SORT(tally->rows, compare_rows);
}

void tally_clear(struct tally *tally)
{
    struct tally_row *row = tally->rows;
    HASH_CLEAR(hh, tally->rows);
    while (row != NULL) {
        struct tally_row *next = row->hh.next;
        memory_free(row);
        row = next;
    }
}

bool object_list_set(struct object_list *list, struct tally *tally, struct life_error *error)
{
    list->count = 0;
    if (!memory_reserve(tally->context, &list->objects, &list->capacity, HASH_COUNT(tally->rows),
                        sizeof *list->objects, error)) {
        return false;
    }
    tally_sort(tally);
    for (const struct tally_row *row = tally->rows; row != NULL; row = row->hh.next) {
        list->objects[list->count++] = (struct life_object){row->apgcode, row->count};
    }
    return true;
}
