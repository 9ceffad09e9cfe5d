/* Soups and their symmetries. */
#ifndef SEARCH_SOUP_H
#define SEARCH_SOUP_H

#include "life/analysis.h"

/* How much of a side, made of the random part and its images, lies beyond the random part. */
enum side {
    SIDE_SAME,
    SIDE_ODD, /* one cell if need be */
    SIDE_EVEN,
    SIDE_TWICE_ODD, /* its image, which shares the middle cell */
    SIDE_TWICE_EVEN,
};

struct symmetry {
    const char *name;
    uint8_t maps; /* bit m: mirror x if m & 1, y if m & 2, and then swap them if m & 4 */
    enum side width;
    enum side height;
};

/* NULL is "C1". */
const struct symmetry *symmetry_named(const char *name, struct life_error *error);

#endif
