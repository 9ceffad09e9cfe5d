/* What groups of cells do when they are alone on the plane. Each shape is run only once. */
#ifndef ANALYSIS_OBJECTS_OBJECT_CACHE_H
#define ANALYSIS_OBJECTS_OBJECT_CACHE_H

#include "analysis/objects/cell_list.h"
#include "analysis/objects/tally.h"
#include "analysis/period/period.h"
#include "rule/rule.h"

struct form {
    UT_hash_handle hh;
    struct motion motion;
    /* Moving evenly at the form's velocity, it holds every phase. The first cell is at 0,0. */
    struct life_rect box;
    uint64_t searched; /* no shorter period was missed */
    char *apgcodes;    /* of its objects, each with its NUL; NULL until they are counted */
    size_t apgcodes_size;
    size_t cell_count;
    uint64_t key[]; /* the generation's parity, then the cells */
};

struct forms;

struct forms *forms_new(const struct life_universe_options *options, struct life_error *error);
void forms_free(struct forms *forms);
/* Forgets all forms if there are too many. Until then, pointers to them hold. */
void forms_trim(struct forms *forms);

/* The form of at least one cell. Its period is 0 if none was found. */
struct form *forms_find(struct forms *forms, struct live_span span, uint32_t parity,
                        uint64_t max_period, struct life_error *error);
/* Adds the objects that the form is made of. The rule passes life_census_check(). */
bool forms_count(struct forms *forms, struct form *form, struct tally *tally, uint64_t soup,
                 struct life_error *error);

#endif
