#include "config/tidy.h"

#include <stdbool.h>
#include <string.h>

#define NO_BREAK_SPACE "\xc2\xa0"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define FENCE "```"

struct cursor {
    const char *next;
    const char *end;
};

static bool skip(struct cursor *cursor, const char *text)
{
    const size_t length = strlen(text);
    const bool found =
        (size_t)(cursor->end - cursor->next) >= length && memcmp(cursor->next, text, length) == 0;
    cursor->next += found ? length : 0;
    return found;
}

static bool is_one_of(char character, const char *set)
{
    return character != '\0' && strchr(set, character) != NULL;
}

static bool at_line_end(const struct cursor *cursor)
{
    return cursor->next == cursor->end || is_one_of(*cursor->next, "\r\n");
}

/*
 * Drops fences, and comments, which may be in any code page. A no-break space becomes a space where
 * it is layout, but stays inside a name; nothing changes after a quote.
 */
static char *tidy_line(struct cursor *cursor, char *out)
{
    bool dropping = skip(cursor, FENCE);
    bool quoted = false;
    char previous = ' ';
    while (!at_line_end(cursor)) {
        char character = *cursor->next;
        if (!quoted && skip(cursor, NO_BREAK_SPACE)) {
            const bool is_layout = is_one_of(previous, " :,-[{") || at_line_end(cursor) ||
                                   is_one_of(*cursor->next, " :#\xc2");
            if (is_layout) {
                character = ' ';
            } else {
                cursor->next--;
            }
        } else {
            cursor->next++;
        }
        quoted = quoted || is_one_of(character, "'\"");
        dropping = dropping || (!quoted && character == '#' && is_one_of(previous, " \t"));
        if (!dropping) {
            *out++ = character;
        }
        previous = character;
    }
    return out;
}

size_t yaml_tidy(const char *text, size_t size, char *tidy)
{
    /* UTF-16, which libyaml reads by itself. */
    if (memchr(text, '\0', size) != NULL) {
        memcpy(tidy, text, size);
        return size;
    }
    struct cursor cursor = {text, text + size};
    char *out = tidy;
    while (cursor.next < cursor.end) {
        (void)skip(&cursor, BYTE_ORDER_MARK);
        out = tidy_line(&cursor, out);
        if (cursor.next < cursor.end) {
            *out++ = *cursor.next++;
        }
    }
    return (size_t)(out - tidy);
}
