/*
 * Collects a reader's cells into blocks and passes those on to the sink, holding few at a time:
 * about one band if the file is in order, and otherwise a number that grows slowly with the file.
 */
#ifndef FORMAT_BLOCK_BUILDER_H
#define FORMAT_BLOCK_BUILDER_H

#include "format/format.h"
#include "pattern/block_map.h"

/* A direct-mapped cache in front of the map, whose look-up costs more than parsing a cell. */
struct gather_slot {
    struct point corner;
    uint64_t *rows; /* NULL if the slot is free */
};

struct gather {
    const struct read_job *job;
    uint32_t planes;
    bool transposed;
    struct block_map *map;
    struct gather_slot *slots;
    uint32_t slot_bits;
    uint64_t uses;
    int64_t band; /* of the block that was added last */
    bool disordered;
};

/*
 * For a file that runs down columns, `transposed` lets the caller swap x with y throughout, and so
 * fill a column at a time. Call gather_free() even if this fails.
 */
bool gather_init(struct gather *gather, const struct read_job *job, uint32_t planes,
                 bool transposed, struct life_error *error);
/* Gives the sink what is still held. */
bool gather_flush(struct gather *gather, struct life_error *error);
void gather_free(struct gather *gather);

uint64_t *gather_find_rows(struct gather *gather, struct point corner, struct life_error *error);

static inline struct gather_slot *gather_slot_of(const struct gather *gather, struct point corner)
{
    /* The inverse powers of the plastic number spread a rectangle of blocks most evenly. */
    const uint64_t hash = (uint64_t)corner.x / BLOCK_SIDE * UINT64_C(0xc13fa9a902a6328f) +
                          (uint64_t)corner.y / BLOCK_SIDE * UINT64_C(0x91e10da5c79e7b1d);
    return &gather->slots[hash >> (64 - gather->slot_bits)];
}

/* The rows of the block that holds (x, y), to add cells to until the next call. */
static inline uint64_t *gather_rows(struct gather *gather, int64_t x, int64_t y,
                                    struct life_error *error)
{
    const struct point corner = {block_start(x), block_start(y)};
    const struct gather_slot *slot = gather_slot_of(gather, corner);
    gather->uses++;
    if (slot->corner.x == corner.x && slot->corner.y == corner.y && slot->rows != NULL) {
        return slot->rows;
    }
    return gather_find_rows(gather, corner, error);
}

/* Where a cell will probably go, only for a prefetch: in a shuffled file each is a cache miss. */
static inline const void *gather_guess_place(const struct gather *gather, int64_t x, int64_t y)
{
    const struct gather_slot *slot =
        gather_slot_of(gather, (struct point){block_start(x), block_start(y)});
    return slot->rows != NULL ? (const void *)&slot->rows[block_offset(y)] : slot;
}

/* `length` cells from (x, y) rightwards, which are in state 0 so far and inside the world. */
bool gather_run(struct gather *gather, int64_t x, int64_t y, uint64_t length, uint8_t state,
                struct life_error *error);

#endif
