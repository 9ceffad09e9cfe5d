/* -until, -report and -census, on one input or many. */
#ifndef CMD_LIFE_MODES_ANALYSE_H
#define CMD_LIFE_MODES_ANALYSE_H

#include "cmd/life/command.h"

command_mode analyse_mode;

#endif
