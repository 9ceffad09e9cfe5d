/*
 * What a kernel does for the dense engine: one tick of a rectangle of plain rows. Bit i of word w
 * is column 64 w + i, and the planes of a row lie one after another:
 *
 *     |<------------------- planes * ROW_WORDS ------------------->|
 *     | row 0, plane 0              | row 0, plane 1               |
 *     | row 1, plane 0              | row 1, plane 1               |
 *
 * It works in whole vectors, so it may write up to ROW_OVERRUN words past the last of each row. It
 * reads a row and a word further all round.
 */
#ifndef KERNEL_ROWS_ROWS_H
#define KERNEL_ROWS_ROWS_H

#include <stddef.h>
#include <stdint.h>

/* Six cache lines: no power of two, so that a column is spread over the cache. */
#define ROW_WORDS 48
#define ROW_OVERRUN 7

struct kernel;

struct row_batch {
    const uint64_t *from;
    uint64_t *to;
    size_t words;
    size_t rows;
    uint32_t parity; /* of the generation being left */
};

typedef void row_step(const struct kernel *kernel, const struct row_batch *batch);

/* For each tier that the instruction set has. */
extern row_step *const portable_rows[];
extern row_step *const avx2_rows[];
extern row_step *const avx512_rows[];
extern row_step *const neon_rows[];

void kernel_step_rows(const struct kernel *kernel, const struct row_batch *batch);
/* Roughly the nanoseconds that a tick of 64 cells takes. */
double kernel_row_cost(const struct kernel *kernel);

#endif
