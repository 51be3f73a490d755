#include "content/read.h"
#include "content/text.h"
#include "report/file.h"
#include "report/node.h"

#include <stdlib.h>
#include <string.h>

#define PERIOD_KEYS "counts", "troubles", "histograms"

static const uint32_t last_ms = RP_LOAD_MAX_SECONDS * 1000 - 1;

static uint64_t total_at(const rp_json_node *object, const char *key) {
    rp_json_node member = rp_node_member(object, key);
    return rp_node_whole(&member, 0, RP_LARGEST_TOTAL);
}

static uint32_t whole_at(const rp_json_node *object, const char *key, uint32_t minimum,
                         uint32_t maximum) {
    rp_json_node member = rp_node_member(object, key);
    return (uint32_t)rp_node_whole(&member, minimum, maximum);
}

static bool flag_at(const rp_json_node *object, const char *key) {
    rp_json_node member = rp_node_member(object, key);
    return rp_node_flag(&member);
}

static char *name_of(const rp_json_node *object) {
    rp_json_node member = rp_node_member(object, "name");
    return rp_printable_copy(rp_node_text(&member));
}

static void read_census(const rp_json_node *object, rp_name_counts *census) {
    RP_EACH_NODE (member, object, true) {
        rp_name_counts_add(census, member.key, rp_node_whole(&member, 0, RP_LARGEST_TOTAL));
    }
}

// Digits and then `end`, or the end of the text. Too many digits give the largest number.
static bool take_whole(const char **text, char end, uint64_t *number) {
    if (!rp_is_digit(**text)) {
        return false;
    }
    char *after = NULL;
    *number = strtoull(*text, &after, 10);
    *text = *after == end ? after + 1 : after;
    return *after == end || *after == '\0';
}

static void read_buckets(const rp_json_node *node, rp_samples *samples) {
    const char *text = rp_node_text(node);
    do {
        uint32_t number = samples->buckets.count + 1;
        uint64_t least = 0;
        uint64_t count = 0;
        if (!take_whole(&text, ':', &least) || !take_whole(&text, ' ', &count) || count == 0 ||
            count > RP_LARGEST_TOTAL) {
            rp_node_fault(node, "bucket %u is not VALUE:COUNT with a count from 1 to 2^53-1",
                          number);
        } else if (least != rp_grain_floor(samples->grain, (uint32_t)least)) {
            rp_node_fault(node, "the value of bucket %u is not the least of a bucket", number);
        } else if (samples->count > 0 && least <= samples->maximum) {
            rp_node_fault(node, "bucket %u is not above the one before", number);
        } else {
            rp_samples_add(samples, (uint32_t)least, count);
        }
    } while (*text != '\0' && node->source->fault == NULL);
}

static uint32_t value_in_bucket(const rp_json_node *object, const char *key, rp_grain grain,
                                uint32_t from) {
    return whole_at(object, key, from, from | (rp_grain_width(grain, from) - 1));
}

static void read_samples(const rp_json_node *object, rp_samples *samples, rp_grain grain) {
    rp_node_expect_keys(object, RP_WORDS("sum", "min", "max", "buckets"));
    rp_json_node buckets = rp_node_member(object, "buckets");
    samples->grain = grain;
    read_buckets(&buckets, samples);
    samples->sum = total_at(object, "sum");
    samples->minimum = value_in_bucket(object, "min", grain, samples->minimum);
    samples->maximum = value_in_bucket(
        object, "max", grain, samples->buckets.count > 1 ? samples->maximum : samples->minimum);
}

static void expect_quantities(const rp_json_node *object, const rp_quantity *quantities,
                              uint32_t count) {
    const char *keys[RP_TOTAL_COUNT + RP_MEASURE_COUNT + 1] = {0};
    for (uint32_t index = 0; index < count; index++) {
        keys[index] = quantities[index].key;
    }
    if (object->json != NULL) {
        rp_node_expect_keys(object, keys);
    }
}

static void read_counts(const rp_json_node *object, rp_period *period, bool is_of_server) {
    uint32_t first = is_of_server ? RP_TOTAL_SERVER_TICKS_LATE : 0;
    uint32_t end = is_of_server ? RP_TOTAL_COUNT : RP_TOTAL_SERVER_TICKS_LATE;
    rp_json_node counts = rp_node_member(object, "counts");
    expect_quantities(&counts, &rp_total_quantities[first], end - first);
    for (uint32_t total = first; total < end; total++) {
        const char *key = rp_total_quantities[total].key;
        period->totals[total] =
            rp_node_member(&counts, key).json != NULL ? total_at(&counts, key) : 0;
    }
}

