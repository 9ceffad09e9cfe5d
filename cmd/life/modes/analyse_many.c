/*
 * Each worker takes the next input, makes its line, and leaves that in a ring; whoever completes
 * the oldest line writes all that are ready. So the order is kept, and memory is bounded.
 */
#include "cmd/life/modes/analyse_many.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "cmd/life/flag_names.h"
#include "cmd/life/messages.h"
#include "cmd/life/modes/step.h"
#include "cmd/life/report.h"
#include "cmd/life/signals.h"
#include "cmd/life/start_pattern.h"

#define RING_SIZE 16384
#define MAX_WORKERS 1024

struct batch {
    const struct command *command;
    struct life_read_options reading;
    struct life_file *file;
    uint64_t total; /* 0 if a stream makes it unknown */
    _Atomic bool failed;
    _Atomic bool rule_noted;

    /* A worker may wait for input while it holds this, so lines are written under another. */
    pthread_mutex_t input_lock;
    struct input_names names;
    size_t next_name;
    size_t end_name;
    struct life_reader *stream;
    uint64_t streamed;
    struct shard stream_shard;
    uint64_t taken;
    struct life_universe *first; /* kept, as it may prove to be the only one */

    pthread_mutex_t output_lock;
    pthread_cond_t room;
    uint64_t written;
    uint64_t bad;
    struct life_error error; /* once it has failed */
    struct {
        char *bytes;
        size_t size;
    } ring[RING_SIZE];
};

/* The file being worked on by this thread, for the notes that the library gives about it. */
static _Thread_local const char *current_input;

struct task {
    uint64_t number;
    struct report report;
    bool ok;
    struct life_error error;
};

static bool goes_on(struct batch *batch)
{
    return !atomic_load(&batch->failed) && !stop_requested();
}

static bool poll_batch(void *batch)
{
    stop_check_reader();
    return goes_on(batch);
}

static void note_input(void *user, const char *text)
{
    (void)user;
    const size_t length = strlen(current_input);
    if (strncmp(text, current_input, length) == 0 && text[length] == ':') {
        print_note("%s", text);
    } else {
        print_note("%s: %s", current_input, text);
    }
}

/* Returns false at the stream's end. Its length is unknown, so shards take turns. */
static bool take_from_stream(struct batch *batch, struct task *task)
{
    for (;;) {
        task->ok = life_reader_next(batch->stream, &task->report.universe, &task->error);
        if (task->ok && task->report.universe == NULL) {
            return false;
        }
        task->report.index = ++batch->streamed;
        if ((batch->streamed - 1) % batch->stream_shard.count + 1 == batch->stream_shard.index ||
            !goes_on(batch)) {
            return true;
        }
        life_free(task->report.universe);
        task->report.universe = NULL;
    }
}

static bool find_task(struct batch *batch, struct task *task)
{
    for (; batch->next_name < batch->end_name && goes_on(batch); batch->next_name++) {
        *task = (struct task){.ok = true, .report.input = batch->names.paths[batch->next_name]};
        current_input = task->report.input;
        if (is_standard_stream(task->report.input) && batch->stream == NULL) {
            batch->stream = life_reader_new(task->report.input, &batch->reading, &task->error);
            task->ok = batch->stream != NULL;
        }
        if (!task->ok || !is_standard_stream(task->report.input)) {
            batch->next_name++;
            return true;
        }
        if (take_from_stream(batch, task)) {
            return true;
        }
    }
    return false;
}

static bool take_task(struct batch *batch, struct task *task)
{
    (void)pthread_mutex_lock(&batch->input_lock);
    const bool found = find_task(batch, task);
    task->number = found ? batch->taken++ : 0;
    (void)pthread_mutex_unlock(&batch->input_lock);
    return found;
}

static void fail_batch(struct batch *batch, const struct life_error *error)
{
    (void)pthread_mutex_lock(&batch->output_lock);
    if (!atomic_exchange(&batch->failed, true)) {
        batch->error = *error;
    }
    (void)pthread_cond_broadcast(&batch->room);
    (void)pthread_mutex_unlock(&batch->output_lock);
}

