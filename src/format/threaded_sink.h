/*
 * An engine takes as long to store blocks as a quick reader takes to decode them. This sink stands
 * between the two, so that a second thread stores one step's blocks during the next step.
 */
#ifndef FORMAT_THREADED_SINK_H
#define FORMAT_THREADED_SINK_H

#include "format/format.h"

struct threaded_sink;

struct threaded_sink *threaded_sink_new(const struct read_job *job, struct life_error *error);
void threaded_sink_free(struct threaded_sink *threaded);

/* The job, with a sink for cells only. Outside a step they pass straight through, as a tree must.
 */
const struct read_job *threaded_sink_job(const struct threaded_sink *threaded);

/* It may run on another thread than the caller's. */
typedef bool threaded_sink_step(void *user, struct life_error *error);

bool threaded_sink_run(struct threaded_sink *threaded, threaded_sink_step *step, void *user,
                       struct life_error *error);
/* Stores the last step's blocks. */
bool threaded_sink_finish(struct threaded_sink *threaded, struct life_error *error);

#endif
