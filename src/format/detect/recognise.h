/* Finding the next pattern among whatever surrounds it, and telling its format by its contents. */
#ifndef FORMAT_DETECT_RECOGNISE_H
#define FORMAT_DETECT_RECOGNISE_H

#include "format/format.h"

/*
 * Both leave the input at the pattern's comments, and make it seem to end at a closing fence.
 * `only` is the format that the caller insists on, or NULL.
 */
const struct format *recognise_first(struct life_context *context, struct input *input,
                                     const struct format *only, struct life_error *error);
/*
 * After a pattern in the format `previous` or, `after_damage`, somewhere inside it. Sets `*format`
 * to NULL if only text is left.
 */
bool recognise_next(struct input *input, const struct format *only, const struct format *previous,
                    bool after_damage, const struct format **format, struct life_error *error);

/* Shows the next line that is a header or no comment, within a few KiB, and gives its number. */
bool recognise_first_line(struct input *input, struct span *line, uint64_t *number,
                          struct life_error *error);

#endif
