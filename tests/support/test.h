/* cmocka, with the headers that it needs first, and what most tests share. */
#ifndef TESTS_SUPPORT_TEST_H
#define TESTS_SUPPORT_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>

/* The library has a fail() of its own; tests use fail_msg(). cmocka's would call print_error(),
 * which is also a function of the command's. */
#undef fail
#undef fail_msg
#define fail_msg(...)                                                                              \
    ((void)fprintf(stderr, __VA_ARGS__), (void)fputc('\n', stderr), _fail(__FILE__, __LINE__))

/* Under CI a skipped test is a failure, as tests/cli/run.py explains. */
#undef skip
#define skip_optional() _skip(__FILE__, __LINE__)
#define skip()                                                                                     \
    (getenv("CI") != NULL && getenv("LIFE_SANITIZER") == NULL ? fail_msg("skipped under CI")       \
                                                              : skip_optional())

#include "base/bits.h"
#include "base/error.h"
#include "tests/support/random.h"

/* For a call that fills in a `struct life_error error` in scope. */
#define assert_ok(call)                                                                            \
    do {                                                                                           \
        if (!(call)) {                                                                             \
            fail_msg("%s: %s", #call, error.message);                                              \
            __builtin_unreachable();                                                               \
        }                                                                                          \
    } while (0)

#endif
