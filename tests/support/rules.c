#include "tests/support/rules.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/random.h"

const struct life_rule *rule_kept(const struct life_rule *rule, struct life_error *error)
{
    static struct rule_scope kept;
    rule = rule_scope_keep(&kept, rule, error);
    if (rule == NULL) {
        (void)fprintf(stderr, "%s\n", error->message);
        abort();
    }
    return rule;
}

const struct life_rule *rule_spelt(const char *text)
{
    struct life_error error;
    struct rule_text parsed;
    (void)rule_parse(NULL, text, NULL, &parsed, &error);
    return rule_kept(parsed.rule, &error);
}

const struct life_rule *rule_in_world(const struct life_rule *rule, const struct life_world *world)
{
    struct life_error error;
    return rule_kept(rule_for_world(NULL, rule, world, &error), &error);
}

static char *put_list(uint64_t *seed, char *text, uint32_t first, uint32_t last, bool lettered)
{
    static const char *const letters[] = {
        "", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce", ""};
    for (uint32_t count = first; count <= last; count++) {
        if (random_below(seed, 2) == 0) {
            continue;
        }
        *text++ = (char)('0' + count);
        for (const char *letter = letters[count]; lettered && *letter != '\0'; letter++) {
            if (random_below(seed, 2) == 0) {
                *text++ = *letter;
            }
        }
    }
    return text;
}

static char *put_map(uint64_t *seed, char *text, size_t digits, bool may_fill_void)
{
    static const char base64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    text = stpcpy(text, "MAP");
    for (size_t i = 0; i < digits; i++) {
        *text++ = base64[random_below(seed, i > 0 || may_fill_void ? 64 : 32)];
    }
    return text;
}

const struct life_rule *random_rule_of_family(uint64_t *seed, uint32_t family)
{
    static const struct {
        size_t map_digits;
        const char *suffix;
        uint32_t neighbours;
        bool lettered;
        bool generations;
    } families[RULE_FAMILIES] = {
        {.neighbours = 8, .suffix = ""},
        {.neighbours = 6, .suffix = "H"},
        {.neighbours = 4, .suffix = "V"},
        {.neighbours = 8, .suffix = "", .lettered = true},
        {.neighbours = 8, .suffix = "", .generations = true},
        {.neighbours = 8, .suffix = "", .lettered = true, .generations = true},
        {.map_digits = 86, .suffix = ""},
        {.map_digits = 22, .suffix = ""},
        {.map_digits = 6, .suffix = ""},
        {.map_digits = 86, .suffix = "", .generations = true},
    };
    family %= RULE_FAMILIES;
    const bool generations = families[family].generations;
    char text[RULE_NAME_SIZE];
    char *end = text;
    if (families[family].map_digits != 0) {
        end = put_map(seed, end, families[family].map_digits, !generations);
    } else {
        end = put_list(seed, end, 0, families[family].neighbours, families[family].lettered);
        *end++ = '/';
        end = put_list(seed, end, generations, families[family].neighbours,
                       families[family].lettered);
    }
    if (generations) {
        const uint64_t states = 3 + random_below(seed, random_below(seed, 4) == 0 ? 254 : 8);
        end += snprintf(end, sizeof "/256", "/%u", (uint8_t)(states - 1) + 1U);
    }
    (void)stpcpy(end, families[family].suffix);
    return rule_spelt(text);
}
