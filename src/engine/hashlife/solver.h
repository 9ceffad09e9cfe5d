/* What HashLife's recursion knows of the rule and the world. */
#ifndef ENGINE_HASHLIFE_SOLVER_H
#define ENGINE_HASHLIFE_SOLVER_H

#include "engine/hashlife/small_squares.h"
#include "engine/hashlife/streams/streams.h"
#include "kernel/kernel.h"
#include "pattern/tree/nodes.h"

/* The smallest squares that have a future: four leaves. */
#define FUTURE_MIN_LEVEL (LEAF_LEVEL + 1)

/* What stays the same throughout a jump. */
struct solver {
    const struct kernel *kernel;
    struct area world;
    bool wraps; /* the cells past the walls are copies, and only spare work */
    bool fills_void;
    uint32_t parity;
    struct streams streams;
    struct small_squares small;
};

/* The most ticks that a square of this level can tell its middle's future for. */
static inline uint64_t whole_stride(uint32_t level)
{
    return level - 2 < 64 ? UINT64_C(1) << (level - 2) : UINT64_MAX;
}

#endif
