/* Setting a search up. rounds.c runs it. */
#include "search/search.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/context.h"
#include "search/symmetry.h"

static const struct life_search_options default_options = {
    .soups = {.width = 16, .height = 16, .density = 0.5},
    .count = 1000,
    .max_ticks = 1000000,
};

static struct life_search *search_new(const struct life_universe_options *options,
                                      struct life_error *error)
{
    struct life_context *context = context_acquire(options->context, error);
    if (context == NULL) {
        return NULL;
    }
    const uint32_t threads = life_context_threads(context);
    struct life_search *search =
        memory_new(context, 1, sizeof *search + threads * sizeof *search->threads, error);
    if (search == NULL) {
        life_context_free(context);
        return NULL;
    }
    search->options = *options;
    search->options.context = context;
    search->thread_count = threads;
    (void)pthread_mutex_init(&search->stream.lock, NULL);
    return search;
}

void life_search_free(struct life_search *search)
{
    if (search == NULL) {
        return;
    }
    struct life_context *context = search->options.context;
    for (uint32_t i = 0; i < search->thread_count; i++) {
        worker_free(search->threads[i].worker);
        life_context_free(search->threads[i].context);
    }
    pattern_stream_close(&search->stream);
    life_census_free(search->census);
    life_free(search->model);
    life_claim_free(search->claim);
    memory_free(search->checkpoint);
    memory_free(search);
    life_context_free(context);
}

/* `plan` says where the soups come from. */
static bool set_up(struct life_search *search, const struct life_search_options *options,
                   struct census_plan plan, struct life_error *error)
{
    const struct symmetry *symmetry = symmetry_named(plan.soups.symmetry, &plan.doublings, error);
    search->model = symmetry != NULL ? life_new(&search->options, error) : NULL;
    search->census = search->model != NULL ? census_new(search->options.context, error) : NULL;
    if (search->census == NULL) {
        return false;
    }
    search->options.rule = life_rule(search->model);
    search->options.world = life_world(search->model);
    census_plan_set_rule(&plan, search->model);
    plan.soups.symmetry = symmetry->name;
    plan.max_ticks = options->max_ticks;
    plan.shard = MAX(options->shard, 1);
    plan.shards = MAX(options->shards, 1);
    search->census->plan = plan;
    if (!life_census_check(search->options.rule, error) ||
        (plan.source != SOUPS_OF_FILES && !make_planned_soup(search->model, &plan, 1, error))) {
        return false;
    }
    life_clear(search->model);
    return (plan.shard <= plan.shards && plan.shards <= INT64_MAX && plan.count <= INT64_MAX) ||
           fail(error, LIFE_ERROR_SETTING,
                "there is no shard %" PRIu64 "/%" PRIu64 " of %" PRIu64
                " soups; keep the numbers below 2^63, and the first within the second",
                plan.shard, plan.shards, plan.count);
}

static struct life_search *kept_if(bool ok, struct life_search *search)
{
    if (!ok) {
        life_search_free(search);
    }
    return ok ? search : NULL;
}

struct life_search *life_search_new(const struct life_search_options *options,
                                    struct life_error *error)
{
    options = options != NULL ? options : &default_options;
    const struct census_plan plan = {.soups = options->soups, .count = options->count};
    struct life_search *search = search_new(&options->universe, error);
    return kept_if(search != NULL && set_up(search, options, plan, error), search);
}

struct life_search *life_search_new_from_root(const struct life_search_options *options,
                                              const char *root, struct life_error *error)
{
    if (root == NULL || !census_root_is_valid(root)) {
        error_set(error, LIFE_ERROR_SETTING,
                  "this is no root; give `root` 1 to %d bytes of printable text, such as k_abcdefg",
                  CENSUS_ROOT_SIZE - 1);
        return NULL;
    }
    options = options != NULL ? options : &default_options;
    struct census_plan plan = {.source = SOUPS_OF_ROOT,
                               .soups.symmetry = options->soups.symmetry,
                               .count = options->count};
    (void)snprintf(plan.root, sizeof plan.root, "%s", root);
    struct life_search *search = search_new(&options->universe, error);
    return kept_if(search != NULL && set_up(search, options, plan, error), search);
}

struct life_search *life_search_new_from_files(const struct life_search_options *options,
                                               const char *const *paths, size_t count,
                                               const struct life_read_options *reading,
                                               struct life_error *error)
{
    const struct life_read_options chosen =
        reading != NULL ? *reading : (struct life_read_options){0};
    struct life_search *search = search_new(&chosen.universe, error);
    if (search == NULL) {
        return NULL;
    }
    struct pattern_stream *stream = &search->stream;
    stream->paths = paths;
    stream->path_count = count;
    stream->options = chosen;
    stream->options.universe.context = search->options.context;
    if (!pattern_stream_open(stream, error)) {
        return kept_if(false, search);
    }
    search->options.rule = life_rule(stream->first);
    search->options.world = life_world(stream->first);
    const struct census_plan plan = {.source = SOUPS_OF_FILES, .more_may_come = true};
    return kept_if(set_up(search, options != NULL ? options : &default_options, plan, error),
                   search);
}

const struct life_census *life_search_census(const struct life_search *search)
{
    return search->census;
}
