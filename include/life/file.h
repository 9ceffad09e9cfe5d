/* A file that appears whole or not at all, for what a program writes besides patterns. */
#ifndef LIFE_FILE_H
#define LIFE_FILE_H

#include "life/context.h"

struct life_file;

/*
 * "-" is standard output, and a name ending in ".gz" is compressed. A device, FIFO or symlink is
 * written through. Open it before long work, to learn early that it cannot be written.
 */
LIFE_API struct life_file *life_file_open(struct life_context *context, const char *path,
                                          struct life_error *error);
/* Buffered. The first failure sticks: later calls fail with it too. */
LIFE_API bool life_file_write(struct life_file *file, const void *bytes, size_t size,
                              struct life_error *error);
LIFE_API bool life_file_flush(struct life_file *file, struct life_error *error);

/* Each frees the file. Discarding, which takes NULL too, leaves an older file as it was. */
LIFE_API bool life_file_commit(struct life_file *file, struct life_error *error);
LIFE_API void life_file_discard(struct life_file *file);

#endif
