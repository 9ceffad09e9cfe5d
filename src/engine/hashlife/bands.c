#include "engine/hashlife/bands.h"

#include <string.h>

#include "pattern/tree/nodes.h"

#define WINDOW_LEVEL (LEAF_LEVEL + 1)
#define PERIOD 8
#define SAMPLED_WINDOWS 16
/* Cuts are tried at the middle lane, and then a gap apart on either side of it. */
#define CUTS_TRIED 5
#define MAX_NESTING 6
/* Smaller squares are quicker to merge again than to look up. */
#define MIN_MEMO_LEVEL 10
#define MERGE_BATCH 32

/* Estimated nanoseconds. */
#define NODE_COST 80
#define WINDOW_COST 150

/* Cell (x, y) is in lane x * across_x + y * across_y. A step forwards takes PERIOD ticks. */
static const struct heading {
    int32_t across_x;
    int32_t across_y;
    int32_t step_x;
    int32_t step_y;
    int32_t gap; /* cells more lanes apart than this are more than 2 * PERIOD cells apart */
} headings[HEADINGS] = {
    {1, -1, 2, 2, 4 * PERIOD},
    {1, 1, 2, -2, 4 * PERIOD},
    {0, 1, 4, 0, 2 * PERIOD},
    {1, 0, 0, 4, 2 * PERIOD},
};

enum motion {
    FORWARDS = 1,
    BACKWARDS = 2,
    RIGID = FORWARDS | BACKWARDS, /* either of them */
    ONLY_SHIPS = 4,               /* as far as was seen. Without it, a square is not worth a try. */
    ANY_MOTION = RIGID | ONLY_SHIPS,
    MOTION_BITS = 3,
};

/* The lanes count from the square's corner, and are known only if it has some motion. */
struct shape {
    int32_t min;
    int32_t max;
    uint32_t motion;
    bool is_steady; /* it has been split */
};

/* In a note, a shape is one word, so that threads see all of it or none. */
#define LANE_BITS 28
#define LANE_BIAS (1 << (LANE_BITS - 1))
#define STEADY_BIT 63

static void note_shape(const struct band_work *work, uint32_t node, struct shape shape)
{
    const uint64_t word =
        (uint64_t)shape.is_steady << STEADY_BIT | (uint64_t)shape.motion << 2 * LANE_BITS |
        (uint64_t)(shape.max + LANE_BIAS) << LANE_BITS | (uint64_t)(shape.min + LANE_BIAS);
    if (!work->has_stopped) {
        __atomic_store_n(&work->notes[node].shape, word, __ATOMIC_RELAXED);
    }
}

static struct shape shape_from(uint64_t word)
{
    return (struct shape){(int32_t)(word % (1U << LANE_BITS)) - LANE_BIAS,
                          (int32_t)((word >> LANE_BITS) % (1U << LANE_BITS)) - LANE_BIAS,
                          word >> 2 * LANE_BITS & ANY_MOTION, word >> STEADY_BIT != 0};
}

static void note_halves(const struct band_work *work, uint32_t node, const uint32_t halves[2])
{
    if (!work->has_stopped && halves[0] != 0 && halves[1] != 0) {
        __atomic_store_n(&work->notes[node].halves, (uint64_t)halves[1] << 32 | halves[0],
                         __ATOMIC_RELEASE);
    }
}

static bool recall_halves(const struct band_work *work, uint32_t node, uint32_t halves[2])
{
    const uint64_t word = __atomic_load_n(&work->notes[node].halves, __ATOMIC_ACQUIRE);
    halves[0] = (uint32_t)word;
    halves[1] = (uint32_t)(word >> 32);
    return word != 0;
}

static struct quad children_of(const struct band_work *work, uint32_t node)
{
    return node_at(work->writer->store, node)->quad;
}

static void join(struct band_work *work, const struct quad *quads, uint32_t count, uint32_t *nodes)
{
    work->spent += (uint64_t)count * NODE_COST;
    if (work->has_stopped || !node_writer_join(work->writer, quads, count, nodes)) {
        work->has_stopped = true;
        memset(nodes, 0, count * sizeof *nodes);
    }
}

