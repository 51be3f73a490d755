#include "content/text.h"
#include "report/file.h"
#include "report/judgement.h"

#include <cjson/cJSON.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

const char *const rp_mix_keys[RP_MIX_COUNT] = {
    [RP_MIX_KINDS] = "kinds", [RP_MIX_BEHAVIOURS] = "behaviours", [RP_MIX_LINKS] = "links"};

// cJSON would print only 15 digits.
static void add_whole(cJSON *object, const char *key, uint64_t number) {
    char digits[24];
    snprintf(digits, sizeof digits, "%" PRIu64, number);
    cJSON_AddRawToObject(object, key, digits);
}

static void add_value(cJSON *object, const char *key, double value) {
    if (isinf(value)) {
        cJSON_AddStringToObject(object, key, "infinity");
    } else {
        cJSON_AddNumberToObject(object, key, round(value * 1e9) / 1e9);
    }
}

static cJSON *add_object(cJSON *array) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}

static cJSON *member_made(cJSON *object, const char *key) {
    cJSON *member = cJSON_GetObjectItemCaseSensitive(object, key);
    return member != NULL ? member : cJSON_AddObjectToObject(object, key);
}

static cJSON *census_json(const rp_name_counts *census) {
    cJSON *object = cJSON_CreateObject();
    for (uint32_t index = 0; index < census->count; index++) {
        add_whole(object, census->items[index].text, census->items[index].count);
    }
    return object;
}

static cJSON *samples_json(const rp_samples *samples) {
    cJSON *object = cJSON_CreateObject();
    add_whole(object, "sum", samples->sum);
    add_whole(object, "min", samples->minimum);
    add_whole(object, "max", samples->maximum);
    rp_text buckets = {0};
    for (uint32_t index = 0; index < samples->buckets.count; index++) {
        const rp_sample_bucket *bucket = &samples->buckets.items[index];
        char pair[40];
        snprintf(pair, sizeof pair, "%s%" PRIu32 ":%" PRIu64, index > 0 ? " " : "", bucket->least,
                 bucket->count);
        rp_text_add(&buckets, pair);
    }
    cJSON_AddStringToObject(object, "buckets", buckets.items);
    free(buckets.items);
    return object;
}

static void add_period(cJSON *object, const rp_period *period) {
    for (uint32_t total = 0; total < RP_TOTAL_COUNT; total++) {
        if (period->totals[total] > 0) {
            add_whole(member_made(object, "counts"), rp_total_quantities[total].key,
                      period->totals[total]);
        }
    }
    if (period->troubles.count > 0) {
        cJSON_AddItemToObject(object, "troubles", census_json(&period->troubles));
    }
    for (uint32_t measure = 0; measure < RP_MEASURE_COUNT; measure++) {
        if (period->measures[measure].count > 0) {
            cJSON_AddItemToObject(member_made(object, "histograms"),
                                  rp_measure_quantities[measure].key,
                                  samples_json(&period->measures[measure]));
        }
    }
}

static void add_overview(cJSON *object, rp_overview overview) {
    add_value(object, "seconds", overview.seconds);
    add_whole(object, "players", overview.players);
    cJSON_AddBoolToObject(object, "tool_was_late", overview.was_tool_late);
    for (uint32_t total = 0; total < RP_TOTAL_COUNT; total++) {
        add_whole(object, rp_total_quantities[total].key, overview.period.totals[total]);
    }
    for (uint32_t measure = 0; measure < RP_MEASURE_COUNT; measure++) {
        cJSON *figure = cJSON_AddObjectToObject(object, rp_measure_quantities[measure].key);
        add_whole(figure, "count", overview.period.measures[measure].count);
        add_value(figure, "mean", rp_period_mean(&overview.period, measure));
        for (uint32_t index = 0; index < RP_SHOWN_PERCENTILE_COUNT; index++) {
            const rp_percentile *shown = &rp_shown_percentiles[index];
            add_value(figure, shown->key,
                      rp_period_percentile(&overview.period, measure, shown->percent));
        }
    }
    cJSON_AddItemToObject(object, "troubles", census_json(&overview.period.troubles));
    rp_period_release(&overview.period);
}

static void add_judgement(cJSON *object, rp_judgement judgement) {
    cJSON_AddStringToObject(object, "verdict", rp_verdict_name(judgement.verdict));
    if (judgement.threshold != NULL) {
        cJSON_AddStringToObject(object, "threshold", judgement.threshold->text);
        add_value(object, "value", judgement.value);
    }
}

static void add_search(cJSON *summary, const rp_load_record *record) {
    const rp_load_step *best = rp_best_step(record);
    add_whole(summary, "capacity", best != NULL ? best->players : 0);
    cJSON *steps = cJSON_AddArrayToObject(summary, "steps");
    for (uint32_t index = 0; index < record->steps.count; index++) {
        cJSON *step = add_object(steps);
        add_whole(step, "players", record->steps.items[index].players);
        add_judgement(step, rp_judge_step(record, &record->steps.items[index]));
    }
}

