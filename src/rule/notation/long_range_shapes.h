/* The neighbourhoods of Larger than Life: what follows the N of a rule. */
#ifndef RULE_NOTATION_LONG_RANGE_SHAPES_H
#define RULE_NOTATION_LONG_RANGE_SHAPES_H

#include "rule/families/long_range.h"

/*
 * `text` is in upper case, and `draft` has its states and the range as written, which a triangular
 * neighbourhood doubles. Fills in all of `parts` but its lists, and returns its weights, for the
 * caller to free.
 */
int16_t *parse_shape(struct life_context *context, const char *text, bool counts_middle,
                     struct life_rule *draft, struct long_range *parts, struct life_error *error);

#endif
