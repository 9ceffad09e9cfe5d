/* Plaintext (.cells): '!' comments, then rows of '.' and 'O'. An empty line among them is a row. */
#include "format/ascii/drawing.h"
#include "format/rule_header.h"

#define TAIL_LOOKAHEAD ((size_t)64 << 10)
#define HASH_LOOKAHEAD ((size_t)2 << 10)

static const struct alphabet letters = {"cells", {".", "Oo*Xx"}, "'.' for dead and O for live"};
static const struct alphabet hashes = {"cells", {".", "#"}, "'.' for dead and '#' for live"};

struct reader {
    struct line_reader lines;
    const struct alphabet *alphabet;
    int64_t y;
    bool in_tail;
    struct spacing spacing;
};

/* Puzzles draw live cells as '#', and such rows must not be taken for comments. */
static bool is_drawn_in_hashes(struct span head)
{
    bool has_both = false;
    struct span line;
    head.length = MIN(head.length, HASH_LOOKAHEAD);
    while (span_take_line(&head, &line)) {
        if (span_run(line, ".#") == line.length) {
            has_both = has_both || (span_holds(line, "#") && span_holds(line, "."));
        } else if (line.start[0] != '#' && line.start[0] != '!') {
            return has_both && line_is_prose(line) && !line_is_header(line);
        }
    }
    return has_both;
}

static bool recognises_plaintext(struct span head)
{
    const struct span whole = head;
    bool has_signs = false;
    struct span line;
    while (span_take_content(&head, &line)) {
        if (line.start[0] != '!' && span_run(line, ". ") < line.length) {
            /* Words such as "X" or "Ox" are no rows, nor is a damaged row a title. */
            return (drawing_is_row(&letters, line) && span_run(line, "Xx ") < line.length) ||
                   (has_signs && line.start[0] == '.' && !span_holds(line, "$") &&
                    !span_holds(line, "!")) ||
                   is_drawn_in_hashes(whole);
        }
        has_signs = true;
    }
    return has_signs || is_drawn_in_hashes(whole);
}

static bool has_comment(struct span head)
{
    struct span line;
    return span_take_content(&head, &line) && line.start[0] == '!';
}

static bool is_row(struct span line)
{
    return drawing_is_row(&letters, line);
}

static bool is_comment(const struct reader *reader, struct span line)
{
    return span_begins(line, '!') ||
           (span_begins(line, '#') && !drawing_is_row(reader->alphabet, line));
}

/* Comments below the rows are the pattern's own if they end the input; else they head the next. */
static bool read_comment(struct reader *reader, struct life_error *error)
{
    struct line_reader *lines = &reader->lines;
    if (lines->begun && !reader->in_tail) {
        struct span rest;
        struct span line;
        if (!lines_look_ahead(lines, TAIL_LOOKAHEAD, &rest, error)) {
            return false;
        }
        lines->ended = rest.length >= TAIL_LOOKAHEAD || line_is_header(lines->line);
        while (!lines->ended && span_take_line(&rest, &line)) {
            lines->ended = line.length > 0 && !is_comment(reader, line);
        }
        reader->in_tail = true;
    }
    if (lines->ended) {
        return true;
    }
    struct span rule = span_after(lines->line, 1);
    if (!lines->begun && !span_starts(rule, "  ") && span_take(&rule, "Rule:") &&
        span_holds(rule, "/") && !span_holds(span_trim(rule), " ")) {
        enum rule_overlay overlay = OVERLAY_NONE;
        return header_read_rule(lines->job, rule, lines->number, &lines->header, &overlay, error);
    }
    return lines->line.start[0] == '#'
               ? comments_add_line(&lines->comments, lines->job, lines->line, error)
               : lines_add_comment(lines, span_after(lines->line, 1), error);
}

static bool read_row(struct reader *reader, struct life_error *error)
{
    return drawing_read_ragged_row(&reader->lines, reader->alphabet, (struct point){0, reader->y++},
                                   &reader->spacing, error);
}

static bool read_line(void *user, struct life_error *error)
{
    struct reader *reader = user;
    struct line_reader *lines = &reader->lines;
    const struct span line = lines->line;
    if (line.length == 0) {
        reader->y += lines->begun;
        return true;
    }
    if (is_comment(reader, line)) {
        return read_comment(reader, error);
    }
    if (!lines->begun || drawing_is_row(reader->alphabet, line)) {
        return read_row(reader, error);
    }
    if (line_is_header(line)) {
        lines->ended = true;
        return true;
    }
    return lines_is_at_prose(lines) && span_run(line, ".Oo*") < 2
               ? lines_end_at_prose(lines, is_row, error)
               : read_row(reader, error);
}

static bool read_plaintext(const struct read_job *job, struct life_error *error)
{
    struct reader reader = {.lines = {.job = job}};
    struct span head;
    if (!input_peek(job->input, HASH_LOOKAHEAD, &head, error)) {
        return false;
    }
    reader.alphabet = is_drawn_in_hashes(head) ? &hashes : &letters;
    const bool ok = lines_read(&reader.lines, read_line, &reader, error) &&
                    drawing_check_spacing(&reader.lines, &reader.spacing, error);
    return lines_finish(&reader.lines, ok, error);
}

static bool write_plaintext(const struct write_job *job, struct life_error *error)
{
    struct life_extent extent;
    if (!source_measure(job->pattern->cells, job->window, &extent, error) ||
        !drawing_check(job, &letters, &extent.bounds, error)) {
        return false;
    }
    const struct life_info *info = job->pattern->info;
    if (info == NULL || (info->name == NULL && info->author == NULL && info->comments == NULL)) {
        output_text(job->output, "!\n"); /* or frames in a stream would run together */
    }
    comments_write_marked(job->output, "!", info);
    return drawing_write(job, &letters, &extent.bounds, error);
}

const struct format plaintext_format = {
    .name = "cells",
    .extension = ".cells",
    .max_states = 2,
    .recognises = recognises_plaintext,
    .is_sure = has_comment,
    .read = read_plaintext,
    .write = write_plaintext,
};