/* How the middle of four leaves moves: MOTION_BITS for each heading. */
static uint32_t window_motions(struct band_work *work, struct quad window)
{
    const struct node_store *store = work->writer->store;
    alignas(32) uint16_t after[LEAF_MAX_ROWS];
    struct leaf_job job = {.result = after};
    for (size_t i = 0; i < QUARTERS; i++) {
        job.quarters[i] = leaf_at(store, window.parts[i]);
    }
    kernel_step_leaves(work->kernel, &(struct leaf_batch){&job, 1, PERIOD, 0, NULL});
    work->spent += WINDOW_COST;

    uint32_t wrong[HEADINGS][MOTION_BITS] = {{0}};
    for (size_t first = 0; first < (size_t)store->planes * LEAF_SIDE; first += LEAF_SIDE) {
        uint32_t before[2 * LEAF_SIDE];
        for (size_t row = 0; row < COUNT_OF(before); row++) {
            const uint16_t *const *pair = &job.quarters[row / LEAF_SIDE * 2];
            const size_t place = first + row % LEAF_SIDE;
            before[row] = (uint32_t)pair[1][place] << LEAF_SIDE | pair[0][place];
        }
        for (size_t i = 0; i < HEADINGS; i++) {
            const int32_t x = headings[i].step_x;
            const int32_t y = headings[i].step_y;
            for (int32_t row = 0; row < LEAF_SIDE; row++) {
                const uint32_t cells = after[first + (size_t)row];
                const uint32_t forwards = before[LEAF_SIDE / 2 + row - y] >> (LEAF_SIDE / 2 - x);
                const uint32_t backwards = before[LEAF_SIDE / 2 + row + y] >> (LEAF_SIDE / 2 + x);
                wrong[i][0] |= cells ^ forwards;
                wrong[i][1] |= cells ^ backwards;
                wrong[i][2] |= cells & ~(forwards | backwards);
            }
        }
    }
    uint32_t motions = 0;
    for (uint32_t bit = 0; bit < HEADINGS * MOTION_BITS; bit++) {
        motions |= (uint32_t)((uint16_t)wrong[bit / MOTION_BITS][bit % MOTION_BITS] == 0) << bit;
    }
    return motions;
}

/* One of a square's nine overlapping parts that holds cells, chosen by `random`. */
static struct quad random_part(const struct band_work *work, struct quad square, uint64_t random)
{
    struct quad parts[SEAMS + QUARTERS];
    quad_seams(work->writer->store, &square, parts);
    for (size_t i = 0; i < QUARTERS; i++) {
        parts[SEAMS + i] = children_of(work, square.parts[i]);
    }
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        parts[count] = parts[i];
        count += !quad_is_empty(&parts[i]);
    }
    return parts[random % MAX(count, 1)];
}

uint32_t bands_sample(struct band_work *work, struct quad square, uint32_t level)
{
    uint64_t random = square.parts[NORTH_WEST] + square.parts[SOUTH_EAST];
    uint32_t motions = UINT32_MAX;
    for (uint32_t i = 0; i < SAMPLED_WINDOWS && motions != 0; i++) {
        struct quad window = square;
        for (uint32_t below = level; below > WINDOW_LEVEL; below--) {
            window = random_part(work, window, random_next(&random));
        }
        motions &= window_motions(work, window);
    }
    uint32_t opposed = 0;
    for (uint32_t i = 0; i < HEADINGS; i++) {
        opposed |= (uint32_t)((motions >> i * MOTION_BITS & ANY_MOTION) == ONLY_SHIPS) << i;
    }
    return opposed;
}

static struct shape shape_of_leaf(const struct band_work *work, uint32_t leaf)
{
    const struct heading *heading = &headings[work->heading];
    uint64_t lanes = 0;
    for (int32_t row = 0; row < LEAF_SIDE; row++) {
        const uint64_t live = leaf_live_row(work->writer->store, leaf, (uint32_t)row);
        lanes |= (heading->across_x != 0 ? live : live != 0)
                 << (LEAF_SIDE + row * heading->across_y);
    }
    return (struct shape){(int32_t)lowest_bit(lanes) - LEAF_SIDE,
                          (int32_t)highest_bit(lanes) - LEAF_SIDE, ANY_MOTION, false};
}

static int32_t lane_of_quarter(const struct band_work *work, uint32_t level, int32_t quarter)
{
    const struct heading *heading = &headings[work->heading];
    return (quarter % 2 * heading->across_x + quarter / 2 * heading->across_y) * (1 << (level - 1));
}

static struct shape shape_of(struct band_work *work, uint32_t square, uint32_t level);

