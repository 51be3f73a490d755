// The errors and warnings of one load, each with its place. A report is ready when zeroed.
#ifndef RP_CONTENT_REPORT_H
#define RP_CONTENT_REPORT_H

#include "base/arena.h"
#include "base/compiler.h"
#include "base/memory.h"

#include <stdbool.h>

// Lines and columns count from 1, columns in characters. Line 1, column 1 stands for a whole file.
typedef struct {
    const char *file;
    uint32_t line;
    uint32_t column;
} rp_place;

typedef struct {
    rp_place place;
    const char *message;
    bool is_warning;
} rp_finding;

typedef struct {
    rp_arena arena;
    RP_LIST(rp_finding) findings;
    uint32_t error_count;
} rp_report;

// The place and the message are copied. Control characters in the message are escaped.
RP_COLD void rp_report_error(rp_report *report, rp_place place, const char *format, ...)
    RP_PRINTF(3, 4);
RP_COLD void rp_report_warning(rp_report *report, rp_place place, const char *format, ...)
    RP_PRINTF(3, 4);

// Sorts by file, line and column, and drops repeats: a parent's mistake is met once for each child.
void rp_report_tidy(rp_report *report);

// "file:line:column: message", with "warning: " before a warning's message. The report owns it.
const char *rp_report_describe(rp_report *report, const rp_finding *finding);

void rp_report_release(rp_report *report);

#endif
