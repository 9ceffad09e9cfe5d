#include "format/format.h"

const struct format apgcode_format = {
    .name = "apgcode",
};
