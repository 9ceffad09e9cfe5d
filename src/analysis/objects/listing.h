/* The objects of a census one by one, each with the way to put it back. */
#ifndef ANALYSIS_OBJECTS_LISTING_H
#define ANALYSIS_OBJECTS_LISTING_H

#include "analysis/objects/object_cache.h"

struct listed_object {
    const char *apgcode; /* the tally's */
    struct point first;  /* its first cell, by which the list is sorted */
    struct placement placement;
    char *rle; /* its cells, to be placed instead of a code that does not give them; or NULL */
};

/* Empty when all but the first two are zero. */
struct listing {
    struct life_context *context;
    const struct life_world *world;
    uint32_t states; /* of the rule */
    bool has_window;
    struct life_rect window;
    struct listed_object *objects;
    size_t count;
    size_t capacity;
};

/* Lists and counts those objects of a group, and of its shape, that lie wholly in the window.
 * The cells of the group are overwritten. */
bool listing_add(struct listing *listing, struct object_cache *cache, struct shape *shape,
                 struct live_span group, struct tally *tally, struct life_error *error);
void listing_sort(struct listing *listing);
void listing_clear(struct listing *listing);

#endif
