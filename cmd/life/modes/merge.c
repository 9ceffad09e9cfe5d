#include "cmd/life/modes/merge.h"

#include "cmd/life/modes/search.h"

bool merge_mode(const struct command *command, struct life_error *error)
{
    const struct settings *settings = command->settings;
    const char *path = settings->report != NULL ? settings->report : settings->output;
    struct life_file *file = life_file_open(command->context, path != NULL ? path : "-", error);
    if (file == NULL) {
        return false;
    }
    struct life_census *census =
        life_census_merge(command->context, command->inputs.paths, command->inputs.count, error);
    const bool ok = census_commit(census, file, error);
    life_census_free(census);
    return ok;
}
