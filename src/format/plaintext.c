#include "format/format.h"

const struct format plaintext_format = {
    .name = "cells",
};
