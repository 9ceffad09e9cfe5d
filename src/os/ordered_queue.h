/*
 * Tasks that are done in the background while their owner goes on, and handed back in order. The
 * owner keeps their data, in an array of `capacity` slots, and helps when it would have to wait.
 */
#ifndef OS_ORDERED_QUEUE_H
#define OS_ORDERED_QUEUE_H

#include "life/context.h"

struct ordered_queue;

/* No two threads at work have the same `worker`: from 0, and for the owner the one after those. */
typedef void ordered_task(void *user, size_t slot, size_t worker);

struct ordered_work {
    size_t capacity;
    size_t workers; /* the threads to start, as far as the system lets it */
    /*
     * Optional: the start of a task, made for one after another. It may wait for long, so the owner
     * then helps only if there is no other thread.
     */
    ordered_task *begin;
    ordered_task *task;
    void *user;
};

struct ordered_queue *ordered_queue_new(struct life_context *context,
                                        const struct ordered_work *work, struct life_error *error);
/* Takes NULL too. Waits for the tasks that are running, and drops the rest. */
void ordered_queue_free(struct ordered_queue *queue);

/* The tasks that were added and not yet handed back. */
size_t ordered_queue_count(const struct ordered_queue *queue);
/* The slot to fill for the next task; the count must be below the capacity. */
size_t ordered_queue_next_slot(const struct ordered_queue *queue);
void ordered_queue_add(struct ordered_queue *queue);
/* Hands back the oldest task's slot. False if there is none, or it is not done and not to `wait`.
 */
bool ordered_queue_take(struct ordered_queue *queue, bool wait, size_t *slot);

#endif
