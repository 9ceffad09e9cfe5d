#include "format/text/comments.h"

#include <string.h>

#include "base/memory.h"
#include "format/text/scan.h"

static bool is_control(char letter)
{
    return ((unsigned char)letter < ' ' && letter != '\t') || letter == '\x7f';
}

bool remarks_add(struct remarks *remarks, const struct read_job *job, enum remark_kind kind,
                 struct span text, struct life_error *error)
{
    if (kind != REMARK_COMMENT) {
        text = span_trim(text);
        if (text.length == 0) {
            return true;
        }
        kind = remarks->texts[kind].length == 0 ? kind : REMARK_COMMENT;
    }
    struct remark_text *kept = &remarks->texts[kind];
    if (kept->length + text.length >= REMARKS_MOST_BYTES) {
        return true;
    }
    if (!memory_reserve(job->context, &kept->bytes, &kept->capacity, kept->length + text.length + 2,
                        1, error)) {
        return false;
    }
    for (size_t i = 0; i < text.length; i++) {
        kept->bytes[kept->length++] = (char)(is_control(text.start[i]) ? ' ' : text.start[i]);
    }
    if (kind == REMARK_COMMENT) {
        kept->bytes[kept->length++] = '\n';
    }
    kept->bytes[kept->length] = '\0';
    return true;
}

bool remarks_add_line(struct remarks *remarks, const struct read_job *job, struct span line,
                      struct life_error *error)
{
    enum remark_kind kind = REMARK_COMMENT;
    if (scan_mark(&line, "#N")) {
        kind = REMARK_NAME;
    } else if (scan_mark(&line, "#O")) {
        kind = REMARK_AUTHOR;
    } else if (!scan_mark(&line, "#C") && !scan_mark(&line, "#D") && !scan_mark(&line, "#")) {
        (void)span_take(&line, "#");
    }
    return remarks_add(remarks, job, kind, line, error);
}

bool remarks_describe(const struct remarks *remarks, const struct read_job *job,
                      struct life_error *error)
{
    const struct life_info info = {
        .name = remarks->texts[REMARK_NAME].bytes,
        .author = remarks->texts[REMARK_AUTHOR].bytes,
        .comments = remarks->texts[REMARK_COMMENT].bytes,
    };
    return (info.name == NULL && info.author == NULL && info.comments == NULL) ||
           job->sink->describe(job->sink->self, &info, error);
}

void remarks_free(struct remarks *remarks)
{
    for (size_t kind = 0; kind < REMARK_KINDS; kind++) {
        memory_free(remarks->texts[kind].bytes);
    }
    *remarks = (struct remarks){0};
}

void remarks_write_lines(struct output *output, const char *prefix, const char *text)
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

void remarks_write(struct output *output, const struct life_info *info)
{
    if (info != NULL) {
        remarks_write_lines(output, "#N ", info->name);
        remarks_write_lines(output, "#O ", info->author);
        remarks_write_lines(output, "#C ", info->comments);
    }
}
