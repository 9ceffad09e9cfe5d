/*
 * Tasks that are done in the background while their owner goes on, and handed back in order. The
 * owner keeps their data, in an array of `capacity` slots, and helps when it would have to wait.
 */
#ifndef OS_ORDERED_QUEUE_H
#define OS_ORDERED_QUEUE_H

#include "life/context.h"

struct backlog;

typedef void backlog_task(void *user, size_t slot);

/* Starts a thread less than the context has, as far as the system lets it. */
struct backlog *backlog_new(struct life_context *context, size_t capacity, backlog_task *task,
                            void *user, struct life_error *error);
/* Takes NULL too. Waits for the tasks that are running, and drops the rest. */
void backlog_free(struct backlog *backlog);

/* The tasks that were added and not yet handed back. */
size_t backlog_count(const struct backlog *backlog);
/* The slot to fill for the next task; the count must be below the capacity. */
size_t backlog_next_slot(const struct backlog *backlog);
void backlog_add(struct backlog *backlog);
/* Hands back the oldest task's slot. False if there is none, or it is not done and not to `wait`.
 */
bool backlog_take(struct backlog *backlog, bool wait, size_t *slot);

#endif
