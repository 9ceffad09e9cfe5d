#include "format/format.h"

const struct format macrocell_format = {
    .name = "mc",
};
