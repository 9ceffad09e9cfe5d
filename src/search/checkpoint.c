/* A search's checkpoint holds its census so far, which knows the search's settings itself. */
#include "life/checkpoint.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/context.h"
#include "os/claim.h"
#include "search/search.h"

#define IDENTITY_SIZE 64

bool life_search_resume(struct life_search *search, const void *json, size_t size,
                        struct life_error *error)
{
    struct census_plan plan = search->census->plan;
    struct life_census *saved = census_parse(search->options.context, json, size, error);
    if (saved == NULL) {
        return false;
    }
    if (plan.source == SOUPS_OF_FILES) {
        plan.count = saved->plan.count;
        plan.digest = saved->plan.digest;
    }
    const char *key =
        saved->plan.shard != plan.shard ? "shard" : census_plan_difference(&plan, &saved->plan);
    if (key == NULL && saved->searched > census_plan_share(&plan)) {
        key = "soups";
    }
    if (key != NULL) {
        error_set(error, LIFE_ERROR_INPUT,
                  "this belongs to another search: its \"%s\" differs; give the same settings, or "
                  "another file",
                  key);
    }
    if (key != NULL || !(plan.source != SOUPS_OF_FILES ||
                         pattern_stream_catch_up(&search->stream, &plan, error))) {
        life_census_free(saved);
        return false;
    }
    saved->plan = plan;
    life_census_free(search->census);
    search->census = saved;
    search->resumed_at = saved->searched;
    return true;
}

/* The seed is in it, so that a program that drew one can find it again. */
static const char *identity_of(const struct census_plan *plan, char identity[IDENTITY_SIZE])
{
    if (plan->source != SOUPS_OF_SEED) {
        return plan->source == SOUPS_OF_ROOT ? "work: soup search from a root\n"
                                             : "work: search of patterns\n";
    }
    (void)snprintf(identity, IDENTITY_SIZE, "work: soup search\nseed: %" PRIu64 "\n",
                   plan->soups.seed);
    return identity;
}

struct payload {
    struct life_context *context;
    char *bytes;
    size_t size;
    size_t capacity;
};

static bool append(void *user, const void *bytes, size_t size)
{
    struct payload *payload = user;
    if (!memory_reserve(payload->context, &payload->bytes, &payload->capacity, payload->size + size,
                        1, NULL)) {
        return false;
    }
    memcpy(payload->bytes + payload->size, bytes, size);
    payload->size += size;
    return true;
}

bool search_save(struct life_search *search, struct life_error *error)
{
    if (search->checkpoint == NULL) {
        return true;
    }
    char identity[IDENTITY_SIZE];
    struct payload payload = {.context = search->options.context};
    const bool ok = (life_census_write(search->census, append, &payload, NULL) ||
                     memory_fail(payload.context, error)) &&
                    life_checkpoint_save(payload.context, search->checkpoint,
                                         identity_of(&search->census->plan, identity),
                                         payload.bytes, payload.size, error);
    memory_free(payload.bytes);
    search->saved_at = clock_now();
    return ok;
}

static bool resume_from(struct life_search *search, const struct life_checkpoint *checkpoint,
                        struct life_error *error)
{
    char identity[IDENTITY_SIZE];
    size_t size = 0;
    const void *payload = life_checkpoint_payload(checkpoint, &size);
    if (!life_checkpoint_match(checkpoint, identity_of(&search->census->plan, identity), error) ||
        !life_search_resume(search, payload, size, error)) {
        return fail_at(error, search->checkpoint, 0);
    }
    remove_leftovers(search->checkpoint);
    context_note(search->options.context, "going on from %s, after %" PRIu64 " soups",
                 search->checkpoint, search->census->searched);
    return true;
}

bool life_search_use_checkpoint(struct life_search *search, const char *path,
                                uint64_t every_milliseconds, struct life_error *error)
{
    struct life_context *context = search->options.context;
    struct life_checkpoint *checkpoint = NULL;
    memory_free(search->checkpoint);
    search->checkpoint = memory_copy_text(context, path, error);
    life_claim_free(search->claim);
    search->claim = search->checkpoint != NULL ? life_claim_new(context, path, error) : NULL;
    search->save_interval = nanoseconds_of(every_milliseconds);
    search->saved_at = clock_now();
    /* A new one is saved at once: that keeps a drawn seed, and shows that it can be written. */
    const bool ok =
        search->claim != NULL && life_checkpoint_open(context, path, &checkpoint, error) &&
        (checkpoint != NULL ? resume_from(search, checkpoint, error) : search_save(search, error));
    life_checkpoint_free(checkpoint);
    if (!ok) {
        /* Or a later run would replace another search's file. */
        memory_free(search->checkpoint);
        search->checkpoint = NULL;
    }
    return ok;
}
