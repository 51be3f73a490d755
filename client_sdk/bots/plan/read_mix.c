// A plan's groups of bots, and its links.
#include "reading.h"

#include "replay/takes.h"

const rp_shape rp_load_plan_group_shape = {
    "group of bots", RP_WORDS("behaviour", "kind", "share", "send", "seconds_between_outages",
                              "outage_seconds", "replay", "player")};

const rp_shape rp_load_plan_link_shape = {
    "network link",
    RP_WORDS("like", "name", "share", "round_trip_ms", "jitter_ms", "loss_percent",
             "duplicate_percent", "reorder_percent", "burst_ms", "seconds_between_bursts")};

static const char *const link_names[] = {"direct", "fibre", "wifi", "mobile", NULL};

static const rp_load_plan_link named_links[] = {
    {.seconds_between_bursts = 20},
    {.least_round_trip_ms = 5,
     .most_round_trip_ms = 25,
     .jitter_ms = 1,
     .seconds_between_bursts = 20},
    {.least_round_trip_ms = 20,
     .most_round_trip_ms = 60,
     .jitter_ms = 8,
     .loss_percent = 0.5,
     .burst_ms = 60,
     .seconds_between_bursts = 20},
    {.least_round_trip_ms = 50,
     .most_round_trip_ms = 150,
     .jitter_ms = 20,
     .loss_percent = 1,
     .reorder_percent = 0.5,
     .burst_ms = 200,
     .seconds_between_bursts = 10},
};

_Static_assert(RP_COUNT_OF(link_names) == RP_COUNT_OF(named_links) + 1, "each has a name");

static double read_share(const rp_load_plan_reading *reading, const rp_value *object) {
    return rp_load_plan_read_number(reading, object, "share", 0.001F, 1e6F, 1);
}

static void read_messages(const rp_load_plan_reading *reading, const rp_value *object,
                          rp_load_plan_group *group) {
    const rp_value *send = rp_expect_object(reading->report, rp_value_member(object, "send"));
    group->messages =
        RP_ARENA_NEW(&reading->plan->arena, rp_load_plan_message, rp_value_count(send));
    RP_EACH_VALUE (member, send) {
        group->messages[group->message_count++] =
            (rp_load_plan_message){member->key, rp_load_plan_read_texts(reading, member)};
    }
}

static void read_outages(const rp_load_plan_reading *reading, const rp_value *object,
                         rp_load_plan_group *group) {
    if (group->behaviour != RP_BEHAVIOUR_RECONNECTING) {
        rp_load_plan_forbid(reading, object, "seconds_between_outages",
                            "bots that are reconnecting");
        rp_load_plan_forbid(reading, object, "outage_seconds", "bots that are reconnecting");
        return;
    }
    group->seconds_between_outages = rp_load_plan_read_number(
        reading, object, "seconds_between_outages", 0.1F, RP_PLAN_MAX_SECONDS, 30);
    group->outage_seconds = rp_load_plan_read_number(reading, object, "outage_seconds", 2, 600, 3);
}

static void report_no_takes(rp_report *report, rp_replay_file *file, const rp_value *replay,
                            const rp_value *player) {
    rp_arena arena = {0};
    rp_names names = {0};
    rp_takes all = {0};
    rp_replay_read_takes(file, NULL, &arena, &all);
    for (uint32_t index = 0; index < all.count; index++) {
        rp_names_add(&names, all.items[index].player);
    }
    if (all.count > 0 && player != NULL) {
        rp_report_error(report, player->place,
                        "the replay has no player \"%s\"; did you mean \"%s\"?", player->text,
                        rp_names_nearest(&names, player->text));
    } else {
        rp_report_error(report, replay->place, "nobody plays for a second in this replay");
    }
    rp_names_release(&names);
    rp_arena_release(&arena);
}

static void read_takes(const rp_load_plan_reading *reading, const rp_value *object,
                       rp_load_plan_group *group) {
    rp_report *report = reading->report;
    const rp_value *replay = rp_expect_member(report, object, "replay");
    const rp_value *player = rp_value_member(object, "player");
    const char *name = rp_expect_text(report, player, NULL);
    const char *path = rp_load_plan_read_path(reading, replay);
    if (path == NULL) {
        return;
    }
    rp_replay_file file = {0};
    rp_takes takes = {0};
    if (!rp_replay_open(&file, path) ||
        !rp_replay_read_takes(&file, name, &reading->plan->arena, &takes)) {
        rp_report_error(report, replay->place, "cannot use %s: %s", path, file.error);
    } else if (takes.count == 0) {
        report_no_takes(report, &file, replay, name != NULL ? player : NULL);
    }
    rp_replay_close(&file);
    group->takes = takes.items;
    group->take_count = takes.count;
}

