#include "engine/dense/pass.h"

#include "base/memory.h"
#include "engine/dense/halo.h"
#include "os/thread_pool.h"

/* Deeper halos save trips to memory, but are computed twice. */
#define USUAL_TICKS 16
/* Both sides of a patch then fit a second-level cache of 512 KB. */
#define PATCH_LINES 384
#define LEAST_PATCH_ROWS 64
/* Nanoseconds: for a pass, for each patch, for copying a word, and for each line that is copied. */
#define PASS_COST 100
#define PATCH_COST 200
#define WORD_COST 0.5
#define LINE_COST 12
#define WORTH_SHARING 20000
/* Threads meet no more often than this, so that they seldom wait for the last patch. */
#define PATCHES_FOR_EACH_THREAD 24
#define LIVE_WORDS (CACHE_LINE / sizeof(uint64_t))

uint32_t pass_depth(const struct engine_setup *setup)
{
    const uint32_t depth = halo_depth(setup);
    return MIN(depth, USUAL_TICKS);
}

static uint64_t parts(uint64_t whole, uint64_t part)
{
    return (whole - 1) / part + 1;
}

struct plan pass_plan(const struct engine_setup *setup, struct life_rect area, uint32_t ticks)
{
    const uint64_t planes = setup->rule->planes;
    const uint64_t words = coordinate_distance(block_start(area.min_x), area.max_x) / 64 + 1;
    const uint64_t rows = MIN(rect_last_row(&area), UINT64_MAX - 1) + 1;
    struct plan plan = {.ticks = ticks, .workers = 1, .columns = parts(words, PATCH_WORDS)};
    const double row_time =
        (double)(parts(words + plan.columns, 4) * 4) * ticks * kernel_row_cost(setup->kernel) +
        (double)planes * ((double)words * WORD_COST + (double)plan.columns * LINE_COST);
    uint64_t bands = parts(rows, MAX(PATCH_LINES / planes, LEAST_PATCH_ROWS));
    if (row_time * (double)rows > WORTH_SHARING) {
        /* Where there are few patches, every thread should get as many. */
        plan.workers = life_context_threads(setup->context);
        if (bands < PATCHES_FOR_EACH_THREAD * plan.workers / plan.columns) {
            bands = MIN(parts(bands, plan.workers) * plan.workers, parts(rows, LEAST_PATCH_ROWS));
        }
    }
    plan.patch_rows = parts(rows, bands);
    bands = parts(rows, plan.patch_rows);
    plan.patches = bands * plan.columns;
    plan.time = PASS_COST + (double)bands * (row_time * (double)(plan.patch_rows + ticks) +
                                             (double)plan.columns * PATCH_COST);
    return plan;
}

static size_t worker_words(const struct pass *pass)
{
    return LIVE_WORDS +
           patch_scratch(pass->plan.patch_rows, pass->plan.ticks, pass->job.grid->now.cells.planes);
}

static struct life_rect *worker_live(const struct pass *pass, uint32_t worker)
{
    return (struct life_rect *)(pass->scratch + worker * worker_words(pass));
}

static bool begin(struct pass *pass, struct grid *grid, const struct engine_setup *setup,
                  uint32_t ticks, uint32_t parity, struct life_error *error)
{
    pass->left = 0;
    const struct life_rect reach =
        rule_fills_void(setup->rule) ? grid->world.bounds
                                     : grid_reach(grid, grid_absolute(grid, grid->now.live), ticks);
    if (!grid_cover(grid, reach, true, error) || !grid_need_next(grid, error)) {
        return false;
    }
    const struct life_rect local = grid_local(grid, reach);
    pass->area = rect_union(&local, &grid->next.live);
    pass->plan = pass_plan(setup, pass->area, ticks);
    pass->job = (struct patch_job){grid, setup, ticks, parity, grid->next.live};
    const size_t words = pass->plan.workers * worker_words(pass);
    if (words > pass->scratch_words) {
        memory_free(pass->scratch);
        pass->scratch = memory_new(grid->context, words, sizeof *pass->scratch, error);
        pass->scratch_words = pass->scratch != NULL ? words : 0;
        if (pass->scratch == NULL) {
            return false;
        }
    }
    for (uint32_t worker = 0; worker < pass->plan.workers; worker++) {
        *worker_live(pass, worker) = NO_CELLS;
    }
    grid->next.live = pass->area;
    pass->left = pass->plan.patches;
    return true;
}

static void step_patch(void *user, uint32_t task, uint32_t worker)
{
    const struct pass *pass = user;
    const struct plan *plan = &pass->plan;
    const uint64_t number = plan->patches - pass->left + task;
    const int64_t x =
        block_start(pass->area.min_x) + (int64_t)(number % plan->columns * PATCH_WORDS * 64);
    const int64_t y = pass->area.min_y + (int64_t)(number / plan->columns * plan->patch_rows);
    const struct life_rect patch = {
        x,
        MIN(x + PATCH_WORDS * 64 - 1, pass->area.max_x | 63),
        y,
        MIN(y + (int64_t)plan->patch_rows - 1, pass->area.max_y),
    };
    struct life_rect *all = worker_live(pass, worker);
    const struct life_rect live = patch_step(&pass->job, patch, (uint64_t *)all + LIVE_WORDS);
    *all = rect_union(all, &live);
}

/* Steps patches for about `work` nanoseconds, and returns that time. */
static uint64_t step_patches(struct pass *pass, uint64_t work)
{
    const struct plan *plan = &pass->plan;
    const double each = plan->time / (double)plan->patches / plan->workers;
    const uint64_t least = plan->workers == 1 ? 1 : PATCHES_FOR_EACH_THREAD * plan->workers;
    const uint64_t affordable = (uint64_t)MIN((double)work / each, INT32_MAX);
    const uint32_t count = (uint32_t)parts(pass->left, parts(pass->left, MAX(least, affordable)));
    if (plan->workers > 1) {
        pool_run(pass->job.grid->context, count, step_patch, pass);
    } else {
        for (uint32_t task = 0; task < count; task++) {
            step_patch(pass, task, 0);
        }
    }
    pass->left -= count;
    return (uint64_t)(each * count) + 1;
}

static void end(const struct pass *pass, struct grid *grid)
{
    struct phase result = {grid->next.cells, NO_CELLS};
    for (uint32_t worker = 0; worker < pass->plan.workers; worker++) {
        result.live = rect_union(&result.live, worker_live(pass, worker));
    }
    grid->next = grid->now;
    grid->now = result;
}

bool pass_advance(struct pass *pass, struct grid *grid, const struct engine_setup *setup,
                  struct advance *advance, struct life_error *error)
{
    advance->done = 0;
    advance->spent = 0;
    do {
        if (is_empty_rect(&grid->now.live) && !rule_fills_void(setup->rule)) {
            advance->done = advance->ticks;
            return true;
        }
        const uint64_t ticks = advance->ticks - advance->done;
        const uint32_t parity = (uint32_t)((advance->parity + advance->done) % 2);
        const bool resumes =
            pass->left != 0 && pass->job.ticks <= ticks && pass->job.parity == parity;
        if (!resumes &&
            !begin(pass, grid, setup, (uint32_t)MIN(ticks, pass->depth), parity, error)) {
            return false;
        }
        advance->spent += step_patches(pass, advance->work - advance->spent);
        if (pass->left == 0) {
            end(pass, grid);
            advance->done += pass->job.ticks;
        }
    } while (pass->left == 0 && advance->done < advance->ticks && advance->spent < advance->work);
    return true;
}
