/* What is said of one pattern: a line of JSON, and a sentence. */
#ifndef CMD_LIFE_REPORT_H
#define CMD_LIFE_REPORT_H

#include <stdio.h>

#include "cmd/life/command.h"
#include "life/analysis.h"

struct report {
    const char *input;
    uint64_t index; /* from 1 in a stream of patterns, and otherwise 0 */
    struct life_universe *universe;
    bool shows_progress;
    uint64_t tick;
    struct life_extent extent;
    struct life_analysis analysis; /* as far as -until and -census ask */
};

/* A text that grows in memory. Whoever takes `bytes` frees them with free(). */
struct report_text {
    FILE *stream;
    char *bytes;
    size_t size;
};

bool report_text_open(struct report_text *text, struct life_error *error);
/* On failure `bytes` is NULL. */
bool report_text_close(struct report_text *text, struct life_error *error);

/* An analyser with the settings' engine and kernel. */
struct life_analyser *report_analyser_new(const struct settings *settings,
                                          struct life_context *context, struct life_error *error);
/* Takes `report->universe` from tick 0 to the one that the settings ask about, and describes it. */
bool report_make(struct report *report, const struct settings *settings,
                 struct life_analyser *analyser, struct life_error *error);

void report_print_json(FILE *stream, const struct report *report, const struct settings *settings);
void report_print_failure(FILE *stream, const struct report *report,
                          const struct life_error *error);
/* To standard error. */
void report_tell(const struct report *report, const struct settings *settings);

#endif
