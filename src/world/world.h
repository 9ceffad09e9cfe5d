/* What lies past a world's edges, and arithmetic on rectangles. */
#ifndef WORLD_WORLD_H
#define WORLD_WORLD_H

#include "base/bits.h"
#include "life/world.h"

#define RECT_EVERYTHING ((struct life_rect){INT64_MIN, INT64_MAX, INT64_MIN, INT64_MAX})

/* Two words without padding, so that it can key a hash map. */
struct point {
    int64_t x;
    int64_t y;
};

/* The width less one, as a width can be 2^64. */
static inline uint64_t rect_last_column(const struct life_rect *rect)
{
    return coordinate_distance(rect->min_x, rect->max_x);
}

static inline uint64_t rect_last_row(const struct life_rect *rect)
{
    return coordinate_distance(rect->min_y, rect->max_y);
}

/* For rectangles that come from a caller. NULL passes. */
bool rect_check(const struct life_rect *rect, struct life_error *error);
/* Saturates for all of int64. */
uint128 rect_area(const struct life_rect *rect);
/* Returns whether they meet. `common` may be one of them. */
bool rect_intersect(const struct life_rect *a, const struct life_rect *b, struct life_rect *common);
struct life_rect rect_union(const struct life_rect *a, const struct life_rect *b);
bool rect_covers(const struct life_rect *outer, const struct life_rect *inner);

/* Fails with LIFE_ERROR_SETTING for a world that makes no sense, such as an oblong sphere. */
bool world_check(const struct life_world *world, struct life_error *error);
/* Whether it is anything but a plane or an unshifted torus. */
bool world_is_twisted(const struct life_world *world);

/* The cell one step (-1, 0 or 1 each way) from `cell`, which is inside; false past a hard edge. */
bool world_neighbour(const struct life_world *world, struct point cell, int32_t dx, int32_t dy,
                     struct point *neighbour);

/* A cell as it is seen from across an edge, and how the cells around it lie from there. */
struct world_image {
    struct point cell;
    bool leftwards;  /* x falls as one goes on */
    bool upwards;    /* y does */
    bool transposed; /* going right changes y, and going down changes x */
};

/* As world_neighbour(), for steps as long as the world's sides. */
bool world_image(const struct life_world *world, struct point cell, int32_t dx, int32_t dy,
                 struct world_image *image);

#define WORLD_TEXT_SIZE 160

/* Golly's bounded grids, without the colon: "T30,20". */
bool world_parse_suffix(const char *text, struct life_world *world, struct life_error *error);
/* Returns whether such a suffix expresses the world exactly; the default world's is empty. */
bool world_suffix(const struct life_world *world, char text[WORLD_TEXT_SIZE]);

/* Our own spelling, which fits any world: "0:9;0:9 torus". */
char *world_text(const struct life_world *world, char text[WORLD_TEXT_SIZE]);
bool world_parse_text(const char *text, struct life_world *world, struct life_error *error);

/* "cell (77, 3) is outside the world ...", as LIFE_ERROR_INPUT. Returns false. */
bool world_fail_outside(const struct life_world *world, struct point cell,
                        struct life_error *error);

#endif
