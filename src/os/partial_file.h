/*
 * A text file that grows by whole lines under the name FILE.partial, where it can be followed and
 * outlives an interruption, and becomes FILE at the end. A stream or device is written through.
 */
#ifndef OS_PARTIAL_FILE_H
#define OS_PARTIAL_FILE_H

#include "life/context.h"

struct journal;

/* How far it had grown. */
struct journal_mark {
    uint64_t size;
    uint64_t checksum;
};

/* Finds out whether `path`, which must outlive it, can be written; changes no file yet. */
struct journal *journal_new(struct life_context *context, const char *path,
                            struct life_error *error);
/* Starts empty, or for a mark with the lines up to it, from FILE.partial or a finished FILE. */
bool journal_begin(struct journal *journal, const struct journal_mark *mark,
                   struct life_error *error);
/* Whole lines, of at most a few kilobytes. They are gathered, to save system calls. */
bool journal_add(struct journal *journal, const char *lines, size_t size, struct life_error *error);
bool journal_flush(struct journal *journal, struct life_error *error);
/* Puts all lines so far on the disk. */
bool journal_sync(struct journal *journal, struct journal_mark *mark, struct life_error *error);
bool journal_finish(struct journal *journal, struct life_error *error);
/* Takes NULL too. An unfinished journal keeps its lines in FILE.partial. */
void journal_free(struct journal *journal);

#endif
