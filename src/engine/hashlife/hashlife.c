#include "base/error.h"
#include "engine/engine.h"

static struct engine *create(const struct engine_setup *setup, struct life_error *error)
{
    (void)setup;
    error_set(error, LIFE_ERROR_SETTING, "hashlife does not serve this world; use -engine tiles");
    return NULL;
}

const struct engine_type hashlife_engine = {.name = "hashlife", .create = create};
