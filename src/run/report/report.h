/* A report's fields, for the functions that write its parts. */
#ifndef RUN_REPORT_REPORT_H
#define RUN_REPORT_REPORT_H

#include "life/pattern.h"
#include "life/report.h"
#include "run/report/text.h"

/* All that the caller chose. Each thread of a batch gets a copy. */
struct report_request {
    struct life_universe_options universe;
    uint64_t ticks;
    uint32_t parts;
    bool has_window;
    struct life_rect window;
    const char *sought;
    life_analysis_watcher *watcher;
    void *watcher_user;
};

struct life_report {
    struct report_request request;
    struct life_analyser *analyser;
    struct stepper *stepper; /* for a stream of soups; NULL until then */
    bool is_in_stream;
    struct life_pattern *sought;

    struct text json;
    struct text words;
    size_t label_length; /* of the JSON that names the input */
    struct life_extent extent;
    struct life_analysis analysis; /* all zero without a fate or a census */
};

struct life_report *report_new(const struct report_request *request, struct life_error *error);

static inline bool report_wants(const struct life_report *report, enum life_report_part part)
{
    return (report->request.parts & (uint32_t)part) != 0;
}

static inline const struct life_rect *report_window(const struct life_report *report)
{
    return report->request.has_window ? &report->request.window : NULL;
}

/* Adds to the words, if they are wanted. */
void report_say(struct life_report *report, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