static void read_group(const rp_load_plan_reading *reading, const rp_value *object) {
    rp_report *report = reading->report;
    const rp_value *kind = rp_value_member(object, "kind");
    rp_load_plan_group *group = RP_LIST_PUSH(reading->plan->groups);
    *group = (rp_load_plan_group){
        .behaviour = rp_expect_choice(report, rp_value_member(object, "behaviour"),
                                      rp_behaviour_names, RP_BEHAVIOUR_FIGHTER),
        .is_light = rp_expect_choice(report, kind, RP_WORDS("full", "light"), 0) == 1,
        .share = read_share(reading, object)};
    if (group->is_light && group->behaviour == RP_BEHAVIOUR_DEMOLISHER) {
        rp_report_error(report, kind->place,
                        "a demolisher must be \"full\", since a light bot sees no structures");
    }
    read_messages(reading, object, group);
    read_outages(reading, object, group);
    if (group->behaviour == RP_BEHAVIOUR_RECORDED) {
        read_takes(reading, object, group);
    } else {
        rp_load_plan_forbid(reading, object, "replay", "bots that are recorded");
        rp_load_plan_forbid(reading, object, "player", "bots that are recorded");
    }
}

void rp_load_plan_read_groups(const rp_load_plan_reading *reading, const rp_value *root) {
    RP_EACH_VALUE (object, rp_load_plan_read_list(reading, root, "bots", RP_PLAN_MAX_SHARES)) {
        if (rp_expect_shape(reading->report, object, &rp_load_plan_group_shape)) {
            read_group(reading, object);
        }
    }
    if (reading->plan->groups.count == 0) {
        read_group(reading, NULL);
    }
}

static void read_round_trips(rp_report *report, const rp_value *value, rp_load_plan_link *link) {
    bool is_range = rp_value_is(value, RP_VALUE_LIST);
    if (value == NULL) {
        return;
    }
    link->least_round_trip_ms =
        rp_expect_number(report, is_range ? value->first : value, 0, RP_PLAN_MAX_DELAY_MS, 0);
    link->most_round_trip_ms = rp_expect_number(report, is_range ? value->last : value, 0,
                                                RP_PLAN_MAX_DELAY_MS, RP_PLAN_MAX_DELAY_MS);
    if (is_range && (value->count != 2 || link->most_round_trip_ms < link->least_round_trip_ms)) {
        rp_report_error(report, value->place,
                        "\"round_trip_ms\" takes a number, or a rising pair such as [20, 200]");
    }
}

static void read_impairments(const rp_load_plan_reading *reading, const rp_value *object,
                             rp_load_plan_link *link) {
    const struct {
        const char *key;
        double *number;
        float least;
        float most;
    } fields[] = {
        {"jitter_ms", &link->jitter_ms, 0, RP_PLAN_MAX_DELAY_MS},
        {"loss_percent", &link->loss_percent, 0, 100},
        {"duplicate_percent", &link->duplicate_percent, 0, 100},
        {"reorder_percent", &link->reorder_percent, 0, 100},
        {"burst_ms", &link->burst_ms, 0, 60000},
        {"seconds_between_bursts", &link->seconds_between_bursts, 0.1F, RP_PLAN_MAX_SECONDS},
    };
    read_round_trips(reading->report, rp_value_member(object, "round_trip_ms"), link);
    for (size_t index = 0; index < RP_COUNT_OF(fields); index++) {
        *fields[index].number =
            rp_load_plan_read_number(reading, object, fields[index].key, fields[index].least,
                                     fields[index].most, *fields[index].number);
    }
}

static void read_link(const rp_load_plan_reading *reading, const rp_value *object) {
    rp_report *report = reading->report;
    const rp_value *like = rp_value_member(object, "like");
    const rp_value *name = rp_value_member(object, "name");
    uint32_t model = rp_expect_choice(report, like, link_names, 0);
    rp_load_plan_link *link = RP_LIST_PUSH(reading->plan->links);
    *link = named_links[model];
    link->name =
        rp_expect_text(report, name, like != NULL || object == NULL ? link_names[model] : "custom");
    link->share = read_share(reading, object);
    read_impairments(reading, object, link);
    for (size_t index = 1; like == NULL && name != NULL && link_names[index] != NULL; index++) {
        if (rp_name_compare(link->name, link_names[index]) == 0) {
            rp_report_error(report, name->key_place,
                            "\"name\" is only a label; did you mean \"like\": \"%s\"?",
                            link_names[index]);
        }
    }
}

void rp_load_plan_read_links(const rp_load_plan_reading *reading, const rp_value *root) {
    RP_EACH_VALUE (object, rp_load_plan_read_list(reading, root, "links", RP_PLAN_MAX_SHARES)) {
        if (rp_expect_shape(reading->report, object, &rp_load_plan_link_shape)) {
            read_link(reading, object);
        }
    }
    if (reading->plan->links.count == 0) {
        read_link(reading, NULL);
    }
}
