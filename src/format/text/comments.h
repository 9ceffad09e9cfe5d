/* What text formats say around their cells: a name, an author and comments. */
#ifndef FORMAT_TEXT_COMMENTS_H
#define FORMAT_TEXT_COMMENTS_H

#include "format/format.h"

/* Past this, in any one kind, further remarks are dropped. */
#define REMARKS_MOST_BYTES ((size_t)1 << 20)

enum remark_kind {
    REMARK_NAME,
    REMARK_AUTHOR,
    REMARK_COMMENT,
    REMARK_KINDS,
};

/* Starts as {0}. */
struct remarks {
    struct remark_text {
        char *bytes;
        size_t length;
        size_t capacity;
    } texts[REMARK_KINDS];
};

/* A second name or author becomes a comment. */
bool remarks_add(struct remarks *remarks, const struct read_job *job, enum remark_kind kind,
                 struct span text, struct life_error *error);
/* A line that begins with '#': "#N name", "#O author", or a comment after "#C", "#D" or "#". */
bool remarks_add_line(struct remarks *remarks, const struct read_job *job, struct span line,
                      struct life_error *error);
/* Hands them to the sink, if there are any. */
bool remarks_describe(const struct remarks *remarks, const struct read_job *job,
                      struct life_error *error);
void remarks_free(struct remarks *remarks);

/* Each line of `text`, which may be NULL, after `prefix`, and with no control character but tabs.
 */
void remarks_write_lines(struct output *output, const char *prefix, const char *text);
/* "#N", "#O" and "#C" lines. `info` may be NULL. */
void remarks_write(struct output *output, const struct life_info *info);

#endif
