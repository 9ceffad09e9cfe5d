#include "format/rle.h"

#include <string.h>

#include "base/context.h"
#include "base/memory.h"
#include "format/heading.h"
#include "format/relay.h"
#include "format/remarks.h"
#include "format/runs.h"
#include "format/scan.h"

/* Small at first, as a stream may hold a million small patterns. */
#define FIRST_TEXT_SIZE ((size_t)256)
#define TEXT_SIZE ((size_t)64 << 10)
/* With threads: a step long enough to fill a band or so, which is then stored during the next. */
#define RELAYED_TEXT_SIZE ((size_t)256 << 10)
#define MOST_HEADER_BREAKS 4
#define POSITION_MARK "#CXRLE"

struct reader {
    const struct read_job *job;
    struct pattern_header header;
    enum rule_overlay overlay;
    struct remarks remarks;
    bool has_header_line;
    uint128 width;
    uint128 height;
    bool has_position;
    struct point position;
    struct relay *relay;
    struct runs *runs;
    struct span text; /* being decoded */
    bool ended;
    bool closed; /* by a '!' */
};

static bool scan_key(struct span *text, const char *key)
{
    struct span rest = *text;
    (void)(span_take(&rest, ",") || span_take(&rest, ";"));
    if (!span_take(&rest, key) || !span_take(&rest, "=")) {
        return false;
    }
    *text = rest;
    return true;
}

static bool is_header_line(struct span line)
{
    uint128 width = 0;
    return scan_key(&line, "x") && scan_count(&line, &width) != SCANNED_NOTHING;
}

static bool is_one_of(char letter, const char *letters)
{
    return letter != '\0' && strchr(letters, letter) != NULL;
}

/* Without a header, only the standard letters set RLE apart from prose and from plaintext. */
static bool looks_like_runs(struct span text)
{
    bool has_rows = false;
    bool has_states = false;
    bool has_cells = false;
    for (size_t i = 0; i < text.length; i++) {
        const char letter = text.start[i];
        const bool prefixed = letter >= RLE_FIRST_PREFIX && letter <= 'y' && i + 1 < text.length;
        const char state = text.start[i + prefixed];
        if (letter == '!') {
            return has_cells && (has_rows || (!has_states && text.start[i - 1] != '\n'));
        }
        if (is_one_of(letter, "boBO")) {
            has_cells = true;
        } else if (letter == '.' || (state >= 'A' && state < 'A' + STATE_LETTERS)) {
            has_cells = has_states = true;
        } else if (letter == '$') {
            has_rows = true;
        } else if (!is_digit(letter) && !is_blank(letter) && letter != '\n') {
            return false;
        }
    }
    return has_cells && has_rows;
}

static bool recognises_rle(struct span head)
{
    const char *end = span_end(head);
    struct span line;
    while (span_take_line(&head, &line)) {
        if (scan_mark(&line, POSITION_MARK)) {
            return true;
        }
        if (line.length > 0 && line.start[0] != '#') {
            return is_header_line(line) || looks_like_runs(span_between(line.start, end));
        }
    }
    return false;
}

static uint64_t next_line(const struct reader *reader)
{
    return input_line_number(reader->job->input) + 1;
}

/* Pairs with other keys are skipped, as the format allows more. */
static bool read_position_line(struct reader *reader, struct span text, struct life_error *error)
{
    const struct span whole = span_trim(text);
    bool ok = true;
    while (ok && text.length > 0) {
        uint128 generation = 0;
        if (scan_key(&text, "Pos")) {
            reader->has_position = true;
            ok = scan_coordinate(&text, &reader->position.x) == SCANNED_NUMBER &&
                 span_take(&text, ",") &&
                 scan_coordinate(&text, &reader->position.y) == SCANNED_NUMBER;
        } else if (scan_key(&text, "Gen")) {
            ok = scan_count(&text, &generation) == SCANNED_NUMBER;
            reader->header.generation = count_from(generation);
        } else {
            (void)scan_blanks(&text);
            while (text.length > 0 && !is_blank(text.start[0])) {
                span_drop(&text, 1);
            }
        }
        const bool goes_on = text.length > 1 && text.start[0] == ',' && !is_digit(text.start[1]);
        ok = ok && (text.length == 0 || is_blank(text.start[0]) || goes_on);
    }
    return ok || input_fail(reader->job->input, next_line(reader), error,
                            "cannot read " POSITION_MARK " '%.*s'; write Pos=X,Y with 64-bit "
                            "coordinates, and Gen=N with N below 2^128",
                            SPAN_QUOTE(whole));
}

