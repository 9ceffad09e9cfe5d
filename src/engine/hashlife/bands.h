/*
 * Splitting a square into two halves that provably do not meet.
 *
 * A heading is a line that ships travel along, either way: a diagonal at c/4, or a row or column at
 * c/2. The lines parallel to it are lanes, and a band is the cells in a run of lanes:
 *
 *     \ o \         \ * \        Two bands, and the gap between them.
 *      \ o \         \   \
 *       \   \         \ * \
 *
 * A square is rigid if 8 ticks only move its cells one step along the heading, all the same way.
 * That is checked by running every window of 32 by 32 in it, and as a rule is the same everywhere,
 * it then holds for every 8 ticks that follow. A square is steady if it is rigid, or is two steady
 * halves so far apart that no cell can feel both within 8 ticks. Each half is back in its lanes
 * after those ticks, so they never meet. Only the square's rim is left unchecked, 8 cells deep,
 * which is just what its future cannot see after 8 ticks.
 */
#ifndef ENGINE_HASHLIFE_BANDS_H
#define ENGINE_HASHLIFE_BANDS_H

#include <stdalign.h>

#include "kernel/kernel.h"
#include "pattern/tree/node_store.h"

#define HEADINGS 4
/* Cutting and merging cannot pause, and a larger square could take too long. */
#define BAND_MAX_LEVEL 24
/* Smaller squares repeat often enough as they are, and move by less than a leaf. */
#define BAND_MIN_LEVEL 8

/* What is known of a node under one heading. All zeros means nothing yet. */
struct band_note {
    uint64_t shape;
    uint64_t halves; /* two squares whose union it is */
};

/* One thread's work. Once it has stopped, for time or for room, its results mean nothing. */
struct band_work {
    struct node_writer *writer;
    const struct kernel *kernel;
    uint32_t heading;
    struct band_note *notes;
    uint64_t spent;    /* estimated nanoseconds */
    uint64_t pause_at; /* of `spent` */
    bool has_stopped;
    /* For each new square that merging has made, its whole strides in 2^BAND_MAX_LEVEL ticks. */
    uint64_t new_strides;
};

static inline void band_work_begin(struct band_work *work, uint32_t heading,
                                   struct band_note *notes)
{
    work->heading = heading;
    work->notes = notes;
    work->spent = 0;
    work->new_strides = 0;
}

/* From a glance at a square: a bit for each heading if it holds only ships, going both ways. */
uint32_t bands_sample(struct band_work *work, struct quad square, uint32_t level);
/* Whether the square is steady but not rigid, and if so its halves. */
bool bands_split(struct band_work *work, uint32_t square, uint32_t level, uint32_t halves[2]);
/* Whether the square is rigid, and if so its future after a whole stride. */
bool bands_move(struct band_work *work, uint32_t square, uint32_t level, uint32_t *future);
/* The unions of `count` pairs of squares. The first of each has the lower lanes. */
void bands_merge(struct band_work *work, const uint32_t *halves, uint32_t count, uint32_t level,
                 uint32_t *unions);

#endif
