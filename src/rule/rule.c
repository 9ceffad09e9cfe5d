#include <string.h>

#include "base/bits.h"
#include "base/memory.h"
#include "rule/notation/notation.h"
#include "world/world.h"

/* A larger world could not be held once the void had filled. */
#define MAX_LITERAL_AREA ((uint128)1 << 32)

void rule_start(struct life_rule *rule, uint32_t states,
                const struct neighbourhood_set conditions[CONDITION_COUNT])
{
    memset(rule, 0, sizeof *rule);
    rule->states = states;
    rule->planes = highest_bit(states - 1) + 1;
    for (size_t parity = 0; parity < 2; parity++) {
        memcpy(rule->conditions[parity], conditions, sizeof rule->conditions[parity]);
    }
}

/* The neighbourhoods in which `state` becomes `next`. */
static struct neighbourhood_set leads_to(const struct life_rule *rule, uint32_t parity,
                                         uint32_t state, uint8_t next)
{
    const struct transition *transition = &rule->transitions[state];
    struct neighbourhood_set set = rule->conditions[parity][transition->condition];
    for (size_t i = 0; i < COUNT_OF(set.bits); i++) {
        set.bits[i] = (transition->met == next ? set.bits[i] : 0) |
                      (transition->unmet == next ? ~set.bits[i] : 0);
    }
    return set;
}

bool rule_as_counts(const struct life_rule *rule, uint32_t parity, uint16_t *births,
                    uint16_t *survivals)
{
    const struct neighbourhood_set born = leads_to(rule, parity, 0, 1);
    const struct neighbourhood_set survives = leads_to(rule, parity, 1, 1);
    return rule->states == 2 && neighbourhood_set_as_counts(&born, MASK_MOORE, births) &&
           neighbourhood_set_as_counts(&survives, MASK_MOORE, survivals);
}

static bool act_alike(const struct life_rule *a, const struct life_rule *b, uint32_t parity,
                      uint32_t state)
{
    const uint8_t outcomes[] = {a->transitions[state].met, a->transitions[state].unmet};
    for (size_t i = 0; i < COUNT_OF(outcomes); i++) {
        const struct neighbourhood_set in_a = leads_to(a, parity, state, outcomes[i]);
        const struct neighbourhood_set in_b = leads_to(b, parity, state, outcomes[i]);
        if (!neighbourhood_set_equal(&in_a, &in_b)) {
            return false;
        }
    }
    return true;
}

bool rule_equal(const struct life_rule *a, const struct life_rule *b)
{
    bool equal = a->states == b->states;
    for (uint32_t state = 0; equal && state < a->states; state++) {
        equal = act_alike(a, b, 0, state) && act_alike(a, b, 1, state);
    }
    return equal;
}

bool rule_is_isotropic(const struct life_rule *rule)
{
    for (size_t parity = 0; parity < (rule->alternates ? 2U : 1U); parity++) {
        for (size_t which = 0; which < CONDITION_COUNT; which++) {
            if (!neighbourhood_set_is_isotropic(&rule->conditions[parity][which])) {
                return false;
            }
        }
    }
    return true;
}

/* One parity of a two-state rule, on cells' differences from the background before and after. */
static void against_background(const struct life_rule *rule, bool before, bool after,
                               struct neighbourhood_set conditions[CONDITION_COUNT])
{
    memset(conditions, 0, CONDITION_COUNT * sizeof *conditions);
    for (uint32_t state = 0; state < 2; state++) {
        struct neighbourhood_set *set = &conditions[rule->transitions[state].condition];
        for (uint32_t neighbours = 0; neighbours < NEIGHBOURHOODS; neighbours++) {
            const uint8_t actual = (uint8_t)(before ? ~neighbours : neighbours);
            if (rule_next(rule, 0, (uint8_t)(state ^ before), actual) != after) {
                neighbourhood_set_add(set, (uint8_t)neighbours);
            }
        }
    }
}

static bool is_literal(const struct life_rule *rule, const struct life_world *world)
{
    return !rule_fills_void(rule) || rect_area(&world->bounds) <= MAX_LITERAL_AREA;
}

