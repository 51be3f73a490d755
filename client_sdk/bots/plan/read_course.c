// A plan's stages, its search for the capacity, and its thresholds.
#include "reading.h"

#include <string.h>

enum { MAX_THRESHOLDS = 254, MAX_LEAVES_PER_MINUTE = 600000 };

const rp_shape rp_load_plan_stage_shape = {
    "stage", RP_WORDS("kind", "name", "players", "seconds", "leaves_per_minute")};

const rp_shape rp_load_plan_capacity_shape = {
    "capacity", RP_WORDS("from", "to", "within", "settle_seconds", "seconds", "leaves_per_minute")};

static bool has_stage(const rp_load_plan *plan, const char *name) {
    for (uint32_t index = 0; index < plan->stages.count; index++) {
        if (rp_name_compare(plan->stages.items[index].name, name) == 0) {
            return true;
        }
    }
    return false;
}

// By default "hold", and then "hold 2".
static const char *name_stage(const rp_load_plan_reading *reading, const rp_value *object,
                              const char *kind) {
    const rp_value *given = rp_value_member(object, "name");
    const char *name = rp_expect_text(reading->report, given, kind);
    if (given != NULL && (name[0] == '\0' || has_stage(reading->plan, name))) {
        rp_report_error(reading->report, given->place, "each stage needs a name of its own");
    }
    for (uint32_t number = 2; has_stage(reading->plan, name); number++) {
        name = rp_arena_format(&reading->plan->arena, "%s %u", kind, number);
    }
    return name;
}

static void read_players(const rp_load_plan_reading *reading, const rp_value *object,
                         rp_load_plan_stage *stage) {
    rp_report *report = reading->report;
    if (stage->kind == RP_STAGE_HOLD || stage->kind == RP_STAGE_CHURN) {
        rp_load_plan_forbid(reading, object, "players", "a ramp or a spike");
        stage->players = stage->players_before;
        if (stage->players == 0 && reading->plan->stages.count == 0) {
            rp_report_error(report, object->place, "nobody is in yet: begin with a ramp");
        }
        return;
    }
    const rp_value *players = rp_expect_member(report, object, "players");
    stage->players = rp_expect_whole(report, players, 0, RP_PLAN_MAX_PLAYERS, UINT32_MAX);
    if (stage->players == UINT32_MAX) {
        stage->players = 0;
    } else if (stage->kind == RP_STAGE_SPIKE && stage->players <= stage->players_before) {
        rp_report_error(report, players->place,
                        "a spike's \"players\" counts everyone, so it must be more than the %u "
                        "who are in",
                        stage->players_before);
    }
}

// Returns how many are in after it.
static uint32_t read_stage(const rp_load_plan_reading *reading, const rp_value *object,
                           uint32_t players_before) {
    const char *const *kinds = RP_WORDS("ramp", "hold", "spike", "churn");
    rp_report *report = reading->report;
    uint32_t kind =
        rp_expect_choice(report, rp_expect_member(report, object, "kind"), kinds, RP_NO_NAME);
    if (kind == RP_NO_NAME) {
        *RP_LIST_PUSH(reading->plan->stages) = (rp_load_plan_stage){.name = ""};
        return players_before;
    }
    rp_load_plan_stage stage = {
        .name = name_stage(reading, object, kinds[kind]),
        .kind = kind,
        .players_before = players_before,
        .seconds =
            rp_load_plan_read_number(reading, object, "seconds", 0.01F, RP_PLAN_MAX_SECONDS, 0),
        .leaves_per_minute = rp_load_plan_read_number(reading, object, "leaves_per_minute", 0.01F,
                                                      MAX_LEAVES_PER_MINUTE, 0)};
    read_players(reading, object, &stage);
    if (kind != RP_STAGE_RAMP) {
        rp_expect_member(report, object, "seconds");
    }
    if (kind == RP_STAGE_CHURN) {
        rp_expect_member(report, object, "leaves_per_minute");
    } else {
        rp_load_plan_forbid(reading, object, "leaves_per_minute", "churn");
    }
    *RP_LIST_PUSH(reading->plan->stages) = stage;
    return kind == RP_STAGE_SPIKE ? players_before : stage.players;
}

