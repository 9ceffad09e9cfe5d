/* Numbers as text, for writers that cannot afford printf. */
#ifndef FORMAT_TEXT_DECIMAL_H
#define FORMAT_TEXT_DECIMAL_H

#include <stdint.h>

/* The longest of either kind. */
#define DECIMAL_SIZE 20

/* Each writes no NUL, and returns the end of its text. */
char *decimal_count(char *text, uint64_t count);
char *decimal_coordinate(char *text, int64_t coordinate);

uint32_t decimal_digits(uint64_t count);

#endif
