#include "cmd/life/place.h"

#include <stdlib.h>
#include <string.h>

struct loaded_part {
    const struct part *part;
    struct life_pattern *pattern; /* on the endless plane, at the first of its ticks */
};

struct placement {
    struct life_universe_options options;
    struct life_universe *info; /* empty, but for what the input's file said */
    struct life_pattern *base;
    size_t count;
    struct loaded_part parts[];
};

static void replace(struct life_pattern **pattern, struct life_pattern *next)
{
    life_pattern_free(*pattern);
    *pattern = next;
}

static bool blame(const struct part *part, struct life_error *error)
{
    return error->status != LIFE_ERROR_CANCELLED && error->file[0] == '\0' &&
           life_fail(error, error->status, "-place '%.200s': %s", part->text, error->message);
}

/* `*rule` is the run's; if that is still open, and the part's file names one, it takes that. */
static bool load_part(struct loaded_part *loaded, const struct life_read_options *options,
                      const struct life_rule **rule, struct life_error *error)
{
    const struct life_world plane = life_world_endless();
    const struct life_read_options reading = {
        .universe = {.context = options->universe.context, .rule = *rule, .world = &plane}};
    char *source = strndup(loaded->part->text, loaded->part->source_length);
    if (source == NULL) {
        return fail_without_memory(error);
    }
    struct life_universe *universe = life_load_source(source, &reading, error);
    loaded->pattern = universe != NULL ? life_pattern_of(universe, NULL, error) : NULL;
    if (loaded->pattern != NULL && *rule == NULL && life_info(universe)->rule_from_file) {
        *rule = life_pattern_rule(loaded->pattern);
    }
    life_free(universe);
    free(source);
    return loaded->pattern != NULL || blame(loaded->part, error);
}

static bool start_part(struct loaded_part *loaded, const struct life_pattern *plane,
                       struct life_error *error)
{
    replace(&loaded->pattern,
            life_pattern_place(plane, loaded->pattern, LIFE_TURN_NONE, 0, 0, LIFE_MODE_OR, error));
    const uint64_t ticks = (uint64_t)loaded->part->values[PART_TICKS].first;
    if (loaded->pattern != NULL && ticks != 0) {
        replace(&loaded->pattern, life_pattern_step(loaded->pattern, ticks, error));
    }
    return loaded->pattern != NULL || blame(loaded->part, error);
}

static bool load_parts(struct placement *placement, const struct settings *settings,
                       struct life_read_options options, struct life_universe *base,
                       struct life_error *error)
{
    const struct life_overrides *set = &options.overrides;
    if (base == NULL && (set->rule != NULL || set->has_births || set->has_survivals)) {
        base = placement->info = life_load_empty(&options, error);
        if (base == NULL) {
            return false;
        }
    }
    const struct life_rule *rule = base != NULL ? life_rule(base) : NULL;
    for (size_t i = 0; i < placement->count; i++) {
        placement->parts[i].part = &settings->parts[i];
        if (!load_part(&placement->parts[i], &options, &rule, error)) {
            return false;
        }
    }
    options.universe.rule = rule;
    if (placement->info == NULL) {
        options.universe.world = base != NULL ? life_world(base) : NULL;
        placement->info = life_load_empty(&options, error);
        if (placement->info == NULL ||
            (base != NULL && !life_set_info(placement->info, life_info(base), error))) {
            return false;
        }
    }
    placement->base = life_pattern_of(base != NULL ? base : placement->info, NULL, error);
    options.universe.world = NULL;
    struct life_pattern *plane =
        placement->base != NULL ? life_pattern_new(&options.universe, error) : NULL;
    bool ok = plane != NULL;
    for (size_t i = 0; ok && i < placement->count; i++) {
        ok = start_part(&placement->parts[i], plane, error);
    }
    life_pattern_free(plane);
    return ok;
}

struct placement *placement_new(const struct settings *settings,
                                const struct life_read_options *options, struct life_universe *base,
                                struct life_error *error)
{
    const size_t count = settings->places.count;
    struct placement *placement = calloc(1, sizeof *placement + count * sizeof *placement->parts);
    if (placement == NULL) {
        (void)fail_without_memory(error);
        return NULL;
    }
    placement->options = options->universe;
    placement->count = count;
    if (!load_parts(placement, settings, *options, base, error)) {
        placement_free(placement);
        return NULL;
    }
    return placement;
}

void placement_free(struct placement *placement)
{
    if (placement == NULL) {
        return;
    }
    for (size_t i = 0; i < placement->count; i++) {
        life_pattern_free(placement->parts[i].pattern);
    }
    life_pattern_free(placement->base);
    life_free(placement->info);
    free(placement);
}

static struct life_pattern *add_part(const struct life_pattern *seed,
                                     const struct loaded_part *loaded,
                                     const int128 values[PART_VALUES], struct life_error *error)
{
    const uint64_t ticks = (uint64_t)(values[PART_TICKS] - loaded->part->values[PART_TICKS].first);
    struct life_pattern *later =
        ticks != 0 ? life_pattern_step(loaded->pattern, ticks, error) : NULL;
    const struct life_pattern *part = ticks != 0 ? later : loaded->pattern;
    struct life_pattern *sum =
        part != NULL ? life_pattern_place(seed, part, (enum life_turn)values[PART_TURN],
                                          (int64_t)values[PART_X], (int64_t)values[PART_Y],
                                          loaded->part->mode, error)
                     : NULL;
    life_pattern_free(later);
    if (sum == NULL) {
        (void)blame(loaded->part, error);
    }
    return sum;
}

struct life_universe *placement_make(const struct placement *placement, uint64_t combination,
                                     struct life_context *context, struct life_error *error)
{
    struct life_pattern *seed = NULL;
    for (size_t i = 0; i == 0 || (seed != NULL && i < placement->count); i++) {
        int128 values[PART_VALUES] = {0};
        part_choose(placement->parts[0].part, placement->count, i, combination, values);
        replace(&seed,
                add_part(i == 0 ? placement->base : seed, &placement->parts[i], values, error));
    }
    struct life_universe_options options = placement->options;
    options.context = context;
    struct life_universe *universe =
        seed != NULL ? life_pattern_universe(seed, &options, error) : NULL;
    life_pattern_free(seed);
    if (universe != NULL && !life_set_info(universe, life_info(placement->info), error)) {
        life_free(universe);
        return NULL;
    }
    return universe;
}