/* The windows of a square's children leave out the seams between them. */
static uint32_t motion_of_seams(struct band_work *work, struct quad square, uint32_t level,
                                uint32_t motion)
{
    struct quad quads[SEAMS];
    uint32_t seams[SEAMS];
    quad_seams(work->writer->store, &square, quads);
    join(work, quads, SEAMS, seams);
    for (size_t i = 0; i < SEAMS && motion != 0; i++) {
        motion &= seams[i] != 0 ? shape_of(work, seams[i], level - 1).motion : ANY_MOTION;
    }
    return motion;
}

static struct shape shape_of_quarters(struct band_work *work, uint32_t node, uint32_t level)
{
    const struct quad square = children_of(work, node);
    uint32_t motion = level == WINDOW_LEVEL
                          ? window_motions(work, square) >> work->heading * MOTION_BITS & ANY_MOTION
                          : ANY_MOTION;
    int32_t min = 2 << level;
    int32_t max = -min;
    for (int32_t i = 0; i < QUARTERS && motion != 0; i++) {
        if (square.parts[i] != 0) {
            const struct shape part = shape_of(work, square.parts[i], level - 1);
            motion &= part.motion;
            min = MIN(min, part.min + lane_of_quarter(work, level, i));
            max = MAX(max, part.max + lane_of_quarter(work, level, i));
        }
    }
    /* Where nothing is to be proved, the smallest seams are enough to turn most squares away. */
    if (level == WINDOW_LEVEL + 1 ? motion != 0 : level > WINDOW_LEVEL && (motion & RIGID) != 0) {
        motion = motion_of_seams(work, square, level, motion);
    }
    return (struct shape){min, max, motion, false};
}

static struct shape find_shape(struct band_work *work, uint32_t node, uint32_t level)
{
    struct shape shape;
    uint32_t halves[2];
    if (recall_halves(work, node, halves)) {
        const struct shape low = shape_of(work, halves[0], level);
        const struct shape high = shape_of(work, halves[1], level);
        shape = (struct shape){MIN(low.min, high.min), MAX(low.max, high.max),
                               low.motion & high.motion & ONLY_SHIPS, false};
    } else {
        shape = shape_of_quarters(work, node, level);
    }
    work->spent += NODE_COST;
    note_shape(work, node, shape);
    /* Each shape that is noted is progress, so this is where the work can pause. */
    work->has_stopped |= work->spent >= work->pause_at;
    return shape;
}

/* The square is not empty. */
static struct shape shape_of(struct band_work *work, uint32_t square, uint32_t level)
{
    if (work->has_stopped) {
        return (struct shape){0};
    }
    if (level == LEAF_LEVEL) {
        return shape_of_leaf(work, square);
    }
    const uint64_t word = __atomic_load_n(&work->notes[square].shape, __ATOMIC_RELAXED);
    return word != 0 ? shape_from(word) : find_shape(work, square, level);
}

/* Whether `lane` lies between the halves, with a whole gap. */
static bool are_apart(struct band_work *work, const uint32_t halves[2], uint32_t level,
                      const int32_t *lane)
{
    if (halves[0] == 0 || halves[1] == 0) {
        return false;
    }
    const struct shape low = shape_of(work, halves[0], level);
    const struct shape high = shape_of(work, halves[1], level);
    return low.motion != 0 && high.motion != 0 &&
           high.min - low.max > headings[work->heading].gap &&
           (lane == NULL || (low.max < *lane && *lane <= high.min));
}

/* Sorts a square's leaves into those that begin before `lane`, and the rest. */
static void cut(struct band_work *work, uint32_t square, uint32_t level, int32_t lane,
                uint32_t halves[2])
{
    halves[0] = halves[1] = 0;
    if (square == 0) {
        return;
    }
    const struct shape shape = shape_of(work, square, level);
    if (level == LEAF_LEVEL || shape.motion == 0 || shape.max < lane || shape.min >= lane) {
        halves[shape.min >= lane] = square;
        return;
    }
    if (recall_halves(work, square, halves) && are_apart(work, halves, level, &lane)) {
        return;
    }
    struct quad quads[2];
    for (int32_t i = 0; i < QUARTERS; i++) {
        cut(work, children_of(work, square).parts[i], level - 1,
            lane - lane_of_quarter(work, level, i), halves);
        quads[0].parts[i] = halves[0];
        quads[1].parts[i] = halves[1];
    }
    join(work, quads, 2, halves);
    note_halves(work, square, halves);
}

