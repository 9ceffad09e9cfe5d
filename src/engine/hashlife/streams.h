/*
 * Streams of ships that pass each other make every square new, though each stream alone repeats.
 * So a square that holds only such streams is split along them, and its future is the union of
 * the futures of the two halves. bands.h proves when that is exact; this decides when to try.
 *
 * Now and then a square whose future had to be computed is sampled. A heading is switched on when
 * enough samples hold ships going both ways along it, and off when tries cost more than they save.
 */
#ifndef ENGINE_HASHLIFE_STREAMS_H
#define ENGINE_HASHLIFE_STREAMS_H

#include "engine/hashlife/bands.h"
#include "engine/hashlife/cache_size.h"

/* What threads find out. Times are estimated nanoseconds. */
struct stream_counts {
    uint64_t samples;
    uint64_t opposed[HEADINGS]; /* the samples with ships going both ways */
    uint64_t saved[HEADINGS];
    uint64_t wasted[HEADINGS];
    uint64_t split_levels; /* a bit for each */
};

/* Zeroed, it has all headings off. */
struct streams {
    struct band_note *notes[HEADINGS]; /* for each node; NULL while a heading is not tried */
    uint32_t capacity;                 /* of the store's nodes when the notes were made */
    uint32_t collections;              /* likewise */
    uint32_t max_level;                /* of the squares that are tried; 0 for none */
    uint32_t lost_levels;              /* at the top, for want of memory */
    bool is_on[HEADINGS];
    uint64_t off_until[HEADINGS]; /* in the engine's time */
    struct stream_counts counts;
};

/* One thread's part. */
struct stream_worker {
    struct band_work work;
    struct stream_counts counts;
};

enum stream_kind {
    NOT_A_STREAM,
    ONE_STREAM,  /* its future has been found */
    TWO_STREAMS, /* its halves have */
};

/* Call it before each run of the solver, with the time that the engine has spent in all. */
void streams_prepare(struct streams *streams, const struct node_store *store, uint64_t time);
/* Gives back their memory until the next run. */
void streams_release(struct streams *streams);
struct side_memory streams_memory(const struct streams *streams);
/* Gives up on the largest squares, since the store has filled with no future found. */
void streams_lower(struct streams *streams);

void streams_sample(struct stream_worker *worker, struct quad square, uint32_t level);
/* Tries a square on the work's heading. */
enum stream_kind streams_try(struct stream_worker *worker, uint32_t square, uint32_t level,
                             bool is_whole_stride, uint32_t found[2]);
/* Threads may call it at once. */
void streams_add_counts(struct streams *streams, const struct stream_counts *counts);

#endif
