/* For runs that are wanted only for their statistics, frames or report. */
#include "format/format.h"

static bool write_nothing(const struct write_job *job, struct life_error *error)
{
    (void)job;
    (void)error;
    return true;
}

const struct format none_format = {
    .name = "none",
    .max_states = RULE_MAX_STATES,
    .write = write_nothing,
};
