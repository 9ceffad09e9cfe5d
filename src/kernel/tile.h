/*
 * What a kernel does for the tiles engine. A tile is the middle 28 by 28 cells of a window, stored
 * with the rim dead. A visit fills the rim from the eight neighbours, which is enough for two
 * ticks:
 *
 *       0 1 2 ........ 29 30 31
 *     0 NW |  north     | NE
 *     2 ---+------------+---
 *       W  |  the tile  | E
 *    30 ---+------------+---
 *       SW |  south     | SE
 */
#ifndef KERNEL_TILE_H
#define KERNEL_TILE_H

#include <stddef.h>

#include "kernel/window.h"

#define TILE_RIM 2
#define TILE_SIDE (WINDOW_SIDE - 2 * TILE_RIM)
#define TILE_MAX_TICKS TILE_RIM

/* Opposite directions add up to DIRECTIONS - 1. */
enum direction {
    NORTH_WEST,
    NORTH,
    NORTH_EAST,
    WEST,
    EAST,
    SOUTH_WEST,
    SOUTH,
    SOUTH_EAST,
    DIRECTIONS,
};

/* A set of changes has a bit for each neighbour that can see one, and this for any at all. */
#define CHANGED_SELF (1U << DIRECTIONS)

/* Tiles go by number. Tile 0 is always empty, and stands for a neighbour that is not there. */
struct tile_links {
    alignas(32) uint32_t to[DIRECTIONS];
};

/* A tile at an edge of the world may be smaller, or have a smaller neighbour, or touch a wall. */
struct tile_shape {
    struct window own;        /* its cells, from (TILE_RIM, TILE_RIM) */
    struct window inside;     /* all but what lies beyond a wall */
    struct window south_halo; /* the two rows below its last */
    uint32_t width;
    uint32_t height;
    uint32_t west_width;
    uint32_t north_height;
};

/* Shape 0 is a whole tile among whole tiles. */
#define SHAPE_PLAIN 0

struct tile_batch {
    const uint32_t *tiles;
    uint32_t count;
    uint32_t ticks;  /* 1 or 2 */
    uint32_t parity; /* of the generation at the start */
    /* The two phases: plane p of tile t is at [tile_offset(t, planes) + p] in each. */
    const struct window *from;
    struct window *to;
    const struct tile_links *links;
    const uint8_t *shape_of;
    const struct tile_shape *shapes;
    /* For a batch of one tile that is not plain: more cells for its rim, or NULL. */
    const struct window *ghosts;
    /* For each of `tiles`, how the result differs from what `to` held. */
    uint32_t *changes;
};

/* A tile's two phases lie side by side. */
static inline size_t tile_offset(uint32_t tile, uint32_t planes)
{
    return (size_t)tile * 2 * planes;
}

/*
 * The changes that go with some cells, given the rows that they are in: among all columns, and
 * among those that the west and east neighbours see. `north` and `south` mask the rows that those
 * neighbours see.
 */
static inline uint32_t tile_changes(uint32_t rows, uint32_t west_rows, uint32_t east_rows,
                                    uint32_t north, uint32_t south)
{
    return (uint32_t)((west_rows & north) != 0) << NORTH_WEST |
           (uint32_t)((rows & north) != 0) << NORTH |
           (uint32_t)((east_rows & north) != 0) << NORTH_EAST | (uint32_t)(west_rows != 0) << WEST |
           (uint32_t)(east_rows != 0) << EAST | (uint32_t)((west_rows & south) != 0) << SOUTH_WEST |
           (uint32_t)((rows & south) != 0) << SOUTH |
           (uint32_t)((east_rows & south) != 0) << SOUTH_EAST | (rows != 0 ? CHANGED_SELF : 0);
}

#endif
