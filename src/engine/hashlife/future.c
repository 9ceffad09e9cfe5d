/*
 * A square is a grid of 4 by 4 grandchildren. Its nine overlapping parts of 2 by 2 take the first
 * half of the stride; their futures make a grid of 3 by 3, whose four parts take the rest:
 *
 *     a b c d
 *     e f g h   ->   A B C   ->   W X
 *     i j k l        D E F        Y Z
 *     m n o p        G H I
 *
 * Each of these stages is done for a whole group of squares before the next.
 */
#include "engine/hashlife/future.h"

#include <string.h>

#include "engine/hashlife/walls.h"

/* In a group that is being worked on, and so not to be put in one again. */
#define FUTURE_PENDING (FUTURE_UNKNOWN - 1)
#define MAX_PARTS (GROUP_SIZE * FIRST_PARTS)
#define CLOCK_STEPS_TO_FILL 64
/* Below this level, the smaller a square is, the sooner its future may be forgotten. */
#define COSTLY_LEVEL 10
#define MEMO_LEVEL_SHIFT 16
#define MEMO_PARITY_SHIFT 24

/* Keeps a stage's large arrays out of every level of the recursion. */
#define STAGE static __attribute__((noinline))

/* Estimated nanoseconds. */
#define SQUARE_COST 250
#define LEAF_COST 40

_Static_assert(MAX_PARTS <= NODE_BATCH, "the parts of a group are looked up at once");
_Static_assert(LEAF_SIDE == KERNEL_LEAF_SIDE, "kernels step the store's leaves");

/* Squares of one level whose futures, after the same ticks, are unknown. */
struct group {
    uint32_t level;
    uint64_t ticks;
    uint32_t count;
    bool has_walls;
    uint32_t asked[GROUP_SIZE]; /* the node or memo that gets each future */
    uint32_t walls[GROUP_SIZE];
    struct quad quads[GROUP_SIZE];
};

/* Squares of one level, to be replaced by their futures. */
struct request {
    uint32_t level;
    uint64_t ticks;
    uint32_t count;
    uint32_t *squares;
    const uint32_t *walls; /* NULL if there are none */
};

static bool find_futures(struct solver *solver, const struct request *request);

static bool has_room(struct solver *solver, struct node_table *table, uint32_t count)
{
    if (node_table_room(table) < count) {
        solver->full = table;
        return false;
    }
    return true;
}

static bool join(struct solver *solver, const struct quad *quads, uint32_t count, uint32_t *nodes)
{
    if (!has_room(solver, &solver->store->nodes, count)) {
        return false;
    }
    node_store_join(solver->store, quads, count, nodes);
    return true;
}

STAGE bool step_leaves(struct solver *solver, const struct group *group, uint32_t *futures)
{
    struct node_store *store = solver->store;
    if (!has_room(solver, &store->leaves, group->count)) {
        return false;
    }
    alignas(32) uint16_t rows[GROUP_SIZE * LEAF_MAX_ROWS];
    struct leaf_job jobs[GROUP_SIZE];
    struct leaf_batch batch = {
        .jobs = jobs, .ticks = (uint32_t)group->ticks, .parity = solver->parity};
    for (size_t i = 0; i < group->count; i++) {
        struct leaf_job *job = &jobs[batch.count];
        for (size_t quarter = 0; quarter < QUARTERS; quarter++) {
            job->quarters[quarter] = leaf_at(store, group->quads[i].parts[quarter]);
            __builtin_prefetch(job->quarters[quarter]);
        }
        job->result = &rows[i * store->planes * LEAF_SIDE];
        if (group->walls[i] == 0) {
            batch.count++;
        } else {
            struct window inside;
            walls_to_window(&solver->world, group->walls[i], &inside);
            kernel_step_leaves(solver->kernel,
                               &(struct leaf_batch){job, 1, batch.ticks, batch.parity, &inside});
        }
    }
    if (batch.count != 0) {
        kernel_step_leaves(solver->kernel, &batch);
    }
    node_store_add_leaves(store, rows, group->count, futures);
    return true;
}

/* The walls of `side` by `side` parts of each square, the first of them `start` eighths in. */
static const uint32_t *find_walls(const struct solver *solver, const struct group *group,
                                  uint32_t side, uint32_t start, uint32_t *walls)
{
    if (!group->has_walls) {
        return NULL;
    }
    for (uint32_t i = 0; i < group->count * side * side; i++) {
        walls[i] = walls_of_part(&solver->world, group->walls[i / side / side], group->level,
                                 start + i % side * 2, start + i / side % side * 2);
    }
    return walls;
}

static struct quad middle_of(const struct node_store *store, const struct quad *quad)
{
    return (struct quad){{
        node_at(store, quad->parts[NORTH_WEST])->quad.parts[SOUTH_EAST],
        node_at(store, quad->parts[NORTH_EAST])->quad.parts[SOUTH_WEST],
        node_at(store, quad->parts[SOUTH_WEST])->quad.parts[NORTH_EAST],
        node_at(store, quad->parts[SOUTH_EAST])->quad.parts[NORTH_WEST],
    }};
}

