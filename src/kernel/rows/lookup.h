/*
 * Any two-state rule from its table (isa.h), a column in eight at a time: a cell for every byte. An
 * instruction set that can defines LOOK_UP and PICK_BYTES as for sliced/lookup.h, and
 * AVERAGE_BYTES(a, b), which rounds up.
 */
#ifndef KERNEL_ROWS_LOOKUP_H
#define KERNEL_ROWS_LOOKUP_H

#include "kernel/isa.h"
#include "kernel/rows/lines.h"

/* Moves a column of each byte, from -1 to 8, to one of its bits. */
INLINE vector column_to(struct triple row, int column, int bit)
{
    if (column == bit) {
        return row.own;
    }
    return column < bit ? row.west << (bit - column - 1) : row.east >> (column - bit - 1);
}

INLINE vector three_cells(struct triple row, int column)
{
    return (column < 6 ? row.west >> column : row.east >> (column - 2)) & 7 * EACH_BYTE;
}

INLINE vector table_vector(const uint8_t *bytes)
{
    vector v;
    for (size_t i = 0; i < sizeof v; i += 16) {
        memcpy((uint8_t *)&v + i, bytes, 16);
    }
    return v;
}

static void looked_up_rows(const struct kernel *kernel, const struct row_batch *batch)
{
    static const uint8_t bits[16] = {1, 2, 4, 8, 16, 32, 64, 128};
    const vector bit_numbered = table_vector(bits);
    const struct rule_table *table = &kernel->tables[batch->parity];
    const vector parts[] = {table_vector(table->parts[0]), table_vector(table->parts[1]),
                            table_vector(table->parts[2]), table_vector(table->parts[3])};
    EACH_COLUMN (batch, 1, batch->rows, column) {
        vector threes[2][8];
        struct triple own = load_triple(column.from, 1, false);
        EACH_PASS (pass) {
            threes[0][pass] = three_cells(load_triple(column.from - LINE_WORDS, 1, false), pass);
            threes[1][pass] = three_cells(own, pass);
        }
        for (size_t i = 0; i < column.rows; i++) {
            const struct triple below = load_triple(column.from + (i + 1) * LINE_WORDS, 1, false);
            vector next = {0};
            EACH_PASS (pass) {
                const vector index =
                    threes[i % 2][pass] | (column_to(own, pass - 1, 3) & 8 * EACH_BYTE);
                const vector centre = column_to(own, pass, 7);
                const vector outcomes = PICK_BYTES(
                    PICK_BYTES(LOOK_UP(parts[0], index), LOOK_UP(parts[1], index), centre),
                    PICK_BYTES(LOOK_UP(parts[2], index), LOOK_UP(parts[3], index), centre),
                    column_to(own, pass + 1, 7));
                const vector three = three_cells(below, pass);
                threes[i % 2][pass] = three;
                const vector bit = LOOK_UP(bit_numbered, three);
                next = AVERAGE_BYTES(next,
                                     (vector)((byte_vector)(outcomes & bit) == (byte_vector)bit));
            }
            store_vector(column.to + i * LINE_WORDS, next);
            own = below;
        }
    }
}

#endif
