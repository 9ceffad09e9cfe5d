#include "run/report/report.h"

#include <inttypes.h>

#include "base/context.h"
#include "base/memory.h"
#include "search/stepper/stepper.h"

struct life_report *report_new(const struct report_request *request, struct life_error *error)
{
    struct life_context *context = context_acquire(request->universe.context, error);
    struct life_report *report =
        context != NULL ? memory_new(context, 1, sizeof *report, error) : NULL;
    if (report == NULL) {
        life_context_free(context);
        return NULL;
    }
    report->request = *request;
    report->request.universe.context = report->json.context = report->words.context = context;
    report->analyser = life_analyser_new(&report->request.universe, error);
    if (report->analyser == NULL) {
        life_report_free(report);
        return NULL;
    }
    life_report_begin(report, NULL, 0);
    return report;
}

struct life_report *life_report_new(const struct life_universe_options *options, uint64_t ticks,
                                    uint32_t parts, struct life_error *error)
{
    struct report_request request = {.ticks = ticks, .parts = parts};
    if (options != NULL) {
        request.universe = (struct life_universe_options){
            .context = options->context, .engine = options->engine, .kernel = options->kernel};
    }
    return report_new(&request, error);
}

void life_report_free(struct life_report *report)
{
    if (report != NULL) {
        struct life_context *context = report->request.universe.context;
        stepper_free(report->stepper);
        life_analyser_free(report->analyser);
        life_pattern_free(report->sought);
        memory_free(report->json.bytes);
        memory_free(report->words.bytes);
        memory_free(report);
        life_context_free(context);
    }
}

void life_report_set_window(struct life_report *report, const struct life_rect *window)
{
    report->request.has_window = window != NULL;
    report->request.window = window != NULL ? *window : (struct life_rect){0};
}

void life_report_watch(struct life_report *report, life_analysis_watcher *watcher, void *user)
{
    report->request.watcher = watcher;
    report->request.watcher_user = user;
}

void life_report_begin(struct life_report *report, const char *input, uint64_t index)
{
    text_clear(&report->json);
    text_add(&report->json, "{");
    if (input != NULL) {
        json_text(&report->json, "input", input);
    }
    report->is_in_stream = index > 1;
    if (index != 0) {
        json_value(&report->json, "index", "%" PRIu64, index);
    }
    report->label_length = report->json.length;
}

void life_report_add_texts(struct life_report *report, const char *key, const char *const *texts,
                           size_t count)
{
    report->json.length = report->label_length;
    json_value(&report->json, key, "[");
    for (size_t i = 0; i < count; i++) {
        json_comma(&report->json);
        json_quote(&report->json, texts[i]);
    }
    text_add(&report->json, "]");
    report->label_length = report->json.length;
}

void report_say(struct life_report *report, const char *format, ...)
{
    if (report_wants(report, LIFE_REPORT_WORDS)) {
        va_list arguments;
        va_start(arguments, format);
        text_add_list(&report->words, format, arguments);
        va_end(arguments);
    }
}

const char *life_report_json(const struct life_report *report)
{
    return report->json.bytes != NULL ? report->json.bytes : "";
}

const char *life_report_words(const struct life_report *report)
{
    return report->words.bytes != NULL ? report->words.bytes : "";
}
