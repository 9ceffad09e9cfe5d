/* The quick way through RLE: a stretch of one row's plain, short runs, sixteen letters a step. */
#ifndef FORMAT_RLE_RUNS_SIMD_H
#define FORMAT_RLE_RUNS_SIMD_H

#include "format/text/bytes_simd.h"
#include "pattern/block.h"

/* The letters before a stretch that must be readable. */
#define STRETCH_LOOK_BACK 3
/* A stretch ends once it is this wide; its last step may add a run of 99 for each letter. */
#define STRETCH_WIDTH 4096
#define STRETCH_CAPACITY (STRETCH_WIDTH + LANES * 99 + 2 * BLOCK_SIDE)

struct stretch {
    char dead;
    char first_live; /* the letter of state 1 */
    uint8_t live_letters;
    /* A byte for each cell, with its state. All are 0 between stretches. */
    uint8_t cells[STRETCH_CAPACITY];
};

/*
 * Decodes whole runs from `text`, where one begins, into the cells from `*column`, which is below
 * BLOCK_SIDE and is advanced. Returns the first letter not taken.
 */
const char *stretch_decode(struct stretch *stretch, const char *text, const char *end,
                           size_t *column);

/* One plane's bits of the 64 cells from `column`. */
static inline uint64_t stretch_word(const struct stretch *stretch, size_t column, uint32_t plane)
{
    /* Bytes cannot be shifted, but what crosses between them misses their top bits. */
    typedef uint64_t halves __attribute__((vector_size(LANES)));
    uint64_t word = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < BLOCK_SIDE; i += LANES) {
        const halves states = (halves)lanes_load(&stretch->cells[column + i]);
        word |= (uint64_t)lanes_mask((lanes)(states << (7 - plane))) << i;
    }
    return word;
}

/* Clears what a stretch that ended at `column` has touched. */
void stretch_clear(struct stretch *stretch, size_t column);

#endif