void rp_load_plan_read_stages(const rp_load_plan_reading *reading, const rp_value *root) {
    const rp_value *list = rp_load_plan_read_list(reading, root, "stages", RP_PLAN_MAX_STAGES);
    uint32_t players = 0;
    RP_EACH_VALUE (object, list) {
        if (rp_expect_shape(reading->report, object, &rp_load_plan_stage_shape)) {
            players = read_stage(reading, object, players);
        }
    }
    if (list != NULL && rp_load_plan_seconds(reading->plan) > RP_PLAN_MAX_SECONDS) {
        rp_report_error(reading->report, list->place, "the stages last more than a day");
    }
    if (list != NULL && reading->report->error_count == 0 &&
        rp_load_plan_peak(reading->plan) == 0) {
        rp_report_error(reading->report, list->place, "no stage has any players");
    }
}

void rp_load_plan_read_capacity(const rp_load_plan_reading *reading, const rp_value *root) {
    const float longest_seconds = 1800;
    rp_report *report = reading->report;
    const rp_value *object = rp_value_member(root, "capacity");
    if (!rp_expect_shape(report, object, &rp_load_plan_capacity_shape)) {
        return;
    }
    uint32_t least =
        rp_expect_whole(report, rp_expect_member(report, object, "from"), 1, RP_PLAN_MAX_BOTS, 1);
    reading->plan->capacity = (rp_load_plan_capacity){
        .least_players = least,
        .most_players = rp_expect_whole(report, rp_expect_member(report, object, "to"), least,
                                        RP_PLAN_MAX_BOTS, least),
        .within_players =
            rp_expect_whole(report, rp_value_member(object, "within"), 1, RP_PLAN_MAX_BOTS, 1),
        .settle_seconds =
            rp_load_plan_read_number(reading, object, "settle_seconds", 0, longest_seconds, 5),
        .seconds = rp_load_plan_read_number(reading, object, "seconds", 0.1F, longest_seconds, 20),
        .leaves_per_minute = rp_load_plan_read_number(reading, object, "leaves_per_minute", 0,
                                                      MAX_LEAVES_PER_MINUTE, 0)};
}

// Letter case matters here, as it does to the record.
static void check_stage(const rp_load_plan_reading *reading, const char *name, rp_place place) {
    const rp_load_plan *plan = reading->plan;
    rp_names names = {0};
    bool is_known = false;
    for (uint32_t index = 0; index < plan->stages.count; index++) {
        rp_names_add(&names, plan->stages.items[index].name);
        is_known |= strcmp(plan->stages.items[index].name, name) == 0;
    }
    if (plan->stages.count == 0) {
        rp_report_error(reading->report, place, "unknown stage \"%s\": the plan has none", name);
    } else if (!is_known) {
        rp_report_error(reading->report, place, "unknown stage \"%s\"; did you mean \"%s\"?", name,
                        rp_names_nearest(&names, name));
    }
    rp_names_release(&names);
}

static void add_threshold(const rp_load_plan_reading *reading, const char *text, rp_place place) {
    rp_threshold threshold;
    if (!rp_threshold_read(&threshold, text, place, reading->report)) {
        return;
    }
    *RP_LIST_PUSH(reading->plan->thresholds) = threshold;
    if (threshold.stage != NULL) {
        check_stage(reading, threshold.stage, place);
    }
}

static void add_unless_limited(const rp_load_plan_reading *reading, rp_total total,
                               rp_place place) {
    rp_load_plan *plan = reading->plan;
    for (uint32_t index = 0; index < plan->thresholds.count; index++) {
        const rp_threshold *threshold = &plan->thresholds.items[index];
        bool is_of_total = threshold->statistic == RP_STATISTIC_TOTAL ||
                           threshold->statistic == RP_STATISTIC_RATIO;
        if (is_of_total && threshold->total == total) {
            return;
        }
    }
    add_threshold(reading, rp_arena_format(&plan->arena, "%s == 0", rp_total_quantities[total].key),
                  place);
}

void rp_load_plan_read_thresholds(const rp_load_plan_reading *reading, const rp_value *root) {
    RP_EACH_VALUE (entry, rp_load_plan_read_list(reading, root, "thresholds", MAX_THRESHOLDS)) {
        if (rp_expect_kind(reading->report, entry, RP_VALUE_TEXT)) {
            add_threshold(reading, entry->text, entry->place);
        }
    }
    add_unless_limited(reading, RP_TOTAL_FAILED, root->place);
    add_unless_limited(reading, RP_TOTAL_DROPPED, root->place);
}
