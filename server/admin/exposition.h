// Writes metrics in Prometheus's text format. Names, labels and help are the program's own, so
// nothing is escaped.
#ifndef RP_ADMIN_EXPOSITION_H
#define RP_ADMIN_EXPOSITION_H

#include "content/text.h"
#include "host/figures.h"

// Begins a metric whose samples have a label. `type` is "counter" or "gauge".
void rp_expose_heading(rp_text *text, const char *name, const char *type, const char *help);
void rp_expose_sample(rp_text *text, const char *name, const char *label, const char *label_value,
                      double value);

void rp_expose_counter(rp_text *text, const char *name, const char *help, double value);
void rp_expose_gauge(rp_text *text, const char *name, const char *help, double value);

// Its bounds and its sum are in billionths of the metric's unit.
typedef struct {
    const uint64_t *bounds;
    uint64_t counts[RP_HISTOGRAM_BOUNDS + 1];
    uint64_t sum;
} rp_distribution;

void rp_expose_histogram(rp_text *text, const char *name, const char *help,
                         const rp_distribution *distribution);

// process.c: the usual process_ metrics.
void rp_expose_process(rp_text *text, double start_seconds);

#endif
