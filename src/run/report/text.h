/* A text that grows, with the means to write JSON. Lack of memory sticks, and drops later bytes. */
#ifndef RUN_REPORT_TEXT_H
#define RUN_REPORT_TEXT_H

#include "base/error.h"
#include "life/context.h"

struct text {
    struct life_context *context;
    char *bytes; /* ends in a NUL; NULL at first; for memory_free() */
    size_t length;
    size_t capacity;
    bool has_failed;
};

void text_clear(struct text *text);
void text_add(struct text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_add_list(struct text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
bool text_check(const struct text *text, struct life_error *error);

/* A comma, unless the text so far ends in the bracket that opens an object or a list. */
void json_comma(struct text *text);
/* Any bytes as a string; those that are no UTF-8 become U+FFFD. */
void json_quote(struct text *text, const char *string);
/* A comma if need be, a key and its colon. */
void json_key(struct text *text, const char *key);
/* The same with a value: one that is JSON as it is printed, or a string. */
void json_value(struct text *text, const char *key, const char *format, ...) PRINTF_LIKE(3, 4);
void json_text(struct text *text, const char *key, const char *string);

#endif
