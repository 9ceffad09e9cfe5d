#include "format/text/skipped.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/context.h"
#include "format/text/span.h"

#define DIGITS "0123456789"

static bool is_hash_row(struct span line, bool among_cells)
{
    const struct span rest = span_after(line, 1);
    return span_has_only(line, "#.-@~ ") &&
           (span_has_any(rest, "@~") || (among_cells && span_has_any(rest, "#")) ||
            (span_has_any(rest, ".") && !span_begins(rest, ' ')));
}

static bool is_letter_row(struct span line)
{
    return (span_has_only(line, ".-*OoX#@~ ") && span_has_any(line, "*OoX#@")) ||
           (span_has_only(line, ".ETW") && span_has_any(line, "W"));
}

static bool is_numbers(struct span line)
{
    int64_t number = 0;
    if (span_has_only(line, "01")) {
        return line.length > 2;
    }
    span_drop(&line, span_run(line, "(["));
    return span_take_int64(&line, &number) && span_has_only(line, DIGITS "+-.,;)] \t") &&
           span_has_any(line, ",; \t") && span_has_any(line, DIGITS);
}

static bool is_runs(struct span line)
{
    return span_has_only(line, DIGITS "bo.ABCDEFGHIJKLMNOPQRSTUVWX$!") &&
           span_has_any(line, "oOABC") && span_has_any(line, DIGITS "$") &&
           span_has_any(line, "$b.!");
}

void skipped_add_line(struct input *input, struct span line, uint64_t number, bool among_cells)
{
    struct input_excerpt *first = input_skipped(input);
    if (first->line == 0 && line.length > 1 &&
        (line.start[0] == '#' ? is_hash_row(line, among_cells)
                              : is_letter_row(line) || is_numbers(line) || is_runs(line))) {
        first->line = number;
        (void)snprintf(first->text, sizeof first->text, "%.*s", SPAN_QUOTE(line));
    }
}

void skipped_add_text(struct input *input, struct span text)
{
    struct span line;
    for (uint64_t number = input_line_number(input) + 1; span_take_line(&text, &line); number++) {
        skipped_add_line(input, line, number, false);
    }
}

void skipped_report(const struct life_context *context, struct input *input)
{
    struct input_excerpt *first = input_skipped(input);
    if (first->line != 0) {
        context_note(context,
                     "%s:%" PRIu64 ": '%s' looks like cells, but was passed over; check that the "
                     "pattern is whole",
                     input_name(input), first->line, first->text);
    }
    first->line = 0;
}
