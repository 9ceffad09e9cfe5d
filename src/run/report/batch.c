/*
 * Each task of an ordered queue takes the next input, in turn, and then makes its line side by side
 * with the others. The caller's thread only delivers, so that no line waits behind a silent stream.
 */
#include <inttypes.h>
#include <stdatomic.h>
#include <string.h>

#include "base/bits.h"
#include "base/context.h"
#include "base/memory.h"
#include "os/ordered_queue.h"
#include "run/report/report.h"

/* So many lines may wait for a slow input before them. */
#define SLOTS_PER_WORKER 512
#define MAX_WORKERS 1024

struct worker {
    struct life_batch *batch;
    struct life_context *context; /* its notes name `input` */
    struct life_report *report;
    const char *input;
    uint64_t number;                /* of the file, or for the maker */
    bool is_first;                  /* in the whole batch */
    struct life_universe *universe; /* already there if it comes from a stream */
    struct life_error error;        /* LIFE_OK while all is well */
};

struct slot {
    bool has_input;
    char *line;                 /* for a bad input, only its beginning; NULL without memory */
    struct life_error *failure; /* NULL for a good input */
};

struct life_batch {
    const struct life_report *model;
    struct life_context *context;
    life_line_receiver *on_line;
    life_failure_receiver *on_failure;
    void *user;
    uint64_t shard; /* from 0 */
    uint64_t shards;

    /* Either a maker or files. */
    life_input_maker *maker;
    void *maker_user;
    const char *const *paths;
    struct life_read_options reading;
    bool is_lone_stream;

    /* Only the task whose turn it is uses these. */
    uint64_t next;
    uint64_t end;
    uint64_t taken;
    struct life_reader *stream;
    uint64_t streamed;

    uint64_t size;
    struct life_universe *first;
    _Atomic bool is_closing;
    _Atomic bool rule_noted;
    struct worker *workers; /* and one more, for the stream's notes */
    size_t worker_count;
    struct slot *slots;
};

struct life_batch *life_batch_new(const struct life_report *model, life_line_receiver *on_line,
                                  life_failure_receiver *on_failure, void *user,
                                  struct life_error *error)
{
    struct life_context *context = model->request.universe.context;
    struct life_batch *batch = memory_new(context, 1, sizeof *batch, error);
    if (batch != NULL) {
        *batch = (struct life_batch){.model = model,
                                     .context = life_context_retain(context),
                                     .on_line = on_line,
                                     .on_failure = on_failure,
                                     .user = user,
                                     .shards = 1};
    }
    return batch;
}

void life_batch_free(struct life_batch *batch)
{
    if (batch != NULL) {
        struct life_context *context = batch->context;
        life_free(batch->first);
        for (size_t i = 0; batch->workers != NULL && i <= batch->worker_count; i++) {
            life_context_free(batch->workers[i].context);
        }
        memory_free(batch->workers);
        memory_free(batch);
        life_context_free(context);
    }
}

bool life_batch_set_shard(struct life_batch *batch, uint64_t index, uint64_t count,
                          struct life_error *error)
{
    if (index == 0 || index > count) {
        return fail(error, LIFE_ERROR_SETTING, "there is no such shard; count them from 1");
    }
    batch->shard = index - 1;
    batch->shards = count;
    return true;
}

uint64_t life_batch_size(const struct life_batch *batch)
{
    return batch->size;
}

struct life_universe *life_batch_only(const struct life_batch *batch)
{
    return batch->taken == 1 ? batch->first : NULL;
}

static bool poll_batch(void *user)
{
    const struct worker *worker = user;
    return !atomic_load(&worker->batch->is_closing) && context_poll(worker->batch->context, NULL);
}

static void note_input(void *user, const char *text)
{
    const struct worker *worker = user;
    const size_t length = worker->input != NULL ? strlen(worker->input) : 0;
    if (length == 0 || (strncmp(text, worker->input, length) == 0 && text[length] == ':')) {
        context_note(worker->batch->context, "%s", text);
    } else {
        context_note(worker->batch->context, "%s: %s", worker->input, text);
    }
}

/* Several workers keep the cores busy, so each of their universes has but one thread. */
static struct life_context *context_for(struct life_batch *batch, struct worker *worker,
                                        struct life_error *error)
{
    worker->batch = batch;
    const struct life_context_options options = {
        .parent = batch->context,
        .threads = batch->worker_count > 1 ? 1 : life_context_threads(batch->context),
        .poll = poll_batch,
        .note = note_input,
        .user = worker};
    worker->context = life_context_new(&options, error);
    return worker->context;
}

