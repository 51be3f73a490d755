#include "report/merge.h"

#include <stdlib.h>
#include <string.h>

static bool have_same_thresholds(const rp_load_record *first, const rp_load_record *second) {
    if (first->thresholds.count != second->thresholds.count) {
        return false;
    }
    for (uint32_t index = 0; index < first->thresholds.count; index++) {
        if (strcmp(first->thresholds.items[index].text, second->thresholds.items[index].text) !=
            0) {
            return false;
        }
    }
    return true;
}

// An interrupted shard lacks the last stages.
static bool have_same_stages(const rp_load_record *first, const rp_load_record *second) {
    for (uint32_t index = 0; index < first->stages.count && index < second->stages.count; index++) {
        if (strcmp(first->stages.items[index].name, second->stages.items[index].name) != 0) {
            return false;
        }
    }
    return true;
}

static int compare_shards(const void *first_item, const void *second_item) {
    const rp_load_shard *first = first_item;
    const rp_load_shard *second = second_item;
    return (first->index > second->index) - (first->index < second->index);
}

const char *rp_load_record_mismatch(rp_arena *arena, const rp_load_record *first,
                                    const rp_load_record *second) {
    if (strcmp(first->plan_name, second->plan_name) != 0) {
        return rp_arena_format(arena, "they ran different plans, \"%s\" and \"%s\"",
                               first->plan_name, second->plan_name);
    }
    if (first->plan_digest != second->plan_digest || !have_same_thresholds(first, second) ||
        !have_same_stages(first, second)) {
        return rp_arena_format(arena, "they ran different versions of the plan \"%s\"",
                               first->plan_name);
    }
    if (first->steps.count > 0 || second->steps.count > 0) {
        return "a search for the capacity cannot be merged";
    }
    if (first->shard_count != second->shard_count) {
        return rp_arena_format(arena, "one divides the plan by %u and the other by %u",
                               first->shard_count, second->shard_count);
    }
    for (uint32_t index = 0; index < second->shards.count; index++) {
        const rp_load_shard *shard = &second->shards.items[index];
        if (bsearch(shard, first->shards.items, first->shards.count, sizeof *shard,
                    compare_shards) != NULL) {
            return rp_arena_format(arena, "both have shard %u/%u", shard->index,
                                   first->shard_count);
        }
    }
    return NULL;
}

static void merge_stages(rp_load_record *record, const rp_load_record *other) {
    for (uint32_t index = 0; index < other->stages.count; index++) {
        const rp_load_stage *more = &other->stages.items[index];
        if (index == record->stages.count) {
            *RP_LIST_PUSH(record->stages) =
                (rp_load_stage){.name = rp_printable_copy(more->name), .start_ms = more->start_ms};
        }
        rp_load_stage *stage = &record->stages.items[index];
        stage->start_ms = more->start_ms < stage->start_ms ? more->start_ms : stage->start_ms;
        stage->end_ms = more->end_ms > stage->end_ms ? more->end_ms : stage->end_ms;
        stage->late_shards += more->late_shards;
        rp_period_merge(&stage->period, &more->period);
    }
}

static void merge_timelines(rp_load_record *record, const rp_load_record *other) {
    for (uint32_t index = 0; index < other->timeline.count; index++) {
        if (index == record->timeline.count) {
            *RP_LIST_PUSH(record->timeline) = (rp_load_second){0};
        }
        rp_load_second *second = &record->timeline.items[index];
        if (__builtin_add_overflow(second->players, other->timeline.items[index].players,
                                   &second->players)) {
            second->players = UINT32_MAX;
        }
        rp_period_merge(&second->period, &other->timeline.items[index].period);
    }
}

static void replace_readings(rp_load_server *server, const rp_load_server *other) {
    rp_load_server copy = {.name = rp_printable_copy(other->name),
                           .started_at = other->started_at,
                           .shard = other->shard};
    for (uint32_t index = 0; index < other->readings.count; index++) {
        const rp_server_reading *reading = &other->readings.items[index];
        rp_server_reading *added = RP_LIST_PUSH(copy.readings);
        *added = (rp_server_reading){.at_ms = reading->at_ms, .stage = reading->stage};
        rp_period_merge(&added->period, &reading->period);
    }
    rp_load_server_release(server);
    *server = copy;
}

// Shards that read one server saw the same ticks, so only the fullest account is kept.
static void merge_servers(rp_load_record *record, const rp_load_record *other) {
    for (uint32_t index = 0; index < other->servers.count; index++) {
        const rp_load_server *offered = &other->servers.items[index];
        rp_load_server *kept = rp_load_record_server_like(record, offered);
        if (offered->readings.count > kept->readings.count ||
            (offered->readings.count == kept->readings.count && offered->shard < kept->shard)) {
            replace_readings(kept, offered);
        }
    }
}

void rp_load_record_merge(rp_load_record *record, const rp_load_record *other) {
    for (uint32_t index = 0; index < other->shards.count; index++) {
        *RP_LIST_PUSH(record->shards) = other->shards.items[index];
    }
    qsort(record->shards.items, record->shards.count, sizeof(rp_load_shard), compare_shards);
    for (uint32_t mix = 0; mix < RP_MIX_COUNT; mix++) {
        rp_name_counts_merge(&record->mixes[mix], &other->mixes[mix]);
    }
    merge_stages(record, other);
    merge_timelines(record, other);
    merge_servers(record, other);
}
