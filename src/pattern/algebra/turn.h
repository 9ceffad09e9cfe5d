/* A turn as three steps: swap x and y, then negate x, then negate y. */
#ifndef PATTERN_ALGEBRA_TURN_H
#define PATTERN_ALGEBRA_TURN_H

#include "life/pattern.h"
#include "world/world.h"

struct turn_steps {
    bool swaps;
    bool negates_x;
    bool negates_y;
};

struct turn_steps turn_steps(enum life_turn turn);
/* It wraps at the ends of int64. */
struct point turn_point(enum life_turn turn, struct point cell);

#endif
