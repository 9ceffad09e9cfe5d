/* -merge: the censuses of all shards of a search, joined. */
#ifndef CMD_LIFE_MODES_MERGE_H
#define CMD_LIFE_MODES_MERGE_H

#include "cmd/life/command.h"

command_mode merge_mode;

#endif
