#include "os/ordered_queue.h"

#include <pthread.h>

#include "base/bits.h"
#include "base/memory.h"
#include "os/thread.h"

#define MAX_WORKERS 32

/* Tasks are numbered from 0, and taken <= started <= added. Only the owner moves the outer two. */
struct ordered_queue {
    pthread_mutex_t lock;
    pthread_cond_t task_added;
    pthread_cond_t task_done;
    ordered_queue_task *task;
    void *user;
    size_t capacity;
    uint64_t taken;
    uint64_t started;
    uint64_t added;
    bool closing;
    size_t worker_count;
    pthread_t workers[MAX_WORKERS];
    bool done[]; /* by slot */
};

/* With the lock held, before and after. */
static void do_next_task(struct ordered_queue *queue)
{
    const size_t slot = queue->started++ % queue->capacity;
    (void)pthread_mutex_unlock(&queue->lock);
    queue->task(queue->user, slot);
    (void)pthread_mutex_lock(&queue->lock);
    queue->done[slot] = true;
    (void)pthread_cond_signal(&queue->task_done);
}

static void *work(void *argument)
{
    struct ordered_queue *queue = argument;
    (void)pthread_mutex_lock(&queue->lock);
    while (!queue->closing) {
        if (queue->started < queue->added) {
            do_next_task(queue);
        } else {
            (void)pthread_cond_wait(&queue->task_added, &queue->lock);
        }
    }
    (void)pthread_mutex_unlock(&queue->lock);
    return NULL;
}

struct ordered_queue *ordered_queue_new(struct life_context *context, size_t capacity,
                                        ordered_queue_task *task, void *user,
                                        struct life_error *error)
{
    struct ordered_queue *queue =
        memory_new(context, 1, sizeof *queue + capacity * sizeof *queue->done, error);
    if (queue == NULL) {
        return NULL;
    }
    (void)pthread_mutex_init(&queue->lock, NULL);
    (void)pthread_cond_init(&queue->task_added, NULL);
    (void)pthread_cond_init(&queue->task_done, NULL);
    queue->task = task;
    queue->user = user;
    queue->capacity = capacity;
    const size_t wanted = MIN(life_context_threads(context) - 1, MAX_WORKERS);
    while (queue->worker_count < wanted &&
           thread_start(&queue->workers[queue->worker_count], work, queue)) {
        queue->worker_count++;
    }
    return queue;
}

void ordered_queue_free(struct ordered_queue *queue)
{
    if (queue == NULL) {
        return;
    }
    (void)pthread_mutex_lock(&queue->lock);
    queue->closing = true;
    (void)pthread_cond_broadcast(&queue->task_added);
    (void)pthread_mutex_unlock(&queue->lock);
    for (size_t i = 0; i < queue->worker_count; i++) {
        (void)pthread_join(queue->workers[i], NULL);
    }
    (void)pthread_cond_destroy(&queue->task_done);
    (void)pthread_cond_destroy(&queue->task_added);
    (void)pthread_mutex_destroy(&queue->lock);
    memory_free(queue);
}

size_t ordered_queue_count(const struct ordered_queue *queue)
{
    return (size_t)(queue->added - queue->taken);
}

size_t ordered_queue_next_slot(const struct ordered_queue *queue)
{
    return queue->added % queue->capacity;
}

void ordered_queue_add(struct ordered_queue *queue)
{
    (void)pthread_mutex_lock(&queue->lock);
    queue->added++;
    (void)pthread_cond_signal(&queue->task_added);
    (void)pthread_mutex_unlock(&queue->lock);
}

bool ordered_queue_take(struct ordered_queue *queue, bool wait, size_t *slot)
{
    if (ordered_queue_count(queue) == 0) {
        return false;
    }
    *slot = queue->taken % queue->capacity;
    (void)pthread_mutex_lock(&queue->lock);
    while (wait && !queue->done[*slot]) {
        if (queue->started < queue->added) {
            do_next_task(queue);
        } else {
            (void)pthread_cond_wait(&queue->task_done, &queue->lock);
        }
    }
    const bool done = queue->done[*slot];
    queue->done[*slot] = false;
    (void)pthread_mutex_unlock(&queue->lock);
    queue->taken += done ? 1 : 0;
    return done;
}
