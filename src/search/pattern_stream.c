#include "search/pattern_stream.h"

#include <inttypes.h>

#include "analysis/period/snapshot.h"
#include "base/context.h"
#include "universe/universe.h"

/* Leaves `*universe` NULL at the end, and for a damaged pattern, of which `fault` then tells. */
static bool read_next(struct pattern_stream *stream, struct life_universe **universe,
                      struct life_error *fault)
{
    *universe = NULL;
    fault->status = LIFE_OK;
    while (*universe == NULL && !stream->ended) {
        if (stream->reader == NULL) {
            stream->reader =
                life_reader_new(stream->paths[stream->opened++], &stream->options, fault);
        }
        if (stream->reader == NULL || !life_reader_next(stream->reader, universe, fault)) {
            return stream->reader != NULL && fault->status == LIFE_ERROR_INPUT;
        }
        if (*universe == NULL) {
            life_reader_free(stream->reader);
            stream->reader = NULL;
            stream->ended = stream->opened == stream->path_count;
        }
    }
    return true;
}

static void note_skip(const struct pattern_stream *stream, uint64_t number,
                      const struct life_error *fault)
{
    context_note(stream->options.universe.context,
                 "%s:%" PRIu64 ": pattern %" PRIu64 " is skipped: %s", fault->file, fault->line,
                 number, fault->message);
}

static bool pass_on(const struct life_error *fault, struct life_error *error)
{
    if (error != NULL) {
        *error = *fault;
    }
    return false;
}

bool pattern_stream_open(struct pattern_stream *stream, struct life_error *error)
{
    struct life_error fault = {0};
    stream->ended = stream->path_count == 0;
    if (!read_next(stream, &stream->first, &fault) || fault.status != LIFE_OK) {
        return pass_on(&fault, error);
    }
    return stream->first != NULL ||
           fail(error, LIFE_ERROR_INPUT, "there is no pattern to search; give at least one");
}

void pattern_stream_close(struct pattern_stream *stream)
{
    life_reader_free(stream->reader);
    life_free(stream->first);
    (void)pthread_mutex_destroy(&stream->lock);
}

static bool is_like_first(const struct pattern_stream *stream, struct life_universe *universe,
                          struct life_error *fault)
{
    if (rule_equal(life_rule(universe), life_rule(stream->first)) &&
        life_world_equal(life_world(universe), life_world(stream->first))) {
        return true;
    }
    error_set(fault, LIFE_ERROR_INPUT,
              "its rule or world is not the first pattern's; give `rule` to run them all alike");
    return fail_at(fault, stream->paths[stream->opened - 1], 0);
}

/* Counts the next pattern, and adds it to the digest. Fails only if the stream cannot go on. */
static bool pass(struct pattern_stream *stream, struct life_universe **universe,
                 struct life_error *fault)
{
    fault->status = LIFE_OK;
    if (stream->count == 0) {
        *universe = life_clone(stream->first, fault);
    } else if (!read_next(stream, universe, fault)) {
        return false;
    }
    if (stream->ended || (stream->count == 0 && *universe == NULL)) {
        return stream->ended;
    }
    uint64_t hash = stream->digest;
    if (*universe != NULL && !snapshot_hash(universe_pattern(*universe).cells, &hash, fault)) {
        return false;
    }
    stream->digest = mix64(hash + ++stream->count);
    if (*universe != NULL && !is_like_first(stream, *universe, fault)) {
        life_free(*universe);
        *universe = NULL;
    }
    return true;
}

bool pattern_stream_take(struct pattern_stream *stream, const struct census_plan *plan,
                         struct numbered_pattern *pattern, struct life_error *error)
{
    struct life_error fault = {0};
    *pattern = (struct numbered_pattern){0};
    (void)pthread_mutex_lock(&stream->lock);
    bool ok = stream->failure.status == LIFE_OK;
    while (ok && pattern->number == 0 && !stream->ended) {
        ok = pass(stream, &pattern->universe, &fault) || pass_on(&fault, &stream->failure);
        if (ok && !stream->ended && (stream->count - 1) % plan->shards + 1 == plan->shard) {
            pattern->number = stream->count;
        } else {
            life_free(pattern->universe);
            pattern->universe = NULL;
        }
    }
    (void)pthread_mutex_unlock(&stream->lock);
    if (pattern->number != 0 && pattern->universe == NULL) {
        note_skip(stream, pattern->number, &fault);
    }
    return ok || pass_on(&stream->failure, error);
}

bool pattern_stream_catch_up(struct pattern_stream *stream, const struct census_plan *plan,
                             struct life_error *error)
{
    while (stream->count < plan->count && !stream->ended) {
        struct life_universe *universe = NULL;
        struct life_error fault;
        const bool ok = pass(stream, &universe, &fault);
        life_free(universe);
        if (!ok) {
            return pass_on(&fault, error);
        }
    }
    return (stream->count == plan->count && stream->digest == plan->digest) ||
           fail(error, LIFE_ERROR_INPUT,
                "this belongs to a search of other patterns; give the same ones in the same "
                "order, or another file");
}
