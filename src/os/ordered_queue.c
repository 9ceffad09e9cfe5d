#include "os/ordered_queue.h"

#include <pthread.h>

#include "base/bits.h"
#include "base/memory.h"
#include "os/thread.h"

#define MAX_HELPERS 32

/* Tasks are numbered from 0, and taken <= started <= added. Only the owner moves the outer two. */
struct backlog {
    pthread_mutex_t lock;
    pthread_cond_t task_added;
    pthread_cond_t task_done;
    backlog_task *task;
    void *user;
    size_t capacity;
    uint64_t taken;
    uint64_t started;
    uint64_t added;
    bool closing;
    size_t helper_count;
    pthread_t helpers[MAX_HELPERS];
    bool done[]; /* by slot */
};

/* With the lock held, before and after. */
static void do_next_task(struct backlog *backlog)
{
    const size_t slot = backlog->started++ % backlog->capacity;
    (void)pthread_mutex_unlock(&backlog->lock);
    backlog->task(backlog->user, slot);
    (void)pthread_mutex_lock(&backlog->lock);
    backlog->done[slot] = true;
    (void)pthread_cond_signal(&backlog->task_done);
}

static void *help(void *argument)
{
    struct backlog *backlog = argument;
    (void)pthread_mutex_lock(&backlog->lock);
    while (!backlog->closing) {
        if (backlog->started < backlog->added) {
            do_next_task(backlog);
        } else {
            (void)pthread_cond_wait(&backlog->task_added, &backlog->lock);
        }
    }
    (void)pthread_mutex_unlock(&backlog->lock);
    return NULL;
}

struct backlog *backlog_new(struct life_context *context, size_t capacity, backlog_task *task,
                            void *user, struct life_error *error)
{
    struct backlog *backlog =
        memory_new(context, 1, sizeof *backlog + capacity * sizeof *backlog->done, error);
    if (backlog == NULL) {
        return NULL;
    }
    (void)pthread_mutex_init(&backlog->lock, NULL);
    (void)pthread_cond_init(&backlog->task_added, NULL);
    (void)pthread_cond_init(&backlog->task_done, NULL);
    backlog->task = task;
    backlog->user = user;
    backlog->capacity = capacity;
    const size_t wanted = MIN(life_context_threads(context) - 1, MAX_HELPERS);
    while (backlog->helper_count < wanted &&
           thread_start(&backlog->helpers[backlog->helper_count], help, backlog)) {
        backlog->helper_count++;
    }
    return backlog;
}

void backlog_free(struct backlog *backlog)
{
    if (backlog == NULL) {
        return;
    }
    (void)pthread_mutex_lock(&backlog->lock);
    backlog->closing = true;
    (void)pthread_cond_broadcast(&backlog->task_added);
    (void)pthread_mutex_unlock(&backlog->lock);
    for (size_t i = 0; i < backlog->helper_count; i++) {
        (void)pthread_join(backlog->helpers[i], NULL);
    }
    (void)pthread_cond_destroy(&backlog->task_done);
    (void)pthread_cond_destroy(&backlog->task_added);
    (void)pthread_mutex_destroy(&backlog->lock);
    memory_free(backlog);
}

size_t backlog_count(const struct backlog *backlog)
{
    return (size_t)(backlog->added - backlog->taken);
}

size_t backlog_next_slot(const struct backlog *backlog)
{
    return backlog->added % backlog->capacity;
}

void backlog_add(struct backlog *backlog)
{
    (void)pthread_mutex_lock(&backlog->lock);
    backlog->added++;
    (void)pthread_cond_signal(&backlog->task_added);
    (void)pthread_mutex_unlock(&backlog->lock);
}

bool backlog_take(struct backlog *backlog, bool wait, size_t *slot)
{
    if (backlog_count(backlog) == 0) {
        return false;
    }
    *slot = backlog->taken % backlog->capacity;
    (void)pthread_mutex_lock(&backlog->lock);
    while (wait && !backlog->done[*slot]) {
        if (backlog->started < backlog->added) {
            do_next_task(backlog);
        } else {
            (void)pthread_cond_wait(&backlog->task_done, &backlog->lock);
        }
    }
    const bool done = backlog->done[*slot];
    backlog->done[*slot] = false;
    (void)pthread_mutex_unlock(&backlog->lock);
    backlog->taken += done ? 1 : 0;
    return done;
}
