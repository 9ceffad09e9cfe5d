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

struct threaded_sink {
    const struct sink *target;
    pthread_mutex_t target_lock;
    struct sink sink;
    struct read_job job;
    struct queue filling;
    struct queue emptying;

    /* The two tasks of a run: the step, and the storing. */
    threaded_sink_step *step; /* NULL between runs */
    void *user;
    bool succeeded[2];
    struct life_error errors[2];
};

static bool store(struct threaded_sink *threaded, struct queue *queue, struct life_error *error)
{
    const size_t size = CORNER_WORDS + (size_t)queue->planes * BLOCK_SIDE;
    bool ok = true;
    (void)pthread_mutex_lock(&threaded->target_lock);
    for (size_t i = 0; ok && i < queue->length; i += size) {
        const uint64_t *words = &queue->words[i];
        const struct block block = {(int64_t)words[0], (int64_t)words[1], queue->planes,
                                    words + CORNER_WORDS};
        ok = threaded->target->put(threaded->target->self, &block, error);
    }
    (void)pthread_mutex_unlock(&threaded->target_lock);
    queue->length = 0;
    return ok;
}

static bool put(void *self, const struct block *block, struct life_error *error)
{
    struct threaded_sink *threaded = self;
    if (threaded->step == NULL) {
        return threaded->target->put(threaded->target->self, block, error);
    }
    struct queue *queue = &threaded->filling;
    const size_t rows = (size_t)block->planes * BLOCK_SIDE;
    if ((queue->length >= MOST_WORDS && !store(threaded, queue, error)) ||
        !memory_reserve(threaded->job.context, &queue->words, &queue->capacity,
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

static bool put_tree(void *self, struct tree *tree, struct life_error *error)
{
    const struct threaded_sink *threaded = self;
    return threaded->target->put_tree(threaded->target->self, tree, error);
}

struct threaded_sink *threaded_sink_new(const struct read_job *job, struct life_error *error)
{
    struct threaded_sink *threaded = memory_new(job->context, 1, sizeof *threaded, error);
    if (threaded != NULL) {
        threaded->target = job->sink;
        (void)pthread_mutex_init(&threaded->target_lock, NULL);
        threaded->sink = (struct sink){.put = put, .put_tree = put_tree, .self = threaded};
        threaded->job = *job;
        threaded->job.sink = &threaded->sink;
    }
    return threaded;
}

void threaded_sink_free(struct threaded_sink *threaded)
{
    if (threaded != NULL) {
        (void)pthread_mutex_destroy(&threaded->target_lock);
        memory_free(threaded->filling.words);
        memory_free(threaded->emptying.words);
        memory_free(threaded);
    }
}

const struct read_job *threaded_sink_job(const struct threaded_sink *threaded)
{
    return &threaded->job;
}

static void step_or_store(void *user, uint32_t task, uint32_t worker)
{
    (void)worker;
    struct threaded_sink *threaded = user;
    struct life_error *error = &threaded->errors[task];
    threaded->succeeded[task] = task == 0 ? threaded->step(threaded->user, error)
                                          : store(threaded, &threaded->emptying, error);
}

bool threaded_sink_run(struct threaded_sink *threaded, threaded_sink_step *step, void *user,
                       struct life_error *error)
{
    const struct queue empty = threaded->emptying;
    threaded->emptying = threaded->filling;
    threaded->filling = empty;
    threaded->step = step;
    threaded->user = user;
    const uint32_t tasks = threaded->emptying.length > 0 ? 2 : 1;
    pool_run(threaded->job.context, tasks, step_or_store, threaded);
    threaded->step = NULL;
    for (uint32_t task = 0; task < tasks; task++) {
        if (!threaded->succeeded[task]) {
            if (error != NULL) {
                *error = threaded->errors[task];
            }
            return false;
        }
    }
    return true;
}

bool threaded_sink_finish(struct threaded_sink *threaded, struct life_error *error)
{
    return store(threaded, &threaded->filling, error);
}
