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
    /* Compiled when the first engine that `shares_kernel` is made. Others compile their own. */
    struct kernel *kernel;
    const char *isa; /* the instruction set to compile for, from kernel_choose() */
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

/* What `auto` may use an engine for. */
enum engine_role {
    ENGINE_REFERENCE, /* only when no other serves */
    ENGINE_STEPPER,   /* it makes every tick, at a speed that can be estimated */
    ENGINE_JUMPER,    /* it skips ticks by a cache, at a speed that only a trial can tell */
};

/* What a stepper has to do, in terms that any other stepper can put a price on. */
struct workload {
    struct life_rect bounds; /* holds all live cells, loosely */
    double occupied;         /* the cells, dead ones too, in patches of about 32 by 32 with life */
    double active;           /* those of them in patches that do not repeat with period 2 */
    uint64_t ticks;          /* that each call of `advance` asks for; `auto` fills this in */
};

struct estimate {
    double tick_time; /* in nanoseconds, on the context's threads; INFINITY if out of reach */
    double bytes;
};

struct engine_type {
    const char *name;
    enum engine_role role;
    bool shares_kernel; /* it steps by the setup's kernel, and so serves only rules that has */
    /* Its `self` is the engine. */
    struct source_type source;

    /* Optional: refuses a rule or world with LIFE_ERROR_SETTING, saying why. It has no kernel. */
    bool (*serves)(const struct engine_setup *setup, struct life_error *error);
    /* Only for a setup that it serves. */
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
    /* Optional: after this, threads may `put` different blocks of `area` at once, and none fails.
     */
    bool (*reserve)(struct engine *engine, const struct life_rect *area, struct life_error *error);
    /* Optional: gives back the memory that it can do without. */
    void (*shed)(struct engine *engine);
    /* Optional: about how many bytes it holds. */
    uint64_t (*bytes)(struct engine *engine);

    /*
     * Optional, for steppers that serve the same setups. Now and then `auto` has the one in use
     * survey its cells, has each estimate that workload, and moves to one that is clearly cheaper.
     */
    void (*survey)(struct engine *engine, struct workload *workload);
    struct estimate (*estimate)(const struct engine_setup *setup, const struct workload *workload);
};

extern const struct engine_type cells_engine;
extern const struct engine_type tiles_engine;
extern const struct engine_type dense_engine;
extern const struct engine_type hashlife_engine;
extern const struct engine_type range_engine;

/* From index 0 until NULL. */
const struct engine_type *engine_at(size_t index);
const struct engine_type *engine_named(const char *name, const struct engine_setup *setup,
                                       struct life_error *error);

bool engine_serves(const struct engine_type *type, const struct engine_setup *setup,
                   struct life_error *error);
/* The first in the table that has this role and serves the setup, or NULL. */
const struct engine_type *engine_for(enum engine_role role, const struct engine_setup *setup);
/* An empty engine. It may set the setup's kernel, which the caller frees after all its engines. */
struct engine *engine_new(const struct engine_type *type, struct engine_setup *setup,
                          struct life_error *error);

/* The optional operations, for any engine. The first two replace all its cells. */
bool engine_put_tree(struct engine *engine, struct tree *tree, struct life_error *error);
bool engine_copy(struct engine *engine, struct engine *from, struct life_error *error);
void engine_shed(struct engine *engine);
uint64_t engine_bytes(struct engine *engine);
/* Takes NULL too. */
void engine_free(struct engine *engine);

/* On a triangular grid odd cells point the other way. As in Golly, the world's corner is even. */
static inline bool cell_is_odd(const struct life_world *world, struct point cell)
{
    return (coordinate_distance(world->bounds.min_x, cell.x) +
            coordinate_distance(world->bounds.min_y, cell.y)) %
               2 ==
           1;
}

static inline struct source engine_source(struct engine *engine)
{
    return (struct source){.type = &engine->type->source, .self = engine};
}

#endif
