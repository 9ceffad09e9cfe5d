/* Arithmetic on points, which wraps at the ends of int64, and on bounds. */
#ifndef ANALYSIS_GEOMETRY_H
#define ANALYSIS_GEOMETRY_H

#include "world/world.h"

/* The bounds of no cells, to which others are added. */
#define NO_BOUNDS ((struct life_rect){INT64_MAX, INT64_MIN, INT64_MAX, INT64_MIN})

static inline struct point point_add(struct point a, struct point b)
{
    return (struct point){coordinate_add(a.x, (uint64_t)b.x), coordinate_add(a.y, (uint64_t)b.y)};
}

static inline struct point point_subtract(struct point a, struct point b)
{
    return (struct point){(int64_t)coordinate_distance(b.x, a.x),
                          (int64_t)coordinate_distance(b.y, a.y)};
}

/* By rows. */
static inline int point_compare(struct point a, struct point b)
{
    return a.y != b.y ? (a.y > b.y) - (a.y < b.y) : (a.x > b.x) - (a.x < b.x);
}

static inline void bounds_add(struct life_rect *bounds, struct point at)
{
    *bounds = (struct life_rect){MIN(bounds->min_x, at.x), MAX(bounds->max_x, at.x),
                                 MIN(bounds->min_y, at.y), MAX(bounds->max_y, at.y)};
}

/* These two are for bounds far from the ends of int64. */
static inline struct life_rect bounds_moved(struct life_rect bounds, struct point shift)
{
    return (struct life_rect){bounds.min_x + shift.x, bounds.max_x + shift.x,
                              bounds.min_y + shift.y, bounds.max_y + shift.y};
}

static inline struct life_rect bounds_widened(struct life_rect bounds, int64_t margin)
{
    return (struct life_rect){bounds.min_x - margin, bounds.max_x + margin, bounds.min_y - margin,
                              bounds.max_y + margin};
}

#endif