/* Four of the nine parts are the children; the five between them have to be looked up. */
STAGE bool find_first_parts(struct solver *solver, const struct group *group, uint32_t *parts)
{
    enum {
        BETWEEN = FIRST_PARTS - QUARTERS
    };
    struct quad quads[GROUP_SIZE * BETWEEN];
    uint32_t found[GROUP_SIZE * BETWEEN];
    for (size_t i = 0; i < group->count; i++) {
        const uint32_t *children = group->quads[i].parts;
        const uint32_t *nw = node_at(solver->store, children[NORTH_WEST])->quad.parts;
        const uint32_t *ne = node_at(solver->store, children[NORTH_EAST])->quad.parts;
        const uint32_t *sw = node_at(solver->store, children[SOUTH_WEST])->quad.parts;
        const uint32_t *se = node_at(solver->store, children[SOUTH_EAST])->quad.parts;
        struct quad *between = &quads[i * BETWEEN];
        between[0] = (struct quad){{nw[1], ne[0], nw[3], ne[2]}};
        between[1] = (struct quad){{nw[2], nw[3], sw[0], sw[1]}};
        between[2] = (struct quad){{nw[3], ne[2], sw[1], se[0]}};
        between[3] = (struct quad){{ne[2], ne[3], se[0], se[1]}};
        between[4] = (struct quad){{sw[1], se[0], sw[3], se[2]}};
    }
    if (!join(solver, quads, group->count * BETWEEN, found)) {
        return false;
    }
    for (size_t i = 0; i < group->count; i++) {
        const uint32_t *children = group->quads[i].parts;
        const uint32_t *between = &found[i * BETWEEN];
        uint32_t *grid = &parts[i * FIRST_PARTS];
        grid[0] = children[NORTH_WEST];
        grid[1] = between[0];
        grid[2] = children[NORTH_EAST];
        grid[3] = between[1];
        grid[4] = between[2];
        grid[5] = between[3];
        grid[6] = children[SOUTH_WEST];
        grid[7] = between[4];
        grid[8] = children[SOUTH_EAST];
    }
    return true;
}

/* With `only_middles` it gives the middle of each part, which is its future after no ticks. */
STAGE bool find_second_parts(struct solver *solver, uint32_t count, const uint32_t *grids,
                             bool only_middles, uint32_t *parts)
{
    struct quad quads[GROUP_SIZE * SECOND_PARTS];
    for (size_t i = 0; i < count; i++) {
        const uint32_t *grid = &grids[i * FIRST_PARTS];
        struct quad *part = &quads[i * SECOND_PARTS];
        part[NORTH_WEST] = (struct quad){{grid[0], grid[1], grid[3], grid[4]}};
        part[NORTH_EAST] = (struct quad){{grid[1], grid[2], grid[4], grid[5]}};
        part[SOUTH_WEST] = (struct quad){{grid[3], grid[4], grid[6], grid[7]}};
        part[SOUTH_EAST] = (struct quad){{grid[4], grid[5], grid[7], grid[8]}};
    }
    for (uint32_t i = 0; only_middles && i < count * SECOND_PARTS; i++) {
        quads[i] = middle_of(solver->store, &quads[i]);
    }
    return join(solver, quads, count * SECOND_PARTS, parts);
}

static bool step_nodes(struct solver *solver, const struct group *group, uint32_t *futures)
{
    const uint32_t level = group->level - 1;
    const uint64_t first_ticks = MIN(group->ticks, whole_stride(level));
    const uint64_t second_ticks = group->ticks - first_ticks;
    const bool only_middles = second_ticks == 0 && level > FUTURE_MIN_LEVEL;
    uint32_t grids[MAX_PARTS];
    uint32_t walls[MAX_PARTS];
    union {
        uint32_t parts[GROUP_SIZE * SECOND_PARTS];
        struct quad quads[GROUP_SIZE];
    } last;
    solver->frames[level].count = 0;
    return find_first_parts(solver, group, grids) &&
           find_futures(solver, &(struct request){level, first_ticks, group->count * FIRST_PARTS,
                                                  grids, find_walls(solver, group, 3, 0, walls)}) &&
           find_second_parts(solver, group->count, grids, only_middles, last.parts) &&
           (only_middles ||
            find_futures(solver,
                         &(struct request){level, second_ticks, group->count * SECOND_PARTS,
                                           last.parts, find_walls(solver, group, 2, 1, walls)})) &&
           join(solver, last.quads, group->count, futures);
}

static void load_group(const struct node_store *store, struct group *group)
{
    uint32_t any_walls = 0;
    for (size_t i = 0; i < group->count; i++) {
        const struct quad *key = &node_at(store, group->asked[i])->quad;
        const bool is_memo = quad_is_memo(key);
        group->walls[i] = is_memo ? key->parts[1] & WALLS_MASK : 0;
        group->quads[i] = is_memo ? node_at(store, key->parts[0])->quad : *key;
        any_walls |= group->walls[i];
        for (size_t quarter = 0; group->level > FUTURE_MIN_LEVEL && quarter < QUARTERS; quarter++) {
            __builtin_prefetch(node_at(store, group->quads[i].parts[quarter]));
        }
    }
    group->has_walls = any_walls != 0;
}

