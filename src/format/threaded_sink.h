/*
 * An engine takes as long to store blocks as a quick reader takes to decode them. A relay stands
 * between the two, so that a second thread stores one step's blocks during the next step.
 */
#ifndef FORMAT_THREADED_SINK_H
#define FORMAT_THREADED_SINK_H

#include "format/format.h"

struct relay;

struct relay *relay_new(const struct read_job *job, struct life_error *error);
void relay_free(struct relay *relay);

/* The job, with a sink that has only `put`. Outside a step, blocks pass straight through. */
const struct read_job *relay_job(const struct relay *relay);

/* It may run on another thread than the caller's. */
typedef bool relay_step(void *user, struct life_error *error);

bool relay_run(struct relay *relay, relay_step *step, void *user, struct life_error *error);
/* Stores the last step's blocks. */
bool relay_finish(struct relay *relay, struct life_error *error);

#endif
