/* Notes on flags that the rest of the command makes pointless. */
#ifndef CMD_LIFE_UNUSED_OPTIONS_H
#define CMD_LIFE_UNUSED_OPTIONS_H

#include "config/settings.h"

/* Keys of the configuration earn none, as one file may serve several kinds of run. */
void note_unused_options(const struct settings *settings);

#endif
