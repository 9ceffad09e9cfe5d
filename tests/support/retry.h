/* Steps that run out of memory, and are tried again. */
#ifndef TESTS_SUPPORT_RETRY_H
#define TESTS_SUPPORT_RETRY_H

#include "tests/support/test.h"

#include "tests/support/ration.h"
#include "tests/support/trial.h"

typedef struct life_universe *universe_maker(struct life_context *context, const char *engine);

struct failures {
    uint32_t all;
    uint32_t midway; /* after at least one tick */
};

/* Refuses each of the allocations of `tiles` in turn. The retried step must equal `cells`. */
static inline struct failures fail_and_retry(universe_maker *make, uint64_t ticks)
{
    struct life_error error;
    struct life_universe *expected = make(NULL, "cells");
    assert_ok(life_step(expected, ticks, &error));
    struct failures failures = {0};
    bool struck = true;
    for (int64_t turn = 0; struck; turn++) {
        struct ration ration = {.left = RATION_ENDLESS};
        const struct life_context_options options = {.threads = 1,
                                                     .allocator = ration_allocator(&ration)};
        struct life_context *context = life_context_new(&options, &error);
        assert_ok(context != NULL);
        struct life_universe *universe = make(context, "tiles");
        ration.left = turn;
        if (!life_step(universe, ticks, &error)) {
            assert_int_equal(error.status, LIFE_ERROR_MEMORY);
            failures.all++;
            failures.midway += life_tick(universe) != 0;
        }
        struck = ration_has_refused(&ration);
        ration.left = RATION_ENDLESS;
        assert_ok(life_step(universe, ticks - life_tick(universe), &error));
        assert_ok(same_cells(universe, expected, &error));
        life_free(universe);
        life_context_free(context);
        assert_int_equal(ration.held, 0);
    }
    life_free(expected);
    return failures;
}

#endif
