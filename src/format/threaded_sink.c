#include "format/threaded_sink.h"

#include <pthread.h>
#include <string.h>

#include "base/memory.h"
#include "os/thread_pool.h"

/* A step that makes more than this waits for the sink. */
#define MOST_WORDS ((size_t)16 << 10)
#define CORNER_WORDS 2

/* For each block: its x, its y, then its rows. */
struct queue {
    uint64_t *words;
    size_t length;
    size_t capacity;
    uint32_t planes;
};

struct relay {
    const struct sink *target;
    pthread_mutex_t target_lock;
    struct sink sink;
    struct read_job job;
    struct queue filling;
    struct queue emptying;

    /* The two tasks of a run: the step, and the storing. */
    relay_step *step; /* NULL between runs */
    void *user;
    bool succeeded[2];
    struct life_error errors[2];
};

static bool store(struct relay *relay, struct queue *queue, struct life_error *error)
{
    const size_t size = CORNER_WORDS + (size_t)queue->planes * BLOCK_SIDE;
    bool ok = true;
    (void)pthread_mutex_lock(&relay->target_lock);
    for (size_t i = 0; ok && i < queue->length; i += size) {
        const uint64_t *words = &queue->words[i];
        const struct block block = {(int64_t)words[0], (int64_t)words[1], queue->planes,
                                    words + CORNER_WORDS};
        ok = relay->target->put(relay->target->self, &block, error);
    }
    (void)pthread_mutex_unlock(&relay->target_lock);
    queue->length = 0;
    return ok;
}

static bool put(void *self, const struct block *block, struct life_error *error)
{
    struct relay *relay = self;
    if (relay->step == NULL) {
        return relay->target->put(relay->target->self, block, error);
    }
    struct queue *queue = &relay->filling;
    const size_t rows = (size_t)block->planes * BLOCK_SIDE;
    if ((queue->length >= MOST_WORDS && !store(relay, queue, error)) ||
        !memory_reserve(relay->job.context, &queue->words, &queue->capacity,
                        queue->length + CORNER_WORDS + rows, sizeof *queue->words, error)) {
        return false;
    }
    uint64_t *words = &queue->words[queue->length];
    words[0] = (uint64_t)block->x;
    words[1] = (uint64_t)block->y;
    memcpy(words + CORNER_WORDS, block->rows, rows * sizeof *words);
    queue->length += CORNER_WORDS + rows;
    queue->planes = block->planes;
    return true;
}

struct relay *relay_new(const struct read_job *job, struct life_error *error)
{
    struct relay *relay = memory_new(job->context, 1, sizeof *relay, error);
    if (relay != NULL) {
        relay->target = job->sink;
        (void)pthread_mutex_init(&relay->target_lock, NULL);
        relay->sink = (struct sink){.put = put, .self = relay};
        relay->job = *job;
        relay->job.sink = &relay->sink;
    }
    return relay;
}

void relay_free(struct relay *relay)
{
    if (relay != NULL) {
        (void)pthread_mutex_destroy(&relay->target_lock);
        memory_free(relay->filling.words);
        memory_free(relay->emptying.words);
        memory_free(relay);
    }
}

const struct read_job *relay_job(const struct relay *relay)
{
    return &relay->job;
}

static void step_or_store(void *user, uint32_t task, uint32_t worker)
{
    (void)worker;
    struct relay *relay = user;
    struct life_error *error = &relay->errors[task];
    relay->succeeded[task] =
        task == 0 ? relay->step(relay->user, error) : store(relay, &relay->emptying, error);
}

bool relay_run(struct relay *relay, relay_step *step, void *user, struct life_error *error)
{
    const struct queue empty = relay->emptying;
    relay->emptying = relay->filling;
    relay->filling = empty;
    relay->step = step;
    relay->user = user;
    const uint32_t tasks = relay->emptying.length > 0 ? 2 : 1;
    pool_run(relay->job.context, tasks, step_or_store, relay);
    relay->step = NULL;
    for (uint32_t task = 0; task < tasks; task++) {
        if (!relay->succeeded[task]) {
            if (error != NULL) {
                *error = relay->errors[task];
            }
            return false;
        }
    }
    return true;
}

bool relay_finish(struct relay *relay, struct life_error *error)
{
    return store(relay, &relay->filling, error);
}
