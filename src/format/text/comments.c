#include "format/text/comments.h"

#include <string.h>

#include "base/memory.h"
#include "format/text/scan.h"

static bool is_control(char letter)
{
    return ((unsigned char)letter < ' ' && letter != '\t') || letter == '\x7f';
}

bool comments_add(struct comments *comments, const struct read_job *job, enum comment_kind kind,
                  struct span text, struct life_error *error)
{
    if (kind != COMMENT_PLAIN) {
        text = span_trim(text);
        if (text.length == 0) {
            return true;
        }
        kind = comments->texts[kind].length == 0 ? kind : COMMENT_PLAIN;
    }
    struct comment_text *kept = &comments->texts[kind];
    if (kept->length + text.length >= COMMENTS_MOST_BYTES) {
        return true;
    }
    if (!memory_reserve(job->context, &kept->bytes, &kept->capacity, kept->length + text.length + 2,
                        1, error)) {
        return false;
    }
    for (size_t i = 0; i < text.length; i++) {
        kept->bytes[kept->length++] = (char)(is_control(text.start[i]) ? ' ' : text.start[i]);
    }
    if (kind == COMMENT_PLAIN) {
        kept->bytes[kept->length++] = '\n';
    }
    kept->bytes[kept->length] = '\0';
    return true;
}

bool comments_add_line(struct comments *comments, const struct read_job *job, struct span line,
                       struct life_error *error)
{
    enum comment_kind kind = COMMENT_PLAIN;
    if (scan_mark(&line, "#N")) {
        kind = COMMENT_NAME;
    } else if (scan_mark(&line, "#O")) {
        kind = COMMENT_AUTHOR;
    } else if (!scan_mark(&line, "#C") && !scan_mark(&line, "#D") && !scan_mark(&line, "#")) {
        (void)span_take(&line, "#");
    }
    return comments_add(comments, job, kind, line, error);
}

bool comments_describe(const struct comments *comments, const struct read_job *job,
                       struct life_error *error)
{
    const struct life_info info = {
        .name = comments->texts[COMMENT_NAME].bytes,
        .author = comments->texts[COMMENT_AUTHOR].bytes,
        .comments = comments->texts[COMMENT_PLAIN].bytes,
    };
    return (info.name == NULL && info.author == NULL && info.comments == NULL) ||
           job->sink->describe(job->sink->self, &info, error);
}

void comments_free(struct comments *comments)
{
    for (size_t kind = 0; kind < COMMENT_KINDS; kind++) {
        memory_free(comments->texts[kind].bytes);
    }
    *comments = (struct comments){0};
}

void comments_write_lines(struct output *output, const char *prefix, const char *text)
{
    while (text != NULL && *text != '\0') {
        const size_t length = strcspn(text, "\n");
        output_bytes(output, prefix, length > 0 ? strlen(prefix) : strcspn(prefix, " "));
        for (size_t i = 0; i < length; i++) {
            output_bytes(output, is_control(text[i]) ? " " : &text[i], 1);
        }
        output_text(output, "\n");
        text += length + (text[length] == '\n');
    }
}

void comments_write(struct output *output, const struct life_info *info)
{
    if (info != NULL) {
        comments_write_lines(output, "#N ", info->name);
        comments_write_lines(output, "#O ", info->author);
        comments_write_lines(output, "#C ", info->comments);
    }
}
