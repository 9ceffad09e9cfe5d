/*
 * Golly's families that add states to a two-state rule. In History and Super rules the odd states
 * are alive, and all but the boundary only mark cells. Investigator rules add states that act.
 */
#ifndef RULE_FAMILIES_MARKED_H
#define RULE_FAMILIES_MARKED_H

#include "rule/rule.h"

/* Never alive, and its neighbours die. */
#define RULE_BOUNDARY_STATE 6

enum marking {
    MARKING_HISTORY,
    MARKING_SUPER,
    MARKING_INVESTIGATOR,
};

/* `base` is Life-like, with two states. */
const struct life_rule *marked_new(struct life_context *context, enum marking marking,
                                   const struct life_rule *base, const char *name,
                                   struct life_error *error);

/* A rule that engines run as `marked`, but that has the name and the two states of its base. */
const struct life_rule *rule_hiding_marks(struct life_context *context,
                                          const struct life_rule *marked, struct life_error *error);

#endif
