#include "report/record.h"

#include "report/judgement.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

void rp_load_record_begin(rp_load_record *record, const rp_load_record_options *options) {
    *record = (rp_load_record){.plan_name = rp_printable_copy(options->plan_name),
                               .plan_digest = options->plan_digest,
                               .shard_count = options->shard_count > 0 ? options->shard_count : 1};
    *RP_LIST_PUSH(record->shards) =
        (rp_load_shard){.index = options->shard_index, .began_at = options->began_at};
    *RP_LIST_PUSH(record->timeline) = (rp_load_second){0};
}

static int compare_servers(const rp_load_server *first, const rp_load_server *second) {
    int order = strcmp(first->name, second->name);
    return order != 0 ? order
                      : (first->started_at > second->started_at) -
                            (first->started_at < second->started_at);
}

rp_load_server *rp_load_record_server_like(rp_load_record *record, const rp_load_server *like) {
    uint32_t index = 0;
    while (index < record->servers.count &&
           compare_servers(&record->servers.items[index], like) < 0) {
        index++;
    }
    uint32_t later_count = record->servers.count - index;
    if (later_count == 0 || compare_servers(&record->servers.items[index], like) != 0) {
        (void)RP_LIST_PUSH(record->servers);
        rp_load_server *server = &record->servers.items[index];
        memmove(server + 1, server, later_count * sizeof *server);
        *server = (rp_load_server){.name = rp_printable_copy(like->name),
                                   .started_at = like->started_at,
                                   .shard = like->shard};
    }
    return &record->servers.items[index];
}

void rp_load_server_release(rp_load_server *server) {
    for (uint32_t index = 0; index < server->readings.count; index++) {
        rp_period_release(&server->readings.items[index].period);
    }
    rp_period_release(&server->since_start);
    free(server->readings.items);
    free(server->name);
    *server = (rp_load_server){0};
}

void rp_load_record_release(rp_load_record *record) {
    for (uint32_t mix = 0; mix < RP_MIX_COUNT; mix++) {
        rp_name_counts_release(&record->mixes[mix]);
    }
    for (uint32_t index = 0; index < record->thresholds.count; index++) {
        free(record->thresholds.items[index].text);
    }
    for (uint32_t index = 0; index < record->stages.count; index++) {
        free(record->stages.items[index].name);
        rp_period_release(&record->stages.items[index].period);
    }
    for (uint32_t index = 0; index < record->timeline.count; index++) {
        rp_period_release(&record->timeline.items[index].period);
    }
    for (uint32_t index = 0; index < record->servers.count; index++) {
        rp_load_server_release(&record->servers.items[index]);
    }
    free(record->plan_name);
    free(record->shards.items);
    free(record->thresholds.items);
    free(record->stages.items);
    free(record->timeline.items);
    free(record->servers.items);
    free(record->steps.items);
    *record = (rp_load_record){0};
}

bool rp_load_record_add_threshold(rp_load_record *record, const char *text, rp_place place,
                                  rp_report *report) {
    rp_threshold threshold;
    if (!rp_threshold_read(&threshold, text, place, report)) {
        return false;
    }
    *RP_LIST_PUSH(record->thresholds) = threshold;
    return true;
}

void rp_load_record_mix(rp_load_record *record, rp_mix mix, const char *name, uint64_t bots) {
    rp_name_counts_add(&record->mixes[mix], name, bots);
}

static rp_load_stage *present_stage(rp_load_record *record) {
    return &record->stages.items[record->stages.count - 1];
}

static rp_load_second *present_second(rp_load_record *record) {
    return &record->timeline.items[record->timeline.count - 1];
}

// Decided here and not when reporting, since in a merged record punctual shards would hide it.
static void judge_lateness(rp_load_record *record) {
    if (record->stages.count == 0) {
        return;
    }
    rp_load_stage *stage = present_stage(record);
    double lateness = rp_period_percentile(&stage->period, RP_MEASURE_LATENESS_MS, 99);
    if (lateness > RP_LOAD_TOLERATED_LATENESS_MS) {
        stage->late_shards = 1;
        record->shards.items[0].was_late = true;
    }
}

void rp_load_record_begin_stage(rp_load_record *record, const char *name) {
    judge_lateness(record);
    uint32_t now_ms = record->stages.count > 0 ? present_stage(record)->end_ms : 0;
    *RP_LIST_PUSH(record->stages) =
        (rp_load_stage){.name = rp_printable_copy(name), .start_ms = now_ms, .end_ms = now_ms};
}

void rp_load_record_advance(rp_load_record *record, double seconds) {
    rp_load_stage *stage = present_stage(record);
    double last_ms = RP_LOAD_MAX_SECONDS * 1000.0 - 1;
    stage->end_ms = (uint32_t)fmin(fmax(round(seconds * 1000), stage->end_ms), last_ms);
    while (record->timeline.count <= stage->end_ms / 1000) {
        uint32_t players = present_second(record)->players;
        *RP_LIST_PUSH(record->timeline) = (rp_load_second){.players = players};
    }
}

void rp_load_record_players(rp_load_record *record, uint32_t playing) {
    present_second(record)->players = playing;
}

void rp_load_record_count(rp_load_record *record, rp_total total, uint64_t more) {
    assert(total < RP_TOTAL_SERVER_TICKS_LATE);
    uint64_t *of_stage = &present_stage(record)->period.totals[total];
    uint64_t *of_second = &present_second(record)->period.totals[total];
    *of_stage = rp_total_add(*of_stage, more);
    *of_second = rp_total_add(*of_second, more);
}

void rp_load_record_sample(rp_load_record *record, rp_measure measure, double value) {
    assert(measure < RP_MEASURE_SERVER_TICK_MS);
    uint32_t sample = rp_sample_of(value);
    rp_samples *of_second = &present_second(record)->period.measures[measure];
    of_second->grain = RP_GRAIN_COARSE;
    rp_samples_add(of_second, sample, 1);
    rp_samples_add(&present_stage(record)->period.measures[measure], sample, 1);
}

void rp_load_record_trouble(rp_load_record *record, const char *text) {
    rp_name_counts *troubles = &present_stage(record)->period.troubles;
    char *copy = rp_printable_copy(text);
    if (troubles->count >= RP_LOAD_MAX_TROUBLES && !rp_name_counts_has(troubles, copy)) {
        text = "had other troubles";
    }
    free(copy);
    rp_name_counts_add(troubles, text, 1);
    rp_name_counts_add(&present_second(record)->period.troubles, text, 1);
}

rp_run_verdict rp_load_record_step_done(rp_load_record *record, uint32_t players) {
    judge_lateness(record);
    rp_load_step step = {.players = players, .stage = record->stages.count - 1};
    *RP_LIST_PUSH(record->steps) = step;
    return rp_judge_step(record, &step).verdict;
}

void rp_load_record_end(rp_load_record *record, bool was_interrupted) {
    judge_lateness(record);
    record->shards.items[0].was_interrupted = was_interrupted;
}

double rp_load_record_seconds(const rp_load_record *record) {
    uint32_t end_ms = 0;
    for (uint32_t index = 0; index < record->stages.count; index++) {
        uint32_t own = record->stages.items[index].end_ms;
        end_ms = own > end_ms ? own : end_ms;
    }
    return end_ms / 1000.0;
}