// Only a server's reading has the exact grain.
static void read_period(const rp_json_node *object, rp_period *period, rp_grain grain) {
    bool is_of_server = grain == RP_GRAIN_EXACT;
    read_counts(object, period, is_of_server);
    rp_json_node troubles = rp_node_member(object, "troubles");
    if (troubles.json != NULL) {
        read_census(&troubles, &period->troubles);
    }
    uint32_t first = is_of_server ? RP_MEASURE_SERVER_TICK_MS : 0;
    uint32_t end = is_of_server ? RP_MEASURE_COUNT : RP_MEASURE_SERVER_TICK_MS;
    rp_json_node histograms = rp_node_member(object, "histograms");
    expect_quantities(&histograms, &rp_measure_quantities[first], end - first);
    for (uint32_t measure = first; measure < end; measure++) {
        rp_json_node histogram = rp_node_member(&histograms, rp_measure_quantities[measure].key);
        if (histogram.json != NULL) {
            read_samples(&histogram, &period->measures[measure], grain);
        }
    }
}

static void read_plan(const rp_json_node *root, rp_load_record *record) {
    rp_json_node plan = rp_node_member(root, "plan");
    rp_node_expect_keys(&plan, RP_WORDS("name", "digest", "shards"));
    record->plan_name = name_of(&plan);
    record->shard_count = whole_at(&plan, "shards", 1, RP_LOAD_MAX_SHARDS);
    rp_json_node digest = rp_node_member(&plan, "digest");
    const char *digits = rp_node_text(&digest);
    if (strspn(digits, "0123456789abcdef") != 16 || digits[16] != '\0') {
        rp_node_fault(&digest, "expected 16 hexadecimal digits");
    }
    record->plan_digest = strtoull(digits, NULL, 16);
}

static void read_threshold(const rp_json_node *node, rp_load_record *record) {
    rp_report report = {0};
    rp_place place = {.file = node->source->file_name};
    if (!rp_load_record_add_threshold(record, rp_node_text(node), place, &report)) {
        rp_node_fault(node, "%s", report.findings.items[0].message);
    }
    rp_report_release(&report);
}

static void read_shard(const rp_json_node *node, rp_load_record *record) {
    rp_node_expect_keys(node, RP_WORDS("index", "began_at", "interrupted", "late"));
    rp_load_shard shard = {.index = whole_at(node, "index", 0, record->shard_count - 1)};
    shard.began_at = total_at(node, "began_at");
    shard.was_interrupted = flag_at(node, "interrupted");
    shard.was_late = flag_at(node, "late");
    if (node->index > 0 && shard.index <= record->shards.items[node->index - 1].index) {
        rp_node_fault(node, "its index is not above that of the shard before");
    }
    *RP_LIST_PUSH(record->shards) = shard;
}

static void read_stage(const rp_json_node *node, rp_load_record *record) {
    rp_node_expect_keys(node, RP_WORDS("name", "start_ms", "end_ms", "late_shards", PERIOD_KEYS));
    rp_load_stage stage = {.name = name_of(node)};
    stage.start_ms = whole_at(node, "start_ms", 0, last_ms);
    stage.end_ms = whole_at(node, "end_ms", stage.start_ms, last_ms);
    stage.late_shards = whole_at(node, "late_shards", 0, record->shards.count);
    read_period(node, &stage.period, RP_GRAIN_FINE);
    *RP_LIST_PUSH(record->stages) = stage;
}

static uint32_t stage_of(const rp_json_node *node, const rp_load_record *record) {
    if (record->stages.count == 0) {
        rp_node_fault(node, "it needs a stage, and there is none");
        return 0;
    }
    return whole_at(node, "stage", 0, record->stages.count - 1);
}

static void read_step(const rp_json_node *node, rp_load_record *record) {
    rp_node_expect_keys(node, RP_WORDS("players", "stage"));
    rp_load_step step = {.players = whole_at(node, "players", 0, UINT32_MAX)};
    step.stage = stage_of(node, record);
    *RP_LIST_PUSH(record->steps) = step;
}