static bool is_old_position(struct span text)
{
    struct point place;
    return span_take_int64(&text, &place.x) && span_take_int64(&text, &place.y) && text.length == 0;
}

static bool read_comment(struct reader *reader, struct span line, struct life_error *error)
{
    const struct read_job *job = reader->job;
    struct span rest = line;
    if (scan_mark(&rest, POSITION_MARK)) {
        return read_position_line(reader, rest, error);
    }
    if (scan_mark(&rest, WORLD_MARK)) {
        return heading_read_world(job, rest, next_line(reader), &reader->header, error);
    }
    if (heading_take_rule_mark(&rest)) {
        return heading_read_rule(job, rest, next_line(reader), &reader->header, &reader->overlay,
                                 error);
    }
    if ((scan_mark(&rest, "#R") || scan_mark(&rest, "#P")) && is_old_position(rest)) {
        return true;
    }
    return remarks_add_line(&reader->remarks, job, line, error);
}

/* The rule runs to the end of the line, unless a paste has joined the runs to it. */
static struct span take_rule(struct span *line)
{
    (void)scan_blanks(line);
    line->length = span_find(*line, " #");
    size_t length = line->length;
    if (span_holds(*line, "$") || span_holds(*line, "!")) {
        for (length = 0; length < line->length && !is_blank(line->start[length]); length++) {
        }
    }
    struct span rule = {line->start, length};
    span_drop(line, length);
    while (rule.length > 0 && is_one_of(rule.start[rule.length - 1], ",; \"'")) {
        rule.length--;
    }
    span_drop(&rule, span_run(rule, "\"'"));
    return rule;
}

static bool read_rule(struct reader *reader, struct span *line, struct life_error *error)
{
    const struct span rule = take_rule(line);
    return rule.length == 0 || heading_read_rule(reader->job, rule, next_line(reader),
                                                 &reader->header, &reader->overlay, error);
}

/* Leaves in `line` any runs that follow on it. */
static bool read_header_line(struct reader *reader, struct span *line, struct life_error *error)
{
    const struct span whole = *line;
    reader->has_header_line = true;
    if (scan_key(line, "x") && scan_count(line, &reader->width) == SCANNED_NUMBER &&
        scan_key(line, "y") && scan_count(line, &reader->height) == SCANNED_NUMBER) {
        if (scan_key(line, "rule")) {
            return read_rule(reader, line, error);
        }
        (void)(span_take(line, ",") || span_take(line, ";"));
        line->length = span_find(*line, " #");
        if (line->length == 0 || looks_like_runs(span_trim(*line))) {
            return true;
        }
    }
    return input_fail(reader->job->input, next_line(reader), error,
                      "cannot read the header '%.*s'; write it as x = 3, y = 3, rule = B3/S23",
                      SPAN_QUOTE(whole));
}

/* Whether mail has wrapped a header line, of which `next` is the rest. */
static bool header_goes_on(struct span line, struct span next)
{
    if (!span_holds(line, "y")) {
        return span_starts(next, "y");
    }
    const char last = line.start[line.length - 1];
    if (last == '=' && !span_holds(line, "rule")) {
        return true;
    }
    if (last == '=') {
        return next.length > 0 && next.start[0] != '#' && !span_holds(next, "$") &&
               !span_holds(next, "!") && span_run(next, "0123456789bo.ABO ") < next.length;
    }
    return span_begins(next, '=') || (last != ',' && span_starts(next, ","));
}

/* Shows the next line, which for a wrapped header is all of its parts. */
static bool peek_top_line(struct reader *reader, struct span *text, struct life_error *error)
{
    struct input *input = reader->job->input;
    for (size_t joins = 0;; joins++) {
        if (!input_peek(input, 1, text, error)) {
            return false;
        }
        const size_t size = text->length;
        if (joins == MOST_HEADER_BREAKS || reader->has_header_line || !is_header_line(*text)) {
            return true;
        }
        if (!input_peek(input, size + 1, text, error)) {
            return false;
        }
        struct span rest = *text;
        struct span line;
        struct span next;
        text->length = size;
        if (!span_take_line(&rest, &line) || !span_take_line(&rest, &next) ||
            !header_goes_on(line, next)) {
            return true;
        }
        input_editable(input)[size - 1] = ' ';
        input_skip(input, 0, 1);
    }
}