static bool open_stream(struct life_batch *batch, struct life_error *error)
{
    struct worker *owner = &batch->workers[batch->worker_count];
    struct life_read_options reading = batch->reading;
    owner->input = "-";
    reading.universe.context = context_for(batch, owner, error);
    batch->stream = reading.universe.context != NULL ? life_reader_new("-", &reading, error) : NULL;
    return batch->stream != NULL;
}

/* Returns false at the stream's end. Its length is unknown, so shards take turns. */
static bool take_from_stream(struct life_batch *batch, struct worker *worker)
{
    if (batch->stream == NULL && !open_stream(batch, &worker->error)) {
        life_report_begin(worker->report, "-", 0);
        batch->next++;
        return true;
    }
    for (;;) {
        if (life_reader_next(batch->stream, &worker->universe, &worker->error)) {
            worker->error.status = LIFE_OK;
            if (worker->universe == NULL) {
                return false;
            }
        }
        const uint64_t index = batch->streamed++;
        if (!batch->is_lone_stream || index % batch->shards == batch->shard ||
            worker->error.status == LIFE_ERROR_CANCELLED) {
            life_report_begin(worker->report, "-", index + 1);
            return true;
        }
        life_free(worker->universe);
    }
}

static void take_input(void *user, size_t slot, size_t index)
{
    struct life_batch *batch = user;
    struct worker *worker = &batch->workers[index];
    bool found = false;
    while (!found && batch->next < batch->end) {
        worker->universe = NULL;
        worker->error.status = LIFE_OK;
        worker->number = batch->next;
        worker->input = batch->paths != NULL ? batch->paths[batch->next] : NULL;
        const bool is_stream = worker->input != NULL && strcmp(worker->input, "-") == 0;
        found = !is_stream || take_from_stream(batch, worker);
        batch->next += is_stream && found ? 0 : 1;
    }
    worker->is_first = found && batch->taken++ == 0;
    batch->slots[slot].has_input = found;
}

static struct life_universe *load(const struct life_batch *batch, struct worker *worker)
{
    struct life_read_options reading = batch->reading;
    reading.universe.context = worker->context;
    life_report_begin(worker->report, worker->input, 0);
    return batch->maker != NULL
               ? batch->maker(batch->maker_user, worker->number, reading.universe.context,
                              worker->report, &worker->error)
               : life_load(worker->input, &reading, &worker->error);
}

static void make_line(void *user, size_t slot_index, size_t index)
{
    struct life_batch *batch = user;
    struct worker *worker = &batch->workers[index];
    struct slot *slot = &batch->slots[slot_index];
    struct life_report *report = worker->report;
    if (!slot->has_input) {
        return;
    }
    if (worker->universe == NULL && worker->error.status == LIFE_OK) {
        worker->universe = load(batch, worker);
    }
    struct life_universe *universe = worker->universe;
    report->request.watcher = worker->is_first ? batch->model->request.watcher : NULL;
    const bool ok = universe != NULL && life_report_make(report, universe, &worker->error);
    const char *note = ok ? life_rule_note(life_rule(universe), life_world(universe)) : NULL;
    if (note != NULL && !atomic_exchange(&batch->rule_noted, true)) {
        note_input(worker, note);
    }
    if (ok && worker->is_first) {
        batch->first = universe;
    } else {
        life_free(universe);
    }

    /* Outside the budget, which another input may have filled just now. */
    const size_t length = ok ? report->json.length : report->label_length;
    slot->failure = ok ? NULL : memory_new(NULL, 1, sizeof *slot->failure, NULL);
    slot->line = ok || slot->failure != NULL ? memory_new(NULL, length + 1, 1, NULL) : NULL;
    if (slot->line != NULL) {
        memcpy(slot->line, life_report_json(report), length);
    }
    if (slot->failure != NULL) {
        (void)fail_at(&worker->error,
                      worker->error.status != LIFE_ERROR_CANCELLED ? worker->input : NULL, 0);
        *slot->failure = worker->error;
    }
}

