/* Putting the futures of a square's halves together again. */
#ifndef ENGINE_HASHLIFE_STREAMS_UNION_H
#define ENGINE_HASHLIFE_STREAMS_UNION_H

#include "engine/hashlife/streams/band_work.h"

/* The unions of `count` pairs of squares. The first of each has the lower lanes. */
void bands_merge(struct band_work *work, const uint32_t *halves, uint32_t count, uint32_t level,
                 uint32_t *unions);

#endif
