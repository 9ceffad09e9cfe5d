#include "format/format.h"

const struct format gif_format = {
    .name = "gif",
};
