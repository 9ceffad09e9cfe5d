/*
 * The family of rule files, and of any other rule of range 1: a decision tree with its equal
 * branches merged. A walk starts at offset 0, and each level reads one cell:
 *
 *     offset = entries[offset + square[places[level]]]
 *
 * What the last level gives is the next state, or RULE_TREE_KEEP.
 */
#ifndef RULE_FAMILIES_RULE_TREE_H
#define RULE_FAMILIES_RULE_TREE_H

#include "rule/rule.h"

#define RULE_TREE_MAX_LEVELS 9
/* The cell stays as it is. Branches that end so can be shared by all states. */
#define RULE_TREE_KEEP RULE_MAX_STATES

/* The cells of the 3 by 3 square. */
enum place {
    PLACE_NW,
    PLACE_N,
    PLACE_NE,
    PLACE_W,
    PLACE_CENTRE,
    PLACE_E,
    PLACE_SW,
    PLACE_S,
    PLACE_SE,
};

/* The cells that a tree reads, in its order. */
struct tree_inputs {
    uint32_t levels;
    uint32_t places[RULE_TREE_MAX_LEVELS];
};

/* The rule's data. */
struct rule_tree {
    struct tree_inputs inputs;
    uint32_t entries[];
};

extern const struct rule_family rule_tree_family;

/* The centre, and then the neighbours clockwise from the north, as tables list them. */
extern const struct tree_inputs moore_inputs;
extern const struct tree_inputs hexagonal_inputs;
extern const struct tree_inputs von_neumann_inputs;

#endif