static bool find_gap(struct band_work *work, uint32_t square, uint32_t level, struct shape shape,
                     uint32_t halves[2])
{
    if (recall_halves(work, square, halves) && are_apart(work, halves, level, NULL)) {
        return true;
    }
    const int32_t gap = headings[work->heading].gap;
    for (int32_t i = 1; i <= CUTS_TRIED && shape.max - shape.min > gap; i++) {
        cut(work, square, level, (shape.min + shape.max) / 2 + i / 2 * (i % 2 == 0 ? gap : -gap),
            halves);
        if (are_apart(work, halves, level, NULL)) {
            return true;
        }
    }
    return false;
}

static bool is_steady(struct band_work *work, uint32_t square, uint32_t level, uint32_t nesting);

static bool split(struct band_work *work, uint32_t square, uint32_t level, uint32_t nesting,
                  uint32_t halves[2])
{
    struct shape shape = shape_of(work, square, level);
    if (shape.motion != ONLY_SHIPS || nesting > MAX_NESTING) {
        return false;
    }
    shape.is_steady = find_gap(work, square, level, shape, halves) &&
                      is_steady(work, halves[0], level, nesting + 1) &&
                      is_steady(work, halves[1], level, nesting + 1);
    shape.motion = shape.is_steady ? ONLY_SHIPS : 0;
    note_shape(work, square, shape);
    return shape.is_steady && !work->has_stopped;
}

static bool is_steady(struct band_work *work, uint32_t square, uint32_t level, uint32_t nesting)
{
    const struct shape shape = shape_of(work, square, level);
    uint32_t halves[2];
    return (shape.motion & RIGID) != 0 || shape.is_steady ||
           split(work, square, level, nesting, halves);
}

bool bands_split(struct band_work *work, uint32_t square, uint32_t level, uint32_t halves[2])
{
    return split(work, square, level, 0, halves);
}

/* The square of a part's size that lies `x` and `y` eighths of its side into four such parts. */
static uint32_t square_inside(struct band_work *work, struct quad quad, uint32_t x, uint32_t y)
{
    if ((x | y) == 0 || quad_is_empty(&quad)) {
        return quad.parts[NORTH_WEST];
    }
    uint32_t grid[4][4];
    for (size_t i = 0; i < QUARTERS; i++) {
        const struct quad part = children_of(work, quad.parts[i]);
        memcpy(&grid[i / 2 * 2][i % 2 * 2], &part.parts[NORTH_WEST], 2 * sizeof(uint32_t));
        memcpy(&grid[i / 2 * 2 + 1][i % 2 * 2], &part.parts[SOUTH_WEST], 2 * sizeof(uint32_t));
    }
    for (size_t i = 0; i < QUARTERS; i++) {
        const size_t left = x / 4 + i % 2;
        const size_t top = y / 4 + i / 2;
        const struct quad around = {
            {grid[top][left], grid[top][left + 1], grid[top + 1][left], grid[top + 1][left + 1]}};
        quad.parts[i] = square_inside(work, around, x % 4 * 2, y % 4 * 2);
    }
    uint32_t square = 0;
    if (!quad_is_empty(&quad)) {
        join(work, &quad, 1, &square);
    }
    return square;
}

bool bands_move(struct band_work *work, uint32_t square, uint32_t level, uint32_t *future)
{
    const uint32_t motion = shape_of(work, square, level).motion;
    if ((motion & RIGID) == 0) {
        return false;
    }
    /* A whole stride is half a part's side in ticks: a step of 2 makes an eighth of that side. */
    const int32_t sign = (motion & FORWARDS) != 0 ? 1 : -1;
    *future = square_inside(work, children_of(work, square),
                            (uint32_t)(4 - sign * headings[work->heading].step_x / 2),
                            (uint32_t)(4 - sign * headings[work->heading].step_y / 2));
    return !work->has_stopped;
}

static uint32_t merge_leaves(struct band_work *work, uint32_t first, uint32_t second)
{
    const struct node_store *store = work->writer->store;
    uint16_t rows[LEAF_MAX_ROWS];
    for (uint32_t i = 0; i < store->planes * LEAF_SIDE; i++) {
        rows[i] = leaf_at(store, first)[i] | leaf_at(store, second)[i];
    }
    uint32_t leaf = 0;
    work->has_stopped |= !node_writer_add_leaves(work->writer, rows, 1, &leaf);
    return leaf;
}

