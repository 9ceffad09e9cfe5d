/* The text of a -place: 'SOURCE [ticks=N] [turn=NAME] [at=X,Y] [mode=NAME]'. */
#ifndef CONFIG_PART_H
#define CONFIG_PART_H

#include "life/pattern.h"
#include "src/base/int128.h"

/* Of their combinations, the last changes fastest. */
enum part_value {
    PART_TICKS,
    PART_TURN,
    PART_X,
    PART_Y,
    PART_VALUES,
};

struct part_range {
    int128 first;
    int128 last;
    const char *start; /* where the text has a range; NULL if it has one value, or none */
    const char *end;
};

struct part {
    const char *text;
    size_t source_length; /* SOURCE is the start of the text */
    struct part_range values[PART_VALUES];
    enum life_mode mode;
};

/* `part` points into `text`. */
bool part_parse(const char *text, struct part *part, struct life_error *error);
/* Multiplies `*count` by the part's combinations. Fails if that passes 64 bits. */
bool part_count(const struct part *part, uint64_t *count, struct life_error *error);
/* The values of part `index` of `count`, in the combination of that number. */
void part_choose(const struct part *parts, size_t count, size_t index, uint64_t combination,
                 int128 values[PART_VALUES]);
/* Its text with each range replaced by that value, to be freed; or NULL for want of memory. */
char *part_text(const struct part *parts, size_t count, size_t index, uint64_t combination);

#endif
