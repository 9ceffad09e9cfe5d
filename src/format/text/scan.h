/* Taking numbers that may be too large, and marks, from the front of a span. */
#ifndef FORMAT_TEXT_SCAN_H
#define FORMAT_TEXT_SCAN_H

#include "base/bits.h"
#include "format/text/span.h"

static inline const char *span_end(struct span span)
{
    return span.start + span.length;
}

static inline struct span span_between(const char *start, const char *end)
{
    return (struct span){start, (size_t)(end - start)};
}

static inline void span_drop(struct span *span, size_t length)
{
    span->start += length;
    span->length -= length;
}

/* Returns whether there were any. */
bool scan_blanks(struct span *text);

enum scanned {
    SCANNED_NOTHING,
    SCANNED_NUMBER,
    SCANNED_TOO_LARGE,
};

/* Each takes blanks, then a decimal number, even one that is too large. */
enum scanned scan_count(struct span *text, uint128 *count);
enum scanned scan_coordinate(struct span *text, int64_t *coordinate);

/* Takes a mark such as "#N", in either letter case, if a blank, a number or nothing follows. */
bool scan_mark(struct span *line, const char *mark);

#endif
