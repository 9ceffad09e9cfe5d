/* Where an output's bytes land: a descriptor, and the steps that give a whole file its name. */
#ifndef OS_ATOMIC_FILE_H
#define OS_ATOMIC_FILE_H

#include <limits.h>

#include "life/context.h"

struct destination {
    int descriptor;
    bool borrowed;            /* standard output, which stays open */
    char target[PATH_MAX];    /* the name to take at the end; empty when written through */
    char temporary[PATH_MAX]; /* the name until then; empty while it has none */
};

/* These return 0 or an errno. That is EINTR only if the context cancels. */
int destination_open(struct destination *destination, const struct life_context *context,
                     const char *path);
int destination_write(struct destination *destination, const struct life_context *context,
                      const char *bytes, size_t size);
int destination_publish(struct destination *destination, bool durable);

/* Follows every open, failed or not, and removes what was not published. */
void destination_close(struct destination *destination);
uint64_t destination_room(const struct destination *destination);

#endif
