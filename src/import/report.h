/* The report of all that an import did not carry over, grouped by reason. Empty when zeroed. */
#ifndef LOAM_IMPORT_REPORT_H
#define LOAM_IMPORT_REPORT_H

#include "loam/base/buf.h"
#include "loam/base/map.h"

/* Where something stands in the old world. Line 0 is the whole file. */
typedef struct {
    const char *file;
    size_t line;
} Origin;

typedef enum {
    REPORT_FAULT, /* The old world's files are wrong or untidy here. */
    REPORT_GAP,   /* They are right, and Loam has nothing that matches. */
    REPORT_PARTS
} ReportPart;

typedef struct ReportGroup ReportGroup;

typedef struct {
    Map by_reason;
    ARRAY(ReportGroup *) groups;
    size_t counts[REPORT_PARTS];
} Report;

/* Gives the place a line of its own under the reason. */
PRINTF_LIKE(5, 6)
void report_add(Report *report, ReportPart part, const char *reason, Origin origin,
                const char *detail, ...);
/* A gap that many records share: only its line number is listed, beside the others of its file. */
PRINTF_LIKE(3, 4) void report_tally(Report *report, Origin origin, const char *reason, ...);

void report_format(const Report *report, Buf *out);
/* Appends the first fault under each reason, each as a further sentence. */
void report_add_first_faults(const Report *report, Buf *out);
void report_free(Report *report);

#define report_fault(report, ...) report_add(report, REPORT_FAULT, __VA_ARGS__)
#define report_gap(report, ...) report_add(report, REPORT_GAP, __VA_ARGS__)

#endif
