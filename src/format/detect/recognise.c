/*
 * A format that has no header could be taking the tail of a damaged file, so the titles above it
 * must be plainly harmless, and are reported.
 */
#include "format/detect/recognise.h"

#include <inttypes.h>

#include "base/context.h"
#include "format/csv/layout.h"
#include "format/detect/other_files.h"
#include "format/detect/pattern_start.h"
#include "format/registry.h"
#include "format/text/scan.h"
#include "format/text/skipped.h"

static uint64_t line_of(const struct start_search *search, const char *place)
{
    return input_line_number(search->input) + 1 +
           span_count_lines(span_between(search->head.start, place));
}

static bool fail_not_found(const struct start_search *search, struct life_error *error)
{
    const struct span line = search->doubtful.length > 0 ? search->doubtful : search->title;
    if (search->head.length >= PREAMBLE_LIMIT || search->titles > TITLE_LINE_LIMIT) {
        return input_fail(search->input, 1, error,
                          "no pattern begins within the limit of %zu MiB, or of %d lines of text; "
                          "remove what stands above it, or name its format with `input-format`",
                          PREAMBLE_LIMIT >> 20, TITLE_LINE_LIMIT);
    }
    if (input_rules(search->input)->size > 0) {
        return input_fail(search->input, input_rules(search->input)->first_line, error, "%s",
                          other_file_rule);
    }
    if (span_run(search->head, " \t\n") == search->head.length) {
        return input_fail(search->input, 0, error,
                          "the input is empty; check the file, or the command that was to make it");
    }
    if (span_begins(search->title, '<') && span_holds(search->head, "</")) {
        return input_fail(search->input, line_of(search, search->title.start), error, "%s",
                          other_file_web_page);
    }
    if (line.length == 0) {
        return input_fail(search->input, 1, error,
                          "there are comments but no pattern; check that the file is whole");
    }
    return input_fail(search->input, line_of(search, line.start), error,
                      "no pattern in a known format: '%.*s' begins none; correct it, or name the "
                      "format with `input-format`",
                      SPAN_QUOTE(line));
}

static bool check_titles(struct life_context *context, const struct start_search *search,
                         struct life_error *error)
{
    struct span doubtful = search->doubtful;
    if (doubtful.length == 0 && search->last_title.length > 0 &&
        (search->format == &csv_format || search->format == &life106_format) &&
        row_is_doubtful(search->last_title)) {
        doubtful = search->last_title;
    }
    if (!search->is_sure && doubtful.length > 0) {
        return input_fail(search->input, line_of(search, doubtful.start), error,
                          "'%.*s' may be a damaged part of the pattern below it; correct it or, if "
                          "it is a title, put '#' before it",
                          SPAN_QUOTE(doubtful));
    }
    const bool has_caption = search->caption.length > 0;
    const struct span title = has_caption ? search->caption : search->title;
    if (title.length > 0 && (!search->is_sure || has_caption)) {
        context_note(context, "%s:%" PRIu64 ": took '%.*s' for a title above the pattern",
                     input_name(search->input), line_of(search, title.start), SPAN_QUOTE(title));
    }
    skipped_add_text(search->input, span_between(search->head.start, search->passage));
    if (has_caption && input_skipped(search->input)->line == line_of(search, title.start)) {
        input_skipped(search->input)->line = 0; /* it has had its note */
    }
    return true;
}

bool recognise_first_line(struct input *input, struct span *line, uint64_t *number,
                          struct life_error *error)
{
    *number = input_line_number(input);
    for (size_t size = 0;;) {
        struct span head;
        if (!input_peek(input, size + 1, &head, error)) {
            return false;
        }
        *line = span_after(head, head.length);
        struct span rest = span_after(head, size);
        ++*number;
        if (size >= SEARCH_FIRST_SIZE || !span_take_line(&rest, line) || line_is_header(*line) ||
            (line->length > 0 && line->start[0] != '#')) {
            return true;
        }
        size = head.length;
    }
}

/*
 * Search programs print RLE with long pauses, so its header is taken without looking further.
 * Sets `*format` if the header is next.
 */
static bool take_rle_at_once(struct input *input, const struct format *only,
                             const struct format **format, struct life_error *error)
{
    struct span line;
    uint64_t number = 0;
    if (!input_may_wait(input) || (only != NULL && only != &rle_format)) {
        return true;
    }
    if (!recognise_first_line(input, &line, &number, error)) {
        return false;
    }
    if (!input_is_binary(input) && span_starts(line, "x") && line_is_header(line)) {
        *format = &rle_format;
    }
    return true;
}

