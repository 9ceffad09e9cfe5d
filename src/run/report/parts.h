/* A part of a report is a function here, and a row in the table of make.c. */
#ifndef RUN_REPORT_PARTS_H
#define RUN_REPORT_PARTS_H

#include "run/report/report.h"

/* Adds its keys and its words, if the request wants them. `error` is never NULL. */
typedef bool report_part(struct life_report *report, struct life_universe *universe,
                         struct life_error *error);

/* Comes first, so that a misspelt source is known before the run. */
report_part report_load_sought;
/* Runs life_analyse(): for a fate from where the universe is, or else for a census as it stands. */
report_part report_analyse;

/* These find the universe at the report's tick, and `extent` and `analysis` filled in. */
report_part report_fate;
report_part report_census;
report_part report_found;

#endif
