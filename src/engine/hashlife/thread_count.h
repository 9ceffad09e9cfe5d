/*
 * How many threads HashLife uses. Those that find nothing of their own to do repeat the others'
 * work, and slow them by sharing their cache lines. So each run tells how much it gained, and the
 * next gets only a few times that many threads, or for a while just one.
 */
#ifndef ENGINE_HASHLIFE_THREAD_COUNT_H
#define ENGINE_HASHLIFE_THREAD_COUNT_H

#include "engine/hashlife/future.h"

/* Zeroed at first. */
struct thread_count {
    uint32_t most;       /* 0 for no limit */
    uint32_t poor_runs;  /* in a row */
    uint32_t runs_alone; /* that are still to come */
};

/* For a run that is expected to take `work` nanoseconds. It may grow the table of leaves. */
uint32_t thread_count_next(struct thread_count *count, struct node_store *store, uint64_t work);
void thread_count_record(struct thread_count *count, const struct solving *solving);

#endif
