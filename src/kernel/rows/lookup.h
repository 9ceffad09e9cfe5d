/* Part of steps.h. */
#ifndef KERNEL_ROWS_LOOKUP_H
#define KERNEL_ROWS_LOOKUP_H

#define EACH_BYTE 0x01010101U
#define EACH_PASS(column) _Pragma("GCC unroll 8") for (int column = 0; (column) < 8; (column)++)

/* Moves a column of each byte, from -1 to 8, to a bit. The bits above it are the next columns'. */
INLINE vector column_to(struct triple row, int column, int bit)
{
    if (column == bit) {
        return row.own;
    }
    const vector near = column < bit || (bit == 0 && column < 5) ? row.west : row.east;
    const int from = column < bit || (bit == 0 && column < 5) ? column + 1 : column - 1;
    return from > bit ? near >> (from - bit) : near << (bit - from);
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
    EACH_COLUMN (batch, 1, COLUMN_ROWS, column) {
        vector threes[2][8];
        struct triple own = load_triple(column.from, 1);
        EACH_PASS (pass) {
            threes[0][pass] = three_cells(load_triple(column.from - ROW_WORDS, 1), pass);
            threes[1][pass] = three_cells(own, pass);
        }
        for (size_t i = 0; i < column.rows; i++) {
            const struct triple below = load_triple(column.from + (i + 1) * ROW_WORDS, 1);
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
            store_vector(column.to + i * ROW_WORDS, next);
            own = below;
        }
    }
}

#endif
