#include "run/schedule.h"

struct life_every every_or_each_tick(struct life_every every)
{
    return every.step != 0 || every.doubling ? every : (struct life_every){.step = 1};
}

bool every_picks(struct life_every every, uint64_t tick)
{
    if (every.doubling) {
        return (tick & (tick - 1)) == 0;
    }
    return tick == 0 || (every.step != 0 && tick % every.step == 0);
}

uint64_t schedule_next(const struct schedule *schedule, uint64_t tick)
{
    uint128 next = schedule->last;
    if (schedule->every.doubling) {
        next = tick == 0 ? 1 : (uint128)2 << highest_bit(tick);
    } else if (schedule->every.step != 0) {
        next = (uint128)(tick - tick % schedule->every.step) + schedule->every.step;
    }
    return (uint64_t)MIN(next, schedule->last);
}

uint128 schedule_count(const struct schedule *schedule)
{
    uint128 count = every_picks(schedule->every, schedule->last) ? 1 : 2;
    if (schedule->every.doubling) {
        count += schedule->last == 0 ? 0 : highest_bit(schedule->last) + 1;
    } else if (schedule->every.step != 0) {
        count += schedule->last / schedule->every.step;
    }
    return count;
}

bool schedule_has(const struct schedule *schedule, uint64_t tick)
{
    return tick == schedule->last || (tick < schedule->last && every_picks(schedule->every, tick));
}
