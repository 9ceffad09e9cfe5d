/*
 * A rule is data, and this is the one description that feeds every engine. Each state has two
 * possible next states, and one of two conditions on the neighbours chooses between them.
 *
 * A neighbourhood is a byte with a bit for each neighbour in state 1, in the order of MAP strings:
 *
 *     7 6 5
 *     4 . 3
 *     2 1 0
 */
#ifndef RULE_RULE_H
#define RULE_RULE_H

#include "life/rule.h"
#include "life/world.h"

#define RULE_MAX_STATES 256
#define RULE_MAX_PLANES 8
#define RULE_NAME_SIZE 192

enum condition {
    CONDITION_BIRTH,
    CONDITION_SURVIVAL,
    CONDITION_COUNT,
};

struct neighbourhood_set {
    uint64_t bits[4];
};

struct transition {
    uint8_t condition;
    uint8_t met;
    uint8_t unmet;
};

/* A plain value: copy it freely. */
struct life_rule {
    uint32_t states;
    uint32_t planes; /* the bits in a state */
    bool alternates; /* the two parities differ */
    /* As 23/3/2 is. Golly runs such a rule, even of two states, as one of many. */
    bool named_with_states;
    struct neighbourhood_set conditions[2][CONDITION_COUNT]; /* by the parity of the generation */
    struct transition transitions[RULE_MAX_STATES];
    char name[RULE_NAME_SIZE];
};

static inline bool neighbourhood_set_has(const struct neighbourhood_set *set, uint8_t neighbours)
{
    return (set->bits[neighbours / 64] >> (neighbours % 64) & 1) != 0;
}

/* `parity` is that of the generation being left. */
static inline uint8_t rule_next(const struct life_rule *rule, uint32_t parity, uint8_t state,
                                uint8_t neighbours)
{
    const struct transition *transition = &rule->transitions[state];
    return neighbourhood_set_has(&rule->conditions[parity][transition->condition], neighbours)
               ? transition->met
               : transition->unmet;
}

/* Whether cells are born on 0 neighbours. */
static inline bool rule_fills_void(const struct life_rule *rule)
{
    return rule_next(rule, 0, 0, 0) != 0;
}

/* The two-state rule on eight neighbours; bit n of each list stands for n neighbours. */
void rule_from_counts(struct life_rule *rule, uint16_t births, uint16_t survivals);
void rule_conway(struct life_rule *rule);
/* Returns whether, at this parity, the rule is one that rule_from_counts() could make. */
bool rule_as_counts(const struct life_rule *rule, uint32_t parity, uint16_t *births,
                    uint16_t *survivals);
/* Replaces one list of counts; LIFE_ERROR_SETTING for a rule that has no such list. */
bool rule_set_counts(struct life_rule *rule, enum condition which, uint16_t counts,
                     struct life_error *error);

/* Whether they act alike, whatever their names. */
bool rule_equal(const struct life_rule *a, const struct life_rule *b);
/* Whether it is the same under all eight rotations and reflections. */
bool rule_is_isotropic(const struct life_rule *rule);

/* LIFE_ERROR_SETTING if it has more than two states, and fills a world of over 2^32 cells. */
bool rule_check_world(const struct life_rule *rule, const struct life_world *world,
                      struct life_error *error);

/*
 * The rule that engines run in this world. With births on 0 neighbours in a world of more than
 * 2^32 cells, it acts on the cells' difference from the background and this returns true.
 * Otherwise it is `rule` itself.
 */
bool rule_for_world(const struct life_rule *rule, const struct life_world *world,
                    struct life_rule *effective);

/* Rules whose files run as Life, their odd states alive. */
enum rule_overlay {
    OVERLAY_NONE,
    OVERLAY_HISTORY,
    OVERLAY_SUPER,
};

/* All that a rule's text says. */
struct rule_text {
    struct life_rule rule;
    enum rule_overlay overlay;
    bool has_world;
    struct life_world world;
};

/* Any notation, with or without a bounded grid. Fails with LIFE_ERROR_SETTING. */
bool rule_parse(const char *text, struct rule_text *parsed, struct life_error *error);
/* Life's state for one of an overlay's; false for a state that it lacks or that is not Life. */
bool rule_overlay_state(enum rule_overlay overlay, uint32_t state, uint8_t *life_state);

#endif
