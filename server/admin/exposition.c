#include "admin/exposition.h"

#include "content/read.h"

#include <stdio.h>

static const double billion = 1e9;

static void add_all(rp_text *text, const char *const *parts) {
    for (; *parts != NULL; parts++) {
        rp_text_add(text, *parts);
    }
}

static void add_line(rp_text *text, const char *const *parts, double value) {
    add_all(text, parts);
    rp_text_add(text, " ");
    rp_text_add_number(text, value);
    rp_text_add(text, "\n");
}

void rp_expose_heading(rp_text *text, const char *name, const char *type, const char *help) {
    add_all(text, RP_WORDS("# HELP ", name, " ", help, "\n# TYPE ", name, " ", type, "\n"));
}

void rp_expose_sample(rp_text *text, const char *name, const char *label, const char *label_value,
                      double value) {
    add_line(text, RP_WORDS(name, "{", label, "=\"", label_value, "\"}"), value);
}

void rp_expose_counter(rp_text *text, const char *name, const char *help, double value) {
    rp_expose_heading(text, name, "counter", help);
    add_line(text, RP_WORDS(name), value);
}

void rp_expose_gauge(rp_text *text, const char *name, const char *help, double value) {
    rp_expose_heading(text, name, "gauge", help);
    add_line(text, RP_WORDS(name), value);
}

void rp_expose_histogram(rp_text *text, const char *name, const char *help,
                         const rp_distribution *distribution) {
    rp_expose_heading(text, name, "histogram", help);
    uint64_t count = 0;
    for (uint32_t bucket = 0; bucket <= RP_HISTOGRAM_BOUNDS; bucket++) {
        char bound[32] = "+Inf";
        if (bucket < RP_HISTOGRAM_BOUNDS) {
            snprintf(bound, sizeof bound, "%g", (double)distribution->bounds[bucket] / billion);
        }
        count += distribution->counts[bucket];
        add_line(text, RP_WORDS(name, "_bucket{le=\"", bound, "\"}"), (double)count);
    }
    add_line(text, RP_WORDS(name, "_sum"), (double)distribution->sum / billion);
    add_line(text, RP_WORDS(name, "_count"), (double)count);
}
