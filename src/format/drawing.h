/* Patterns drawn with a letter for each cell and a line for each row. */
#ifndef FORMAT_DRAWING_H
#define FORMAT_DRAWING_H

#include "format/reading.h"

#define DRAWING_MOST_STATES 4
#define DRAWING_MOST_CELLS UINT64_C(10000000000)
#define DRAWING_MOST_COLUMNS UINT64_C(100000000)

struct alphabet {
    const char *format;
    const char *letters[DRAWING_MOST_STATES]; /* by state; the first of each is written */
    const char *advice;                       /* completes "use ..." */
};

/* Whether the line has letters of the alphabet, and otherwise only blanks. */
bool drawing_is_row(const struct alphabet *alphabet, struct span line);
/* Reads `row`, a part of the line at hand, from `left` on. Blanks are no cells. */
bool drawing_read_row(struct reading *reading, const struct alphabet *alphabet, struct span row,
                      struct point left, uint64_t *width, struct life_error *error);

/* Refuses an area that is too large to draw. Call it before writing anything. */
bool drawing_check(const struct write_job *job, const struct alphabet *alphabet,
                   const struct life_rect *area, struct life_error *error);
bool drawing_write(const struct write_job *job, const struct alphabet *alphabet,
                   const struct life_rect *area, struct life_error *error);

#endif
