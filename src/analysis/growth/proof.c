/*
 * Why a comparison that agrees can prove the future. Take a box around the core, and call the parts
 * that lie outside it free. Seen from the engine, each free part moves along a ray. Suppose that:
 *
 * 1. Free parts of one velocity have been traced for their common period without interacting.
 * 2. Free parts of different velocities never meet, nor do later ones, which follow the same rays.
 * 3. No ray of a part that is not shared comes as near to the box as light goes in two periods.
 *
 * By 1 and 2, all that the box cannot affect within a period is free parts moving on. What it can
 * affect depends only on cells that, by 3, are the same at the start of every period.
 */
#include "analysis/growth/comparison.h"

#include <stdlib.h>

/* With more velocities than this, no proof is tried. */
#define MAX_STREAMS 32

/* Some boxes, moving for ever in one direction. */
struct stream {
    struct point direction;
    const struct part *parts;
    size_t count;
    /* If not NULL, only the earlier parts that lie outside it and have this velocity. */
    const struct life_rect *outside;
    const struct motion *velocity;
    bool is_endless; /* the engine keeps adding to it */
};

struct extent {
    int128 min;
    int128 max;
};

static bool is_free(const struct part *part, const struct life_rect *inner)
{
    struct life_rect common;
    return !rect_intersect(&part->box, inner, &common);
}

/* Its shadow on an axis. */
static struct extent project(const struct stream *stream, struct point axis, int64_t margin)
{
    const int128 endless = (int128)1 << 120;
    struct extent extent = {endless, -endless};
    for (const struct part *part = stream->parts; part < stream->parts + stream->count; part++) {
        if (stream->outside != NULL &&
            !(!part->is_later && is_free(part, stream->outside) &&
              motion_compare_velocities(&part->shape->motion, stream->velocity) == 0)) {
            continue;
        }
        const struct life_rect box = bounds_widened(part->box, margin);
        const int128 x[2] = {(int128)axis.x * box.min_x, (int128)axis.x * box.max_x};
        const int128 y[2] = {(int128)axis.y * box.min_y, (int128)axis.y * box.max_y};
        extent.min = MIN(extent.min, MIN(x[0], x[1]) + MIN(y[0], y[1]));
        extent.max = MAX(extent.max, MAX(x[0], x[1]) + MAX(y[0], y[1]));
    }
    const int128 drift =
        (int128)axis.x * stream->direction.x + (int128)axis.y * stream->direction.y;
    return (struct extent){drift < 0 ? -endless : extent.min, drift > 0 ? endless : extent.max};
}

/* Whether some line has them on either side, and never with a neighbour in common. */
static bool stay_apart(const struct stream *a, const struct stream *b, uint32_t range)
{
    const struct point axes[] = {
        {1, 0}, {0, 1}, {-a->direction.y, a->direction.x}, {-b->direction.y, b->direction.x}};
    for (size_t i = 0; i < COUNT_OF(axes); i++) {
        const struct extent first = project(a, axes[i], range);
        const struct extent second = project(b, axes[i], range);
        if (first.max < second.min || second.max < first.min) {
            return true;
        }
    }
    return false;
}

/*
 * A few spaceships from the start may fly on ahead of a trail, in its very lane. Seen from that
 * trail, they go one way and it grows the other.
 */
static bool outruns(struct stream few, struct stream other, const struct motion *engine,
                    uint32_t range)
{
    few.direction = motion_relative(few.velocity, other.velocity);
    other.direction = motion_relative(engine, other.velocity);
    return !few.is_endless && stay_apart(&few, &other, range);
}

static bool free_parts_stay_free(const struct comparison *comparison, const struct life_rect *inner,
                                 uint32_t range)
{
    struct stream streams[MAX_STREAMS];
    uint64_t periods[MAX_STREAMS];
    size_t count = 0;
    for (size_t i = 0; i < comparison->count; i++) {
        const struct motion *motion = &comparison->parts[i].shape->motion;
        if (!is_free(&comparison->parts[i], inner)) {
            continue;
        }
        size_t at = 0;
        while (at < count && motion_compare_velocities(streams[at].velocity, motion) != 0) {
            at++;
        }
        if (at == MAX_STREAMS) {
            return false;
        }
        if (at == count) {
            periods[count] = 1;
            streams[count++] = (struct stream){motion_relative(motion, &comparison->engine),
                                               comparison->parts,
                                               comparison->count,
                                               inner,
                                               motion,
                                               false};
        }
        streams[at].is_endless |= comparison->parts[i].is_shared;
        periods[at] = common_period(periods[at], motion->period);
        if (periods[at] > comparison->traced_ticks) {
            return false;
        }
    }
    for (size_t i = 0; i < count * count; i++) {
        const struct stream *a = &streams[i / count];
        const struct stream *b = &streams[i % count];
        if (a < b && !stay_apart(a, b, range) && !outruns(*a, *b, &comparison->engine, range) &&
            !outruns(*b, *a, &comparison->engine, range)) {
            return false;
        }
    }
    return true;
}

static int64_t light_in_two_periods(const struct motion *engine, uint32_t range)
{
    return 2 * ((int64_t)(engine->period + 1) * range +
                MAX(llabs(engine->shift.x), llabs(engine->shift.y)));
}

/* The box takes a quarter of the margin, so that streams have room to part. */
int64_t comparison_least_margin(const struct comparison *comparison, uint32_t range)
{
    return light_in_two_periods(&comparison->engine, range) * 4 / 3;
}

bool comparison_proves(const struct comparison *comparison, uint32_t range)
{
    const struct life_rect inner = bounds_widened(comparison->core, comparison->margin / 4);
    struct part box = {.box = inner};
    for (size_t i = 0; i < comparison->count; i++) {
        if (!is_free(&comparison->parts[i], &inner)) {
            box.box = rect_union(&box.box, &comparison->parts[i].box);
        }
    }
    box.box = bounds_widened(box.box, light_in_two_periods(&comparison->engine, range));
    for (size_t i = 0; i < comparison->count; i++) {
        const struct part *part = &comparison->parts[i];
        if (!part->is_shared &&
            !stay_apart(&(struct stream){.parts = &box, .count = 1},
                        &(struct stream){motion_relative(&part->shape->motion, &comparison->engine),
                                         part, .count = 1},
                        range)) {
            return false;
        }
    }
    return free_parts_stay_free(comparison, &inner, range);
}
