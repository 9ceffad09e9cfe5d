/* A notation is a file that ends in one of these structs, and a row of the table in parse.c. */
#ifndef RULE_NOTATION_NOTATION_H
#define RULE_NOTATION_NOTATION_H

#include "base/error.h"
#include "rule/neighbourhood.h"

/* A notation's text has no spaces and no bounded grid, and is shorter than this. */
#define RULE_TEXT_SIZE 256

struct notation {
    /* Its entry in the list of what we run. */
    const char *summary;
    /* Whether the text is meant as this notation, even if it is faulty. */
    bool (*recognises)(const char *text);
    /* Sets the rule and its canonical name; other fields of `parsed` start as 0. */
    bool (*parse)(const char *text, struct rule_text *parsed, struct life_error *error);
};

extern const struct notation lists_notation;
extern const struct notation map_notation;
extern const struct notation named_notation;
extern const struct notation overlay_notation;
extern const struct notation wireworld_notation;
extern const struct notation wolfram_notation;

/* What kind of rule it is, if the text is in a notation that we know and do not run; or NULL. */
const char *foreign_rule_kind(const char *text);

/* Starts a rule with no name, in which every state dies. */
void rule_start(struct life_rule *rule, uint32_t states,
                const struct neighbourhood_set conditions[CONDITION_COUNT]);
/* Birth and survival; with more than two states, cells that do not survive age until they die. */
void rule_start_generations(struct life_rule *rule, uint32_t states,
                            const struct neighbourhood_set conditions[CONDITION_COUNT]);

/* Reads a number of states, which must end the text. */
bool generations_parse_states(const char *text, uint32_t *states, struct life_error *error);

/* These name a two-state rule. The first returns whether lists can describe it. */
bool lists_name_rule(struct life_rule *rule);
void map_name_rule(struct life_rule *rule);

#endif