static bool write_ready_lines(struct batch *batch, struct life_error *error)
{
    const uint64_t before = batch->written;
    bool ok = true;
    for (; ok && batch->ring[batch->written % RING_SIZE].bytes != NULL; batch->written++) {
        const size_t place = batch->written % RING_SIZE;
        ok = life_file_write(batch->file, batch->ring[place].bytes, batch->ring[place].size, error);
        free(batch->ring[place].bytes);
        batch->ring[place].bytes = NULL;
    }
    if (batch->written == before || !ok) {
        return ok;
    }
    (void)pthread_cond_broadcast(&batch->room);
    if (is_standard_stream(batch->command->settings->report)) {
        progress_clear();
        ok = life_file_flush(batch->file, error);
    }
    if (progress_is_due()) {
        progress_show("input", 0, batch->written, batch->total, NULL);
    }
    return ok;
}

static bool hand_in(struct batch *batch, const struct task *task, struct report_text *line,
                    struct life_error *error)
{
    bool ok = true;
    (void)pthread_mutex_lock(&batch->output_lock);
    while (task->number - batch->written >= RING_SIZE && !atomic_load(&batch->failed)) {
        (void)pthread_cond_wait(&batch->room, &batch->output_lock);
    }
    if (atomic_load(&batch->failed)) {
        free(line->bytes);
    } else {
        batch->bad += task->ok ? 0 : 1;
        batch->ring[task->number % RING_SIZE].bytes = line->bytes;
        batch->ring[task->number % RING_SIZE].size = line->size;
        ok = write_ready_lines(batch, error);
    }
    (void)pthread_mutex_unlock(&batch->output_lock);
    return ok;
}

static bool do_task(struct batch *batch, struct task *task, struct life_analyser *analyser,
                    struct life_error *error)
{
    const struct settings *settings = batch->command->settings;
    struct report *report = &task->report;
    /* Until the first line is written, there is no other progress to show. */
    report->shows_progress = task->number == 0;
    if (task->ok && report->universe == NULL) {
        report->universe = life_load(report->input, &batch->reading, &task->error);
    }
    task->ok = task->ok && report->universe != NULL &&
               report_make(report, settings, analyser, &task->error);
    if (!task->ok && task->error.status == LIFE_ERROR_CANCELLED) {
        *error = task->error;
        return false;
    }
    struct report_text line;
    if (!report_text_open(&line, error)) {
        return false;
    }
    if (task->ok) {
        const char *note =
            life_rule_note(life_rule(report->universe), life_world(report->universe));
        if (note != NULL && !atomic_exchange(&batch->rule_noted, true)) {
            note_input(batch, note);
        }
        report_print_json(line.stream, report, settings);
    } else {
        (void)life_fail_at(&task->error, report->input, 0);
        spell_flags(task->error.message);
        print_error(&task->error);
        report_print_failure(line.stream, report, &task->error);
    }
    return report_text_close(&line, error) && hand_in(batch, task, &line, error);
}

static void *work(void *user)
{
    struct batch *batch = user;
    struct life_error error;
    struct life_analyser *analyser =
        report_analyser_new(batch->command->settings, batch->reading.universe.context, &error);
    bool ok = analyser != NULL;
    struct task task;
    while (ok && take_task(batch, &task)) {
        ok = do_task(batch, &task, analyser, &error);
        if (task.number == 0 && task.ok) {
            batch->first = task.report.universe;
        } else {
            life_free(task.report.universe);
        }
    }
    if (!ok) {
        fail_batch(batch, &error);
    }
    life_analyser_free(analyser);
    return NULL;
}

/* Threads that will not start leave their share to the others. */
static void run_workers(struct batch *batch, uint64_t count)
{
    pthread_t threads[MAX_WORKERS];
    size_t started = 0;
    while (started + 1 < count && started < MAX_WORKERS &&
           pthread_create(&threads[started], NULL, work, batch) == 0) {
        started++;
    }
    (void)work(batch);
    while (started > 0) {
        (void)pthread_join(threads[--started], NULL);
    }
}

