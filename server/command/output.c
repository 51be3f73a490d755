#include "command/output.h"

#include "command/arguments.h"
#include "content/text.h"

#include <errno.h>
#include <string.h>

__attribute__((format(printf, 3, 0))) static void
print_escaped(FILE *stream, const char *prefix, const char *format, va_list values) {
    rp_arena arena = {0};
    rp_text line = {0};
    rp_text_add_escaped(&line, rp_arena_format_list(&arena, format, values), "");
    fprintf(stream, "%s%s\n", prefix, rp_text_finish(&line, &arena));
    rp_arena_release(&arena);
}

void rp_print_line(FILE *stream, const char *format, ...) {
    va_list values;
    va_start(values, format);
    print_escaped(stream, "", format, values);
    va_end(values);
}

void rp_complain(const char *format, ...) {
    va_list values;
    va_start(values, format);
    print_escaped(stderr, "riposte: ", format, values);
    va_end(values);
}

void rp_print_findings(FILE *stream, rp_report *report) {
    rp_report_tidy(report);
    for (uint32_t index = 0; index < report->findings.count; index++) {
        fprintf(stream, "%s\n", rp_report_describe(report, &report->findings.items[index]));
    }
}

uint32_t rp_find_or_complain(const rp_names *names, const char *name, const char *noun) {
    rp_report report = {0};
    uint32_t number = rp_names_resolve(names, name, noun, (rp_place){0}, &report);
    if (number == RP_NO_NAME) {
        rp_complain("%s", report.findings.items[0].message);
    }
    rp_report_release(&report);
    return number;
}

int rp_finish_output(int status) {
    const char *cause = fflush(stdout) != 0 ? strerror(errno) : "some of it was lost";
    if (ferror(stdout)) {
        rp_complain("cannot write to standard output: %s", cause);
        return RP_EXIT_FAILURE;
    }
    return status;
}
