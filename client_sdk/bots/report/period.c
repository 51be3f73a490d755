#include "report/period.h"

#include "content/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double samples_in_unit = 1000;

const rp_quantity rp_total_quantities[RP_TOTAL_COUNT] = {
    [RP_TOTAL_JOINED] = {"joined", "Joined", "", false},
    [RP_TOTAL_FAILED] = {"failed", "Failed to join", "", false},
    [RP_TOTAL_DROPPED] = {"dropped", "Dropped", "", false},
    [RP_TOTAL_LEFT] = {"left", "Left as planned", "", false},
    [RP_TOTAL_RECONNECTED] = {"reconnected", "Reconnected", "", false},
    [RP_TOTAL_SNAPSHOTS] = {"snapshots", "Snapshots", "", false},
    [RP_TOTAL_SNAPSHOTS_LOST] = {"snapshots_lost", "Snapshots lost", "", true},
    [RP_TOTAL_TICKS] = {"ticks", "Predicted ticks", "", false},
    [RP_TOTAL_CORRECTIONS] = {"corrections", "Corrections", "", true},
    [RP_TOTAL_ACTIVATIONS] = {"activations", "Activations", "", false},
    [RP_TOTAL_CONFIRMED] = {"confirmed", "Confirmed", "", false},
    [RP_TOTAL_REJECTED] = {"rejected", "Rejected", "", true},
    [RP_TOTAL_HITS] = {"hits", "Hits", "", false},
    [RP_TOTAL_DEATHS] = {"deaths", "Deaths", "", false},
    [RP_TOTAL_BYTES_DOWN] = {"bytes_down", "Bytes down", "", false},
    [RP_TOTAL_BYTES_UP] = {"bytes_up", "Bytes up", "", false},
    [RP_TOTAL_TOOL_CPU_US] = {"tool_cpu_us", "Tool's CPU time", "µs", false},
    [RP_TOTAL_SERVER_TICKS_LATE] = {"server_ticks_late", "Server's late ticks", "", false},
    [RP_TOTAL_SERVER_TICKS_SKIPPED] = {"server_ticks_skipped", "Server's skipped ticks", "", false},
    [RP_TOTAL_SERVER_CPU_US] = {"server_cpu_us", "Server's CPU time", "µs", false},
};

const rp_quantity rp_measure_quantities[RP_MEASURE_COUNT] = {
    [RP_MEASURE_JOIN_MS] = {"join_ms", "Join time", "ms", true},
    [RP_MEASURE_CONFIRMATION_MS] = {"confirmation_ms", "Press to confirmation", "ms", true},
    [RP_MEASURE_ROUND_TRIP_MS] = {"round_trip_ms", "Round trip", "ms", true},
    [RP_MEASURE_SNAPSHOT_AGE_MS] = {"snapshot_age_ms", "Snapshot age", "ms", true},
    [RP_MEASURE_SNAPSHOT_GAP_MS] = {"snapshot_gap_ms", "Snapshot gap", "ms", true},
    [RP_MEASURE_CORRECTION_CM] = {"correction_cm", "Correction size", "cm", true},
    [RP_MEASURE_DOWN_KBPS] = {"down_kbps", "Down for a client", "kbit/s", false},
    [RP_MEASURE_UP_KBPS] = {"up_kbps", "Up for a client", "kbit/s", false},
    [RP_MEASURE_LATENESS_MS] = {"lateness_ms", "Tool's lateness", "ms", true},
    [RP_MEASURE_SERVER_TICK_MS] = {"server_tick_ms", "Server's tick, at most", "ms", false},
    [RP_MEASURE_SERVER_MEMORY_MB] = {"server_memory_mb", "Server's memory", "MB", false},
};

const rp_percentile rp_shown_percentiles[RP_SHOWN_PERCENTILE_COUNT] = {
    {"min", 0}, {"p50", 50}, {"p90", 90}, {"p99", 99}, {"p99.9", 99.9}, {"max", 100}};

