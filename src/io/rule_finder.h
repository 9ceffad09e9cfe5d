/* Finds the rule files that an input's patterns name, and reads each only once for a stream. */
#ifndef IO_RULE_FINDER_H
#define IO_RULE_FINDER_H

#include "os/input.h"
#include "rule/parse.h"

/* Starts as {0}. */
struct rule_finder {
    struct input *input; /* NULL if there is none */
    bool takes_paths;    /* while the name is the user's own */
    const struct life_rule *last;
    uint64_t last_key; /* a hash of its name, and of the inline rules at the time */
};

/* A resolver's `find`. */
const struct life_rule *rule_finder_find(void *self, struct life_context *context, const char *name,
                                         struct life_error *error);
void rule_finder_end(struct rule_finder *finder);

#endif
