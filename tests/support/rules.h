/* Seeded random rules of every family, as text. */
#ifndef TESTS_SUPPORT_RULES_H
#define TESTS_SUPPORT_RULES_H

#include "rule/families/life_like.h"
#include "rule/parse.h"

#define RULE_FAMILIES 10

/* `family` counts modulo RULE_FAMILIES. Two-state rules may fill the void. */
const struct life_rule *random_rule_of_family(uint64_t *seed, uint32_t family);
/* Aborts if the text is refused: this file is also built where there is no cmocka. */
const struct life_rule *rule_spelt(const char *text);

/* rule_for_world(). Like those above, the rule lasts until the program ends. */
const struct life_rule *rule_in_world(const struct life_rule *rule, const struct life_world *world);

/* Likewise keeps any reference, and aborts with the error if it is NULL. */
const struct life_rule *rule_kept(const struct life_rule *rule, struct life_error *error);

#endif
