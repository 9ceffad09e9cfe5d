/* One thread's share of a search: from a soup to what the census says of it. */
#ifndef SEARCH_WORKER_H
#define SEARCH_WORKER_H

#include "search/census.h"

struct worker;

/* The options have a context of one thread. */
struct worker *worker_new(const struct life_universe_options *options, struct life_error *error);
void worker_free(struct worker *worker);

/*
 * Adds a soup to the worker's findings. It takes `pattern` over, or for NULL makes the plan's soup
 * of this number. `census` is the search's so far.
 */
bool worker_search(struct worker *worker, const struct life_census *census, uint64_t number,
                   struct life_universe *pattern, struct life_error *error);
/* Completes the findings, by finding the lifespans that were put off. */
bool worker_finish(struct worker *worker, const struct life_census *census,
                   struct life_error *error);
struct life_census *worker_findings(const struct worker *worker);
/* Of all its soups, those that outgrew the cap on population. */
uint64_t worker_explosions(const struct worker *worker);
void worker_clear(struct worker *worker);

/* Replaces the universe's cells by a soup of the plan's seed or root. */
bool make_planned_soup(struct life_universe *universe, const struct census_plan *plan,
                       uint64_t number, struct life_error *error);

#endif
