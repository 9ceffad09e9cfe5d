#include "format/format.h"

const struct format none_format = {
    .name = "none",
};
