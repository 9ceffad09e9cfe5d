#include "format/format.h"

const struct format mcell_format = {
    .name = "mcell",
};
