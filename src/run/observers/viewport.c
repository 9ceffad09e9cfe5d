#include "run/observers/viewport.h"

#include "base/context.h"
#include "render/picture.h"
#include "universe/universe.h"

static bool include_tick(struct life_universe *universe, struct life_extent *motion,
                         struct life_error *error)
{
    struct life_extent now;
    if (!context_poll(universe_context(universe), error) ||
        !life_measure(universe, NULL, &now, error)) {
        return false;
    }
    if (count_value(now.population) != 0) {
        extent_add(motion, 1, &now.bounds);
    }
    return true;
}

bool viewport_of_run(struct life_universe *universe, const struct schedule *schedule,
                     struct life_rect *window, struct life_error *error)
{
    const struct life_world *world = life_world(universe);
    struct life_extent motion = {0};
    struct life_universe *ahead = life_clone(universe, error);
    bool ok = ahead != NULL && include_tick(ahead, &motion, error);
    *window = picture_window(&motion, world);
    uint64_t tick = 0;
    while (ok && tick < schedule->last && !rect_covers(window, &world->bounds)) {
        const uint64_t next = schedule_next(schedule, tick);
        ok = life_step(ahead, next - tick, error) && include_tick(ahead, &motion, error);
        *window = picture_window(&motion, world);
        tick = next;
    }
    life_free(ahead);
    return ok;
}
