#include "format/detect/title.h"

#include "format/text/span.h"

bool title_is_punctuation(struct span line)
{
    return span_run(line, " \t,;\"-=_") == line.length;
}

/* As 2026-01-31, 31/1/2026 or 31.01.2026. */
static bool begins_with_date(struct span line)
{
    for (size_t part = 0; part < 3; part++) {
        const size_t digits = span_run(line, "0123456789");
        line = span_after(line, digits);
        if (digits == 0 || digits > 4 || (part < 2 && span_run(line, "-/.") != 1)) {
            return false;
        }
        line = span_after(line, part < 2);
    }
    return true;
}

static bool has_free_number(struct span line)
{
    for (size_t i = 0; i < line.length; i++) {
        if (is_digit(line.start[i]) &&
            (i == 0 || !(is_letter(line.start[i - 1]) || is_digit(line.start[i - 1])))) {
            return true;
        }
    }
    return false;
}

bool title_may_be_data(struct span line)
{
    if (begins_with_date(line)) {
        return false;
    }
    struct span rest = line;
    int64_t number = 0;
    (void)span_take(&rest, "(");
    if (span_take_int64(&rest, &number) && span_run(rest, " \t,;") > 0) {
        rest = span_after(rest, span_run(rest, " \t,;"));
        if (span_take_int64(&rest, &number)) {
            return true;
        }
    }
    if (span_holds(line, "=") && (span_holds(line, "rule") || span_starts(line, "delay"))) {
        return true;
    }
    const size_t row_start = span_run(line, ".*O");
    if (line.length > 2 && row_start < line.length &&
        row_start + 1 + span_run(span_after(line, row_start + 1), ".*O") == line.length) {
        return true; /* a row but for one letter */
    }
    return !line_is_prose(line) &&
           (has_free_number(line) || span_holds(line, "$") || span_run(line, ".*OoEWT") > 1 ||
            span_holds(line, ".") || span_holds(line, "\u2026"));
}
