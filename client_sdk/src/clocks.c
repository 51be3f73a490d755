#include "src/clocks.h"

#include <math.h>

enum {
    BUCKETS_IN_SECOND = 2,
    RECENT_BUCKETS = 2,
    DELAY_BUCKETS = 6,
    // So many reports of the same input mean that the link is down, which no margin mends.
    MOST_REPEATS = 3,
};

static const double max_input_margin_seconds = 0.2;
static const double max_delay_margin_seconds = 0.15;
static const double safety_ticks = 1;
static const double longest_report_gap_seconds = 0.4;

// Until there are enough reports to know the link's jitter.
static const double caution_seconds = 0.1;
static const double cautious_for_seconds = 1.5;

static const double max_speed_change = 0.05;
static const double jump_when_short_seconds = 0.1;
// More than any margin, so the snapshots are later for good: one pause beats seconds of stutter.
static const double pause_when_short_seconds = 0.2;
static const double jump_when_long_seconds = 0.5;

// The first period is so late that a zeroed bucket is too old to count.
static int64_t period_at(const rp_clocks *clocks, double now) {
    return (int64_t)((now - clocks->started_at) * BUCKETS_IN_SECOND) + RP_EXTREME_BUCKETS;
}

static void note_value(rp_extremes *extremes, int64_t period, double value) {
    int64_t index = period % RP_EXTREME_BUCKETS;
    bool is_new = extremes->buckets[index].period != period;
    extremes->buckets[index].period = period;
    extremes->buckets[index].least = is_new ? value : fmin(extremes->buckets[index].least, value);
    extremes->buckets[index].greatest =
        is_new ? value : fmax(extremes->buckets[index].greatest, value);
}

static void reckon(rp_steered_clock *clock, int64_t period, int64_t memory, double max_margin) {
    double greatest = -INFINITY;
    clock->best = INFINITY;
    for (int index = 0; index < RP_EXTREME_BUCKETS; index++) {
        int64_t age = period - clock->needs.buckets[index].period;
        if (age < memory) {
            greatest = fmax(greatest, clock->needs.buckets[index].greatest);
        }
        if (age < RECENT_BUCKETS) {
            clock->best = fmin(clock->best, clock->needs.buckets[index].least);
        }
    }
    clock->wanted = fmin(greatest, clock->best + max_margin);
}

rp_clocks rp_clocks_start(uint32_t tick_rate, double now, uint32_t snapshot_tick,
                          double round_trip_seconds) {
    double rate = tick_rate;
    double lead = snapshot_tick + (round_trip_seconds - now) * rate + safety_ticks;
    double cautious_lead = lead + caution_seconds * rate;
    double delay = now * rate - snapshot_tick;
    double cautious_delay = delay + caution_seconds * rate / 2;
    return (rp_clocks){
        .rate = rate,
        .started_at = now,
        .reported_tick = snapshot_tick,
        .lead = {.offset = cautious_lead, .wanted = cautious_lead, .best = lead},
        .delay = {.offset = cautious_delay, .wanted = cautious_delay, .best = delay}};
}

void rp_clocks_note_report(rp_clocks *clocks, double now, uint32_t tick, uint32_t input,
                           double due) {
    clocks->repeats = input == clocks->reported_input ? clocks->repeats + 1 : 0;
    // After an outage or a stall, the first report may be a repeat of one that was never seen.
    if (tick - clocks->reported_tick > longest_report_gap_seconds * clocks->rate) {
        clocks->repeats = MOST_REPEATS;
    }
    clocks->reported_tick = tick;
    clocks->reported_input = input;
    if (clocks->repeats >= MOST_REPEATS) {
        return;
    }
    int64_t period = period_at(clocks, now);
    note_value(&clocks->lead.needs, period, tick - due * clocks->rate);
    reckon(&clocks->lead, period, RP_EXTREME_BUCKETS, max_input_margin_seconds * clocks->rate);
    bool is_cautious = now - clocks->started_at < cautious_for_seconds;
    clocks->lead.wanted += safety_ticks + (is_cautious ? caution_seconds * clocks->rate : 0);
}

void rp_clocks_note_snapshot(rp_clocks *clocks, double now, uint32_t earlier_tick, uint32_t tick) {
    int64_t period = period_at(clocks, now);
    note_value(&clocks->delay.needs, period, now * clocks->rate - tick);
    note_value(&clocks->delay.needs, period, now * clocks->rate - earlier_tick);
    reckon(&clocks->delay, period, DELAY_BUCKETS, max_delay_margin_seconds * clocks->rate);
}

static void steer(rp_steered_clock *clock, double rate, double elapsed_seconds,
                  double jump_seconds) {
    double shortfall = clock->wanted - clock->offset;
    double most = max_speed_change * elapsed_seconds * rate;
    bool jumps = shortfall > jump_seconds * rate || shortfall < -jump_when_long_seconds * rate;
    clock->offset += jumps ? shortfall : fmax(fmin(shortfall, most), -most);
}

void rp_clocks_steer(rp_clocks *clocks, double elapsed_seconds) {
    steer(&clocks->lead, clocks->rate, elapsed_seconds, jump_when_short_seconds);
    steer(&clocks->delay, clocks->rate, elapsed_seconds, pause_when_short_seconds);
}
