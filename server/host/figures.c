#include "host/figures.h"

const uint64_t rp_histogram_bounds[RP_HISTOGRAM_BOUNDS] = {
    25000,   50000,   100000,  250000,   500000,   750000,   1000000,
    2000000, 4000000, 8000000, 16000000, 32000000, 64000000, 250000000};

void rp_histogram_add(rp_histogram *histogram, uint64_t nanoseconds) {
    uint32_t bucket = 0;
    while (bucket < RP_HISTOGRAM_BOUNDS && nanoseconds > rp_histogram_bounds[bucket]) {
        bucket++;
    }
    rp_figure_add(&histogram->counts[bucket], 1);
    rp_figure_add(&histogram->nanoseconds, (int64_t)nanoseconds);
}
