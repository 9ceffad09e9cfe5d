#include "os/partial_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

#include "base/bits.h"
#include "base/memory.h"
#include "os/atomic_file.h"
#include "os/input.h"
#include "os/output.h"

#define SUFFIX ".partial"
#define BUFFER_SIZE ((size_t)64 << 10)
#define NEW_FILE_MODE 0666

struct journal {
    struct life_context *context;
    const char *path;
    char partial[PATH_MAX + sizeof SUFFIX]; /* empty when it is written through */
    struct destination lines;
    struct journal_mark written;
    uint64_t copied; /* from a finished FILE, which still holds that much */
    bool is_synced;  /* once, so a checkpoint relies on it */
    size_t length;
    char buffer[BUFFER_SIZE];
};

static bool has_partial(const struct journal *journal)
{
    return journal->partial[0] != '\0';
}

static bool check_errno(const struct journal *journal, int number, struct life_error *error)
{
    if (number == EINTR) {
        return fail(error, LIFE_ERROR_CANCELLED, "interrupted");
    }
    const char *name = strcmp(journal->path, "-") == 0 ? "standard output" : journal->path;
    return number == 0 ||
           fail_system(error, number, "write", has_partial(journal) ? journal->partial : name);
}

struct journal *journal_new(struct life_context *context, const char *path,
                            struct life_error *error)
{
    struct journal *journal = memory_new(context, 1, sizeof *journal, error);
    if (journal == NULL) {
        return NULL;
    }
    journal->context = context;
    journal->path = path;
    if (!check_errno(journal, destination_open(&journal->lines, context, path), error)) {
        journal_free(journal);
        return NULL;
    }
    if (journal->lines.target[0] != '\0') {
        destination_close(&journal->lines);
        journal->lines = (struct destination){.descriptor = -1};
        (void)snprintf(journal->partial, sizeof journal->partial, "%s" SUFFIX, path);
    }
    return journal;
}

static bool drop_unmarked(const struct journal *journal)
{
    return ftruncate(journal->lines.descriptor, (off_t)journal->written.size) == 0;
}

static bool write_lines(struct journal *journal, const char *lines, size_t size,
                        struct life_error *error)
{
    const int number = destination_write(&journal->lines, journal->context, lines, size);
    if (number == 0) {
        journal->written.size += size;
        journal->written.checksum = crc32_z(journal->written.checksum, (const Bytef *)lines, size);
    } else if (has_partial(journal)) {
        (void)drop_unmarked(journal); /* half a line, perhaps */
    }
    return check_errno(journal, number, error);
}

/*
 * Reads `path` as far as the mark, and says whether it is what was marked. If `copy`, that much is
 * also written to the journal.
 */
static bool read_to_mark(struct journal *journal, const char *path, const struct journal_mark *mark,
                         bool copy, bool *matches, struct life_error *error)
{
    *matches = false;
    if (access(path, F_OK) != 0) {
        return true;
    }
    struct input *input = input_open(journal->context, path, error);
    bool ok = input != NULL;
    struct journal_mark read = {0};
    struct span lines = {.length = 1};
    while (ok && read.size < mark->size && lines.length > 0) {
        ok = input_peek(input, BUFFER_SIZE, &lines, error);
        if (ok && lines.length > 0) {
            const size_t size = (size_t)MIN(lines.length, mark->size - read.size);
            read.size += size;
            read.checksum = crc32_z(read.checksum, (const Bytef *)lines.start, size);
            ok = !copy || write_lines(journal, lines.start, size, error);
            input_skip(input, lines.length, 0);
        }
    }
    if (input != NULL) {
        input_close(input);
    }
    *matches = ok && read.size == mark->size && read.checksum == mark->checksum;
    return ok || error->status == LIFE_ERROR_INPUT;
}

