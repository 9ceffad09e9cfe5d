#include "format/format.h"

const struct format grid_format = {
    .name = "grid",
};
