/* The steps of any rule, from its circuit. A gate is dispatched once for several windows. */
#ifndef KERNEL_SLICED_INTERPRETER_H
#define KERNEL_SLICED_INTERPRETER_H

#include "base/bits.h"
#include "kernel/sliced/logic.h"
#include "kernel/sliced/transfer.h"

/* With four, the wires of most rules fit the first-level cache. */
#define BENCH_WINDOWS 4

#define SELECT(a, b, c) ((((b) ^ (c)) & (a)) ^ (c))

typedef vector wire[BENCH_WINDOWS][WINDOW_VECTORS];

/* The windows being stepped are the state wires. */
struct bench {
    wire wires[CIRCUIT_MAX_WIRES];
    const struct window *inside[BENCH_WINDOWS]; /* each may be NULL */
    uint32_t count;
};

INLINE vector *state_rows(struct bench *bench, size_t plane, size_t window)
{
    return bench->wires[WIRE_STATE + plane][window];
}

INLINE void set_constant_wires(struct bench *bench)
{
    memset(bench->wires[WIRE_ZERO], 0, sizeof(wire));
    memset(bench->wires[WIRE_ONE], 0xff, sizeof(wire));
}

INLINE void set_neighbour_wires(struct bench *bench, size_t window,
                                const vector counted[WINDOW_VECTORS])
{
    wire *neighbour = &bench->wires[WIRE_NEIGHBOUR];
    EACH_VECTOR (i) {
        const vector above = i == 0 ? from_lane_above(counted[WINDOW_VECTORS - 1]) : counted[i - 1];
        const vector below = i == WINDOW_VECTORS - 1 ? from_lane_below(counted[0]) : counted[i + 1];
        neighbour[7][window][i] = above << 1;
        neighbour[6][window][i] = above;
        neighbour[5][window][i] = above >> 1;
        neighbour[4][window][i] = counted[i] << 1;
        neighbour[3][window][i] = counted[i] >> 1;
        neighbour[2][window][i] = below << 1;
        neighbour[1][window][i] = below;
        neighbour[0][window][i] = below >> 1;
    }
}

INLINE void store_count(struct bench *bench, size_t window, size_t i, struct neighbour_sum sum)
{
    vector bits[4];
    count_bits_of(sum, bits);
    EACH_VECTOR (bit) {
        bench->wires[WIRE_COUNT + bit][window][i] = bits[bit];
    }
}

INLINE void set_count_wires(struct bench *bench, size_t window,
                            const vector counted[WINDOW_VECTORS])
{
#define STORE_COUNT(i, sum) store_count(bench, window, i, sum)
    SUM_NEIGHBOURS(counted, STORE_COUNT);
}

INLINE void set_input_wires(struct bench *bench, const struct circuit *circuit, uint32_t planes)
{
    for (size_t window = 0; window < bench->count; window++) {
        vector counted[WINDOW_VECTORS]; /* the cells in state 1 */
        EACH_VECTOR (i) {
            counted[i] = state_rows(bench, 0, window)[i];
        }
        for (size_t plane = 1; plane < planes; plane++) {
            EACH_VECTOR (i) {
                counted[i] &= ~state_rows(bench, plane, window)[i];
            }
        }
        if (circuit->uses_neighbours) {
            set_neighbour_wires(bench, window, counted);
        }
        if (circuit->uses_count) {
            set_count_wires(bench, window, counted);
        }
    }
}

#define GATE_CASE(kind, value)                                                                     \
    case kind:                                                                                     \
        for (size_t first = 0; first < vectors; first += WINDOW_VECTORS) {                         \
            EACH_VECTOR (offset) {                                                                 \
                const size_t i = first + offset;                                                   \
                out[i] = (value);                                                                  \
            }                                                                                      \
        }                                                                                          \
        break

INLINE void run_gate(struct bench *bench, struct gate gate, size_t vectors)
{
    const vector *a = (const vector *)&bench->wires[gate.a];
    const vector *b = (const vector *)&bench->wires[gate.b];
    const vector *c = (const vector *)&bench->wires[gate.c];
    vector *out = (vector *)&bench->wires[gate.out];
    switch ((enum gate_kind)gate.kind) {
        GATE_CASE(GATE_AND, a[i] & b[i]);
        GATE_CASE(GATE_OR, a[i] | b[i]);
        GATE_CASE(GATE_XOR, a[i] ^ b[i]);
        GATE_CASE(GATE_AND_NOT, a[i] & ~b[i]);
        GATE_CASE(GATE_OR_NOT, a[i] | ~b[i]);
        GATE_CASE(GATE_SELECT, TERNARY(SELECT, a[i], b[i], c[i]));
        GATE_CASE(GATE_AND_AND, a[i] & b[i] & c[i]);
        GATE_CASE(GATE_AND_OR, (a[i] & b[i]) | c[i]);
        GATE_CASE(GATE_AND_XOR, (a[i] & b[i]) ^ c[i]);
        GATE_CASE(GATE_AND_AND_NOT, a[i] & b[i] & ~c[i]);
    }
}

