/* Outputs that would destroy an input, or each other, however their paths are spelt. */
#ifndef CMD_LIFE_PATH_CONFLICTS_H
#define CMD_LIFE_PATH_CONFLICTS_H

#include "config/settings.h"

bool clashes_check(const struct settings *settings, struct life_error *error);

#endif
