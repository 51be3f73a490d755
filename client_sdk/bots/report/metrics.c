// A server's figures, from the text of its /metrics.
#include "report/record.h"

#include "content/read.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TICK_BUCKETS = 256 };

static const char tick_bucket[] = "riposte_tick_duration_seconds_bucket{le=\"";

// What follows the prefix on the first line from `text` on that has it, or NULL.
static const char *after_line_start(const char *text, const char *prefix) {
    for (const char *line = text; line != NULL; line = strchr(line, '\n')) {
        line += *line == '\n';
        if (strncmp(line, prefix, strlen(prefix)) == 0) {
            return line + strlen(prefix);
        }
    }
    return NULL;
}

static double number_at(const char *text) {
    double number = 0;
    return text != NULL && rp_scan_number(text, '.', &number) > 0 ? number : (double)NAN;
}

static uint64_t whole(double number) {
    return (uint64_t)fmin(fmax(round(number), 0), (double)RP_LARGEST_TOTAL);
}

static double metric(const char *metrics, const char *name_and_space) {
    return number_at(after_line_start(metrics, name_and_space));
}

static bool read_ticks(const char *metrics, rp_samples *ticks) {
    ticks->grain = RP_GRAIN_EXACT;
    const char *at = after_line_start(metrics, tick_bucket);
    for (uint32_t bucket = 0; at != NULL && bucket < MAX_TICK_BUCKETS; bucket++) {
        bool is_last = strncmp(at, "+Inf", strlen("+Inf")) == 0;
        double bound = is_last ? (double)INFINITY : number_at(at);
        double count = number_at(strchr(at, ' ') != NULL ? strchr(at, ' ') + 1 : NULL);
        if (isnan(bound) || isnan(count) || whole(count) < ticks->count) {
            return false;
        }
        rp_samples_add(ticks, rp_sample_of(bound * 1000), whole(count) - ticks->count);
        if (is_last) {
            ticks->sum = whole(metric(metrics, "riposte_tick_duration_seconds_sum ") * 1e6);
            return true;
        }
        at = after_line_start(at, tick_bucket);
    }
    return false;
}

static void read_totals(const char *metrics, uint64_t *totals) {
    totals[RP_TOTAL_SERVER_TICKS_LATE] = whole(metric(metrics, "riposte_ticks_late_total "));
    totals[RP_TOTAL_SERVER_TICKS_SKIPPED] = whole(metric(metrics, "riposte_ticks_skipped_total "));
    totals[RP_TOTAL_SERVER_CPU_US] = whole(metric(metrics, "process_cpu_seconds_total ") * 1e6);
}

static uint64_t growth(uint64_t before, uint64_t now) {
    return now > before ? now - before : 0;
}

static uint64_t count_at(const rp_samples *samples, uint32_t value) {
    for (uint32_t index = 0; index < samples->buckets.count; index++) {
        if (samples->buckets.items[index].least == value) {
            return samples->buckets.items[index].count;
        }
    }
    return 0;
}

static rp_period change_between(const rp_period *before, const rp_period *now) {
    rp_period change = {0};
    for (uint32_t total = 0; total < RP_TOTAL_COUNT; total++) {
        change.totals[total] = growth(before->totals[total], now->totals[total]);
    }
    const rp_samples *old_ticks = &before->measures[RP_MEASURE_SERVER_TICK_MS];
    const rp_samples *ticks = &now->measures[RP_MEASURE_SERVER_TICK_MS];
    rp_samples *new_ticks = &change.measures[RP_MEASURE_SERVER_TICK_MS];
    new_ticks->grain = RP_GRAIN_EXACT;
    for (uint32_t index = 0; index < ticks->buckets.count; index++) {
        const rp_sample_bucket *bucket = &ticks->buckets.items[index];
        rp_samples_add(new_ticks, bucket->least,
                       growth(count_at(old_ticks, bucket->least), bucket->count));
    }
    new_ticks->sum = new_ticks->count > 0 ? growth(old_ticks->sum, ticks->sum) : 0;
    return change;
}

// A server's first reading only sets the counters' starting point. After a restart it has another
// start time, and so counts as another server.
bool rp_load_record_metrics(rp_load_record *record, const char *server_name, const char *metrics) {
    rp_period now = {0};
    double memory_bytes = metric(metrics, "process_resident_memory_bytes ");
    if (isnan(memory_bytes) || !read_ticks(metrics, &now.measures[RP_MEASURE_SERVER_TICK_MS])) {
        rp_period_release(&now);
        return false;
    }
    read_totals(metrics, now.totals);
    rp_load_server like = {.name = rp_printable_copy(server_name),
                           .started_at = whole(metric(metrics, "process_start_time_seconds ")),
                           .shard = record->shards.items[0].index};
    rp_load_server *server = rp_load_record_server_like(record, &like);
    free(like.name);
    rp_server_reading reading = {
        .at_ms = record->stages.items[record->stages.count - 1].end_ms,
        .stage = record->stages.count - 1,
        .period = change_between(server->readings.count > 0 ? &server->since_start : &now, &now)};
    rp_samples *memory = &reading.period.measures[RP_MEASURE_SERVER_MEMORY_MB];
    memory->grain = RP_GRAIN_EXACT;
    rp_samples_add(memory, rp_sample_of(memory_bytes / 1e6), 1);
    *RP_LIST_PUSH(server->readings) = reading;
    rp_period_release(&server->since_start);
    server->since_start = now;
    return true;
}