static cJSON *summary_json(const rp_load_record *record) {
    cJSON *summary = cJSON_CreateObject();
    cJSON_AddStringToObject(summary, "verdict", rp_verdict_name(rp_judge_run(record)));
    cJSON *thresholds = cJSON_AddArrayToObject(summary, "thresholds");
    for (uint32_t index = 0; index < record->thresholds.count; index++) {
        add_judgement(add_object(thresholds),
                      rp_judge_threshold(record, &record->thresholds.items[index]));
    }
    if (record->steps.count > 0) {
        add_search(summary, record);
    }
    add_overview(cJSON_AddObjectToObject(summary, "run"), rp_overview_of_run(record));
    cJSON *stages = cJSON_AddArrayToObject(summary, "stages");
    for (uint32_t index = 0; index < record->stages.count; index++) {
        cJSON *stage = add_object(stages);
        cJSON_AddStringToObject(stage, "name", record->stages.items[index].name);
        add_overview(stage, rp_overview_of_stage(record, index));
    }
    return summary;
}

static cJSON *plan_json(const rp_load_record *record) {
    cJSON *plan = cJSON_CreateObject();
    char digest[24];
    snprintf(digest, sizeof digest, "%016" PRIx64, record->plan_digest);
    cJSON_AddStringToObject(plan, "name", record->plan_name);
    cJSON_AddStringToObject(plan, "digest", digest);
    add_whole(plan, "shards", record->shard_count);
    return plan;
}

static cJSON *threshold_json(const rp_load_record *record, uint32_t index) {
    return cJSON_CreateString(record->thresholds.items[index].text);
}

static cJSON *shard_json(const rp_load_record *record, uint32_t index) {
    const rp_load_shard *shard = &record->shards.items[index];
    cJSON *object = cJSON_CreateObject();
    add_whole(object, "index", shard->index);
    add_whole(object, "began_at", shard->began_at);
    cJSON_AddBoolToObject(object, "interrupted", shard->was_interrupted);
    cJSON_AddBoolToObject(object, "late", shard->was_late);
    return object;
}

static cJSON *stage_json(const rp_load_record *record, uint32_t index) {
    const rp_load_stage *stage = &record->stages.items[index];
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "name", stage->name);
    add_whole(object, "start_ms", stage->start_ms);
    add_whole(object, "end_ms", stage->end_ms);
    add_whole(object, "late_shards", stage->late_shards);
    add_period(object, &stage->period);
    return object;
}

static cJSON *step_json(const rp_load_record *record, uint32_t index) {
    cJSON *object = cJSON_CreateObject();
    add_whole(object, "players", record->steps.items[index].players);
    add_whole(object, "stage", record->steps.items[index].stage);
    return object;
}

static cJSON *second_json(const rp_load_record *record, uint32_t index) {
    cJSON *object = cJSON_CreateObject();
    add_whole(object, "players", record->timeline.items[index].players);
    add_period(object, &record->timeline.items[index].period);
    return object;
}

static cJSON *server_json(const rp_load_record *record, uint32_t index) {
    const rp_load_server *server = &record->servers.items[index];
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "name", server->name);
    add_whole(object, "started_at", server->started_at);
    add_whole(object, "shard", server->shard);
    cJSON *readings = cJSON_AddArrayToObject(object, "readings");
    for (uint32_t number = 0; number < server->readings.count; number++) {
        cJSON *reading = add_object(readings);
        add_whole(reading, "at_ms", server->readings.items[number].at_ms);
        add_whole(reading, "stage", server->readings.items[number].stage);
        add_period(reading, &server->readings.items[number].period);
    }
    return object;
}

static void write_and_delete(FILE *file, cJSON *value, char *print(const cJSON *)) {
    char *text = print(value);
    if (text == NULL) {
        abort(); // as rp_allocate does without memory
    }
    fputs(text, file);
    free(text);
    cJSON_Delete(value);
}

static void write_member(FILE *file, const char *key, cJSON *value) {
    fprintf(file, ",\n\"%s\": ", key);
    write_and_delete(file, value, cJSON_PrintUnformatted);
}

// An entry a line, so that a long run's tree is never in memory whole.
static void write_list(FILE *file, const char *key, const rp_load_record *record, uint32_t count,
                       cJSON *entry(const rp_load_record *, uint32_t)) {
    fprintf(file, ",\n\"%s\": [", key);
    for (uint32_t index = 0; index < count; index++) {
        fputs(index > 0 ? ",\n\t" : "\n\t", file);
        write_and_delete(file, entry(record, index), cJSON_PrintUnformatted);
    }
    fputs("]", file);
}

void rp_load_record_write_json(const rp_load_record *record, FILE *file) {
    fprintf(file, "{\n\"format\": \"%s\",\n\"version\": %d", RP_LOAD_FORMAT,
            RP_LOAD_FORMAT_VERSION);
    write_member(file, "plan", plan_json(record));
    write_member(file, "merged", cJSON_CreateBool(record->was_merged));
    for (uint32_t mix = 0; mix < RP_MIX_COUNT; mix++) {
        write_member(file, rp_mix_keys[mix], census_json(&record->mixes[mix]));
    }
    fputs(",\n\"summary\": ", file);
    write_and_delete(file, summary_json(record), cJSON_Print);
    write_list(file, "thresholds", record, record->thresholds.count, threshold_json);
    write_list(file, "shards", record, record->shards.count, shard_json);
    write_list(file, "stages", record, record->stages.count, stage_json);
    write_list(file, "steps", record, record->steps.count, step_json);
    write_list(file, "timeline", record, record->timeline.count, second_json);
    write_list(file, "servers", record, record->servers.count, server_json);
    fputs("\n}\n", file);
}
