/* -soups and -combine: one census of many patterns. */
#ifndef CMD_LIFE_MODES_SEARCH_H
#define CMD_LIFE_MODES_SEARCH_H

#include "cmd/life/command.h"
#include "life/file.h"
#include "life/search.h"

command_mode search_mode;

/* Where a census goes. Either may be NULL. */
struct census_files {
    struct life_file *json;
    struct life_file *haul;
};

/* Opens -haul, and `json_path` or else standard output, unless the haul takes that. */
bool census_files_open(const struct command *command, const char *json_path,
                       struct census_files *files, struct life_error *error);
/* Opens -haul alone, with a census to add reports to; or sets all to NULL. */
bool haul_open(const struct command *command, struct census_files *files, struct life_census **sum,
               struct life_error *error);
/* Writes and frees the files if `ok`, and otherwise discards them and returns false. */
bool census_files_commit(const struct census_files *files, const struct life_census *census,
                         bool ok, struct life_error *error);

#endif
