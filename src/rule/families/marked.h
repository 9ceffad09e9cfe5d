/*
 * Golly's families that add states to a two-state rule. In History and Super rules the odd states
 * are alive, and all but the boundary only mark cells. Investigator rules add states that act.
 */
#ifndef RULE_FAMILIES_MARKED_H
#define RULE_FAMILIES_MARKED_H

#include "rule/rule.h"

/* Never alive, and its neighbours die. */
#define RULE_BOUNDARY_STATE 6
/* Stands for any of Super's labels, which cannot be born beside the boundary. */
#define RULE_LABEL_STATE 2

static inline bool state_is_label(uint32_t state)
{
    return state % 2 == 0 && (state == 8 || state >= 14);
}

enum marking {
    MARKING_HISTORY,
    MARKING_SUPER,
    MARKING_INVESTIGATOR,
    /* For a pattern that has lost its marks: only the boundary, and labels for their first tick. */
    MARKING_BOUNDARY,
};

/* `base` is Life-like, with two states. */
const struct life_rule *marked_new(struct life_context *context, enum marking marking,
                                   const struct life_rule *base, const char *name,
                                   struct life_error *error);

#endif