/* Pairs of squares that both hold cells, and where each one's union goes. */
struct pairs {
    uint32_t count;
    uint32_t squares[MERGE_BATCH][2];
    uint32_t *unions[MERGE_BATCH];
};

static void merge_pairs(struct band_work *work, struct pairs *pairs, uint32_t level);

static void add_pair(struct band_work *work, struct pairs *pairs, uint32_t level, uint32_t first,
                     uint32_t second, uint32_t *result)
{
    *result = first | second;
    if (first == 0 || second == 0) {
        return;
    }
    if (level == LEAF_LEVEL) {
        *result = merge_leaves(work, first, second);
        return;
    }
    __builtin_prefetch(node_at(work->writer->store, first));
    __builtin_prefetch(node_at(work->writer->store, second));
    pairs->squares[pairs->count][0] = first;
    pairs->squares[pairs->count][1] = second;
    pairs->unions[pairs->count++] = result;
    if (pairs->count == MERGE_BATCH) {
        merge_pairs(work, pairs, level);
    }
}

/* Takes out the pairs whose unions are known, and gives the memos of the others. */
static void recall_unions(struct band_work *work, struct pairs *pairs, uint32_t *memos)
{
    struct quad keys[MERGE_BATCH];
    const uint32_t count = pairs->count;
    for (size_t i = 0; i < count; i++) {
        keys[i] =
            (struct quad){{pairs->squares[i][0], MEMO_MARK | MEMO_OF_PAIR, pairs->squares[i][1]}};
    }
    join(work, keys, count, memos);
    pairs->count = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t known =
            __atomic_load_n(&node_at(work->writer->store, memos[i])->future, __ATOMIC_ACQUIRE);
        *pairs->unions[i] = known;
        memmove(pairs->squares[pairs->count], pairs->squares[i], sizeof pairs->squares[i]);
        pairs->unions[pairs->count] = pairs->unions[i];
        memos[pairs->count] = memos[i];
        pairs->count += known == FUTURE_UNKNOWN;
    }
}

/* Merges many at once, so that their cache misses overlap, and empties the list. */
static void merge_pairs(struct band_work *work, struct pairs *pairs, uint32_t level)
{
    uint32_t memos[MERGE_BATCH];
    const bool has_memos = level >= MIN_MEMO_LEVEL;
    if (has_memos && pairs->count != 0) {
        recall_unions(work, pairs, memos);
    }
    if (pairs->count == 0 || work->has_stopped) {
        pairs->count = 0;
        return;
    }
    struct quad quads[MERGE_BATCH];
    struct pairs parts;
    parts.count = 0;
    for (size_t i = 0; i < pairs->count; i++) {
        const struct quad first = children_of(work, pairs->squares[i][0]);
        const struct quad second = children_of(work, pairs->squares[i][1]);
        for (size_t j = 0; j < QUARTERS; j++) {
            add_pair(work, &parts, level - 1, first.parts[j], second.parts[j], &quads[i].parts[j]);
        }
    }
    merge_pairs(work, &parts, level - 1);
    uint32_t unions[MERGE_BATCH];
    join(work, quads, pairs->count, unions);
    for (size_t i = 0; i < pairs->count && !work->has_stopped; i++) {
        *pairs->unions[i] = unions[i];
        uint32_t halves[2];
        if (level >= BAND_MIN_LEVEL && !recall_halves(work, unions[i], halves) &&
            __atomic_load_n(&node_at(work->writer->store, unions[i])->used, __ATOMIC_RELAXED) ==
                0) {
            work->new_strides += UINT64_C(1) << (BAND_MAX_LEVEL - (level - 2));
        }
        /* The next split of this square, or of one around it, then has little to do. */
        note_halves(work, unions[i], pairs->squares[i]);
        if (has_memos) {
            __atomic_store_n(&node_at(work->writer->store, memos[i])->future, unions[i],
                             __ATOMIC_RELEASE);
        }
    }
    pairs->count = 0;
}

void bands_merge(struct band_work *work, const uint32_t *halves, uint32_t count, uint32_t level,
                 uint32_t *unions)
{
    struct pairs pairs;
    pairs.count = 0;
    for (size_t i = 0; i < count; i++) {
        add_pair(work, &pairs, level, halves[2 * i], halves[2 * i + 1], &unions[i]);
    }
    merge_pairs(work, &pairs, level);
}
