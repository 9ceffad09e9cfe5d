/*
 * Tasks that are done in the background while their owner goes on, and handed back in order. The
 * owner keeps their data, in an array of `capacity` slots, and helps when it would have to wait.
 */
#ifndef OS_ORDERED_QUEUE_H
#define OS_ORDERED_QUEUE_H

#include "life/context.h"

struct ordered_queue;

typedef void ordered_queue_task(void *user, size_t slot);

/* Starts a thread less than the context has, as far as the system lets it. */
struct ordered_queue *ordered_queue_new(struct life_context *context, size_t capacity,
                                        ordered_queue_task *task, void *user,
                                        struct life_error *error);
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