static bool deliver(const struct life_batch *batch, const struct slot *slot,
                    struct life_error *error)
{
    struct life_error *failure = slot->failure;
    if (slot->line == NULL) {
        return memory_fail(NULL, error);
    }
    if (failure == NULL) {
        return batch->on_line(batch->user, slot->line, error);
    }
    if (failure->status == LIFE_ERROR_CANCELLED) {
        *error = *failure;
        return false;
    }
    if (batch->on_failure != NULL) {
        batch->on_failure(batch->user, failure);
    }
    struct text json = {0};
    text_add(&json, "%s", slot->line[0] != '\0' ? slot->line : "{");
    if (failure->line != 0) {
        json_value(&json, "line", "%" PRIu64, failure->line);
    }
    json_text(&json, "error", failure->message);
    text_add(&json, "}\n");
    const bool ok = text_check(&json, error) && batch->on_line(batch->user, json.bytes, error);
    memory_free(json.bytes);
    return ok;
}

static void clear_slot(struct slot *slot)
{
    memory_free(slot->line);
    memory_free(slot->failure);
    *slot = (struct slot){0};
}

static bool deliver_all(struct life_batch *batch, size_t slots, struct life_error *error)
{
    const struct ordered_work work = {.capacity = slots,
                                      .workers = batch->worker_count > 1 ? batch->worker_count : 0,
                                      .begin = take_input,
                                      .task = make_line,
                                      .user = batch};
    struct ordered_queue *queue = ordered_queue_new(batch->context, &work, error);
    bool ok = queue != NULL;
    for (bool has_input = true; ok && has_input;) {
        while (ordered_queue_count(queue) < slots) {
            ordered_queue_add(queue);
        }
        size_t slot = 0;
        (void)ordered_queue_take(queue, true, &slot);
        has_input = batch->slots[slot].has_input;
        ok = !has_input || (deliver(batch, &batch->slots[slot], error) &&
                            (batch->size == 1 || context_poll(batch->context, error)));
        clear_slot(&batch->slots[slot]);
    }
    atomic_store(&batch->is_closing, !ok);
    ordered_queue_free(queue);
    return ok;
}

static bool start_worker(struct life_batch *batch, struct worker *worker, struct life_error *error)
{
    struct report_request request = batch->model->request;
    request.universe.context = context_for(batch, worker, error);
    worker->report = request.universe.context != NULL ? report_new(&request, error) : NULL;
    return worker->report != NULL;
}

/* Each shard has a run of inputs, so that `cat` joins their reports. */
static uint64_t shard_start(const struct life_batch *batch, uint64_t count, uint64_t shard)
{
    return count / batch->shards * shard + MIN(shard, count % batch->shards);
}

static bool run(struct life_batch *batch, uint64_t count, struct life_error *error)
{
    struct life_error ignored;
    error = error != NULL ? error : &ignored;
    if (batch->workers != NULL) {
        return fail(error, LIFE_ERROR_SETTING, "a batch runs only once; make another");
    }
    batch->end = 1;
    batch->worker_count = MIN(life_context_threads(batch->context), MAX_WORKERS);
    if (!batch->is_lone_stream) {
        batch->next = shard_start(batch, count, batch->shard);
        batch->end = shard_start(batch, count, batch->shard + 1);
        batch->size = batch->end - batch->next;
        batch->worker_count = (size_t)MIN(batch->worker_count, MAX(batch->size, 1));
    }
    const size_t slots = batch->worker_count > 1 ? batch->worker_count * SLOTS_PER_WORKER : 1;
    batch->workers =
        memory_new(batch->context, batch->worker_count + 1, sizeof *batch->workers, error);
    batch->slots = batch->workers != NULL
                       ? memory_new(batch->context, slots, sizeof *batch->slots, error)
                       : NULL;
    if (batch->slots == NULL) {
        return false;
    }
    bool ok = true;
    for (size_t i = 0; ok && i < batch->worker_count; i++) {
        ok = start_worker(batch, &batch->workers[i], error);
    }
    ok = ok && deliver_all(batch, slots, error);
    for (size_t i = 0; i < batch->worker_count; i++) {
        life_report_free(batch->workers[i].report);
    }
    for (size_t i = 0; i < slots; i++) {
        clear_slot(&batch->slots[i]);
    }
    memory_free(batch->slots);
    life_reader_free(batch->stream);
    return ok;
}

bool life_batch_run(struct life_batch *batch, uint64_t count, life_input_maker *maker, void *user,
                    struct life_error *error)
{
    batch->maker = maker;
    batch->maker_user = user;
    return run(batch, count, error);
}

bool life_batch_run_files(struct life_batch *batch, const char *const *paths, size_t count,
                          const struct life_read_options *reading, struct life_error *error)
{
    batch->paths = paths;
    batch->reading = reading != NULL ? *reading : (struct life_read_options){0};
    batch->is_lone_stream = count == 1 && strcmp(paths[0], "-") == 0;
    return run(batch, count, error);
}
