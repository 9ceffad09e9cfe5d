#include "cmd/life/modes/merge.h"

#include "cmd/life/modes/analyse_inputs.h"
#include "cmd/life/modes/search.h"

bool merge_mode(const struct command *command, struct life_error *error)
{
    const struct settings *settings = command->settings;
    const char *path = settings->report != NULL ? settings->report : settings->output;
    struct life_file *file = life_file_open(command->context, path != NULL ? path : "-", error);
    if (file == NULL) {
        return false;
    }
    struct input_names names;
    struct life_census *census = NULL;
    if (input_names_read(&names, settings, error)) {
        census = life_census_merge(command->context, names.paths, names.count, error);
    }
    const bool ok = census_commit(census, file, error);
    life_census_free(census);
    input_names_free(&names);
    return ok;
}
