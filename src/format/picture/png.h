/* What the files of the PNG format share. */
#ifndef FORMAT_PICTURE_PNG_H
#define FORMAT_PICTURE_PNG_H

#include "format/format.h"
#include "render/picture.h"

/* libpng, which most programs read with, stops at a million pixels a side. */
#define PNG_LIMITS ((struct picture_limits){.side = 1000000, .area = UINT64_C(1) << 32})

bool png_read(const struct read_job *job, struct life_error *error);

#endif
