#include "io/loader.h"

#include "base/context.h"
#include "format/registry.h"
#include "pattern/tree/tree.h"
#include "rule/families/life_like.h"
#include "rule/file/search.h"
#include "universe/universe.h"

struct loader {
    const struct load_settings *settings;
    struct life_context *context;
    struct input *input;
    struct rule_scope rules;
    struct life_universe *universe;
    struct life_info info; /* the fields that no reader knows */
};

bool load_settings_from(const struct life_read_options *options, struct load_settings *settings,
                        struct life_error *error)
{
    static const struct life_read_options defaults;
    options = options != NULL ? options : &defaults;
    *settings =
        (struct load_settings){.universe = options->universe, .overrides = options->overrides};
    if (options->format != NULL) {
        settings->format = format_to_read(options->format, error);
        if (settings->format == NULL) {
            return false;
        }
    }
    if (options->overrides.rule != NULL) {
        struct rule_text parsed;
        struct rule_search search = {.takes_paths = true};
        const struct rule_resolver resolver = {rule_search_find, &search};
        if (!rule_parse(options->universe.context, options->overrides.rule, &resolver, &parsed,
                        error)) {
            return false;
        }
        settings->rule = parsed.rule;
        settings->has_grid = parsed.has_world;
        settings->world = parsed.world;
    }
    if (options->universe.rule != NULL) {
        rule_release(settings->rule);
        settings->rule = rule_share(options->universe.context, options->universe.rule, error);
        if (settings->rule == NULL) {
            return false;
        }
        settings->overrides.has_births = false;
        settings->overrides.has_survivals = false;
    }
    if (options->universe.world != NULL) {
        settings->has_world = true;
        settings->world = *options->universe.world;
    }
    settings->overrides.rule = NULL;
    settings->universe.rule = NULL;
    settings->universe.world = NULL;
    return true;
}

void load_settings_free(struct load_settings *settings)
{
    rule_release(settings->rule);
}

static bool resolve_rule(struct loader *loader, struct pattern_header *header,
                         struct life_error *error)
{
    const struct load_settings *settings = loader->settings;
    const struct life_overrides *overrides = &settings->overrides;
    struct life_context *context = loader->context;
    struct rule_scope *scope = &loader->rules;
    const struct life_rule *rule = settings->rule != NULL ? settings->rule
                                   : header->has_rule
                                       ? header->rule
                                       : rule_scope_keep(scope, rule_conway(context, error), error);
    if (rule == NULL) {
        return false;
    }
    if (overrides->has_births) {
        rule = rule_scope_keep(
            scope, rule_with_counts(context, rule, CONDITION_BIRTH, overrides->births, error),
            error);
        if (rule == NULL) {
            return fail_for(error, LIFE_SETTING_BIRTHS);
        }
    }
    if (overrides->has_survivals) {
        rule = rule_scope_keep(
            scope, rule_with_counts(context, rule, CONDITION_SURVIVAL, overrides->survivals, error),
            error);
        if (rule == NULL) {
            return fail_for(error, LIFE_SETTING_SURVIVALS);
        }
    }
    if (header->has_rule && !rule_equal(rule, header->rule)) {
        context_note(context, "%s: running %s in place of the file's rule, %s",
                     input_name(loader->input), rule->name, header->rule->name);
    }
    const bool all_replaced =
        settings->rule != NULL || (overrides->has_births && overrides->has_survivals);
    loader->info.rule_from_file =
        header->has_rule && !all_replaced && !rule_is_conway(header->rule) && !rule_is_conway(rule);
    header->rule = rule;
    return true;
}

static void override_world(const struct life_overrides *overrides, struct life_world *world)
{
    struct life_rect *bounds = &world->bounds;
    bounds->min_x = overrides->has_min_x ? overrides->bounds.min_x : bounds->min_x;
    bounds->max_x = overrides->has_max_x ? overrides->bounds.max_x : bounds->max_x;
    bounds->min_y = overrides->has_min_y ? overrides->bounds.min_y : bounds->min_y;
    bounds->max_y = overrides->has_max_y ? overrides->bounds.max_y : bounds->max_y;
    if (overrides->has_wrap && !overrides->wrap) {
        *world = (struct life_world){.bounds = *bounds, .topology = LIFE_PLANE};
    } else if (overrides->has_wrap && world->topology == LIFE_PLANE) {
        world->topology = LIFE_TORUS;
    }
}

