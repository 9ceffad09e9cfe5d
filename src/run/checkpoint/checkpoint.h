/* Writing a checkpoint whose payload is too large to gather first, and the words in payloads. */
#ifndef RUN_CHECKPOINT_CHECKPOINT_H
#define RUN_CHECKPOINT_CHECKPOINT_H

#include "life/checkpoint.h"
#include "os/output.h"

typedef bool payload_writer(void *user, struct life_context *context, struct output *payload,
                            struct life_error *error);

/* As life_checkpoint_save(). The context that `writer` is given never cancels. */
bool checkpoint_write(struct life_context *context, const char *path, const char *identity,
                      payload_writer *writer, void *user, struct life_error *error);
/* "the checkpoint is damaged", blaming its file. Returns false. */
bool checkpoint_fail_damaged(const struct life_checkpoint *checkpoint, struct life_error *error);

/* What is left to read of a payload. */
struct payload {
    const unsigned char *next;
    size_t size;
};

/* Words have 64 bits, and are little-endian on every machine. */
void payload_put(struct output *payload, const uint64_t *words, size_t count);
/* Returns false if there are not that many. */
bool payload_take(struct payload *payload, uint64_t *words, size_t count);

#endif
