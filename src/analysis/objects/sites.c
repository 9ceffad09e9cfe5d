#include "analysis/objects/sites.h"

#include <string.h>

#include "base/memory.h"

#define SQUARE_SIDE 8
/* Four on a plane, and more where edges are twisted. */
#define MAX_SQUARES_OF_A_CELL (NEIGHBOURS + 1)

struct square {
    uint64_t x;
    uint64_t y;
    uint32_t sites[SQUARE_SIDE * SQUARE_SIDE]; /* indices plus 1 */
};

bool sites_reset(struct sites *sites, size_t cells, struct life_error *error)
{
    sites->count = 0;
    sites->square_count = 0;
    sites->slot_count = (size_t)2 << highest_bit(MAX_SQUARES_OF_A_CELL * cells + 1);
    if (!memory_reserve(sites->context, &sites->slots, &sites->slot_capacity, sites->slot_count,
                        sizeof *sites->slots, error)) {
        return false;
    }
    memset(sites->slots, 0, sites->slot_count * sizeof *sites->slots);
    return true;
}

bool sites_reserve(struct sites *sites, struct life_error *error)
{
    return memory_reserve(sites->context, &sites->list, &sites->capacity,
                          sites->count + NEIGHBOURS + 1, sizeof *sites->list, error) &&
           memory_reserve(sites->context, &sites->squares, &sites->square_capacity,
                          sites->square_count + MAX_SQUARES_OF_A_CELL, sizeof *sites->squares,
                          error);
}

void sites_free(struct sites *sites)
{
    memory_free(sites->list);
    memory_free(sites->squares);
    memory_free(sites->slots);
}

/* `x` and `y` count squares. */
static uint32_t *slot_of(const struct sites *sites, uint64_t x, uint64_t y)
{
    for (size_t i = (size_t)mix64(x + y * GOLDEN_RATIO_64);; i++) {
        uint32_t *slot = &sites->slots[i & (sites->slot_count - 1)];
        if (*slot == 0 || (sites->squares[*slot - 1].x == x && sites->squares[*slot - 1].y == y)) {
            return slot;
        }
    }
}

static uint32_t *entry_of(struct square *square, struct point at)
{
    return &square
                ->sites[(uint64_t)at.y % SQUARE_SIDE * SQUARE_SIDE + (uint64_t)at.x % SQUARE_SIDE];
}

static struct square *take_square(struct sites *sites, uint64_t x, uint64_t y)
{
    struct square *recent = &sites->squares[sites->recent];
    if (sites->recent < sites->square_count && recent->x == x && recent->y == y) {
        return recent;
    }
    uint32_t *slot = slot_of(sites, x, y);
    if (*slot == 0) {
        sites->squares[sites->square_count++] = (struct square){.x = x, .y = y};
        *slot = (uint32_t)sites->square_count;
    }
    sites->recent = *slot - 1;
    return &sites->squares[sites->recent];
}

struct site *sites_take(struct sites *sites, int64_t x, int64_t y)
{
    const struct point at = {x, y};
    struct square *square =
        take_square(sites, (uint64_t)x / SQUARE_SIDE, (uint64_t)y / SQUARE_SIDE);
    uint32_t *entry = entry_of(square, at);
    if (*entry == 0) {
        sites->list[sites->count++] = (struct site){.at = at};
        *entry = (uint32_t)sites->count;
    }
    return &sites->list[*entry - 1];
}

const struct site *sites_find(const struct sites *sites, struct point at)
{
    const uint32_t slot =
        *slot_of(sites, (uint64_t)at.x / SQUARE_SIDE, (uint64_t)at.y / SQUARE_SIDE);
    const uint32_t entry = slot != 0 ? *entry_of(&sites->squares[slot - 1], at) : 0;
    return entry != 0 ? &sites->list[entry - 1] : NULL;
}
