#include "analysis/analyser.h"

#include "base/context.h"
#include "universe/universe.h"

struct life_analyser *life_analyser_new(const struct life_universe_options *options,
                                        struct life_error *error)
{
    struct life_universe_options chosen = {0};
    if (options != NULL) {
        chosen = *options;
    }
    chosen.context = context_acquire(chosen.context, error);
    struct life_analyser *analyser =
        chosen.context != NULL ? memory_new(chosen.context, 1, sizeof *analyser, error) : NULL;
    if (analyser == NULL) {
        life_context_free(chosen.context);
        return NULL;
    }
    chosen.world = &analyser->world;
    analyser->options = chosen;
    analyser->ash = ash_empty(chosen.context);
    analyser->tally.context = chosen.context;
    analyser->identity.products.context = chosen.context;
    analyser->listing = (struct listing){.context = chosen.context, .world = &analyser->world};
    return analyser;
}

void life_analyser_watch(struct life_analyser *analyser, life_analysis_watcher *watcher, void *user)
{
    analyser->watcher = watcher;
    analyser->watcher_user = user;
}

void life_analyser_list_objects(struct life_analyser *analyser, bool lists,
                                const struct life_rect *window)
{
    analyser->lists_objects = lists;
    analyser->listing.has_window = lists && window != NULL;
    analyser->listing.window = window != NULL ? *window : RECT_EVERYTHING;
}

const char *life_analyser_object(const struct life_analyser *analyser, size_t index,
                                 uint64_t *ticks, enum life_turn *turn, int64_t *x, int64_t *y,
                                 const char **rle)
{
    if (index >= analyser->listing.count) {
        return NULL;
    }
    const struct listed_object *object = &analyser->listing.objects[index];
    *ticks = object->placement.ticks;
    *turn = object->placement.turn;
    *x = object->placement.at.x;
    *y = object->placement.at.y;
    *rle = object->rle;
    return object->apgcode;
}

void analyser_forget_results(struct life_analyser *analyser)
{
    listing_clear(&analyser->listing);
    tally_clear(&analyser->tally);
    tally_clear(&analyser->identity.products);
    analyser->identity.figures = (struct figures){0};
    analyser->identity.emits.count = 0;
    analyser->identity.is_regular = false;
    analyser->identity.is_proved = false;
}

static void drop_rule(struct life_analyser *analyser)
{
    for (size_t i = 0; i < COPY_COUNT; i++) {
        life_free(analyser->copies[i]);
        analyser->copies[i] = NULL;
    }
    block_map_free(analyser->map);
    object_cache_free(analyser->cache);
    analyser->map = NULL;
    analyser->cache = NULL;
    rule_release(analyser->effective_rule);
    rule_release(analyser->rule);
    analyser->effective_rule = analyser->rule = NULL;
}

void life_analyser_free(struct life_analyser *analyser)
{
    if (analyser != NULL) {
        struct life_context *context = analyser->options.context;
        drop_rule(analyser);
        ash_free(&analyser->ash);
        analyser_forget_results(analyser);
        memory_free(analyser->census.objects);
        memory_free(analyser->listing.objects);
        memory_free(analyser->identity.emits.objects);
        memory_free(analyser);
        life_context_free(context);
    }
}

bool analyser_prepare(struct life_analyser *analyser, struct life_universe *universe,
                      struct life_error *error)
{
    if (analyser->map != NULL && rule_equal(analyser->rule, life_rule(universe)) &&
        life_world_equal(&analyser->world, life_world(universe))) {
        return true;
    }
    drop_rule(analyser);
    struct life_context *context = analyser->options.context;
    analyser->world = *life_world(universe);
    analyser->options.rule = analyser->rule = rule_share(context, life_rule(universe), error);
    analyser->effective_rule =
        analyser->rule != NULL ? rule_for_world(context, analyser->rule, &analyser->world, error)
                               : NULL;
    analyser->map = analyser->effective_rule != NULL
                        ? block_map_new(context, analyser->rule->planes, error)
                        : NULL;
    if (analyser->map == NULL) {
        return false;
    }
    analyser->listing.states = analyser->rule->states;
    analyser->ash.rule = analyser->effective_rule;
    analyser->ash.lattice = rule_lattice(analyser->effective_rule);
    /* Such a world is never taken apart, and its rule may have no meaning on the open plane. */
    if (rule_fills_void(analyser->effective_rule)) {
        return true;
    }
    analyser->ash.cache = analyser->cache = object_cache_new(&analyser->options, error);
    if (analyser->cache == NULL) {
        drop_rule(analyser);
    }
    return analyser->cache != NULL;
}

struct life_universe *analyser_copy(struct life_analyser *analyser, enum copy which,
                                    struct life_error *error)
{
    if (analyser->copies[which] == NULL) {
        analyser->copies[which] = life_new(&analyser->options, error);
    }
    return analyser->copies[which];
}

struct life_universe *analyser_keep(struct life_analyser *analyser, enum copy which,
                                    struct life_universe *from, struct life_error *error)
{
    struct life_universe *copy = analyser_copy(analyser, which, error);
    return copy != NULL && universe_copy(copy, from, error) ? copy : NULL;
}
