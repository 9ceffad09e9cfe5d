/* A GIF of any number of frames, all with the first one's window and scale. */
#ifndef FORMAT_PICTURE_GIF_H
#define FORMAT_PICTURE_GIF_H

#include "format/format.h"

struct gif;

/* With `fps` 0 it is a still picture, of one frame. The job's pattern is not yet drawn. */
struct gif *gif_new(const struct write_job *job, double fps, struct life_error *error);
bool gif_add_frame(struct gif *gif, struct source cells, struct life_error *error);
/* Writes the last frames. The caller then commits the output. */
bool gif_finish(struct gif *gif, struct life_error *error);
/* Takes NULL too. It writes nothing, so the output may be gone. */
void gif_free(struct gif *gif);

#endif