static void record_progress(struct solver *solver, const struct group *group)
{
    const uint64_t each = group->level == FUTURE_MIN_LEVEL
                              ? LEAF_COST + group->ticks * kernel_cost(solver->kernel)
                              : SQUARE_COST;
    solver->spent += each * group->count;
    solver->spent_short += group->ticks != whole_stride(group->level) ? each * group->count : 0;
    solver->has_progressed = true;
    solver->unclocked += group->count;
    if (solver->unclocked > solver->store->nodes.capacity / CLOCK_STEPS_TO_FILL) {
        solver->unclocked = 0;
        solver->store->clock += CLOCK_STEP;
    }
}

static bool solve_group(struct solver *solver, struct group *group)
{
    uint32_t futures[GROUP_SIZE];
    load_group(solver->store, group);
    const bool solved = (solver->spent < solver->pause_at || !solver->has_progressed) &&
                        (group->level == FUTURE_MIN_LEVEL ? step_leaves(solver, group, futures)
                                                          : step_nodes(solver, group, futures));
    for (size_t i = 0; i < group->count; i++) {
        node_at(solver->store, group->asked[i])->future = solved ? futures[i] : FUTURE_UNKNOWN;
    }
    if (solved) {
        record_progress(solver, group);
    }
    return solved;
}

/* Finds the node or memo that holds the future of each square. */
STAGE bool find_memos(struct solver *solver, const struct request *request, uint32_t *asked)
{
    const uint32_t level = request->level;
    const uint64_t ticks = request->ticks;
    const bool is_plain = ticks == whole_stride(level) && !solver->fills_void;
    /* On a torus, walls only keep the work near the world, which a long stride cannot be. */
    const bool forgets_walls =
        solver->wraps && (level == FUTURE_MIN_LEVEL || ticks > whole_stride(level - 1));
    const uint32_t mark =
        MEMO_MARK | solver->parity << MEMO_PARITY_SHIFT | level << MEMO_LEVEL_SHIFT;
    struct quad memos[MAX_PARTS];
    uint32_t places[MAX_PARTS];
    uint32_t found[MAX_PARTS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < request->count; i++) {
        const uint32_t square = request->squares[i];
        const uint32_t seen = request->walls != NULL ? request->walls[i] : 0;
        const uint32_t walls = forgets_walls ? 0 : seen;
        const bool is_dead = walls_hide_middle(seen) || (square == 0 && !solver->fills_void);
        asked[i] = is_dead ? 0 : square;
        memos[count] =
            (struct quad){{square, mark | walls, (uint32_t)ticks, (uint32_t)(ticks >> 32)}};
        places[count] = i;
        count += !is_dead && !(is_plain && walls == 0);
    }
    if (count != 0 && !join(solver, memos, count, found)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        asked[places[i]] = found[i];
    }
    return true;
}

static bool find_futures(struct solver *solver, const struct request *request)
{
    struct frame *frame = &solver->frames[request->level];
    uint32_t *asked = &frame->asked[frame->count];
    const uint32_t count = request->count;
    if (request->walls == NULL && request->ticks == whole_stride(request->level) &&
        !solver->fills_void) {
        memcpy(asked, request->squares, count * sizeof *asked);
    } else if (!find_memos(solver, request, asked)) {
        return false;
    }
    frame->count += count;

    struct node *const nodes = node_at(solver->store, 0);
    const uint32_t used = solver->store->clock + COSTLY_LEVEL - MIN(request->level, COSTLY_LEVEL);
    struct group group;
    group.level = request->level;
    group.ticks = request->ticks;
    for (size_t next = 0; next < count;) {
        uint32_t unknown = 0;
        for (; next < count && unknown < GROUP_SIZE; next++) {
            struct node *node = &nodes[asked[next]];
            const uint32_t is_unknown = node->future == FUTURE_UNKNOWN;
            node->used = used;
            node->future -= is_unknown * (FUTURE_UNKNOWN - FUTURE_PENDING);
            group.asked[unknown] = asked[next];
            unknown += is_unknown;
        }
        group.count = unknown;
        if (unknown != 0 && !solve_group(solver, &group)) {
            return false;
        }
    }
    for (size_t i = 0; i < count; i++) {
        request->squares[i] = nodes[asked[i]].future;
    }
    return true;
}

bool solver_run(struct solver *solver, struct root root, uint64_t ticks, uint32_t *future)
{
    for (size_t level = 0; level <= root.level; level++) {
        solver->frames[level].count = 0;
    }
    solver->has_progressed = false;
    solver->full = NULL;
    const uint32_t walls = walls_of_root(&solver->world, root.level);
    *future = root.node;
    if (find_futures(solver, &(struct request){root.level, ticks, 1, future, &walls})) {
        return true;
    }
    solver->store->clock += CLOCK_STEP;
    for (size_t level = 0; level <= root.level; level++) {
        for (size_t i = 0; i < solver->frames[level].count; i++) {
            node_at(solver->store, solver->frames[level].asked[i])->used = solver->store->clock;
        }
    }
    return false;
}
