#include "life/life.h"

const char *life_version(void)
{
    return LIFE_VERSION;
}
