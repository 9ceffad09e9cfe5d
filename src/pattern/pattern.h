/* The two ends that formats know: a sink for a reader to fill, a pattern for a writer to show. */
#ifndef PATTERN_PATTERN_H
#define PATTERN_PATTERN_H

#include "pattern/source.h"
#include "rule/rule.h"

/* What a file says before its cells. */
struct pattern_header {
    bool has_rule;
    bool has_world;
    const struct life_rule *rule; /* borrowed, from the reader's scope or from the sink */
    struct life_world world;
    struct life_count generation;
};

/* A reader calls `begin` once, then gives its cells, then calls `describe` if it has anything. */
struct sink {
    /* Settles the rule and the world, and leaves those in force in `header`. */
    bool (*begin)(void *self, struct pattern_header *header, struct life_error *error);
    /*
     * Adds the block's live cells, which the reader has checked against the world and the rule's
     * states. It has the rule's planes. Blocks come in any order, and a place may come again.
     */
    block_visitor *put;
    /* After any blocks, to which it adds. The sink owns the tree from then on, even if it fails. */
    bool (*put_tree)(void *self, struct tree *tree, struct life_error *error);
    /* Copies the name, author, comments and delay. */
    bool (*describe)(void *self, const struct life_info *info, struct life_error *error);
    void *self;
};

enum picture_fit {
    FIT_ALL,
    FIT_CORE,
    FIT_FOLLOW,
};

/* What life/picture.h sets. All zero is the default. */
struct picture_style {
    enum picture_fit fit;
    bool has_caption;
    bool is_light;
    uint32_t colour_count; /* of the user's own, from state 0 */
    struct colour colours[RULE_MAX_STATES];
};

/* A view of one tick. */
struct pattern {
    struct source cells;
    const struct life_rule *rule;
    const struct life_world *world;
    const struct life_info *info;
    const struct picture_style *style; /* NULL for the default */
    uint64_t tick;
    struct life_count generation;
};

#endif
