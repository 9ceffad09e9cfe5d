#include "format/format.h"

const struct format life106_format = {
    .name = "life106",
};
