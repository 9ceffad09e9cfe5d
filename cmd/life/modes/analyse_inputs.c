#include "cmd/life/modes/analyse_inputs.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cmd/life/report.h"
#include "cmd/life/signals.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* Names are bytes, so this is no job for the reader of patterns, which tidies its text. */
static bool copy_stream(FILE *from, const char *path, struct report_text *text,
                        struct life_error *error)
{
    if (!report_text_open(text, error)) {
        return false;
    }
    char buffer[BUFSIZ];
    bool has_nul = false;
    for (size_t size = sizeof buffer; size == sizeof buffer && !has_nul;) {
        size = fread(buffer, 1, sizeof buffer, from);
        has_nul = memchr(buffer, '\0', size) != NULL;
        (void)fwrite(buffer, 1, size, text->stream);
    }
    const int number = errno;
    if (!report_text_close(text, error)) {
        return false;
    }
    if (stop_requested()) {
        return life_fail(error, LIFE_ERROR_CANCELLED, "stopped while reading the list of files");
    }
    if (has_nul) {
        (void)life_fail(error, LIFE_ERROR_INPUT,
                        "the list of files holds a NUL byte; give plain text, a name on each line");
        return life_fail_at(error, path, 0);
    }
    return ferror(from) == 0 || life_fail_system(error, number, "read", path);
}

static bool read_list(const char *path, struct report_text *text, struct life_error *error)
{
    if (is_standard_stream(path)) {
        return copy_stream(stdin, path, text, error);
    }
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return life_fail_system(error, errno, "open", path);
    }
    const bool ok = copy_stream(file, path, text, error);
    (void)fclose(file);
    return ok;
}

static void add_lines(struct input_names *names, char *text)
{
    if (strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0) {
        text += strlen(BYTE_ORDER_MARK);
    }
    char *rest = NULL;
    for (char *line = strtok_r(text, "\r\n", &rest); line != NULL;
         line = strtok_r(NULL, "\r\n", &rest)) {
        names->paths[names->count++] = line;
    }
}

bool input_names_read(struct input_names *names, const struct settings *settings,
                      struct life_error *error)
{
    struct report_text list = {0};
    const bool ok = settings->files_from == NULL || read_list(settings->files_from, &list, error);
    *names = (struct input_names){.listed = list.bytes};
    if (!ok) {
        return false;
    }
    size_t most = settings->inputs.count + 1;
    for (size_t i = 0; i < list.size; i++) {
        most += list.bytes[i] == '\n' || list.bytes[i] == '\r' ? 1 : 0;
    }
    names->paths = calloc(most, sizeof *names->paths);
    if (names->paths == NULL) {
        return life_fail(error, LIFE_ERROR_MEMORY, "out of memory; give fewer files at a time");
    }
    for (; names->count < settings->inputs.count; names->count++) {
        names->paths[names->count] = settings->inputs.items[names->count];
    }
    if (list.bytes != NULL) {
        add_lines(names, list.bytes);
    }
    return true;
}

void input_names_free(struct input_names *names)
{
    free((void *)names->paths);
    free(names->listed);
}
