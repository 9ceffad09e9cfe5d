/*
 * A search goes in rounds. In each, the workers take soups from one counter until the time is up,
 * and finish all that they take; so between rounds the census is of the first soups, without gaps.
 */
#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>

#include "analysis/count.h"
#include "analysis/lifespan.h"
#include "analysis/settle.h"
#include "base/context.h"
#include "os/thread_pool.h"
#include "search/census.h"
#include "search/soup.h"

/* Well above the greatest ash that a soup has been seen to leave, yet a switch engine is cheap. */
#define POPULATION_CAP 10000
/* Once cancelled, a worker may go on with its soup for this long, to save the round. */
#define GRACE_NANOSECONDS 250000000
#define MILLISECOND 1000000

/* All but `search` is made by its first round. */
struct worker {
    struct life_search *search;
    struct life_context *context; /* of one thread */
    struct life_universe *universe;
    struct life_analyser *analyser;
    struct life_census *findings; /* of this round */
    uint64_t cancelled_at;
    struct life_error error; /* LIFE_OK unless it left a soup unfinished */
};

struct life_search {
    struct life_universe_options options;
    struct life_context *own_context;
    struct life_universe *model; /* holds the rule and the world */
    struct caps caps;
    struct life_census *census;
    uint64_t deadline;
    _Atomic uint64_t taken; /* of the shard's soups */
    _Atomic bool ending;
    _Atomic bool cancelled;
    uint32_t worker_count;
    struct worker workers[];
};

static bool plan_search(struct life_search *search, const struct life_search_options *options,
                        struct life_error *error)
{
    struct census_plan *plan = &search->census->plan;
    const struct symmetry *symmetry = symmetry_named(options->soups.symmetry, error);
    *plan = (struct census_plan){
        .soups = options->soups,
        .count = options->count,
        .max_ticks = options->max_ticks,
        .shard = MAX(options->shard, 1),
        .shards = MAX(options->shards, 1),
    };
    if (symmetry == NULL || !life_census_check(search->options.rule, error) ||
        !life_make_soup(search->model, &options->soups, 1, error)) {
        return false;
    }
    if (plan->shard > plan->shards || plan->shards > INT64_MAX || plan->count > INT64_MAX) {
        return fail(error, LIFE_ERROR_SETTING,
                    "there is no shard %" PRIu64 "/%" PRIu64 " of %" PRIu64
                    " soups; keep the numbers below 2^63, and the first within the second",
                    plan->shard, plan->shards, plan->count);
    }
    life_clear(search->model);
    plan->soups.symmetry = symmetry->name;
    (void)snprintf(plan->rule, sizeof plan->rule, "%s", search->options.rule->name);
    const struct life_world endless = life_world_endless();
    if (life_world_equal(search->options.world, &endless)) {
        (void)snprintf(plan->world, sizeof plan->world, "endless");
    } else {
        (void)world_text(search->options.world, plan->world);
    }
    const uint64_t images = count_bits(symmetry->maps);
    search->caps = (struct caps){
        plan->max_ticks, images * (POPULATION_CAP + plan->soups.width * plan->soups.height)};
    return true;
}

static bool set_up(struct life_search *search, const struct life_search_options *options,
                   struct life_error *error)
{
    struct life_universe_options *universe = &search->options;
    /* Soups are too small and too brief for any other. */
    if (universe->engine == NULL || strcmp(universe->engine, "auto") == 0) {
        universe->engine = "tiles";
    }
    search->model = life_new(universe, error);
    search->census = search->model != NULL ? census_new(universe->context, error) : NULL;
    if (search->census == NULL) {
        return false;
    }
    universe->rule = life_rule(search->model);
    universe->world = life_world(search->model);
    return plan_search(search, options, error);
}

struct life_search *life_search_new(const struct life_search_options *options,
                                    struct life_error *error)
{
    struct life_context *context = options->universe.context;
    struct life_context *own_context = NULL;
    if (context == NULL) {
        context = own_context = life_context_new(NULL, error);
    }
    const uint32_t workers = life_context_threads(context);
    const size_t size = sizeof(struct life_search) + workers * sizeof(struct worker);
    struct life_search *search = context != NULL ? memory_new(context, 1, size, error) : NULL;
    if (search == NULL) {
        life_context_free(own_context);
        return NULL;
    }
    search->options = options->universe;
    search->options.context = context;
    search->own_context = own_context;
    search->worker_count = workers;
    if (!set_up(search, options, error)) {
        life_search_free(search);
        return NULL;
    }
    return search;
}

static void dismiss(struct worker *worker)
{
    life_census_free(worker->findings);
    life_analyser_free(worker->analyser);
    life_free(worker->universe);
    life_context_free(worker->context);
    *worker = (struct worker){.error = worker->error};
}

void life_search_free(struct life_search *search)
{
    if (search == NULL) {
        return;
    }
    struct life_context *own_context = search->own_context;
    for (uint32_t i = 0; i < search->worker_count; i++) {
        dismiss(&search->workers[i]);
    }
    life_census_free(search->census);
    life_free(search->model);
    memory_free(search);
    life_context_free(own_context);
}

const struct life_census *life_search_census(const struct life_search *search)
{
    return search->census;
}

