/* LifeHistory and LifeSuper: Life, with more states that only mark cells. */
#include <strings.h>

#include "base/bits.h"
#include "rule/notation/notation.h"

/* In both, this state kills its neighbours. */
#define BOUNDARY_STATE 6

static const struct {
    const char *name;
    uint32_t states;
} overlays[] = {
    [OVERLAY_NONE] = {"", 2},
    [OVERLAY_HISTORY] = {"LifeHistory", 7},
    [OVERLAY_SUPER] = {"LifeSuper", 26},
};

enum rule_overlay overlay_named(const char *text)
{
    for (size_t i = OVERLAY_HISTORY; i < COUNT_OF(overlays); i++) {
        if (strcasecmp(text, overlays[i].name) == 0) {
            return (enum rule_overlay)i;
        }
    }
    return OVERLAY_NONE;
}

static bool is_overlay(const char *text)
{
    return overlay_named(text) != OVERLAY_NONE;
}

static const struct life_rule *parse_overlay(struct life_context *context, const char *text,
                                             struct life_error *error)
{
    (void)text;
    return rule_conway(context, error);
}

bool rule_overlay_state(enum rule_overlay overlay, uint32_t state, uint8_t *life_state)
{
    *life_state = (uint8_t)(state % 2);
    return state < overlays[overlay].states && state != BOUNDARY_STATE;
}

const struct notation overlay_notation = {
    .summary = "LifeHistory, LifeSuper",
    .recognises = is_overlay,
    .parse = parse_overlay,
};
