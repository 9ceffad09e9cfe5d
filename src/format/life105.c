#include "format/format.h"

const struct format life105_format = {
    .name = "life105",
};
