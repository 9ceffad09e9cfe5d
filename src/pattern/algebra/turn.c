#include "pattern/algebra/turn.h"

static const struct {
    const char *name;
    struct turn_steps steps;
} turns[LIFE_TURNS] = {
    [LIFE_TURN_NONE] = {"none", {false, false, false}},
    [LIFE_TURN_ROT90] = {"rot90", {true, true, false}},
    [LIFE_TURN_ROT180] = {"rot180", {false, true, true}},
    [LIFE_TURN_ROT270] = {"rot270", {true, false, true}},
    [LIFE_TURN_FLIP_X] = {"flip_x", {false, true, false}},
    [LIFE_TURN_FLIP_Y] = {"flip_y", {false, false, true}},
    [LIFE_TURN_SWAP_XY] = {"swap_xy", {true, false, false}},
    [LIFE_TURN_SWAP_XY_FLIP] = {"swap_xy_flip", {true, true, true}},
};

const char *life_turn_names(size_t index)
{
    return index < LIFE_TURNS ? turns[index].name : NULL;
}

struct turn_steps turn_steps(enum life_turn turn)
{
    return turns[turn].steps;
}

struct point turn_point(enum life_turn turn, struct point cell)
{
    const struct turn_steps steps = turn_steps(turn);
    const uint64_t x = (uint64_t)(steps.swaps ? cell.y : cell.x);
    const uint64_t y = (uint64_t)(steps.swaps ? cell.x : cell.y);
    return (struct point){(int64_t)(steps.negates_x ? -x : x), (int64_t)(steps.negates_y ? -y : y)};
}
