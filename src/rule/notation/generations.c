/* Generations: a cell that does not survive ages through the higher states, and then dies. */
#include <stdlib.h>
#include <string.h>

#include "rule/notation/notation.h"

void rule_start_generations(struct life_rule *rule, uint32_t states,
                            const struct neighbourhood_set conditions[CONDITION_COUNT])
{
    rule_start(rule, states, conditions);
    rule->transitions[0] = (struct transition){CONDITION_BIRTH, 1, 0};
    for (uint32_t state = 1; state < states; state++) {
        const uint8_t older = (uint8_t)((state + 1) % states);
        rule->transitions[state] =
            (struct transition){CONDITION_SURVIVAL, state == 1 ? 1 : older, older};
    }
}

bool generations_parse_states(const char *text, uint32_t *states, struct life_error *error)
{
    const unsigned long value = strtoul(text, NULL, 10);
    if (text[strspn(text, "0123456789")] != '\0' || value < 2 || value > RULE_MAX_STATES) {
        return fail(error, LIFE_ERROR_SETTING,
                    "'%s' is no number of states; give 2 to %d, as in 345/2/4", text,
                    RULE_MAX_STATES);
    }
    *states = (uint32_t)value;
    return true;
}
