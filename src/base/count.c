#include "life/count.h"

#include <string.h>

#include "base/bits.h"

char *life_count_text(struct life_count count, char text[LIFE_COUNT_TEXT_SIZE])
{
    char *digit = text + LIFE_COUNT_TEXT_SIZE - 1;
    *digit = '\0';
    uint128 value = count_value(count);
    do {
        *--digit = (char)('0' + (int)(value % 10));
        value /= 10;
    } while (value != 0);
    return memmove(text, digit, strlen(digit) + 1);
}
