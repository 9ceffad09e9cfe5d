/* What `auto` does when memory runs short. */
#ifndef UNIVERSE_AUTO_SHORTAGE_H
#define UNIVERSE_AUTO_SHORTAGE_H

#include "universe/auto/choice.h"

/* Before cells are put or stepped: moves a regular pattern to the jumper while there is room to. */
void shortage_foresee(struct choice *choice);
/* After the engine has failed. Returns whether there is a reason to try again. */
bool shortage_recover(struct choice *choice, enum life_status status);

#endif
