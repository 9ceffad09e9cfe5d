#include "run/observers/animation.h"

#include "base/memory.h"
#include "format/picture/gif.h"
#include "io/save.h"
#include "run/observers/viewport.h"
#include "universe/universe.h"

#define DEFAULT_FPS 10
#define MOST_FRAMES 1000000

struct animation {
    struct observer observer;
    const struct life_run_options *options;
    struct output *output;
    struct gif *gif;
};

static double frame_rate(const struct life_run_options *options, const struct life_info *info)
{
    if (options->fps > 0) {
        return options->fps;
    }
    return info->has_delay && info->delay != 0 ? info->delay : DEFAULT_FPS;
}

static bool begin(struct observer *observer, struct life_universe *universe,
                  const struct observer_state *saved, struct life_error *error)
{
    (void)saved;
    struct animation *animation = (struct animation *)observer;
    const struct life_write_options *write = &animation->options->write;
    const uint128 frames = schedule_count(&observer->schedule);
    if (frames > MOST_FRAMES) {
        char count[LIFE_COUNT_TEXT_SIZE];
        return fail(error, LIFE_ERROR_LIMIT,
                    "an animation of %s frames is too long; keep fewer with `every`",
                    life_count_text(count_from(frames), count));
    }
    struct life_rect viewport;
    if (write->window == NULL &&
        !viewport_of_run(universe, &observer->schedule, &viewport, error)) {
        return false;
    }
    const struct pattern pattern = universe_pattern(universe);
    const struct write_job job = {
        .context = universe_context(universe),
        .output = animation->output,
        .pattern = &pattern,
        .window = write->window != NULL ? write->window : &viewport,
        .scale = write->scale,
    };
    animation->gif = gif_new(&job, frame_rate(animation->options, pattern.info), error);
    return animation->gif != NULL;
}

static bool show(struct observer *observer, struct life_universe *universe,
                 struct life_error *error)
{
    const struct animation *animation = (struct animation *)observer;
    return gif_add_frame(animation->gif, universe_pattern(universe).cells, error);
}

static bool finish(struct observer *observer, struct life_universe *universe,
                   struct life_error *error)
{
    (void)universe;
    struct animation *animation = (struct animation *)observer;
    if (!gif_finish(animation->gif, error)) {
        return false;
    }
    struct output *output = animation->output;
    animation->output = NULL;
    return output_commit(output, error);
}

static void destroy(struct observer *observer)
{
    struct animation *animation = (struct animation *)observer;
    gif_free(animation->gif);
    output_discard(animation->output);
    memory_free(animation);
}

static const struct observer_type animation_type = {
    .name = "an animation",
    .begin = begin,
    .show = show,
    .finish = finish,
    .destroy = destroy,
};

struct observer *animation_observer_new(struct life_universe *universe,
                                        const struct life_run_options *options,
                                        struct life_error *error)
{
    struct life_context *context = universe_context(universe);
    struct animation *animation = memory_new(context, 1, sizeof *animation, error);
    if (animation == NULL) {
        return NULL;
    }
    animation->observer.type = &animation_type;
    animation->observer.schedule.every = every_or_each_tick(options->every);
    animation->options = options;
    animation->output = save_open(context, options->output, error);
    if (animation->output == NULL) {
        memory_free(animation);
        return NULL;
    }
    return &animation->observer;
}
