/*
 * No result is given without a word if lines that look like cells were passed over: as a title, as
 * a comment, or as text below the pattern. Whoever passes over a line shows it here.
 */
#ifndef FORMAT_TEXT_SKIPPED_H
#define FORMAT_TEXT_SKIPPED_H

#include "os/input.h"

/* `line` is trimmed. Only `among_cells` is a line of nothing but '#' more than decoration. */
void skipped_add_line(struct input *input, struct span line, uint64_t number, bool among_cells);
/* `text` is what the input shows next. */
void skipped_add_text(struct input *input, struct span text);
/* Gives a note on the first such line since the last call, if there was one. */
void skipped_report(const struct life_context *context, struct input *input);

#endif
