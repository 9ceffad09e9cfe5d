#include "universe/auto/migrate.h"

#include "base/memory.h"

/* The cache of a lost trial is kept while this many of it would fit in the memory that is left. */
#define CACHES_OF_ROOM 8
/* In cells a nanosecond. */
#define COVERING_SPEED 4

void move_forget(struct choice *choice)
{
    engine_free(choice->benched);
    choice->benched = NULL;
    engine_free(choice->cache);
    choice->cache = NULL;
    cycle_forget(&choice->cycle);
}

struct engine *move_rebuild(struct choice *choice, const struct engine_type *type,
                            uint64_t deadline, struct life_error *error)
{
    struct engine *engine = NULL;
    if (type == choice->jumper && choice->cache != NULL) {
        engine = choice->cache;
        choice->cache = NULL;
        type->clear(engine);
    } else {
        engine = engine_new(type, &choice->setup, error);
    }
    if (engine != NULL && !engine_fill(engine, engine_source(choice->engine), deadline, error)) {
        engine_free(engine);
        return NULL;
    }
    return engine;
}

void move_note_failure(struct choice *choice, const struct life_error *why)
{
    choice->cancelled |= why->status == LIFE_ERROR_CANCELLED;
}

struct engine *move_try_rebuild(struct choice *choice, const struct engine_type *type,
                                uint64_t deadline)
{
    struct life_error why = {0};
    struct engine *engine =
        choice->cancelled || type == NULL ? NULL : move_rebuild(choice, type, deadline, &why);
    if (engine == NULL) {
        move_note_failure(choice, &why);
    }
    return engine;
}

void move_hand_over(struct choice *choice, struct engine *engine)
{
    engine_free(choice->engine);
    choice->engine = engine;
    if (engine->type->role == ENGINE_STEPPER) {
        choice->stepper = engine->type;
    }
}

void move_drop_cache_if_cramped(struct choice *choice)
{
    const uint64_t room = memory_available(choice->engine->setup.context);
    if (choice->cache != NULL && choice->jumper->bytes(choice->cache) > room / CACHES_OF_ROOM) {
        engine_free(choice->cache);
        choice->cache = NULL;
    }
}

void move_return_to_tiles(struct choice *choice, struct engine *tiles)
{
    choice->cache = choice->engine;
    choice->engine = tiles;
    move_drop_cache_if_cramped(choice);
}

uint64_t move_covering_time(const struct choice *choice)
{
    const struct engine_setup *setup = &choice->engine->setup;
    return rule_fills_void(setup->rule)
               ? (uint64_t)rect_area(&setup->world->bounds) / COVERING_SPEED
               : 0;
}
