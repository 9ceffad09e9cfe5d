/* Patterns as values. */
#ifndef LIFE_PATTERN_H
#define LIFE_PATTERN_H

#include <stddef.h>

#include "life/error.h"

/* The eight turns about the cell 0,0, and where each takes x, y. */
enum life_turn {
    LIFE_TURN_NONE,         /* x, y */
    LIFE_TURN_ROT90,        /* -y, x */
    LIFE_TURN_ROT180,       /* -x, -y */
    LIFE_TURN_ROT270,       /* y, -x */
    LIFE_TURN_FLIP_X,       /* -x, y */
    LIFE_TURN_FLIP_Y,       /* x, -y */
    LIFE_TURN_SWAP_XY,      /* y, x */
    LIFE_TURN_SWAP_XY_FLIP, /* -y, -x */
    LIFE_TURNS,
};

/* "none", "rot90" and so on, by enum life_turn, until NULL. */
LIFE_API const char *life_turn_names(size_t index);

#endif