bool rule_check_world(const struct life_rule *rule, const struct life_world *world,
                      struct life_error *error)
{
    return rule->states == 2 || is_literal(rule, world) ||
           fail(error, LIFE_ERROR_SETTING,
                "the Generations rule %s has births on 0 neighbours, which would fill the world; "
                "give a -world of up to 2^32 cells",
                rule->name);
}

static bool full_world_survives(const struct life_rule *rule)
{
    return rule_next(rule, 0, 1, UINT8_MAX) == 1;
}

const char *life_rule_note(const struct life_rule *rule, const struct life_world *world)
{
    if (is_literal(rule, world)) {
        return NULL;
    }
    return full_world_survives(rule)
               ? "births on 0 neighbours keep the background alive, so the cells read and listed "
                 "are its holes, as in Golly; a -world of up to 2^32 cells is literal"
               : "births on 0 neighbours turn the background on in odd generations, so the cells "
                 "listed are those that differ from it, as in Golly; a -world of up to 2^32 cells "
                 "is literal";
}

bool rule_for_world(const struct life_rule *rule, const struct life_world *world,
                    struct life_rule *effective)
{
    const struct life_rule literal = *rule;
    *effective = literal;
    if (is_literal(&literal, world)) {
        return false;
    }
    /* As in Golly, a background that stays alive has always been alive. */
    const bool stays = full_world_survives(&literal);
    against_background(&literal, stays, true, effective->conditions[0]);
    against_background(&literal, true, stays, effective->conditions[1]);
    effective->alternates = memcmp(effective->conditions[0], effective->conditions[1],
                                   sizeof effective->conditions[0]) != 0;
    return true;
}

static struct life_rule *copy_rule(struct life_context *context, const struct life_rule *rule,
                                   struct life_error *error)
{
    struct life_rule *copy = memory_new(context, 1, sizeof *copy, error);
    if (copy != NULL) {
        *copy = *rule;
    }
    return copy;
}

struct life_rule *life_rule_parse(struct life_context *context, const char *text,
                                  struct life_error *error)
{
    struct rule_text parsed;
    if (!rule_parse(text, &parsed, error)) {
        return NULL;
    }
    if (parsed.has_world && !life_world_is_endless(&parsed.world)) {
        error_set(error, LIFE_ERROR_SETTING,
                  "'%.120s' has a bounded grid; give the rule and the world separately", text);
        return NULL;
    }
    return copy_rule(context, &parsed.rule, error);
}

static bool ask(life_rule_function *function, void *user, bool alive, uint32_t neighbours)
{
    const uint32_t n = neighbours;
    const bool cells[3][3] = {{n >> 7 & 1, n >> 6 & 1, n >> 5 & 1},
                              {n >> 4 & 1, alive, n >> 3 & 1},
                              {n >> 2 & 1, n >> 1 & 1, n & 1}};
    return function(user, cells);
}

struct life_rule *life_rule_from_function(struct life_context *context,
                                          life_rule_function *function, void *user,
                                          struct life_error *error)
{
    if (function == NULL) {
        error_set(error, LIFE_ERROR_SETTING, "the rule's function is NULL; supply one");
        return NULL;
    }
    struct neighbourhood_set conditions[CONDITION_COUNT] = {0};
    for (uint32_t which = 0; which < CONDITION_COUNT; which++) {
        for (uint32_t neighbours = 0; neighbours < NEIGHBOURHOODS; neighbours++) {
            if (ask(function, user, which == CONDITION_SURVIVAL, neighbours)) {
                neighbourhood_set_add(&conditions[which], (uint8_t)neighbours);
            }
        }
    }
    struct life_rule rule;
    rule_start_generations(&rule, 2, conditions);
    if (!lists_name_rule(&rule)) {
        map_name_rule(&rule);
    }
    return copy_rule(context, &rule, error);
}

void life_rule_free(struct life_rule *rule)
{
    memory_free(rule);
}

const char *life_rule_name(const struct life_rule *rule)
{
    return rule->name;
}

uint32_t life_rule_states(const struct life_rule *rule)
{
    return rule->states;
}