/* Keeps what is marked as written. A link in its place is not ours to write through. */
static bool open_partial(struct journal *journal, struct life_error *error)
{
    const int descriptor =
        open(journal->partial, O_RDWR | O_CREAT | O_APPEND | O_NOFOLLOW | O_CLOEXEC, NEW_FILE_MODE);
    journal->lines.descriptor = descriptor;
    return (descriptor >= 0 && drop_unmarked(journal)) ||
           fail_system(error, errno, "write", journal->partial);
}

bool journal_begin(struct journal *journal, const struct journal_mark *mark,
                   struct life_error *error)
{
    if (!has_partial(journal)) {
        journal->written = mark != NULL ? *mark : (struct journal_mark){0};
        return true;
    }
    if (mark == NULL) {
        return open_partial(journal, error);
    }
    journal->is_synced = true;
    bool matches = false;
    if (!read_to_mark(journal, journal->partial, mark, false, &matches, error)) {
        return false;
    }
    if (matches) {
        journal->written = *mark;
        return open_partial(journal, error);
    }
    journal->copied = mark->size;
    if (!read_to_mark(journal, journal->path, mark, false, &matches, error) ||
        (matches && (!open_partial(journal, error) ||
                     !read_to_mark(journal, journal->path, mark, true, &matches, error)))) {
        return false;
    }
    return matches || fail(error, LIFE_ERROR_INPUT,
                           "the rows up to the checkpoint are in neither %s nor %s; put them back, "
                           "or remove the checkpoint to start afresh",
                           journal->partial, journal->path);
}

bool journal_flush(struct journal *journal, struct life_error *error)
{
    const size_t length = journal->length;
    journal->length = 0;
    return length == 0 || write_lines(journal, journal->buffer, length, error);
}

bool journal_add(struct journal *journal, const char *lines, size_t size, struct life_error *error)
{
    if (journal->length + size > BUFFER_SIZE && !journal_flush(journal, error)) {
        return false;
    }
    memcpy(journal->buffer + journal->length, lines, size);
    journal->length += size;
    return true;
}

bool journal_sync(struct journal *journal, struct journal_mark *mark, struct life_error *error)
{
    if (!journal_flush(journal, error)) {
        return false;
    }
    *mark = journal->written;
    journal->is_synced = true;
    return !has_partial(journal) || fsync(journal->lines.descriptor) == 0 || errno == EINVAL ||
           fail_system(error, errno, "write", journal->partial);
}

static bool copy_partial(struct journal *journal, struct output *output, struct life_error *error)
{
    for (uint64_t done = 0; done < journal->written.size;) {
        const ssize_t size =
            pread(journal->lines.descriptor, journal->buffer, BUFFER_SIZE, (off_t)done);
        if (size <= 0) {
            return fail_system(error, size < 0 ? errno : EIO, "read", journal->partial);
        }
        output_bytes(output, journal->buffer, (size_t)size);
        done += (uint64_t)size;
    }
    return true;
}

/* A copy and not a rename, so that FILE is treated as every output is: links, modes and gzip. */
bool journal_finish(struct journal *journal, struct life_error *error)
{
    if (!journal_flush(journal, error)) {
        return false;
    }
    if (!has_partial(journal)) {
        return check_errno(journal, destination_publish(&journal->lines, false), error);
    }
    const struct output_options options = {.gzip = output_name_asks_gzip(journal->path),
                                           .durable = journal->is_synced};
    struct output *output = output_open(journal->context, journal->path, options, error);
    if (output == NULL || !copy_partial(journal, output, error)) {
        output_discard(output);
        return false;
    }
    if (!output_commit(output, error)) {
        return false;
    }
    (void)unlink(journal->partial);
    return true;
}

void journal_free(struct journal *journal)
{
    if (journal == NULL) {
        return;
    }
    if (has_partial(journal) && journal->lines.descriptor >= 0) {
        (void)journal_flush(journal, NULL);
        if (journal->written.size <= journal->copied) {
            (void)unlink(journal->partial);
        }
    }
    destination_close(&journal->lines);
    memory_free(journal);
}
