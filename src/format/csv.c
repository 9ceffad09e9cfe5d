#include "format/format.h"

const struct format csv_format = {
    .name = "csv",
};
