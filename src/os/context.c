#include "base/context_private.h"

#include <stdio.h>
#include <time.h>

#include "base/bits.h"
#include "os/machine.h"

#define MAX_THREADS 4096

static uint64_t default_share(uint64_t memory)
{
    return memory / 4 * 3;
}

uint64_t budget_limit(struct budget *budget)
{
    if (budget->awaits_cgroup) {
        const uint64_t share = default_share(machine_cgroup_memory());
        budget->limit = MIN(budget->limit, share);
        budget->awaits_cgroup = false;
    }
    return budget->limit;
}

struct life_context *life_context_new(const struct life_context_options *options,
                                      struct life_error *error)
{
    static const struct life_context_options defaults;
    if (options == NULL) {
        options = &defaults;
    }
    if ((options->allocator.allocate == NULL) != (options->allocator.release == NULL)) {
        error_set(error, LIFE_ERROR_SETTING, "the allocator has only one function; give both");
        return NULL;
    }
    struct life_context *parent = options->parent;
    const struct life_allocator *allocator =
        parent != NULL ? &parent->budget->allocator : &options->allocator;
    struct life_context *context = allocator_take(allocator, sizeof *context);
    if (context == NULL) {
        error_set(error, LIFE_ERROR_MEMORY, "out of memory; free some on this machine");
        return NULL;
    }
    const bool default_limit = parent == NULL && options->memory_limit == 0;
    *context = (struct life_context){
        .references = 1,
        .parent = life_context_retain(parent),
        .budget = parent != NULL ? parent->budget : &context->own_budget,
        .own_budget = {.allocator = *allocator,
                       .limit =
                           default_limit ? default_share(machine_memory()) : options->memory_limit,
                       .awaits_cgroup = default_limit},
        .threads = options->threads != 0 ? MIN(options->threads, MAX_THREADS) : machine_cpus(),
        .pool_taken = ATOMIC_FLAG_INIT,
        .poll = options->poll,
        .note = options->note,
        .user = options->user,
    };
    return context;
}

struct life_context *life_context_retain(struct life_context *context)
{
    if (context != NULL) {
        atomic_fetch_add(&context->references, 1);
    }
    return context;
}

struct life_context *context_acquire(struct life_context *context, struct life_error *error)
{
    return context != NULL ? life_context_retain(context) : life_context_new(NULL, error);
}

void life_context_free(struct life_context *context)
{
    while (context != NULL && atomic_fetch_sub(&context->references, 1) == 1) {
        struct life_context *parent = context->parent;
        const struct life_allocator allocator = context->own_budget.allocator;
        pool_free(context->pool);
        allocator_give_back(&allocator, context);
        context = parent;
    }
}

uint32_t life_context_threads(const struct life_context *context)
{
    return context != NULL ? context->threads : 1;
}

uint64_t life_context_memory_limit(const struct life_context *context)
{
    return context != NULL ? budget_limit(context->budget) : UINT64_MAX;
}

uint64_t life_context_memory_used(const struct life_context *context)
{
    return context != NULL ? atomic_load(&context->budget->used) : 0;
}

uint64_t life_context_memory_peak(const struct life_context *context)
{
    return context != NULL ? atomic_load(&context->budget->peak) : 0;
}

bool context_poll(const struct life_context *context, struct life_error *error)
{
    return context == NULL || context->poll == NULL || context->poll(context->user) ||
           fail(error, LIFE_ERROR_CANCELLED, "interrupted");
}

void context_note(const struct life_context *context, const char *format, ...)
{
    if (context == NULL || context->note == NULL) {
        return;
    }
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    text_make_printable(text);
    context->note(context->user, text);
}

uint64_t clock_now(void)
{
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}
