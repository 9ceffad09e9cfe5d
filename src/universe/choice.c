#include "universe/choice.h"

#include <string.h>

const char *life_engine_names(size_t index)
{
    if (index == 0) {
        return "auto";
    }
    return engine_at(index - 1) != NULL ? engine_at(index - 1)->name : NULL;
}

bool choice_init(struct choice *choice, const char *name, const struct engine_setup *setup,
                 struct life_error *error)
{
    *choice = (struct choice){.automatic = name == NULL || strcmp(name, "auto") == 0};
    const struct engine_type *type = choice->automatic ? &tiles_engine : engine_named(name, error);
    choice->engine = type != NULL ? type->create(setup, error) : NULL;
    return choice->engine != NULL;
}

void choice_destroy(struct choice *choice)
{
    engine_free(choice->engine);
}

const char *choice_name(const struct choice *choice)
{
    return choice->automatic ? "auto" : choice->engine->type->name;
}

void choice_clear(struct choice *choice)
{
    choice->engine->type->clear(choice->engine);
}

/* Under `auto`, replaces the engine by an empty one of that type, if that serves the world. */
static void prefer(struct choice *choice, const struct engine_type *type)
{
    if (choice->automatic && choice->engine->type != type) {
        struct engine *engine = type->create(&choice->engine->setup, NULL);
        if (engine != NULL) {
            engine_free(choice->engine);
            choice->engine = engine;
        }
    }
}

bool choice_put(struct choice *choice, const struct block *block, const uint64_t *mask,
                struct life_error *error)
{
    return choice->engine->type->put(choice->engine, block, mask, error);
}

bool choice_put_tree(struct choice *choice, struct tree *tree, struct life_error *error)
{
    prefer(choice, &hashlife_engine);
    return engine_put_tree(choice->engine, tree, error);
}

bool choice_copy(struct choice *choice, struct choice *from, struct life_error *error)
{
    prefer(choice, from->engine->type);
    return engine_copy(choice->engine, from->engine, error);
}

bool choice_advance(struct choice *choice, struct advance *advance, struct life_error *error)
{
    return choice->engine->type->advance(choice->engine, advance, error);
}

void choice_shed(struct choice *choice)
{
    engine_shed(choice->engine);
}