/* Takes all that comes before the first run. */
static bool read_top(struct reader *reader, struct life_error *error)
{
    struct input *input = reader->job->input;
    for (;;) {
        struct span text;
        struct span line;
        if (!peek_top_line(reader, &text, error)) {
            return false;
        }
        const char *start = text.start;
        if (!span_take_line(&text, &line)) {
            return true;
        }
        bool ok = true;
        if (line.length > 0 && line.start[0] == '#') {
            ok = read_comment(reader, line, error);
            line.length = 0;
        } else if (!reader->has_header_line && is_header_line(line)) {
            ok = read_header_line(reader, &line, error);
        } else if (scan_key(&line, "rule")) {
            /* Mail has wrapped the header. */
            ok = read_rule(reader, &line, error);
        }
        if (!ok) {
            return false;
        }
        if (line.length > 0) {
            input_skip(input, (size_t)(line.start - start), 0);
            return true;
        }
        input_skip(input, (size_t)(text.start - start), 1);
    }
}

/* On a side that Golly's suffix leaves unbounded, its grid's corner is at 0. */
static int64_t grid_corner(int64_t min, int64_t max)
{
    return min == INT64_MIN && max == INT64_MAX ? 0 : min;
}

static struct point top_left(const struct reader *reader)
{
    const struct life_world *world = &reader->header.world;
    char suffix[WORLD_TEXT_SIZE];
    if (reader->has_position || !reader->header.has_world || life_world_is_endless(world)) {
        return reader->position;
    }
    const struct life_rect *grid = &world->bounds;
    const bool centred = world_suffix(world, suffix) &&
                         reader->width - 1 <= rect_last_column(grid) &&
                         reader->height - 1 <= rect_last_row(grid);
    if (centred) {
        return (struct point){(int64_t)(-(uint64_t)(reader->width / 2)),
                              (int64_t)(-(uint64_t)(reader->height / 2))};
    }
    return (struct point){grid_corner(grid->min_x, grid->max_x),
                          grid_corner(grid->min_y, grid->max_y)};
}

static bool begin_runs(struct reader *reader, struct life_error *error)
{
    const struct read_job *job = reader->job;
    struct pattern_header *header = &reader->header;
    const struct point origin = top_left(reader);
    const bool many_states =
        reader->overlay != OVERLAY_NONE || (header->has_rule && header->rule.states > 2);
    if (!job->sink->begin(job->sink->self, header, error)) {
        return false;
    }
    const struct runs_options options = {
        .header = header,
        .origin = origin,
        .first_prefix = RLE_FIRST_PREFIX,
        .overlay = reader->overlay,
        .two_state_letters = !many_states && header->rule.states == 2,
    };
    reader->relay = relay_new(job, error);
    reader->runs =
        reader->relay != NULL ? runs_new(relay_job(reader->relay), &options, error) : NULL;
    return reader->runs != NULL;
}

/* Deals with what the decoder stopped at: an end, a comment or a fault. */
static bool read_stop(struct reader *reader, struct span text, struct life_error *error)
{
    struct input *input = reader->job->input;
    if (text.start[0] == '!') {
        reader->ended = reader->closed = true;
        input_skip(input, 1, 0);
        return true;
    }
    const size_t shown = text.length;
    struct span line;
    (void)span_take_line(&text, &line);
    struct span rest = line;
    if (is_header_line(line) || scan_mark(&rest, POSITION_MARK)) {
        reader->ended = true;
        return true;
    }
    if (line.start[0] != '#') {
        return input_fail(input, next_line(reader), error,
                          "'%.*s' is not RLE; runs hold counts, letters and $, and end in !",
                          SPAN_QUOTE(line));
    }
    const bool ok = remarks_add_line(&reader->remarks, reader->job, line, error);
    input_skip(input, shown - text.length, 1);
    return ok;
}

