#include "cmd/life/viewer/player.h"

#include <math.h>

#include "cmd/life/viewer/raster.h"

#define DEFAULT_FPS 10
#define SLICE_MILLISECONDS 20
/* A measure slower than this is followed by ten times as long without one. */
#define QUICK_MEASURE 0.005
#define MEASURE_REST 10

static const double speeds[] = {1, 2, 5, 10, 20, 30, 60};
#define SPEED_COUNT (sizeof speeds / sizeof speeds[0])

/* Not fmax(), which would have every run of the command load libm. */
static double later(double a, double b)
{
    return a > b ? a : b;
}

void player_init(struct player *player, struct life_universe *universe,
                 const struct viewer_options *options, seconds_clock *clock)
{
    const struct life_info *info = life_info(universe);
    const double file_fps = info->has_delay ? info->delay : 0;
    const double fps = options->has_fps ? options->fps : file_fps;
    *player = (struct player){
        .universe = universe,
        .clock = clock,
        .fps = fps > 0 ? fps : DEFAULT_FPS,
        .stride = options->every != 0 ? options->every : 1,
        .doubling = options->doubling,
        .last = options->has_ticks ? options->ticks : UINT64_MAX,
        .extent_is_stale = true,
    };
    player->is_running = fps > 0 && !player_is_at_end(player);
    player->due = clock() + 1 / player->fps;
}

void player_free(struct player *player)
{
    life_free(player->universe);
    life_free(player->start);
}

bool player_is_at_end(const struct player *player)
{
    return life_tick(player->universe) >= player->last;
}

void player_start(struct player *player)
{
    player->is_running = !player_is_at_end(player);
    player->due = player->clock();
}

void player_stop(struct player *player)
{
    player->is_running = false;
    player->pending = 0;
}

static void ask_for_frame(struct player *player)
{
    const uint64_t tick = life_tick(player->universe);
    const uint64_t left = player->last - tick;
    if (player->doubling) {
        player->stride = tick + player->pending != 0 ? tick + player->pending : 1;
    }
    player->pending = (uint64_t)clamp((int128)player->pending + player->stride, 0, left);
}

void player_step(struct player *player)
{
    if (player->is_running) {
        player_stop(player);
    }
    ask_for_frame(player);
}

void player_change_stride(struct player *player, bool doubled)
{
    player->doubling = false;
    if (doubled && player->stride <= UINT64_MAX / 2) {
        player->stride *= 2;
    } else if (!doubled && player->stride > 1) {
        player->stride /= 2;
        if (player->is_running && player->pending > player->stride) {
            player->pending = player->stride;
        }
    }
}

/* Past the quickest frames, speed comes from more ticks in each. */
void player_change_speed(struct player *player, bool faster)
{
    if (player->fps >= speeds[SPEED_COUNT - 1] && (faster || player->stride > 1)) {
        player_change_stride(player, faster);
        return;
    }
    for (size_t i = 0; i < SPEED_COUNT; i++) {
        const double speed = speeds[faster ? i : SPEED_COUNT - 1 - i];
        if (faster ? speed > player->fps : speed < player->fps) {
            player->due += 1 / speed - 1 / player->fps;
            player->fps = speed;
            return;
        }
    }
}

double player_idle_time(const struct player *player)
{
    if (player->pending != 0) {
        return 0;
    }
    return player->is_running ? later(player->due - player->clock(), 0) : INFINITY;
}

static bool keep_start(struct player *player, bool is_leaving, struct life_error *error)
{
    if (player->start != NULL && !(is_leaving && player->start_is_stale)) {
        return true;
    }
    struct life_universe *copy = life_clone(player->universe, error);
    if (copy == NULL) {
        return false;
    }
    life_free(player->start);
    player->start = copy;
    player->start_is_stale = false;
    return true;
}

bool player_work(struct player *player, bool *has_frame, struct life_error *error)
{
    *has_frame = false;
    if (player_idle_time(player) > 0) {
        return true;
    }
    if (player->pending == 0) {
        /* A late frame is not made up for by a rush of others. */
        player->due = later(player->due + 1 / player->fps, player->clock());
        ask_for_frame(player);
    }
    const uint64_t before = life_tick(player->universe);
    const bool ok = keep_start(player, true, error) &&
                    life_step_for(player->universe, player->pending, SLICE_MILLISECONDS, error);
    const uint64_t done = life_tick(player->universe) - before;
    player->pending -= done;
    player->extent_is_stale = player->extent_is_stale || done != 0;
    *has_frame = player->pending == 0;
    if (!ok || player_is_at_end(player)) {
        player_stop(player);
    }
    return ok;
}

bool player_measure(struct player *player, bool must, struct life_error *error)
{
    const double begun = player->clock();
    const bool is_busy = player->is_running || player->pending != 0;
    if (!player->extent_is_stale || (!must && is_busy && begun < player->next_measure)) {
        return true;
    }
    player->extent_is_stale = !life_measure(player->universe, NULL, &player->extent, error);
    const double cost = player->clock() - begun;
    player->next_measure = cost > QUICK_MEASURE ? begun + cost * (1 + MEASURE_REST) : 0;
    return !player->extent_is_stale;
}

static void note_edit(struct player *player)
{
    player->extent_is_stale = true;
    player->start_is_stale = life_tick(player->universe) == 0;
}

bool player_toggle(struct player *player, int64_t x, int64_t y, struct life_error *error)
{
    static const uint8_t next_in_circuit[] = {3, 2, 0, 1};
    struct life_universe *universe = player->universe;
    if (!keep_start(player, false, error)) {
        return false;
    }
    note_edit(player);
    if (is_circuit(universe)) {
        return life_set_cell(universe, x, y, next_in_circuit[life_get_cell(universe, x, y)], error);
    }
    return life_toggle_cell(universe, x, y, error);
}

bool player_clear(struct player *player, struct life_error *error)
{
    player_stop(player);
    if (!keep_start(player, true, error)) {
        return false;
    }
    life_clear(player->universe);
    note_edit(player);
    return true;
}

bool player_reset(struct player *player, struct life_error *error)
{
    player_stop(player);
    if (player->start == NULL) {
        return true;
    }
    /* The copy itself comes back, as there may be no memory left for another. */
    life_free(player->universe);
    player->universe = player->start;
    player->start = NULL;
    player->start_is_stale = false;
    player->extent_is_stale = true;
    return player_measure(player, true, error);
}
