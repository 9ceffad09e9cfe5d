/* The patterns of some files, one after another, for any thread to take. */
#ifndef SEARCH_PATTERN_STREAM_H
#define SEARCH_PATTERN_STREAM_H

#include <pthread.h>

#include "search/census.h"

/* Ready when the fields before `lock` are set and the rest is 0, and the lock is initialised. */
struct pattern_stream {
    const char *const *paths;
    size_t path_count;
    struct life_read_options options;
    pthread_mutex_t lock;
    size_t opened; /* of the paths */
    struct life_reader *reader;
    struct life_universe *first; /* kept for its rule and world */
    uint64_t count;              /* of the patterns passed so far, damaged ones too */
    uint64_t digest;
    bool ended;
    struct life_error failure; /* it sticks, since a reader that has failed seems to have ended */
};

struct numbered_pattern {
    uint64_t number;                /* 0 at the end */
    struct life_universe *universe; /* the caller's to free; NULL if the pattern is skipped */
};

/* Reads the first pattern, which must be sound. */
bool pattern_stream_open(struct pattern_stream *stream, struct life_error *error);
void pattern_stream_close(struct pattern_stream *stream);

/* The next pattern of the plan's shard. */
bool pattern_stream_take(struct pattern_stream *stream, const struct census_plan *plan,
                         struct numbered_pattern *pattern, struct life_error *error);
/* Passes the patterns that the plan has seen, and fails unless they are the same. */
bool pattern_stream_catch_up(struct pattern_stream *stream, const struct census_plan *plan,
                             struct life_error *error);

#endif