bool life_search_resume(struct life_search *search, const void *json, size_t size,
                        struct life_error *error)
{
    const struct census_plan *plan = &search->census->plan;
    struct life_census *saved = census_parse(search->options.context, json, size, error);
    if (saved == NULL) {
        return false;
    }
    const char *key =
        saved->plan.shard != plan->shard ? "shard" : census_plan_difference(plan, &saved->plan);
    if (key == NULL && saved->searched > census_plan_share(plan)) {
        key = "soups";
    }
    if (key != NULL) {
        life_census_free(saved);
        return fail(error, LIFE_ERROR_INPUT,
                    "this belongs to another search: its \"%s\" differs; give the same settings, "
                    "or another file",
                    key);
    }
    saved->plan = *plan;
    life_census_free(search->census);
    search->census = saved;
    return true;
}

static bool poll_program(struct worker *worker)
{
    if (worker->cancelled_at == 0 && !context_poll(worker->search->options.context, NULL)) {
        worker->cancelled_at = clock_now();
        atomic_store(&worker->search->cancelled, true);
    }
    return worker->cancelled_at == 0;
}

static bool poll_with_grace(void *user)
{
    struct worker *worker = user;
    return poll_program(worker) || clock_now() - worker->cancelled_at < GRACE_NANOSECONDS;
}

static bool equip(struct worker *worker, struct life_search *search, struct life_error *error)
{
    const struct life_context_options child = {
        .threads = 1, .parent = search->options.context, .poll = poll_with_grace, .user = worker};
    struct life_universe_options options = search->options;
    worker->search = search;
    options.context = worker->context = life_context_new(&child, error);
    worker->universe = worker->context != NULL ? life_new(&options, error) : NULL;
    worker->analyser = worker->universe != NULL ? life_analyser_new(&options, error) : NULL;
    if (worker->analyser != NULL && analyser_prepare(worker->analyser, worker->universe, error)) {
        worker->findings = census_new(worker->context, error);
    }
    if (worker->findings == NULL) {
        dismiss(worker);
    }
    return worker->findings != NULL;
}

static bool search_soup(struct worker *worker, uint64_t soup, struct life_error *error)
{
    const struct life_search *search = worker->search;
    struct life_census *findings = worker->findings;
    struct outcome outcome;
    if (!life_make_soup(worker->universe, &search->census->plan.soups, soup, error) ||
        !settle(worker->analyser, worker->universe, search->caps, &outcome, error)) {
        return false;
    }
    /* The exact lifespan takes a second run, and matters only near the list or the cap. */
    const uint64_t least =
        MAX(census_least_long_life(search->census), census_least_long_life(findings));
    uint64_t lifespan = outcome.tick;
    if (outcome.proof != PROOF_NONE && (lifespan >= least || lifespan > search->caps.ticks) &&
        !find_lifespan(worker->analyser, worker->universe, &outcome, &lifespan, error)) {
        return false;
    }
    findings->searched++;
    if (outcome.proof == PROOF_NONE || lifespan > search->caps.ticks) {
        return census_add_unsettled(findings, soup, error);
    }
    if (lifespan >= least) {
        census_add_long_life(findings, (struct long_life){soup, lifespan});
    }
    return count_objects(worker->analyser, worker->universe, &outcome, &findings->tally, soup,
                         error);
}

static void work(void *user, uint32_t task, uint32_t thread)
{
    (void)thread;
    struct life_search *search = user;
    struct worker *worker = &search->workers[task];
    const struct census_plan *plan = &search->census->plan;
    const uint64_t share = census_plan_share(plan);
    while (!atomic_load(&search->ending)) {
        const uint64_t index = atomic_fetch_add(&search->taken, 1);
        if (index >= share) {
            return;
        }
        const bool ok = (worker->findings != NULL || equip(worker, search, &worker->error)) &&
                        search_soup(worker, plan->shard + index * plan->shards, &worker->error);
        if (!ok || clock_now() >= search->deadline || !poll_program(worker)) {
            atomic_store(&search->ending, true);
        }
    }
}

/* If any soup was left unfinished, the whole round is dropped. */
static bool end_round(struct life_search *search, struct life_error *error)
{
    bool ok = true;
    for (uint32_t i = 0; ok && i < search->worker_count; i++) {
        ok = search->workers[i].error.status == LIFE_OK;
        if (!ok && error != NULL) {
            *error = search->workers[i].error;
        }
    }
    for (uint32_t i = 0; i < search->worker_count; i++) {
        struct worker *worker = &search->workers[i];
        worker->error.status = LIFE_OK;
        worker->cancelled_at = 0;
        if (worker->findings != NULL) {
            ok = ok && census_add(search->census, worker->findings, error);
            census_clear(worker->findings);
        }
    }
    return ok;
}

bool life_search_run(struct life_search *search, uint64_t milliseconds, struct life_error *error)
{
    struct life_context *context = search->options.context;
    const uint64_t searched = search->census->searched;
    const uint64_t left = census_plan_share(&search->census->plan) - searched;
    search->deadline = clock_now() + MIN(milliseconds, UINT64_MAX / MILLISECOND / 2) * MILLISECOND;
    atomic_store(&search->taken, searched);
    atomic_store(&search->ending, false);
    atomic_store(&search->cancelled, false);
    pool_run(context, (uint32_t)MIN(search->worker_count, left), work, search);
    return end_round(search, error) &&
           (search->census->searched == searched + left || !atomic_load(&search->cancelled) ||
            fail(error, LIFE_ERROR_CANCELLED, "interrupted"));
}
