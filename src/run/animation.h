/* The whole run as a GIF. */
#ifndef RUN_ANIMATION_H
#define RUN_ANIMATION_H

#include "run/observer.h"

observer_maker animation_observer_new;

#endif
