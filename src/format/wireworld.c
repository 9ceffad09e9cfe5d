#include "format/format.h"

const struct format wireworld_format = {
    .name = "wireworld",
};
