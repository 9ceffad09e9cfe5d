#include "format/block_builder.h"

#include <string.h>

#include "base/context.h"
#include "base/memory.h"

#define FIRST_SLOT_BITS 4
#define SLOTS_PER_BLOCK 4
/* A file in order is passed on between bands, once there are this many blocks. */
#define FEW_BLOCKS 32
/*
 * A shuffled file fills its blocks only if all of them are held, but a scattered one never does.
 * Beyond the first few megabytes, each further plane of a block must be earned by cells.
 */
#define UNEARNED_PLANES 8192
#define USES_PER_PLANE 64

static bool make_slots(struct gather *gather, uint32_t bits, struct life_error *error)
{
    memory_free(gather->slots);
    gather->slot_bits = bits;
    gather->slots =
        memory_new(gather->job->context, (size_t)1 << bits, sizeof *gather->slots, error);
    return gather->slots != NULL;
}

bool gather_init(struct gather *gather, const struct read_job *job, uint32_t planes,
                 bool transposed, struct life_error *error)
{
    *gather = (struct gather){
        .job = job,
        .planes = planes,
        .transposed = transposed,
        .map = block_map_new(job->context, planes, error),
        .band = INT64_MIN,
    };
    return gather->map != NULL && make_slots(gather, FIRST_SLOT_BITS, error);
}

void gather_free(struct gather *gather)
{
    block_map_free(gather->map);
    memory_free(gather->slots);
    *gather = (struct gather){0};
}

static bool pass_on(void *user, const struct block *block, struct life_error *error)
{
    struct gather *gather = user;
    const struct sink *sink = gather->job->sink;
    if (!gather->transposed) {
        return sink->put(sink->self, block, error);
    }
    uint64_t rows[RULE_MAX_PLANES * BLOCK_SIDE];
    memcpy(rows, block->rows, (size_t)block->planes * BLOCK_SIDE * sizeof *rows);
    for (size_t plane = 0; plane < block->planes; plane++) {
        block_transpose(&rows[plane * BLOCK_SIDE]);
    }
    return sink->put(sink->self, &(struct block){block->y, block->x, block->planes, rows}, error);
}

bool gather_flush(struct gather *gather, struct life_error *error)
{
    const size_t blocks = block_map_count(gather->map);
    const bool ok = source_visit(block_map_source(gather->map), NULL, BLOCKS_IN_ANY_ORDER, pass_on,
                                 gather, error);
    block_map_clear(gather->map);
    /* One wide band must not make all later flushes slow. */
    if (((size_t)1 << gather->slot_bits) > (blocks + FEW_BLOCKS) * SLOTS_PER_BLOCK * 4) {
        gather->slot_bits--;
    }
    memset(gather->slots, 0, sizeof *gather->slots << gather->slot_bits);
    return ok;
}

static bool holds_enough(const struct gather *gather, int64_t next_band)
{
    const uint64_t blocks = block_map_count(gather->map);
    if (blocks < FEW_BLOCKS) {
        return false;
    }
    const uint64_t planes = blocks * gather->planes;
    const uint64_t earned = gather->disordered ? gather->uses / USES_PER_PLANE : 0;
    return (!gather->disordered && next_band > gather->band) ||
           planes >= UNEARNED_PLANES + earned ||
           planes * BLOCK_SIDE * sizeof(uint64_t) > memory_available(gather->job->context) / 4;
}

uint64_t *gather_find_rows(struct gather *gather, struct point corner, struct life_error *error)
{
    gather->disordered |= corner.y < gather->band;
    if (holds_enough(gather, corner.y) &&
        !(context_poll(gather->job->context, error) && gather_flush(gather, error))) {
        return NULL;
    }
    gather->band = corner.y;
    if (block_map_count(gather->map) * SLOTS_PER_BLOCK > (size_t)1 << gather->slot_bits &&
        !make_slots(gather, gather->slot_bits + 1, error)) {
        return NULL;
    }
    uint64_t *rows = block_map_rows(gather->map, corner.x, corner.y, error);
    *gather_slot_of(gather, corner) = (struct gather_slot){corner, rows};
    return rows;
}

bool gather_run(struct gather *gather, int64_t x, int64_t y, uint64_t length, uint8_t state,
                struct life_error *error)
{
    while (length > 0) {
        uint64_t *rows = gather_rows(gather, x, y, error);
        if (rows == NULL) {
            return false;
        }
        const uint32_t first = block_offset(x);
        const uint32_t taken = (uint32_t)MIN(length, BLOCK_SIDE - first);
        const uint64_t cells = bit_span(first, first + taken - 1);
        for (size_t plane = 0; plane < gather->planes; plane++) {
            rows[plane * BLOCK_SIDE + block_offset(y)] |= cells & -(uint64_t)(state >> plane & 1);
        }
        x = coordinate_add(x, taken);
        length -= taken;
    }
    return true;
}
