/* The policy of `auto`, on simulated engines and a simulated clock. */
#include "tests/support/test.h"

#include "universe/auto/policy.h"

#define MILLISECOND 1e6
#define SLICE 500000
#define LONGEST_RUN 1e6

/* Ticks a millisecond, given the tick and the milliseconds that HashLife has had the cells. */
typedef double speed_model(double tick, double warmth);

struct contest {
    speed_model *tiles;
    speed_model *hashlife;
    double ticks;
    bool starts_on_tiles;
    double dies_down_until; /* the tick from which the population stays as it is */
};

/* Returns the milliseconds taken. Moving cells is free, and HashLife keeps its cache. */
static double simulate(const struct contest *contest, bool on_tiles, bool automatic)
{
    struct race race;
    race_start(&race, 0);
    double time = 0;
    double warmth = 0;
    for (double tick = 0; tick < contest->ticks && time < LONGEST_RUN;) {
        const double speed = (on_tiles ? contest->tiles : contest->hashlife)(tick, warmth);
        const struct stint step = {speed * SLICE / MILLISECOND, SLICE};
        const uint64_t asked = (uint64_t)(contest->ticks - tick);
        tick += step.ticks;
        time += SLICE / MILLISECOND;
        warmth += on_tiles ? 0 : SLICE / MILLISECOND;
        enum race_call call = automatic ? race_record(&race, on_tiles, step, asked) : RACE_GO_ON;
        if (call == RACE_SAMPLE) {
            call = race_sample(&race, 1e9 / MIN(tick + 1, contest->dies_down_until + 1), asked);
        }
        if (call == RACE_TRY_HASHLIFE) {
            on_tiles = false;
        } else if (call == RACE_TRIAL_LOST) {
            on_tiles = true;
            race_lose_trial(&race, 0);
        } else if (call == RACE_PROBE_TILES) {
            const uint64_t limit = race_probe_limit(&race, asked);
            const struct stint probe = {contest->tiles(tick, 0), (uint64_t)MILLISECOND};
            time += (double)limit / MILLISECOND;
            on_tiles = race_judge_probe(&race, probe, limit, asked);
        }
    }
    return time;
}

static void assert_near_the_best(struct contest contest)
{
    const double on_tiles = simulate(&contest, true, false);
    const double on_hashlife = simulate(&contest, false, false);
    const double chosen = simulate(&contest, contest.starts_on_tiles, true);
    if (chosen > 1.3 * MIN(on_tiles, on_hashlife) + 10) {
        fail_msg("auto %.0f ms, tiles %.0f, hashlife %.0f", chosen, on_tiles, on_hashlife);
    }
}

static double steady(double tick, double warmth)
{
    (void)tick;
    (void)warmth;
    return 100;
}

static double baffled(double tick, double warmth)
{
    return steady(tick, warmth) / 20;
}

static double running_away(double tick, double warmth)
{
    return baffled(tick, warmth) * (1 + warmth * warmth * warmth);
}

static double running_away_once_settled(double tick, double warmth)
{
    return tick < 50000 ? baffled(tick, warmth) : running_away(tick, warmth);
}

static double baffled_once_disturbed(double tick, double warmth)
{
    return tick < 50000 ? running_away(tick, warmth) : baffled(tick, warmth);
}

/* As a gun: nothing shows until the cache holds a whole period. */
static double taking_off_late(double tick, double warmth)
{
    return warmth < 300 ? steady(tick, warmth) / 4 : 1e9;
}

static double settling(double tick, double warmth)
{
    return steady(tick, warmth) * (1 + tick / 2000);
}

static void assert_near_the_best_from_either_start(speed_model *hashlife, double ticks)
{
    assert_near_the_best((struct contest){steady, hashlife, ticks, true, 0});
    assert_near_the_best((struct contest){steady, hashlife, ticks, false, 0});
}

static void chaos_ends_up_on_tiles_from_either_start(void **state)
{
    (void)state;
    for (uint64_t ticks = 1000; ticks <= 1000000; ticks *= 10) {
        assert_near_the_best_from_either_start(baffled, (double)ticks);
    }
}

static void a_regular_pattern_ends_up_on_hashlife_from_either_start(void **state)
{
    (void)state;
    assert_near_the_best_from_either_start(running_away, 1e9);
}

static void a_long_warm_up_is_sat_out(void **state)
{
    (void)state;
    for (uint64_t ticks = 200000; ticks <= 2000000000; ticks *= 10) {
        assert_near_the_best_from_either_start(taking_off_late, (double)ticks);
    }
}

static void a_soup_is_not_charged_for_time_that_it_will_not_need(void **state)
{
    (void)state;
    assert_near_the_best((struct contest){settling, baffled, 1e6, true, 1e6});
}

static void endless_chaos_still_gets_on(void **state)
{
    (void)state;
    struct race race;
    race_start(&race, 0);
    bool on_tiles = true;
    for (uint64_t slice = 0; slice < (uint64_t)(LONGEST_RUN * MILLISECOND / SLICE); slice++) {
        const struct stint step = {(on_tiles ? steady : baffled)(0, 0) * SLICE / MILLISECOND,
                                   SLICE};
        enum race_call call = race_record(&race, on_tiles, step, UINT64_MAX);
        if (call == RACE_SAMPLE) {
            call = race_sample(&race, 1000, UINT64_MAX);
        } else if (call == RACE_TRIAL_LOST) {
            race_lose_trial(&race, 0);
        }
        on_tiles = call == RACE_TRIAL_LOST || (on_tiles && call != RACE_TRY_HASHLIFE);
    }
    assert_true(1.3 * race.ticks > LONGEST_RUN * steady(0, 0));
}

static void the_lead_changes_when_the_pattern_does(void **state)
{
    (void)state;
    const struct contest contests[] = {
        {steady, running_away_once_settled, 1e7, true, 0},
        {steady, baffled_once_disturbed, 1e5, true, 0},
    };
    for (size_t i = 0; i < COUNT_OF(contests); i++) {
        const double chosen = simulate(&contests[i], true, true);
        assert_true(chosen < simulate(&contests[i], true, false));
        assert_true(chosen < simulate(&contests[i], false, false));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chaos_ends_up_on_tiles_from_either_start),
        cmocka_unit_test(a_regular_pattern_ends_up_on_hashlife_from_either_start),
        cmocka_unit_test(a_long_warm_up_is_sat_out),
        cmocka_unit_test(a_soup_is_not_charged_for_time_that_it_will_not_need),
        cmocka_unit_test(endless_chaos_still_gets_on),
        cmocka_unit_test(the_lead_changes_when_the_pattern_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
