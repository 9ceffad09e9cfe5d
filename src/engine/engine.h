/* The interface of everything that holds cells and steps them. */
#ifndef ENGINE_ENGINE_H
#define ENGINE_ENGINE_H

#include "kernel/kernel.h"
#include "pattern/source.h"
#include "rule/rule.h"

/* What it points to outlives the engine. */
struct engine_setup {
    struct life_context *context;
    /* From rule_for_world(): it fills the void only in a world of at most 2^32 cells. */
    const struct life_rule *rule;
    const struct life_world *world;
    const struct kernel *kernel;
};

/* Each engine's own struct begins with this. */
struct engine {
    const struct engine_type *type;
    struct engine_setup setup;
};

/*
 * A request to step. Work is counted in estimated nanoseconds, never read from a clock, so that
 * tests repeat. When it runs out the engine returns, perhaps with no tick done; but repeated calls
 * always get there, however little work each allows.
 */
struct advance {
    uint64_t ticks;  /* at most this many, and at least 1 */
    uint64_t work;   /* stop soon after spending this */
    uint32_t parity; /* of the present generation */
    uint64_t done;   /* set by the engine, on failure too */
    uint64_t spent;  /* likewise */
};

struct engine_type {
    const char *name;
    /* Its `self` is the engine. */
    struct source_type source;

    /* Refuses a world or rule that it cannot serve with LIFE_ERROR_SETTING, saying why. */
    struct engine *(*create)(const struct engine_setup *setup, struct life_error *error);
    void (*destroy)(struct engine *engine);
    /* Kills every cell, keeping its pools. */
    void (*clear)(struct engine *engine);
    /*
     * Replaces the cells in `mask`, which is 64 rows, by the block's; a NULL mask is the block's
     * live cells. All of those are in the world. A failure may leave part of the block in.
     */
    bool (*put)(struct engine *engine, const struct block *block, const uint64_t *mask,
                struct life_error *error);
    /* A failure leaves a whole tick. The universe polls between calls, so engines seldom need to.
     */
    bool (*advance)(struct engine *engine, struct advance *advance, struct life_error *error);
    /* One cell of the world. It cannot fail. */
    uint8_t (*get)(struct engine *engine, struct point cell);

    /* Optional: replaces all cells by the tree's, and owns the tree even if it fails. */
    bool (*put_tree)(struct engine *engine, struct tree *tree, struct life_error *error);
    /* Optional: makes an empty engine of the same type equal to `from`, faster than by blocks. */
    bool (*copy)(struct engine *engine, struct engine *from, struct life_error *error);
    /* Optional: gives back the memory that it can do without. */
    void (*shed)(struct engine *engine);
    /* Optional, but `auto` needs it: about how many bytes it holds. */
    uint64_t (*bytes)(struct engine *engine);
};

extern const struct engine_type cells_engine;
extern const struct engine_type tiles_engine;
extern const struct engine_type hashlife_engine;

/* From index 0 until NULL. */
const struct engine_type *engine_at(size_t index);
const struct engine_type *engine_named(const char *name, struct life_error *error);

#define NO_DEADLINE UINT64_MAX

/* Adds the source's cells. It fails with LIFE_ERROR_LIMIT once clock_now() passes `deadline`. */
bool engine_fill(struct engine *engine, struct source source, uint64_t deadline,
                 struct life_error *error);
/* The optional operations, for any engine. The first two replace all its cells. */
bool engine_put_tree(struct engine *engine, struct tree *tree, struct life_error *error);
bool engine_copy(struct engine *engine, struct engine *from, struct life_error *error);
void engine_shed(struct engine *engine);
/* Takes NULL too. */
void engine_free(struct engine *engine);

static inline struct source engine_source(struct engine *engine)
{
    return (struct source){.type = &engine->type->source, .self = engine};
}

#endif
