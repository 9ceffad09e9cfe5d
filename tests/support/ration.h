/* An allocator that refuses one chosen request, and counts what it has lent. */
#ifndef TESTS_SUPPORT_RATION_H
#define TESTS_SUPPORT_RATION_H

#include <stdatomic.h>
#include <stdlib.h>

#include "life/context.h"

#define RATION_ENDLESS INT64_MAX

struct ration {
    _Atomic int64_t left; /* the request that finds it 0 is refused; later ones are not */
    _Atomic int64_t held;
};

static inline void *ration_take(void *user, size_t size)
{
    struct ration *ration = user;
    if (ration->left-- == 0) {
        return NULL;
    }
    ration->held++;
    return malloc(size);
}

static inline void ration_give_back(void *user, void *memory)
{
    ((struct ration *)user)->held -= memory != NULL;
    free(memory);
}

static inline struct life_allocator ration_allocator(struct ration *ration)
{
    return (struct life_allocator){ration_take, ration_give_back, ration};
}

static inline bool ration_has_refused(const struct ration *ration)
{
    return ration->left < 0;
}

#endif
