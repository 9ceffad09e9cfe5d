/* The table of notations, and what they share: spaces, the bounded grid and the refusals. */
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "base/bits.h"
#include "rule/notation/notation.h"
#include "world/world.h"

/* The last that recognises a text parses it. Names come after lists, for the sake of 2x2. */
static const struct notation *const notations[] = {
    &lists_notation,     &map_notation,     &wolfram_notation,
    &wireworld_notation, &overlay_notation, &named_notation,
};

static bool refuse(const char *text, const char *kind, struct life_error *error)
{
    char families[sizeof error->message] = "";
    size_t used = 0;
    for (size_t i = 0; i < COUNT_OF(notations) && used < sizeof families; i++) {
        used += (size_t)snprintf(families + used, sizeof families - used, "%s%s",
                                 i == 0 ? "" : ", ", notations[i]->summary);
    }
    return fail(error, LIFE_ERROR_SETTING,
                "'%.120s' is %s, which life does not run; the rules that it runs are: %s", text,
                kind, families);
}

static bool parse_notation(const char *text, struct rule_text *parsed, struct life_error *error)
{
    const struct notation *notation = NULL;
    for (size_t i = 0; i < COUNT_OF(notations); i++) {
        notation = notations[i]->recognises(text) ? notations[i] : notation;
    }
    struct life_error fault;
    if (notation != NULL && notation->parse(text, parsed, &fault)) {
        return true;
    }
    const char *kind = foreign_rule_kind(text);
    if (kind != NULL || notation == NULL) {
        return refuse(text, kind != NULL ? kind : "a rule table or an unknown name", error);
    }
    return fail(error, LIFE_ERROR_SETTING, "in the rule '%.120s', %s", text, fault.message);
}

/* Returns whether it fits. */
static bool copy_without_spaces(const char *text, char copy[RULE_TEXT_SIZE])
{
    size_t length = 0;
    for (; *text != '\0' && length < RULE_TEXT_SIZE - 1; text++) {
        if (!isspace((unsigned char)*text)) {
            copy[length++] = *text;
        }
    }
    copy[length] = '\0';
    return *text == '\0';
}

bool rule_parse(const char *text, struct rule_text *parsed, struct life_error *error)
{
    char rule[RULE_TEXT_SIZE];
    if (!copy_without_spaces(text, rule)) {
        const char *kind = foreign_rule_kind(rule);
        return refuse(rule, kind != NULL ? kind : "the start of an overlong rule", error);
    }
    char *grid = strchr(rule, ':');
    if (grid != NULL) {
        *grid++ = '\0';
    }
    if (rule[0] == '\0') {
        return fail(error, LIFE_ERROR_SETTING, "the rule is empty; write one like B3/S23");
    }
    *parsed = (struct rule_text){.has_world = grid != NULL, .world = life_world_endless()};
    return parse_notation(rule, parsed, error) &&
           (grid == NULL || world_parse_suffix(grid, &parsed->world, error));
}
