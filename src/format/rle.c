#include "format/format.h"

const struct format rle_format = {
    .name = "rle",
};
