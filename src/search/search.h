/* What the files of a search share. */
#ifndef SEARCH_SEARCH_H
#define SEARCH_SEARCH_H

#include <stdatomic.h>

#include "life/file.h"
#include "search/pattern_stream.h"
#include "search/worker.h"

/* All but `search` is made by its first round. */
struct search_thread {
    struct life_search *search;
    struct life_context *context; /* of one thread */
    struct worker *worker;
    uint64_t cancelled_at;
    struct life_error error; /* LIFE_OK unless it left a soup unfinished */
};

struct life_search {
    struct life_universe_options options;
    struct life_universe *model; /* holds the rule and the world */
    struct life_census *census;
    struct pattern_stream stream; /* for a search of files */
    uint64_t resumed_at;          /* the soups that an earlier search had done */

    char *checkpoint; /* its path, or NULL */
    struct life_claim *claim;
    uint64_t save_interval; /* in nanoseconds */
    uint64_t saved_at;

    uint64_t deadline;      /* of the round */
    _Atomic uint64_t taken; /* of the shard's soups */
    _Atomic bool ending;
    _Atomic bool cancelled;
    uint32_t thread_count;
    struct search_thread threads[];
};

static inline uint64_t nanoseconds_of(uint64_t milliseconds)
{
    const uint64_t factor = 1000000;
    return MIN(milliseconds, UINT64_MAX / factor / 4) * factor;
}

/* Does nothing without a checkpoint. */
bool search_save(struct life_search *search, struct life_error *error);
/* Before `findings` are added to the census, notes each rare kind of object that is new to it. */
void note_rare_finds(struct life_census *census, const struct life_census *findings);

#endif