char *rp_printable_copy(const char *text) {
    rp_arena arena = {0};
    rp_text copy = {0};
    rp_text_add(&copy, rp_text_mend(&arena, text));
    rp_arena_release(&arena);
    for (unsigned char *at = (unsigned char *)copy.items; *at != '\0'; at++) {
        bool is_wide_control = at[0] == 0xc2 && at[1] < 0xa0;
        if (is_wide_control) {
            at[1] = ' ';
        }
        if (is_wide_control || *at < ' ' || *at == 0x7f) {
            *at = ' ';
        }
    }
    return copy.items;
}

void rp_name_counts_add(rp_name_counts *census, const char *text, uint64_t count) {
    char *copy = rp_printable_copy(text);
    uint32_t index = census->count;
    while (index > 0 && strcmp(census->items[index - 1].text, copy) > 0) {
        index--;
    }
    if (index > 0 && strcmp(census->items[index - 1].text, copy) == 0) {
        census->items[index - 1].count = rp_total_add(census->items[index - 1].count, count);
        free(copy);
        return;
    }
    uint32_t later_count = census->count - index;
    (void)RP_LIST_PUSH(*census);
    rp_name_count *entry = &census->items[index];
    memmove(entry + 1, entry, later_count * sizeof *entry);
    *entry = (rp_name_count){copy, rp_total_add(0, count)};
}

bool rp_name_counts_has(const rp_name_counts *census, const char *text) {
    for (uint32_t index = 0; index < census->count; index++) {
        if (strcmp(census->items[index].text, text) == 0) {
            return true;
        }
    }
    return false;
}

void rp_name_counts_merge(rp_name_counts *census, const rp_name_counts *other) {
    for (uint32_t index = 0; index < other->count; index++) {
        rp_name_counts_add(census, other->items[index].text, other->items[index].count);
    }
}

void rp_name_counts_release(rp_name_counts *census) {
    for (uint32_t index = 0; index < census->count; index++) {
        free(census->items[index].text);
    }
    free(census->items);
    *census = (rp_name_counts){0};
}

void rp_period_merge(rp_period *period, const rp_period *other) {
    for (uint32_t total = 0; total < RP_TOTAL_COUNT; total++) {
        period->totals[total] = rp_total_add(period->totals[total], other->totals[total]);
    }
    for (uint32_t measure = 0; measure < RP_MEASURE_COUNT; measure++) {
        rp_samples_merge(&period->measures[measure], &other->measures[measure]);
    }
    rp_name_counts_merge(&period->troubles, &other->troubles);
}

void rp_period_release(rp_period *period) {
    for (uint32_t measure = 0; measure < RP_MEASURE_COUNT; measure++) {
        rp_samples_release(&period->measures[measure]);
    }
    rp_name_counts_release(&period->troubles);
    *period = (rp_period){0};
}

uint32_t rp_sample_of(double value) {
    return (uint32_t)fmin(fmax(round(value * samples_in_unit), 0), RP_ENDLESS_SAMPLE);
}

double rp_sample_value(double sample) {
    return sample >= RP_ENDLESS_SAMPLE ? (double)INFINITY : sample / samples_in_unit;
}

double rp_period_percentile(const rp_period *period, rp_measure measure, double percent) {
    const rp_samples *samples = &period->measures[measure];
    return samples->count > 0 ? rp_sample_value(rp_samples_percentile(samples, percent))
                              : (double)NAN;
}

double rp_period_mean(const rp_period *period, rp_measure measure) {
    const rp_samples *samples = &period->measures[measure];
    return samples->count > 0 ? rp_sample_value((double)samples->sum / (double)samples->count)
                              : (double)NAN;
}

double rp_period_total(const rp_period *period, rp_total total) {
    bool is_unread = total >= RP_TOTAL_SERVER_TICKS_LATE &&
                     period->measures[RP_MEASURE_SERVER_MEMORY_MB].count == 0;
    return is_unread ? (double)NAN : (double)period->totals[total];
}
