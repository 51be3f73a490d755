#include "host/figures.h"

const uint64_t rp_histogram_bounds[RP_HISTOGRAM_BOUNDS] = {
    25000,   50000,   100000,  250000,   500000,   750000,   1000000,
    2000000, 4000000, 8000000, 16000000, 32000000, 64000000, 250000000};

const uint64_t rp_round_trip_bounds[RP_HISTOGRAM_BOUNDS] = {
    10000000,  20000000,  30000000,  40000000,  60000000,  80000000,  100000000,
    125000000, 150000000, 200000000, 250000000, 350000000, 500000000, 1000000000};

const uint64_t rp_loss_bounds[RP_HISTOGRAM_BOUNDS] = {
    1000000,  2500000,   5000000,   10000000,  20000000,  30000000,  50000000,
    75000000, 100000000, 150000000, 200000000, 300000000, 500000000, 750000000};

const char *const rp_work_phase_names[RP_WORK_PHASE_COUNT] = {
    [RP_WORK_RULES] = "rules",       [RP_WORK_INPUTS] = "inputs",
    [RP_WORK_MINDS] = "minds",       [RP_WORK_ABILITIES] = "abilities",
    [RP_WORK_MOVEMENT] = "movement", [RP_WORK_HIT_BOXES] = "hit_boxes",
    [RP_WORK_STRIKES] = "strikes",   [RP_WORK_DESTRUCTION] = "destruction",
    [RP_WORK_PHYSICS] = "physics",   [RP_WORK_SNAPSHOTS] = "snapshots",
    [RP_WORK_REPLAY] = "replay",     [RP_WORK_RECEIVING] = "receiving",
    [RP_WORK_SENDING] = "sending",   [RP_WORK_ERRANDS] = "errands",
};

void rp_histogram_add(rp_histogram *histogram, uint64_t nanoseconds) {
    rp_histogram_add_within(histogram, rp_histogram_bounds, nanoseconds);
}

void rp_histogram_add_within(rp_histogram *histogram, const uint64_t *bounds,
                             uint64_t nanoseconds) {
    uint32_t bucket = 0;
    while (bucket < RP_HISTOGRAM_BOUNDS && nanoseconds > bounds[bucket]) {
        bucket++;
    }
    rp_figure_add(&histogram->counts[bucket], 1);
    rp_figure_add(&histogram->nanoseconds, (int64_t)nanoseconds);
}
