/* "Did you mean...?" */
#ifndef CONFIG_NEAREST_H
#define CONFIG_NEAREST_H

#include "config/options.h"

/* The flag, or YAML key, that is most like `length` bytes of `typed`. */
const char *nearest_flag(const char *typed, size_t length);
const char *nearest_key(const char *typed);

#endif
