/* For programs that report errors of their own in the same way as liblife. */
#ifndef LIFE_MESSAGE_H
#define LIFE_MESSAGE_H

#include <stdarg.h>
#include <stdbool.h>

#include "life/error.h"

#if defined(__GNUC__)
#define LIFE_PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))
#else
#define LIFE_PRINTF_LIKE(text, first)
#endif

/* Each of these returns false. A new message may quote the one that it replaces. */
LIFE_API bool life_fail(struct life_error *error, enum life_status status, const char *format, ...)
    LIFE_PRINTF_LIKE(3, 4);
LIFE_API bool life_fail_list(struct life_error *error, enum life_status status, const char *format,
                             va_list arguments) LIFE_PRINTF_LIKE(3, 0);
/* "cannot ACTION: the reason for this errno; remedy", blaming `file`. */
LIFE_API bool life_fail_system(struct life_error *error, int number, const char *action,
                               const char *file);
/* Blames a place for an error that is already set, unless it has one. `line` may be 0. */
LIFE_API bool life_fail_at(struct life_error *error, const char *file, uint64_t line);

/* Replaces control characters and broken UTF-8 by '?', so that users' text stays text. */
LIFE_API void life_make_printable(char *text);

#endif
