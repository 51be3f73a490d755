#include "content/report.h"

#include "base/compiler.h"
#include "content/text.h"

#include <stdlib.h>
#include <string.h>

static const char *copy_escaped(rp_report *report, const char *string) {
    rp_text text = {0};
    rp_text_add_escaped(&text, string, "");
    return rp_text_finish(&text, &report->arena);
}

RP_PRINTF(4, 0)
static void add_finding(rp_report *report, rp_place place, bool is_warning, const char *format,
                        va_list arguments) {
    rp_arena scratch = {0};
    const char *message = copy_escaped(report, rp_arena_format_list(&scratch, format, arguments));
    rp_arena_release(&scratch);
    place.file = copy_escaped(report, place.file != NULL ? place.file : "");
    *RP_LIST_PUSH(report->findings) = (rp_finding){place, message, is_warning};
    report->error_count += is_warning ? 0 : 1;
}

void rp_report_error(rp_report *report, rp_place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_finding(report, place, false, format, arguments);
    va_end(arguments);
}

void rp_report_warning(rp_report *report, rp_place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_finding(report, place, true, format, arguments);
    va_end(arguments);
}

static int compare_findings(const void *first_item, const void *second_item) {
    const rp_finding *first = first_item;
    const rp_finding *second = second_item;
    int order = strcmp(first->place.file, second->place.file);
    if (order != 0) {
        return order;
    }
    if (first->place.line != second->place.line) {
        return first->place.line < second->place.line ? -1 : 1;
    }
    if (first->place.column != second->place.column) {
        return first->place.column < second->place.column ? -1 : 1;
    }
    if (first->is_warning != second->is_warning) {
        return first->is_warning ? 1 : -1;
    }
    return strcmp(first->message, second->message);
}

void rp_report_tidy(rp_report *report) {
    if (report->findings.count == 0) {
        return;
    }
    rp_finding *findings = report->findings.items;
    qsort(findings, report->findings.count, sizeof *findings, compare_findings);
    uint32_t kept = 0;
    report->error_count = 0;
    for (uint32_t index = 0; index < report->findings.count; index++) {
        if (kept == 0 || compare_findings(&findings[kept - 1], &findings[index]) != 0) {
            report->error_count += findings[index].is_warning ? 0 : 1;
            findings[kept++] = findings[index];
        }
    }
    report->findings.count = kept;
}

const char *rp_report_describe(rp_report *report, const rp_finding *finding) {
    return rp_arena_format(&report->arena, "%s:%u:%u: %s%s", finding->place.file,
                           finding->place.line, finding->place.column,
                           finding->is_warning ? "warning: " : "", finding->message);
}

void rp_report_release(rp_report *report) {
    rp_arena_release(&report->arena);
    rp_free(report->findings.items);
    *report = (rp_report){0};
}