/* An output may be another plane's state wire, so all are read before any is written. */
INLINE void take_outputs(struct bench *bench, const struct circuit *circuit, uint32_t planes)
{
    for (size_t window = 0; window < bench->count; window++) {
        vector next[RULE_MAX_PLANES][WINDOW_VECTORS];
        for (size_t plane = 0; plane < planes; plane++) {
            EACH_VECTOR (i) {
                next[plane][i] = bench->wires[circuit->outputs[plane]][window][i];
            }
            if (bench->inside[window] != NULL) {
                keep_only(next[plane], bench->inside[window]);
            }
        }
        for (size_t plane = 0; plane < planes; plane++) {
            EACH_VECTOR (i) {
                state_rows(bench, plane, window)[i] = next[plane][i];
            }
        }
    }
}

static void interpret(const struct kernel *kernel, struct bench *bench, uint32_t ticks,
                      uint32_t parity)
{
    const size_t vectors = (size_t)bench->count * WINDOW_VECTORS;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        const struct circuit *circuit = &kernel->circuits[(parity + tick) % 2];
        set_input_wires(bench, circuit, kernel->planes);
        for (uint32_t i = 0; i < circuit->gate_count; i++) {
            run_gate(bench, circuit->gates[i], vectors);
        }
        take_outputs(bench, circuit, kernel->planes);
    }
}

INLINE void load_tile(struct bench *bench, size_t window, const struct tile_batch *batch,
                      uint32_t tile, uint32_t planes)
{
    const struct tile_shape *shape = shape_of_tile(batch, tile);
    bench->inside[window] = shape != NULL ? &shape->inside : NULL;
    for (size_t plane = 0; plane < planes; plane++) {
        gather_tile(batch, tile, plane, planes, state_rows(bench, plane, window));
    }
}

INLINE uint32_t store_tile(struct bench *bench, size_t window, const struct tile_batch *batch,
                           uint32_t tile, uint32_t planes)
{
    const struct tile_shape *shape = &batch->shapes[batch->shape_of[tile]];
    vector difference = {0};
    for (size_t plane = 0; plane < planes; plane++) {
        vector rows[WINDOW_VECTORS];
        EACH_VECTOR (i) {
            rows[i] = state_rows(bench, plane, window)[i] & vectors_of(&shape->own)[i];
        }
        difference |= replace_rows(&batch->to[tile_offset(tile, planes) + plane], rows);
    }
    return changes_of(difference, shape->width, shape->height);
}

static void interpreted_tiles(const struct kernel *kernel, const struct tile_batch *batch)
{
    struct bench bench;
    set_constant_wires(&bench);
    for (uint32_t first = 0; first < batch->count; first += BENCH_WINDOWS) {
        bench.count = MIN(batch->count - first, BENCH_WINDOWS);
        for (uint32_t i = 0; i < bench.count; i++) {
            load_tile(&bench, i, batch, batch->tiles[first + i], kernel->planes);
        }
        interpret(kernel, &bench, batch->ticks, batch->parity);
        for (uint32_t i = 0; i < bench.count; i++) {
            batch->changes[first + i] =
                store_tile(&bench, i, batch, batch->tiles[first + i], kernel->planes);
        }
    }
}

static void interpreted_leaves(const struct kernel *kernel, const struct leaf_batch *batch)
{
    struct bench bench;
    set_constant_wires(&bench);
    for (uint32_t first = 0; first < batch->count; first += BENCH_WINDOWS) {
        bench.count = MIN(batch->count - first, BENCH_WINDOWS);
        for (uint32_t i = 0; i < bench.count; i++) {
            bench.inside[i] = batch->inside;
            for (size_t plane = 0; plane < kernel->planes; plane++) {
                gather_leaves(&batch->jobs[first + i], plane, state_rows(&bench, plane, i));
            }
        }
        interpret(kernel, &bench, batch->ticks, batch->parity);
        for (uint32_t i = 0; i < bench.count; i++) {
            for (size_t plane = 0; plane < kernel->planes; plane++) {
                store_middle(&batch->jobs[first + i], plane, state_rows(&bench, plane, i));
            }
        }
    }
}

static void interpreted_windows(const struct kernel *kernel, struct window *windows, uint32_t count,
                                uint32_t ticks, uint32_t parity)
{
    struct bench bench;
    set_constant_wires(&bench);
    memset(bench.inside, 0, sizeof bench.inside);
    const size_t planes = kernel->planes;
    for (uint32_t first = 0; first < count; first += BENCH_WINDOWS) {
        bench.count = MIN(count - first, BENCH_WINDOWS);
        struct window *group = &windows[first * planes];
        for (size_t i = 0; i < bench.count * planes; i++) {
            memcpy(state_rows(&bench, i % planes, i / planes), &group[i], sizeof *group);
        }
        interpret(kernel, &bench, ticks, parity);
        for (size_t i = 0; i < bench.count * planes; i++) {
            memcpy(&group[i], state_rows(&bench, i % planes, i / planes), sizeof *group);
        }
    }
}

#endif
