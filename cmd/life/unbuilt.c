/* Lets the command link until the analyses exist; each real definition replaces one of these. */
#include "cmd/life/analyse.h"
#include "cmd/life/merge.h"
#include "cmd/life/search.h"
#include "life/analysis.h"

__attribute__((weak)) bool analyse_mode(const struct command *command, struct life_error *error)
{
    (void)command;
    return life_fail(error, LIFE_ERROR_SETTING, "the analyses are not built yet");
}

__attribute__((weak)) bool search_mode(const struct command *command, struct life_error *error)
{
    return analyse_mode(command, error);
}

__attribute__((weak)) bool merge_mode(const struct command *command, struct life_error *error)
{
    return analyse_mode(command, error);
}

__attribute__((weak)) struct life_universe *soup_load(const struct command *command,
                                                      struct life_error *error)
{
    (void)analyse_mode(command, error);
    return NULL;
}

__attribute__((weak)) const char *life_symmetry_names(size_t index)
{
    return index == 0 ? "C1" : NULL;
}
