/* Wireworld, with Golly's numbers for its states. */
#include <string.h>
#include <strings.h>

#include "rule/notation/notation.h"

#define NAME "WireWorld"

enum {
    EMPTY,
    HEAD,
    TAIL,
    WIRE,
    STATES,
};

static bool is_wireworld(const char *text)
{
    return strcasecmp(text, NAME) == 0;
}

static bool parse_wireworld(const char *text, struct rule_text *parsed, struct life_error *error)
{
    (void)text;
    (void)error;
    const struct neighbourhood_set conditions[CONDITION_COUNT] = {
        [CONDITION_BIRTH] = neighbourhood_set_of_counts(MASK_MOORE, 1U << 1 | 1U << 2),
    };
    struct life_rule *rule = &parsed->rule;
    rule_start(rule, STATES, conditions);
    rule->transitions[HEAD] = (struct transition){.met = TAIL, .unmet = TAIL};
    rule->transitions[TAIL] = (struct transition){.met = WIRE, .unmet = WIRE};
    rule->transitions[WIRE] = (struct transition){CONDITION_BIRTH, HEAD, WIRE};
    memcpy(rule->name, NAME, sizeof NAME);
    return true;
}

const struct notation wireworld_notation = {
    .summary = NAME,
    .recognises = is_wireworld,
    .parse = parse_wireworld,
};
