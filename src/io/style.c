/* The public settings of pictures. */
#include "life/picture.h"

#include <string.h>

#include "base/error.h"
#include "render/theme.h"
#include "universe/universe.h"

bool life_set_fit(struct life_universe *universe, const char *fit, struct life_error *error)
{
    static const char *const names[] = {
        [FIT_ALL] = "all", [FIT_CORE] = "core", [FIT_FOLLOW] = "follow"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(fit, names[i]) == 0) {
            universe_style(universe)->fit = (enum picture_fit)i;
            return true;
        }
    }
    return fail(error, LIFE_ERROR_SETTING, "'%.40s' is no `fit`; use all, core or follow", fit);
}

bool life_set_colours(struct life_universe *universe, const char *colours, struct life_error *error)
{
    return theme_parse(colours, universe_style(universe), error);
}

void life_set_caption(struct life_universe *universe, bool has_caption)
{
    universe_style(universe)->has_caption = has_caption;
}

void life_state_colours(struct life_universe *universe, uint32_t colours[256])
{
    struct palette palette;
    theme_states(&palette, life_rule(universe), universe_style(universe));
    for (size_t state = 0; state < life_rule(universe)->states; state++) {
        colours[state] = colour_number(palette.colours[state]);
    }
}
