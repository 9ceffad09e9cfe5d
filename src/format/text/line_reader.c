#include "format/text/line_reader.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/context.h"

#define PROSE_LOOKAHEAD 1024
#define LABEL_SIZE 32

static void show_line(struct reading *reading, struct span text)
{
    struct span rest = text;
    (void)span_take_line(&rest, &reading->line);
    reading->indent = (size_t)(reading->line.start - text.start);
    reading->size = text.length - rest.length;
}

bool reading_lines(struct reading *reading, line_reader *read, void *reader,
                   struct life_error *error)
{
    struct input *input = reading->job->input;
    while (!reading->ended) {
        struct span text;
        if (!input_peek(input, 1, &text, error)) {
            return false;
        }
        if (text.length == 0) {
            break;
        }
        show_line(reading, text);
        reading->number = input_line_number(input) + 1;
        reading->after_gap = reading->is_gap;
        reading->is_gap = reading->line.length == 0;
        if (!read(reader, error)) {
            return false;
        }
        if (!reading->ended) {
            input_skip(input, reading->size, 1);
        }
    }
    return true;
}

bool reading_look_ahead(struct reading *reading, size_t wanted, struct span *rest,
                        struct life_error *error)
{
    if (!input_peek(reading->job->input, reading->size + wanted, rest, error)) {
        return false;
    }
    show_line(reading, *rest); /* the buffer may have moved */
    span_drop(rest, reading->size);
    return true;
}

bool reading_is_at_prose(const struct reading *reading)
{
    const struct span line = reading->line;
    if (reading->after_gap) {
        return line_is_prose(line) || span_is(line, "--");
    }
    return span_is(line, "[/code]") || span_is(line, "```") ||
           (line_is_prose(line) && span_run(span_after(line, line.length - 1), ".!?,:") == 1);
}

bool reading_end_at_prose(struct reading *reading, bool (*is_cells)(struct span line),
                          struct life_error *error)
{
    struct span rest;
    struct span next;
    if (!reading_look_ahead(reading, PROSE_LOOKAHEAD, &rest, error)) {
        return false;
    }
    if (span_take_line(&rest, &next) && next.length > 0 && is_cells(next)) {
        return reading_fail(reading, error,
                            "'%.*s' stands among the cells; remove it or, if a second pattern "
                            "begins here, give that a file of its own",
                            SPAN_QUOTE(reading->line));
    }
    context_note(reading->job->context, "%s:%" PRIu64 ": took '%.*s' for text below the pattern",
                 input_name(reading->job->input), reading->number, SPAN_QUOTE(reading->line));
    reading->ended = true;
    return true;
}

bool reading_remark(struct reading *reading, struct span text, struct life_error *error)
{
    enum remark_kind kind = REMARK_COMMENT;
    if (span_take(&text, "Name:")) {
        kind = REMARK_NAME;
    } else if (span_take(&text, "Author:")) {
        kind = REMARK_AUTHOR;
    } else if (span_begins(text, ' ')) {
        span_drop(&text, 1);
    }
    const bool leading_blank =
        text.length == 0 && reading->remarks.texts[REMARK_COMMENT].length == 0;
    return leading_blank || remarks_add(&reading->remarks, reading->job, kind, text, error);
}

bool reading_begin(struct reading *reading, struct life_error *error)
{
    if (reading->begun) {
        return true;
    }
    reading->begun = true;
    const struct sink *sink = reading->job->sink;
    return sink->begin(sink->self, &reading->header, error) &&
           gather_init(&reading->gather, reading->job, reading->header.rule.planes, false, error);
}

bool reading_check(const struct reading *reading, struct point cell, uint64_t state,
                   struct life_error *error)
{
    const struct pattern_header *header = &reading->header;
    if (state >= header->rule.states) {
        return reading_fail(reading, error,
                            "a cell is in state %" PRIu64 ", but the rule %s has only states 0 to "
                            "%" PRIu32 "; name the pattern's own rule with -rule",
                            state, header->rule.name, header->rule.states - 1);
    }
    if (!life_rect_contains(&header->world.bounds, cell.x, cell.y)) {
        (void)world_fail_outside(&header->world, cell, error);
        return fail_at(error, input_name(reading->job->input), reading->number);
    }
    return true;
}

bool reading_put(struct reading *reading, struct point cell, uint8_t state,
                 struct life_error *error)
{
    return reading_check(reading, cell, state, error) &&
           gather_run(&reading->gather, cell.x, cell.y, 1, state, error);
}

bool reading_finish(struct reading *reading, bool ok, struct life_error *error)
{
    const struct sink *sink = reading->job->sink;
    reading->info.name = reading->remarks.texts[REMARK_NAME].bytes;
    reading->info.author = reading->remarks.texts[REMARK_AUTHOR].bytes;
    reading->info.comments = reading->remarks.texts[REMARK_COMMENT].bytes;
    ok = ok && reading_begin(reading, error) && gather_flush(&reading->gather, error) &&
         sink->describe(sink->self, &reading->info, error);
    gather_free(&reading->gather);
    remarks_free(&reading->remarks);
    return ok;
}

void write_marked_remarks(struct output *output, const char *mark, const struct life_info *info)
{
    if (info == NULL) {
        return;
    }
    char label[LABEL_SIZE];
    (void)snprintf(label, sizeof label, "%sName: ", mark);
    remarks_write_lines(output, label, info->name);
    (void)snprintf(label, sizeof label, "%sAuthor: ", mark);
    remarks_write_lines(output, label, info->author);
    (void)snprintf(label, sizeof label, "%.*s ", (int)strcspn(mark, " "), mark);
    remarks_write_lines(output, label, info->comments);
}