static void read_second(const rp_json_node *node, rp_load_record *record) {
    if (node->index == RP_LOAD_MAX_SECONDS) {
        rp_node_fault(node, "a timeline has at most %d seconds", RP_LOAD_MAX_SECONDS);
    }
    rp_node_expect_keys(node, RP_WORDS("players", PERIOD_KEYS));
    rp_load_second second = {.players = whole_at(node, "players", 0, UINT32_MAX)};
    read_period(node, &second.period, RP_GRAIN_COARSE);
    *RP_LIST_PUSH(record->timeline) = second;
}

static void read_server(const rp_json_node *node, rp_load_record *record) {
    rp_node_expect_keys(node, RP_WORDS("name", "started_at", "shard", "readings"));
    rp_load_server like = {.name = name_of(node)};
    like.started_at = total_at(node, "started_at");
    like.shard = whole_at(node, "shard", 0, record->shard_count - 1);
    rp_load_server *server = rp_load_record_server_like(record, &like);
    free(like.name);
    if (record->servers.count == node->index) {
        rp_node_fault(node, "this server is there twice");
    }
    rp_json_node readings = rp_node_member(node, "readings");
    uint32_t earliest_ms = 0;
    RP_EACH_NODE (entry, &readings, false) {
        rp_node_expect_keys(&entry, RP_WORDS("at_ms", "stage", "counts", "histograms"));
        rp_server_reading reading = {
            .at_ms = whole_at(&entry, "at_ms", earliest_ms, record->timeline.count * 1000 - 1)};
        reading.stage = stage_of(&entry, record);
        read_period(&entry, &reading.period, RP_GRAIN_EXACT);
        *RP_LIST_PUSH(server->readings) = reading;
        earliest_ms = reading.at_ms;
    }
}

static void read_lists(const rp_json_node *root, rp_load_record *record) {
    static const struct {
        const char *key;
        void (*read)(const rp_json_node *node, rp_load_record *record);
        bool may_be_empty;
    } lists[] = {{"thresholds", read_threshold, true}, {"shards", read_shard, false},
                 {"stages", read_stage, true},         {"steps", read_step, true},
                 {"timeline", read_second, false},     {"servers", read_server, true}};
    for (uint32_t index = 0; index < RP_COUNT_OF(lists); index++) {
        rp_json_node list = rp_node_member(root, lists[index].key);
        if (rp_node_first(&list, false).json == NULL && !lists[index].may_be_empty) {
            rp_node_fault(&list, "this list is empty");
        }
        RP_EACH_NODE (entry, &list, false) {
            lists[index].read(&entry, record);
        }
    }
}

static void check_format(const rp_json_node *root) {
    const char *format = cJSON_GetStringValue(rp_node_member(root, "format").json);
    if (format == NULL || strcmp(format, RP_LOAD_FORMAT) != 0) {
        rp_node_fault(root, "this is not what `riposte-bots run --json` writes: its \"format\" is "
                            "not \"" RP_LOAD_FORMAT "\"");
    }
    uint32_t version = whole_at(root, "version", 1, UINT32_MAX);
    if (version != RP_LOAD_FORMAT_VERSION) {
        rp_node_fault(root, "its version is %u, but this program reads only version %d", version,
                      RP_LOAD_FORMAT_VERSION);
    }
    rp_node_expect_keys(root, RP_WORDS("format", "version", "plan", "merged", "kinds", "behaviours",
                                       "links", "summary", "thresholds", "shards", "stages",
                                       "steps", "timeline", "servers"));
}

const char *rp_load_record_read_json(rp_load_record *record, rp_arena *arena, const char *file_name,
                                     const char *text, size_t size) {
    *record = (rp_load_record){0};
    rp_json_source source = {.arena = arena, .file_name = file_name};
    cJSON *json = rp_node_parse(&source, text, size);
    rp_json_node root = {.source = &source, .json = json};
    check_format(&root);
    read_plan(&root, record);
    record->was_merged = flag_at(&root, "merged");
    for (uint32_t mix = 0; mix < RP_MIX_COUNT; mix++) {
        rp_json_node census = rp_node_member(&root, rp_mix_keys[mix]);
        read_census(&census, &record->mixes[mix]);
    }
    read_lists(&root, record);
    cJSON_Delete(json);
    if (source.fault != NULL) {
        rp_load_record_release(record);
    }
    return source.fault;
}
