#include "run/report/text.h"

#include <jansson.h>
#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

#include "base/bits.h"
#include "base/memory.h"

#define REPLACEMENT_CHARACTER 0xfffd
#define TYPICAL_PIECE 256

static bool make_room(struct text *text, size_t size)
{
    text->has_failed =
        text->has_failed || !memory_reserve(text->context, &text->bytes, &text->capacity,
                                            text->length + size + 1, 1, NULL);
    return !text->has_failed;
}

/* Also Jansson's callback, so it returns 0 for success. */
static int append(const char *bytes, size_t size, void *user)
{
    struct text *text = user;
    if (!make_room(text, size)) {
        return -1;
    }
    memcpy(text->bytes + text->length, bytes, size);
    text->length += size;
    text->bytes[text->length] = '\0';
    return 0;
}

void text_clear(struct text *text)
{
    text->length = 0;
    text->has_failed = false;
    (void)append("", 0, text);
}

void text_add_list(struct text *text, const char *format, va_list arguments)
{
    for (size_t size = TYPICAL_PIECE; make_room(text, size);) {
        va_list copy;
        va_copy(copy, arguments);
        const int length = vsnprintf(text->bytes + text->length, size + 1, format, copy);
        va_end(copy);
        if (length <= (int)size) {
            text->length += (size_t)MAX(length, 0);
            return;
        }
        size = (size_t)length;
    }
}

void text_add(struct text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_add_list(text, format, arguments);
    va_end(arguments);
}

bool text_check(const struct text *text, struct life_error *error)
{
    return !text->has_failed || memory_fail(text->context, error);
}

void json_comma(struct text *text)
{
    if (text->length != 0 && strchr("{[", text->bytes[text->length - 1]) == NULL) {
        (void)append(", ", 2, text);
    }
}

/* Jansson's string for valid UTF-8, without its quotes. */
static void add_characters(struct text *text, const char *start, size_t size)
{
    const size_t opening = text->length;
    json_t *string = json_stringn_nocheck(start, size);
    text->has_failed |= json_dump_callback(string, append, text, JSON_ENCODE_ANY) != 0;
    json_decref(string);
    if (!text->has_failed) {
        text->length -= 2;
        memmove(text->bytes + opening, text->bytes + opening + 1, text->length - opening);
    }
}

/* Jansson refuses stray bytes, and passes what a terminal obeys or a reader takes for a line's end.
 */
static bool needs_escape(utf8proc_int32_t code)
{
    const utf8proc_category_t category = utf8proc_category(code);
    return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_ZL ||
           category == UTF8PROC_CATEGORY_ZP || code == REPLACEMENT_CHARACTER;
}

void json_quote(struct text *text, const char *string)
{
    const char *end = string + strlen(string);
    (void)append("\"", 1, text);
    for (const char *next = string; next < end;) {
        utf8proc_int32_t code = 0;
        const utf8proc_ssize_t size =
            utf8proc_iterate((const utf8proc_uint8_t *)next, end - next, &code);
        code = size > 0 ? code : REPLACEMENT_CHARACTER;
        if (needs_escape(code)) {
            add_characters(text, string, (size_t)(next - string));
            text_add(text, "\\u%04x", (unsigned)code);
            string = next + MAX(size, 1);
        }
        next += MAX(size, 1);
    }
    add_characters(text, string, (size_t)(end - string));
    (void)append("\"", 1, text);
}

void json_key(struct text *text, const char *key)
{
    json_comma(text);
    json_quote(text, key);
    (void)append(": ", 2, text);
}

void json_value(struct text *text, const char *key, const char *format, ...)
{
    json_key(text, key);
    va_list arguments;
    va_start(arguments, format);
    text_add_list(text, format, arguments);
    va_end(arguments);
}

void json_text(struct text *text, const char *key, const char *string)
{
    json_key(text, key);
    json_quote(text, string);
}