/* As `echo $text` leaves it. The rest of such a line would pass for the header's remark. */
static bool has_lost_line_ends(struct span header)
{
    struct point cell;
    if (span_take(&header, "#Life") && span_take(&header, "1.06")) {
        return span_take_int64(&header, &cell.x) && span_take_int64(&header, &cell.y);
    }
    return span_holds(header, " #P ") || span_holds(header, " #L ") || span_holds(header, "$ ");
}

/* A header alone is an empty pattern, so a reader would take these two faults for one. */
static bool check_header(struct input *input, const struct format *format, bool recognised,
                         struct life_error *error)
{
    struct span line;
    uint64_t number = 0;
    if (!recognise_first_line(input, &line, &number, error)) {
        return false;
    }
    if (!line_is_header(line)) {
        return true;
    }
    if (!recognised && !format->is_picture && !format->recognises(line) &&
        !span_starts(line, "#Life")) {
        return input_fail(input, number, error,
                          "'%.*s' begins a format other than %s; leave out `input-format`",
                          SPAN_QUOTE(line), format->name);
    }
    return format == &rle_format || !has_lost_line_ends(line) ||
           input_fail(input, number, error,
                      "the pattern's lines have been joined to its header; copy it with its line "
                      "ends");
}

/* Sets `*format` for a picture, which has no lines to search. */
static bool check_start(struct input *input, const struct format *only,
                        const struct format **format, struct life_error *error)
{
    struct span head;
    if (!input_peek(input, SEARCH_FIRST_SIZE, &head, error)) {
        return false;
    }
    for (size_t i = 0; (*format = format_at(i)) != NULL; i++) {
        if ((*format)->is_picture && (*format)->recognises != NULL && (*format)->recognises(head)) {
            return only == NULL || only == *format ||
                   input_fail(input, 0, error,
                              "this is a picture, not %s; leave out `input-format`", only->name);
        }
    }
    const char *other_file = input_is_binary(input) ? other_file_binary : other_file_by_start(head);
    return other_file == NULL || input_fail(input, 1, error, "%s", other_file);
}

const struct format *recognise_first(struct life_context *context, struct input *input,
                                     const struct format *only, struct life_error *error)
{
    const struct format *known = NULL;
    if (!take_rle_at_once(input, only, &known, error) ||
        (known == NULL && !check_start(input, only, &known, error))) {
        return NULL;
    }
    if (known != NULL) {
        return known;
    }
    struct start_search search = {.input = input, .only = only};
    enum outcome outcome = NOT_FOUND;
    if (!start_search_run(&search, &outcome, error)) {
        return NULL;
    }
    if (outcome == OTHER_FILE) {
        (void)input_fail(input, line_of(&search, search.doubtful.start), error, "%s",
                         search.other_file);
        return NULL;
    }
    if (outcome != FOUND) {
        /* The format's own reader may manage, or else knows best what is wrong. */
        const bool is_blank_input = span_run(search.head, " \t\n") == search.head.length;
        if (only == NULL || is_blank_input) {
            (void)fail_not_found(&search, error);
            return NULL;
        }
        return check_header(input, only, false, error) ? only : NULL;
    }
    if (!check_titles(context, &search, error)) {
        return NULL;
    }
    start_search_go_to_pattern(&search);
    return check_header(input, search.format, true, error) ? search.format : NULL;
}

bool recognise_next(struct input *input, const struct format *only, const struct format *previous,
                    bool after_damage, const struct format **format, struct life_error *error)
{
    *format = NULL;
    /* An apgcode is one line, so none of a damaged one is left. */
    bool needs_header = after_damage && previous != &apgcode_format;
    if (previous == &rle_format && !take_rle_at_once(input, only, format, error)) {
        return false;
    }
    while (*format == NULL && !previous->is_picture) {
        struct start_search search = {
            .input = input, .only = only, .previous = previous, .needs_header = needs_header};
        enum outcome outcome = NOT_FOUND;
        if (!start_search_run(&search, &outcome, error)) {
            return false;
        }
        if (!after_damage) {
            skipped_add_text(input, outcome == FOUND
                                        ? span_between(search.head.start, search.passage)
                                        : search.head);
        }
        if (outcome == FOUND) {
            start_search_go_to_pattern(&search);
            *format = search.format;
            break;
        }
        input_skip(input, search.head.length, span_count_lines(search.head));
        if (search.head.length == 0 && !input_resume(input)) {
            break;
        }
        needs_header = needs_header || search.head.length == 0;
    }
    return true;
}