/* Where a shard begins. Each has a run of files, so that `cat` joins their reports. */
static size_t shard_start(size_t files, uint64_t index, uint64_t count)
{
    const size_t longer = (size_t)(files % count);
    return (size_t)(files / count * index + (index < longer ? index : longer));
}

static bool choose_inputs(struct batch *batch, struct life_error *error)
{
    const struct settings *settings = batch->command->settings;
    struct input_names *names = &batch->names;
    *names = batch->command->inputs;
    if (names->count == 0 && settings->files_from == NULL) {
        names->paths[names->count++] = "-";
    }
    if (names->count == 1 && is_standard_stream(names->paths[0])) {
        batch->end_name = 1;
        batch->stream_shard = settings->shard;
        return seed_check_terminal(settings, error);
    }
    batch->stream_shard = (struct shard){1, 1};
    batch->next_name = shard_start(names->count, settings->shard.index - 1, settings->shard.count);
    batch->end_name = shard_start(names->count, settings->shard.index, settings->shard.count);
    batch->total = batch->end_name - batch->next_name;
    return true;
}

/* As in any run, the last tick of a lone input goes to standard output if that is free. */
static bool write_lone_result(const struct batch *batch, struct life_error *error)
{
    const struct settings *settings = batch->command->settings;
    if (batch->first == NULL || batch->taken != 1 || settings->inputs.count > 1 ||
        settings->files_from != NULL || settings->shard.count != 1 ||
        is_standard_stream(settings->report)) {
        return true;
    }
    const struct life_write_options options = job_write_options(settings);
    return life_save(batch->first, "-", &options, error);
}

static bool conclude(const struct batch *batch, struct life_error *error)
{
    const bool failed = atomic_load(&batch->failed);
    /* A lone file's own message tells the tick that it reached. */
    if (stop_requested() && (batch->total != 1 || !failed)) {
        return life_fail(error, LIFE_ERROR_CANCELLED, "stopped after %" PRIu64 " inputs",
                         batch->written);
    }
    if (failed) {
        *error = batch->error;
    }
    return !failed && write_lone_result(batch, error);
}

static bool run_batch(struct batch *batch, struct life_error *error)
{
    struct life_context *parent = batch->command->context;
    const uint64_t threads = life_context_threads(parent);
    const uint64_t workers = batch->total != 0 && batch->total < threads ? batch->total : threads;
    /* The workers keep the cores busy, so each universe has but one thread. */
    const struct life_context_options options = {.threads = workers > 1 ? 1 : (uint32_t)threads,
                                                 .parent = parent,
                                                 .poll = poll_batch,
                                                 .note = note_input,
                                                 .user = batch};
    struct life_context *context = life_context_new(&options, error);
    if (context == NULL) {
        return false;
    }
    batch->reading = seed_read_options(batch->command);
    batch->reading.universe.context = context;
    run_workers(batch, workers);
    progress_clear();
    const bool ok = conclude(batch, error);
    life_free(batch->first);
    life_reader_free(batch->stream);
    life_context_free(context);
    return ok;
}

bool analyse_many(const struct command *command, struct life_file *file, uint64_t *bad,
                  struct life_error *error)
{
    struct batch *batch = calloc(1, sizeof *batch);
    if (batch == NULL) {
        return fail_without_memory(error);
    }
    batch->command = command;
    batch->file = file;
    (void)pthread_mutex_init(&batch->input_lock, NULL);
    (void)pthread_mutex_init(&batch->output_lock, NULL);
    (void)pthread_cond_init(&batch->room, NULL);
    const bool ok = choose_inputs(batch, error) && run_batch(batch, error);
    *bad = batch->bad;
    for (uint64_t i = batch->written; i < batch->taken; i++) {
        free(batch->ring[i % RING_SIZE].bytes);
        batch->ring[i % RING_SIZE].bytes = NULL;
    }
    (void)pthread_cond_destroy(&batch->room);
    (void)pthread_mutex_destroy(&batch->output_lock);
    (void)pthread_mutex_destroy(&batch->input_lock);
    free(batch);
    return ok;
}
