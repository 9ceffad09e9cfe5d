#include "engine/hashlife/streams.h"

#include <string.h>

#include "base/memory.h"

#define MAX_SAMPLED_LEVEL 12
#define SAMPLES_TO_JUDGE 48
#define OPPOSED_SHARE 16
/* In nanoseconds. A split of the least level saves about this, and each level twice as much. */
#define SPLIT_SAVING 5000
#define FIRST_CREDIT 2000000
#define MAX_CREDIT 1000000000
/* Tries keep this close to the largest split so far, so that they risk only a few times as much. */
#define LEVELS_AHEAD 2

void streams_release(struct streams *streams)
{
    for (size_t heading = 0; heading < HEADINGS; heading++) {
        memory_free(streams->notes[heading]);
        streams->notes[heading] = NULL;
    }
}

struct side_memory streams_memory(const struct streams *streams)
{
    struct side_memory memory = {0};
    for (size_t heading = 0; heading < HEADINGS; heading++) {
        const size_t size = sizeof(struct band_note);
        memory.per_node += streams->is_on[heading] ? size : 0;
        memory.held += streams->notes[heading] != NULL ? size * streams->capacity : 0;
    }
    return memory;
}

void streams_lower(struct streams *streams)
{
    if (streams->max_level > BAND_MIN_LEVEL) {
        streams->lost_levels = BAND_MAX_LEVEL - streams->max_level + 1;
    } else {
        for (size_t heading = 0; heading < HEADINGS; heading++) {
            streams->counts.wasted[heading] = MAX_CREDIT + 1;
        }
    }
}

static void judge_heading(struct streams *streams, size_t heading, uint64_t time)
{
    struct stream_counts *counts = &streams->counts;
    if (streams->is_on[heading]) {
        const uint64_t credit = MIN(counts->saved[heading], MAX_CREDIT);
        streams->is_on[heading] = credit >= counts->wasted[heading];
        streams->off_until[heading] = time + time / 4 + 16 * (uint64_t)FIRST_CREDIT;
        counts->saved[heading] = credit - MIN(credit, counts->wasted[heading]);
    } else if (counts->samples >= SAMPLES_TO_JUDGE && time >= streams->off_until[heading]) {
        streams->is_on[heading] = counts->opposed[heading] >= counts->samples / OPPOSED_SHARE;
        counts->saved[heading] = FIRST_CREDIT;
    }
    counts->wasted[heading] = 0;
    counts->opposed[heading] *= counts->samples < SAMPLES_TO_JUDGE;
}

void streams_prepare(struct streams *streams, const struct node_store *store, uint64_t time)
{
    if (streams->collections != store->collections) {
        streams_release(streams);
        streams->collections = store->collections;
    }
    bool is_any_on = false;
    for (size_t heading = 0; heading < HEADINGS; heading++) {
        judge_heading(streams, heading, time);
        struct band_note **notes = &streams->notes[heading];
        if (!streams->is_on[heading]) {
            memory_free(*notes);
            *notes = NULL;
        } else if (*notes == NULL || streams->capacity != store->nodes.capacity) {
            struct band_note *old = *notes;
            *notes = memory_new(store->context, store->nodes.capacity, sizeof *old, NULL);
            if (*notes != NULL && old != NULL) {
                memcpy(*notes, old, MIN(streams->capacity, store->nodes.capacity) * sizeof *old);
            }
            memory_free(old);
        }
        is_any_on |= *notes != NULL;
    }
    streams->capacity = store->nodes.capacity;
    struct stream_counts *counts = &streams->counts;
    counts->samples *= counts->samples < SAMPLES_TO_JUDGE;
    counts->split_levels = (is_any_on ? counts->split_levels : 0) | 1U << BAND_MIN_LEVEL;
    const uint32_t reach = highest_bit(counts->split_levels) + LEVELS_AHEAD;
    streams->max_level = is_any_on ? MIN(reach, BAND_MAX_LEVEL - streams->lost_levels) : 0;
}

void streams_sample(struct stream_worker *worker, struct quad square, uint32_t level)
{
    if (level <= MAX_SAMPLED_LEVEL) {
        const uint32_t opposed = bands_sample(&worker->work, square, level);
        worker->counts.samples++;
        for (size_t heading = 0; heading < HEADINGS; heading++) {
            worker->counts.opposed[heading] += opposed >> heading & 1;
        }
    }
}

enum stream_kind streams_try(struct stream_worker *worker, uint32_t square, uint32_t level,
                             bool is_whole_stride, uint32_t found[2])
{
    struct band_work *work = &worker->work;
    const uint64_t before = work->spent;
    const bool has_moved = is_whole_stride && bands_move(work, square, level, found);
    if (!has_moved && !bands_split(work, square, level, found)) {
        worker->counts.wasted[work->heading] += work->spent - before;
        return NOT_A_STREAM;
    }
    worker->counts.saved[work->heading] += (uint64_t)SPLIT_SAVING << (level - BAND_MIN_LEVEL);
    worker->counts.split_levels |= UINT64_C(1) << level;
    return has_moved ? ONE_STREAM : TWO_STREAMS;
}

void streams_add_counts(struct streams *streams, const struct stream_counts *counts)
{
    struct stream_counts *all = &streams->counts;
    (void)__atomic_fetch_add(&all->samples, counts->samples, __ATOMIC_RELAXED);
    (void)__atomic_fetch_or(&all->split_levels, counts->split_levels, __ATOMIC_RELAXED);
    for (size_t i = 0; counts->samples + (streams->max_level != 0) != 0 && i < HEADINGS; i++) {
        (void)__atomic_fetch_add(&all->opposed[i], counts->opposed[i], __ATOMIC_RELAXED);
        (void)__atomic_fetch_add(&all->saved[i], counts->saved[i], __ATOMIC_RELAXED);
        (void)__atomic_fetch_add(&all->wasted[i], counts->wasted[i], __ATOMIC_RELAXED);
    }
}
