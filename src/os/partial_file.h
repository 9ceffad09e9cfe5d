/*
 * A text file that grows by whole lines under the name FILE.partial, where it can be followed and
 * outlives an interruption, and becomes FILE at the end. A stream or device is written through.
 */
#ifndef OS_PARTIAL_FILE_H
#define OS_PARTIAL_FILE_H

#include "life/context.h"

struct partial_file;

/* How far it had grown. */
struct partial_mark {
    uint64_t size;
    uint64_t checksum;
};

/* Claims `path`, which must outlive it, if that can be written; changes no file yet. */
struct partial_file *partial_file_new(struct life_context *context, const char *path,
                                      struct life_error *error);
/* Starts empty, or for a mark with the lines up to it, from FILE.partial or a finished FILE. */
bool partial_file_begin(struct partial_file *file, const struct partial_mark *mark,
                        struct life_error *error);
/* Whole lines, of at most a few kilobytes. They are gathered, to save system calls. */
bool partial_file_add(struct partial_file *file, const char *lines, size_t size,
                      struct life_error *error);
bool partial_file_flush(struct partial_file *file, struct life_error *error);
/* Puts all lines so far on the disk. */
bool partial_file_sync(struct partial_file *file, struct partial_mark *mark,
                       struct life_error *error);
bool partial_file_finish(struct partial_file *file, struct life_error *error);
/* Takes NULL too. An unfinished one keeps its lines in FILE.partial. */
void partial_file_free(struct partial_file *file);

#endif
