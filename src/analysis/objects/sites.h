/* The tracer's map of the cells that are alive, or beside one in state 1. */
#ifndef ANALYSIS_OBJECTS_SITES_H
#define ANALYSIS_OBJECTS_SITES_H

#include "life/context.h"
#include "world/world.h"

#define NEIGHBOURS 8
#define SELF NEIGHBOURS

struct site {
    struct point at;
    uint32_t labels[NEIGHBOURS + 1]; /* of the live ones, by their bit in `neighbours`; and SELF */
    uint8_t neighbours;
    uint8_t state;
};

/* Empty when all but the context is zero. */
struct sites {
    struct life_context *context;
    struct site *list;
    size_t count;
    size_t capacity;
    /* Sites are found through squares, so that neighbours share a look-up and a cache line. */
    struct square *squares;
    size_t square_count;
    size_t square_capacity;
    size_t recent;   /* the square last taken */
    uint32_t *slots; /* open addressing: a square's index plus 1 */
    size_t slot_count;
    size_t slot_capacity;
};

/* Empties it, to take the sites of so many cells. */
bool sites_reset(struct sites *sites, size_t cells, struct life_error *error);
/* Makes room for those of one more cell. */
bool sites_reserve(struct sites *sites, struct life_error *error);
void sites_free(struct sites *sites);

/* Dead and without neighbours if it is new. Given a point, gcc would stall on copying it. */
struct site *sites_take(struct sites *sites, int64_t x, int64_t y);
/* NULL if there is none. */
const struct site *sites_find(const struct sites *sites, struct point at);

#endif
