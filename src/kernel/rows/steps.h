/*
 * The one source of all row kernels. Each runs down a column of vectors, so that what it has worked
 * out for a row serves the next two, and takes the bits beside a vector from unaligned loads.
 * Including this defines the table that ROW_STEPS names.
 */
#ifndef KERNEL_ROWS_STEPS_H
#define KERNEL_ROWS_STEPS_H

#include <string.h>

#include "base/bits.h"
#include "kernel/logic/rules.h"
#include "kernel/logic/run_gate.h"
#include "kernel/rows/rows.h"

#define VECTOR_WORDS (VECTOR_BYTES / sizeof(uint64_t))
/* Short columns keep the lines that they share in the first-level cache. */
#define COLUMN_ROWS 40
#define WIRE_ROWS 16

#define EACH_COLUMN(batch, planes, most_rows, column)                                              \
    for (size_t top = 0; top < (batch)->rows; top += (most_rows))                                  \
        for (struct column column = column_at(batch, planes, top, most_rows);                      \
             (column).word < (batch)->words; next_column(&(column)))

struct column {
    const uint64_t *from;
    uint64_t *to;
    size_t word;
    size_t rows;
};

INLINE struct column column_at(const struct row_batch *batch, size_t planes, size_t top,
                               size_t most_rows)
{
    const size_t start = top * planes * ROW_WORDS;
    return (struct column){batch->from + start, batch->to + start, 0,
                           MIN(batch->rows - top, most_rows)};
}

INLINE void next_column(struct column *column)
{
    column->from += VECTOR_WORDS;
    column->to += VECTOR_WORDS;
    column->word += VECTOR_WORDS;
}

INLINE vector load_vector(const void *at)
{
    vector v;
    memcpy(&v, at, sizeof v);
    return v;
}

INLINE void store_vector(uint64_t *at, vector v)
{
    memcpy(at, &v, sizeof v);
}

/* The cells in state 1, which are those that count as neighbours, from `lanes` further right. */
INLINE vector load_counted(const uint64_t *row, size_t planes, ptrdiff_t lanes)
{
    vector counted = load_vector((const uint32_t *)row + lanes);
    for (size_t plane = 1; plane < planes; plane++) {
        counted &= ~load_vector((const uint32_t *)(row + plane * ROW_WORDS) + lanes);
    }
    return counted;
}

/* Counted cells, and at the same bits their neighbours in the row. */
struct triple {
    vector west;
    vector own;
    vector east;
};

INLINE struct triple load_triple(const uint64_t *row, size_t planes)
{
    const vector own = load_counted(row, planes, 0);
    return (struct triple){(own + own) | load_counted(row, planes, -1) >> 31, own,
                           own >> 1 | load_counted(row, planes, 1) << 31};
}

INLINE struct row_sums sum_triple(struct triple row)
{
    return add_columns(row.west, row.own, row.east);
}

INLINE void native_column(enum tier tier, size_t planes, const vector *terms, struct column column)
{
    const size_t stride = planes * ROW_WORDS;
    struct small_sum above = sum_triple(load_triple(column.from - stride, planes)).all;
    struct row_sums own = sum_triple(load_triple(column.from, planes));
#pragma GCC unroll 2
    for (size_t at = 0; at < column.rows * stride; at += stride) {
        const struct row_sums below = sum_triple(load_triple(column.from + at + stride, planes));
        struct cells cells = {.low = load_vector(column.from + at)};
        if (planes == 2) {
            cells.high = load_vector(column.from + at + ROW_WORDS);
        }
        cells = next_in_tier(tier, terms, cells, add_rows(own, above, below.all));
        store_vector(column.to + at, cells.low);
        if (planes == 2) {
            store_vector(column.to + at + ROW_WORDS, cells.high);
        }
        above = own.all;
        own = below;
    }
}

