/* Seeded random rules of every family, as text. */
#ifndef TESTS_SUPPORT_RULES_H
#define TESTS_SUPPORT_RULES_H

#include "rule/rule.h"

#define RULE_FAMILIES 10

/* `family` counts modulo RULE_FAMILIES. Two-state rules may fill the void. */
struct life_rule random_rule_of_family(uint64_t *seed, uint32_t family);
/* Aborts if the text is refused: this file is also built where there is no cmocka. */
struct life_rule rule_spelt(const char *text);

#endif
