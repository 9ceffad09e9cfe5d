#include "format/format.h"

const struct format png_format = {
    .name = "png",
};