static bool resolve_world(struct loader *loader, struct pattern_header *header,
                          struct life_error *error)
{
    const struct load_settings *settings = loader->settings;
    struct life_world without_file =
        settings->has_world || settings->has_grid ? settings->world : life_world_endless();
    if (!header->has_world || settings->has_world || settings->has_grid) {
        header->world = without_file;
    }
    if (!settings->has_world) {
        override_world(&settings->overrides, &header->world);
        override_world(&settings->overrides, &without_file);
    }
    loader->info.world_from_file = !life_world_equal(&header->world, &without_file);
    return world_check(&header->world, error) || fail_for(error, LIFE_SETTING_WORLD);
}

static bool blame_rule(const struct loader *loader, struct life_error *error)
{
    if (error == NULL || !loader->info.rule_from_file || loader->settings->overrides.has_births) {
        return fail_for(error, loader->settings->overrides.has_births ? LIFE_SETTING_BIRTHS
                                                                      : LIFE_SETTING_WORLD);
    }
    error->status = LIFE_ERROR_INPUT;
    return fail_at(error, input_name(loader->input), 0);
}

static bool begin(void *self, struct pattern_header *header, struct life_error *error)
{
    struct loader *loader = self;
    if (!resolve_rule(loader, header, error) || !resolve_world(loader, header, error)) {
        return false;
    }
    if (!rule_check_world(header->rule, &header->world, error)) {
        return blame_rule(loader, error);
    }
    struct life_universe_options options = loader->settings->universe;
    options.context = loader->context;
    options.rule = header->rule;
    options.world = &header->world;
    loader->universe = life_new(&options, error);
    if (loader->universe == NULL) {
        return false;
    }
    universe_set_time(loader->universe, 0, header->generation);
    return life_set_info(loader->universe, &loader->info, error);
}

static bool put(void *self, const struct block *block, struct life_error *error)
{
    const struct loader *loader = self;
    return universe_put(loader->universe, block, error);
}

static bool put_in_tree(void *tree, const struct block *block, struct life_error *error)
{
    return tree_put(tree, block, NULL, error);
}

static bool put_tree(void *self, struct tree *tree, struct life_error *error)
{
    const struct loader *loader = self;
    if (!source_visit(universe_pattern(loader->universe).cells, NULL, BLOCKS_IN_ANY_ORDER,
                      put_in_tree, tree, error)) {
        tree_free(tree);
        return false;
    }
    return universe_put_tree(loader->universe, tree, error);
}

static bool describe(void *self, const struct life_info *info, struct life_error *error)
{
    const struct loader *loader = self;
    struct life_info whole = *info;
    whole.format = loader->info.format;
    whole.rule_from_file = loader->info.rule_from_file;
    whole.world_from_file = loader->info.world_from_file;
    return life_set_info(loader->universe, &whole, error);
}

struct life_universe *load_pattern(const struct load_settings *settings,
                                   const struct format *format, struct input *input,
                                   struct life_context *context, struct life_error *error)
{
    struct rule_search search = {.pattern_path = input != NULL ? input_name(input) : NULL};
    const struct rule_resolver resolver = {rule_search_find, &search};
    struct loader loader = {
        .settings = settings,
        .context = context,
        .input = input,
        .rules = {.context = context, .resolver = &resolver},
        .info = {.format = format != NULL ? format->name : NULL},
    };
    const struct sink sink = {
        .begin = begin, .put = put, .put_tree = put_tree, .describe = describe, .self = &loader};
    const struct read_job job = {.context = context,
                                 .input = input,
                                 .sink = &sink,
                                 .rules = &loader.rules,
                                 .is_one_of_many = settings->reads_many,
                                 .rule_overridden = settings->rule != NULL};
    struct pattern_header no_header = {0};
    if (!(format != NULL ? format->read(&job, error) : begin(&loader, &no_header, error))) {
        life_free(loader.universe);
        loader.universe = NULL;
    }
    rule_scope_end(&loader.rules);
    return loader.universe;
}
