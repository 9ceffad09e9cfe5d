/* What the readers that go a line at a time have in common. */
#ifndef FORMAT_TEXT_LINE_READER_H
#define FORMAT_TEXT_LINE_READER_H

#include "format/block_builder.h"
#include "format/text/comments.h"
#include "format/text/scan.h"

/* Starts as {.job = job}. */
struct reading {
    const struct read_job *job;
    struct pattern_header header;
    struct remarks remarks;
    struct life_info info; /* its texts come from `remarks` */
    struct gather gather;
    bool begun; /* the header is settled */
    bool ended;

    /* The line at hand, which the input has not yet moved past. */
    struct span line; /* trimmed */
    size_t indent;
    size_t size;
    uint64_t number;
    bool is_gap; /* it is blank, or a reader counts it so */
    bool after_gap;
};

/* Sets `ended` to leave the line, and all after it, unread. */
typedef bool line_reader(void *reader, struct life_error *error);

/* Calls `read` for each line, up to the end of the pattern or of the input. */
bool reading_lines(struct reading *reading, line_reader *read, void *reader,
                   struct life_error *error);
/* The lines that follow the one at hand: at least `wanted` bytes, if the input has them. */
bool reading_look_ahead(struct reading *reading, size_t wanted, struct span *rest,
                        struct life_error *error);
/* Whether the line at hand is words that stand apart, or make a sentence, or start a signature. */
bool reading_is_at_prose(const struct reading *reading);
/* Ends the pattern at such a line, unless the next line shows that it is amid the cells. */
bool reading_end_at_prose(struct reading *reading, bool (*is_cells)(struct span line),
                          struct life_error *error);
/* A comment without its mark. "Name:" and "Author:" are understood. */
bool reading_remark(struct reading *reading, struct span text, struct life_error *error);

/* Settles the header, unless that was done. */
bool reading_begin(struct reading *reading, struct life_error *error);
/* Fails for a cell outside the world, or in a state that the rule lacks. */
bool reading_check(const struct reading *reading, struct point cell, uint64_t state,
                   struct life_error *error);
bool reading_put(struct reading *reading, struct point cell, uint8_t state,
                 struct life_error *error);
/* If `ok`, gives the sink all that is left. Frees the reading in any case. */
bool reading_finish(struct reading *reading, bool ok, struct life_error *error);

#define reading_fail(reading, error, ...)                                                          \
    (input_fail((reading)->job->input, (reading)->number, error, __VA_ARGS__), false)

/* The name, author and comments, as reading_remark() takes them, each line after `mark`. */
void write_marked_remarks(struct output *output, const char *mark, const struct life_info *info);

#endif
