/* A line of -report for each file, or each pattern on standard input, worked on all cores. */
#ifndef CMD_LIFE_MODES_ANALYSE_MANY_H
#define CMD_LIFE_MODES_ANALYSE_MANY_H

#include "cmd/life/command.h"
#include "life/file.h"

/* A bad input is no failure: it is told, gets a line that says so, and is counted in `*bad`. */
bool analyse_many(const struct command *command, struct life_file *file, uint64_t *bad,
                  struct life_error *error);

#endif
