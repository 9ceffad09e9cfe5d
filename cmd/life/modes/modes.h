/* Which of the command's modes the settings ask for. */
#ifndef CMD_LIFE_MODES_MODES_H
#define CMD_LIFE_MODES_MODES_H

#include "cmd/life/command.h"

mode_chooser mode_choose;

#endif