#define DEFINE_BUILT_IN_ROWS(name, spelling, planes)                                               \
    static void name##_rows(const struct kernel *kernel, const struct row_batch *batch)            \
    {                                                                                              \
        (void)kernel;                                                                              \
        EACH_COLUMN (batch, planes, COLUMN_ROWS, column) {                                         \
            native_column(TIER_##name, planes, NULL, column);                                      \
        }                                                                                          \
    }

BUILT_IN_RULES(DEFINE_BUILT_IN_ROWS)

static void masked_rows(const struct kernel *kernel, const struct row_batch *batch)
{
    vector terms[2 * NEIGHBOUR_COUNTS];
    for (size_t n = 0; n < NEIGHBOUR_COUNTS; n++) {
        terms[2 * n] = broadcast(kernel->terms[batch->parity][n].always[0]);
        terms[2 * n + 1] = broadcast(kernel->terms[batch->parity][n].alive[0]);
    }
    EACH_COLUMN (batch, 1, COLUMN_ROWS, column) {
        native_column(TIER_MASKED, 1, terms, column);
    }
}

/* A wire is a vector for each row. The neighbours' are `sides`, from one of three rows on. */
struct row_wires {
    vector *at[CIRCUIT_MAX_WIRES];
    vector sides[3][WIRE_ROWS + 2];
    vector store[CIRCUIT_MAX_WIRES][WIRE_ROWS];
};

INLINE void set_row_inputs(struct row_wires *wires, bool uses_count, size_t planes,
                           struct column column)
{
    const size_t stride = planes * ROW_WORDS;
    struct small_sum above = {0};
    struct row_sums own = {0};
    for (size_t i = 0; i < column.rows + 2; i++) {
        const struct triple row = load_triple(column.from - stride + i * stride, planes);
        wires->sides[0][i] = row.west;
        wires->sides[1][i] = row.own;
        wires->sides[2][i] = row.east;
        const struct row_sums below = sum_triple(row);
        if (uses_count && i >= 2) {
            vector bits[4];
            count_bits_of(add_rows(own, above, below.all), bits);
#pragma GCC unroll 4
            for (size_t bit = 0; bit < 4; bit++) {
                wires->store[WIRE_COUNT + bit][i - 2] = bits[bit];
            }
        }
        above = own.all;
        own = below;
    }
    for (size_t plane = 0; plane < planes; plane++) {
        for (size_t i = 0; i < column.rows; i++) {
            wires->store[WIRE_STATE + plane][i] =
                load_vector(column.from + i * stride + plane * ROW_WORDS);
        }
    }
}

static void interpreted_rows(const struct kernel *kernel, const struct row_batch *batch)
{
    const struct circuit *circuit = &kernel->circuits[batch->parity];
    const size_t planes = kernel->planes;
    struct row_wires wires;
    for (size_t i = 0; i < circuit->wire_count; i++) {
        wires.at[i] = wires.store[i];
    }
    for (size_t bit = 0; bit < 8; bit++) {
        const size_t place = bit < 4 ? 8 - bit : 7 - bit; /* in the square, from the north-west */
        wires.at[WIRE_NEIGHBOUR + bit] = &wires.sides[place % 3][place / 3];
    }
    memset(wires.store[WIRE_ZERO], 0, sizeof wires.store[0]);
    memset(wires.store[WIRE_ONE], 0xff, sizeof wires.store[0]);
    EACH_COLUMN (batch, planes, WIRE_ROWS, column) {
        set_row_inputs(&wires, circuit->uses_count, planes, column);
        for (size_t i = 0; i < circuit->gate_count; i++) {
            const struct gate gate = circuit->gates[i];
            run_gate(gate.kind, wires.at[gate.a], wires.at[gate.b], wires.at[gate.c],
                     wires.at[gate.out], WIRE_ROWS);
        }
        for (size_t plane = 0; plane < planes; plane++) {
            const vector *next = wires.at[circuit->outputs[plane]];
            for (size_t i = 0; i < column.rows; i++) {
                store_vector(column.to + (i * planes + plane) * ROW_WORDS, next[i]);
            }
        }
    }
}

#ifdef LOOK_UP
#include "kernel/rows/lookup.h"
#endif

#define BUILT_IN_ROW_STEP(name, spelling, planes) [TIER_##name] = name##_rows,

row_step *const ROW_STEPS[TIER_COUNT] = {[TIER_MASKED] = masked_rows,
                                         [TIER_INTERPRETED] = interpreted_rows,
#ifdef LOOK_UP
                                         [TIER_LOOKED_UP] = looked_up_rows,
#endif
                                         BUILT_IN_RULES(BUILT_IN_ROW_STEP)};

#endif
