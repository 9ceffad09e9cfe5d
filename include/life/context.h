/* A context is what universes draw on: memory, threads, and two ways to reach the program. */
#ifndef LIFE_CONTEXT_H
#define LIFE_CONTEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "life/error.h"

struct life_context;

/* Both functions may be called from several threads at once. */
struct life_allocator {
    void *(*allocate)(void *user, size_t size); /* as malloc */
    void (*release)(void *user, void *memory);  /* as free */
    void *user;
};

/* Zero in any field means its default. */
struct life_context_options {
    /* Bytes. Default: three quarters of what the machine, cgroup and address-space limit allow. */
    uint64_t memory_limit;
    /* Default: the CPUs that the process may use. Threads start only when there is work. */
    uint32_t threads;
    struct life_allocator allocator;
    /* Takes its memory from this context in place of the two above. */
    struct life_context *parent;
    /* Asked every few milliseconds in long work, from any thread; false cancels that work. */
    bool (*poll)(void *user);
    /* Receives what the user should know but that is no error, as one line without its end. */
    void (*note)(void *user, const char *text);
    void *user;
};

/* `options` may be NULL. */
LIFE_API struct life_context *life_context_new(const struct life_context_options *options,
                                               struct life_error *error);
/* Adds a reference, and returns `context`, which may be NULL. */
LIFE_API struct life_context *life_context_retain(struct life_context *context);
/*
 * Drops a reference. What was made with the context holds its own, so they may be freed in any
 * order; the hooks and the allocator stay in use until the last has gone.
 */
LIFE_API void life_context_free(struct life_context *context);

LIFE_API uint32_t life_context_threads(const struct life_context *context);
LIFE_API uint64_t life_context_memory_limit(const struct life_context *context);
LIFE_API uint64_t life_context_memory_used(const struct life_context *context);
LIFE_API uint64_t life_context_memory_peak(const struct life_context *context);

#endif
