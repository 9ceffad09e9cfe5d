/* Judging a line that no format took: a harmless title, or the damaged start of a pattern. */
#ifndef FORMAT_DETECT_TITLE_H
#define FORMAT_DETECT_TITLE_H

#include "os/input.h"

/* A rule under a heading, or a spreadsheet's empty row. */
bool title_is_punctuation(struct span line);
bool title_may_be_data(struct span line);

#endif
