/* -soups: a census of many random patterns; and -soup: one of them again. */
#ifndef CMD_LIFE_MODES_SEARCH_H
#define CMD_LIFE_MODES_SEARCH_H

#include "cmd/life/command.h"
#include "life/analysis.h"
#include "life/file.h"

command_mode search_mode;

/* The seed of -soup K; without K, that of -random under -symmetry. */
struct life_universe *soup_load(const struct command *command, struct life_error *error);

/* Writes the census and frees the file. A NULL census is an earlier failure, and discards it. */
bool census_commit(const struct life_census *census, struct life_file *file,
                   struct life_error *error);

#endif