static bool decode_text(void *user, struct life_error *error)
{
    struct reader *reader = user;
    return runs_decode(reader->runs, &reader->text, next_line(reader), error);
}

static bool read_runs(struct reader *reader, struct life_error *error)
{
    struct life_context *context = reader->job->context;
    struct input *input = reader->job->input;
    struct span *text = &reader->text;
    const bool threaded =
        life_context_threads(context) > 1 && memory_available(context) > 64 * RELAYED_TEXT_SIZE;
    const size_t most = threaded ? RELAYED_TEXT_SIZE : TEXT_SIZE;
    for (size_t size = FIRST_TEXT_SIZE; !reader->ended; size = MIN(2 * size, most)) {
        if (!context_poll(context, error) || !input_peek(input, size, text, error)) {
            return false;
        }
        if (text->length == 0) {
            break;
        }
        const char *start = text->start;
        const bool relayed = threaded && text->length >= RELAYED_TEXT_SIZE;
        if (!(relayed ? relay_run(reader->relay, decode_text, reader, error)
                      : decode_text(reader, error))) {
            return false;
        }
        const struct span taken = span_between(start, text->start);
        input_skip(input, taken.length, span_count_lines(taken));
        if (text->length > 0 && !read_stop(reader, *text, error)) {
            return false;
        }
    }
    return relay_finish(reader->relay, error);
}

static bool check_ending(const struct reader *reader, struct life_error *error)
{
    const struct read_job *job = reader->job;
    const uint64_t line = MAX(input_line_number(job->input) + reader->closed, 1);
    if (!runs_finish(reader->runs, line, error)) {
        return false;
    }
    if (!reader->closed && !reader->has_header_line) {
        return input_fail(job->input, line, error,
                          "RLE without a header must end in !; copy the whole pattern");
    }
    if (runs_met_odd_letters(reader->runs) && !(reader->closed && reader->has_header_line)) {
        return input_fail(job->input, line, error,
                          "there are words among the runs; end the pattern with ! before them");
    }
    if (runs_met_odd_letters(reader->runs)) {
        context_note(job->context, "%s: took small letters other than b and o for live cells",
                     input_name(job->input));
    }
    if (!reader->closed) {
        context_note(job->context, "%s: the RLE ends without !, so it may be cut short",
                     input_name(job->input));
    }
    return true;
}

static bool is_comment_or_blank(struct span line)
{
    return line.length == 0 || scan_mark(&line, "#C") || scan_mark(&line, "#D") ||
           scan_mark(&line, "#");
}

/* Comments below the last pattern of a file are its own; below any other, they head the next. */
static bool read_bottom(struct reader *reader, struct life_error *error)
{
    struct input *input = reader->job->input;
    struct span text;
    struct span line;
    bool is_all = false;
    for (size_t size = 2; !is_all; size = 2 * text.length) {
        if (!input_peek(input, size, &text, error)) {
            return false;
        }
        is_all = text.length < size;
        for (struct span rest = text; span_take_line(&rest, &line);) {
            if (!is_comment_or_blank(line) || size > REMARKS_MOST_BYTES) {
                return true;
            }
        }
    }
    for (struct span rest = text; span_take_line(&rest, &line);) {
        if (line.length > 0 && !remarks_add_line(&reader->remarks, reader->job, line, error)) {
            return false;
        }
    }
    input_skip(input, text.length, span_count_lines(text));
    return true;
}

static bool read_rle(const struct read_job *job, struct life_error *error)
{
    struct reader reader = {.job = job};
    const bool ok = read_top(&reader, error) && begin_runs(&reader, error) &&
                    read_runs(&reader, error) && check_ending(&reader, error) &&
                    read_bottom(&reader, error) && remarks_describe(&reader.remarks, job, error);
    runs_free(reader.runs);
    relay_free(reader.relay);
    remarks_free(&reader.remarks);
    return ok;
}

const struct format rle_format = {
    .name = "rle",
    .extension = ".rle",
    .max_states = RULE_MAX_STATES,
    .holds_rule = true,
    .holds_world = true,
    .recognises = recognises_rle,
    .read = read_rle,
    .write = rle_write,
    .least_bytes = rle_least_bytes,
};
