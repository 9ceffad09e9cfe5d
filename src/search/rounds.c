/*
 * A search goes in rounds. In each, the threads take soups in order until the time is up, and
 * finish all that they take; so between rounds the census is of the first soups, without gaps.
 */
#include "base/context.h"
#include "os/thread_pool.h"
#include "search/search.h"

/* Cores stand idle at the end of a round, while the slowest soup is finished. */
#define ROUND_NANOSECONDS UINT64_C(2000000000)
/* Once cancelled, a thread may go on with its soups for this long, to save the round. */
#define GRACE_NANOSECONDS 250000000
/* Fewer soups do not show what a rule does. */
#define SOUPS_TO_JUDGE_A_RULE 8

static bool poll_program(struct search_thread *thread)
{
    if (thread->cancelled_at == 0 && !context_poll(thread->search->options.context, NULL)) {
        thread->cancelled_at = clock_now();
        atomic_store(&thread->search->cancelled, true);
    }
    return thread->cancelled_at == 0;
}

static bool poll_with_grace(void *user)
{
    struct search_thread *thread = user;
    return poll_program(thread) || clock_now() - thread->cancelled_at < GRACE_NANOSECONDS;
}

static bool start_worker(struct search_thread *thread, struct life_error *error)
{
    struct life_universe_options options = thread->search->options;
    const struct life_context_options child = {
        .threads = 1, .parent = options.context, .poll = poll_with_grace, .user = thread};
    life_context_free(thread->context);
    options.context = thread->context = life_context_new(&child, error);
    thread->worker = thread->context != NULL ? worker_new(&options, error) : NULL;
    return thread->worker != NULL;
}

/* Returns false when none is left, or the thread has failed. */
static bool take_soup(struct search_thread *thread, struct numbered_pattern *soup)
{
    struct life_search *search = thread->search;
    const struct census_plan *plan = &search->census->plan;
    if (plan->source != SOUPS_OF_FILES) {
        const uint64_t index = atomic_fetch_add(&search->taken, 1);
        *soup = (struct numbered_pattern){census_plan_soup(plan, index), NULL};
        return index < census_plan_share(plan);
    }
    if (!pattern_stream_take(&search->stream, plan, soup, &thread->error) &&
        thread->error.status == LIFE_ERROR_CANCELLED) {
        /* It was waiting for input, and has no soup unfinished. */
        thread->error.status = LIFE_OK;
        atomic_store(&search->cancelled, true);
    }
    return soup->number != 0;
}

static void work(void *user, uint32_t task, uint32_t pool_thread)
{
    (void)pool_thread;
    struct life_search *search = user;
    struct search_thread *thread = &search->threads[task];
    struct life_error *error = &thread->error;
    struct numbered_pattern soup;
    thread->search = search;
    bool goes_on = thread->worker != NULL || start_worker(thread, error);
    while (goes_on && !atomic_load(&search->ending) && take_soup(thread, &soup)) {
        goes_on =
            worker_search(thread->worker, search->census, soup.number, soup.universe, error) &&
            clock_now() < search->deadline && poll_program(thread);
    }
    atomic_store(&search->ending, true);
    if (error->status == LIFE_OK) {
        (void)worker_finish(thread->worker, search->census, error);
    }
}

/* If any soup was left unfinished, the whole round is dropped. */
static bool end_round(struct life_search *search, struct life_error *error)
{
    bool ok = true;
    for (uint32_t i = 0; ok && i < search->thread_count; i++) {
        ok = search->threads[i].error.status == LIFE_OK;
        if (!ok && error != NULL) {
            *error = search->threads[i].error;
        }
    }
    for (uint32_t i = 0; i < search->thread_count; i++) {
        struct search_thread *thread = &search->threads[i];
        thread->error.status = LIFE_OK;
        thread->cancelled_at = 0;
        if (thread->worker != NULL && ok) {
            note_rare_finds(search->census, worker_findings(thread->worker));
            ok = census_add(search->census, worker_findings(thread->worker), error);
        }
        if (thread->worker != NULL) {
            worker_clear(thread->worker);
        }
    }
    struct census_plan *plan = &search->census->plan;
    if (ok && plan->source == SOUPS_OF_FILES) {
        plan->count = search->stream.count;
        plan->digest = search->stream.digest;
        plan->more_may_come = !search->stream.ended;
    }
    return ok;
}

static bool run_round(struct life_search *search, uint64_t deadline, struct life_error *error)
{
    const struct life_census *census = search->census;
    const uint64_t left = census->plan.more_may_come
                              ? UINT64_MAX
                              : census_plan_share(&census->plan) - census->searched;
    if (search->stream.count != (census->plan.source == SOUPS_OF_FILES ? census->plan.count : 0)) {
        return fail(error, LIFE_ERROR_SETTING,
                    "patterns were read but left unfinished; resume in a new search");
    }
    search->deadline = deadline;
    atomic_store(&search->taken, census->searched);
    atomic_store(&search->ending, false);
    atomic_store(&search->cancelled, false);
    pool_run(search->options.context, (uint32_t)MIN(search->thread_count, left), work, search);
    return end_round(search, error) &&
           (life_search_is_finished(search) || !atomic_load(&search->cancelled) ||
            fail(error, LIFE_ERROR_CANCELLED, "interrupted"));
}

bool life_search_run(struct life_search *search, uint64_t milliseconds, struct life_error *error)
{
    const uint64_t end = clock_now() + nanoseconds_of(milliseconds);
    const uint64_t interval = search->checkpoint != NULL ? search->save_interval : UINT64_MAX;
    bool finished = false;
    do {
        const uint64_t deadline = clock_now() + MIN(interval, ROUND_NANOSECONDS);
        if (!run_round(search, MIN(deadline, end), error)) {
            (void)(atomic_load(&search->cancelled) && search_save(search, error));
            return false;
        }
        finished = life_search_is_finished(search);
        if ((finished || clock_now() - search->saved_at >= interval) &&
            !search_save(search, error)) {
            return false;
        }
    } while (!finished && clock_now() < end);
    return true;
}

bool life_search_is_finished(const struct life_search *search)
{
    const struct life_census *census = search->census;
    return !census->plan.more_may_come && census->searched == census_plan_share(&census->plan);
}

bool life_search_explodes(const struct life_search *search)
{
    const uint64_t soups = search->census->searched - search->resumed_at;
    uint64_t explosions = 0;
    for (uint32_t i = 0; i < search->thread_count; i++) {
        const struct worker *worker = search->threads[i].worker;
        explosions += worker != NULL ? worker_explosions(worker) : 0;
    }
    return soups >= SOUPS_TO_JUDGE_A_RULE && explosions > soups / 2;
}
