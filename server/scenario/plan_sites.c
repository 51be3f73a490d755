// Reads the steps that concern a site of the level.
#include "destruction/destruction.h"
#include "scenario/reader.h"

enum { FIRST_COUNT_KEY = 2, CHECKS_BESIDE_CUES = 8 };

static uint32_t read_site(const rp_plan_reader *reader, const rp_value *name) {
    const rp_site_plan *plan =
        rp_site_plan_of(reader->game, rp_game_level(reader->game, reader->plan.level));
    rp_names names = {0};
    uint32_t found = 0;
    for (uint32_t site = plan != NULL ? plan->site_count : 0; site-- > 0;) {
        const char *known = plan->sites[site].name;
        if (known != NULL && rp_names_find(&names, known) == RP_NO_NAME) {
            rp_names_add(&names, known);
        }
        if (known != NULL && rp_value_is(name, RP_VALUE_TEXT) && strcmp(known, name->text) == 0) {
            found = site;
        }
    }
    rp_expect_name(reader->report, name, &names, "site");
    rp_names_release(&names);
    return found;
}

// The first of a list of two, or NULL after reporting that it is none.
static const rp_value *first_of_pair(rp_report *report, const rp_value *given, const char *form) {
    if (rp_value_is(given, RP_VALUE_LIST) && given->count == 2) {
        return given->first;
    }
    rp_report_error(report, given->place, "\"%s\" must be %s", given->key, form);
    return NULL;
}

static rp_site_check read_count(rp_report *report, rp_site_topic topic, const rp_value *given) {
    rp_site_check check = {.topic = topic, .place = given->place, .key = given->key};
    bool is_range = rp_value_is(given, RP_VALUE_LIST);
    const rp_value *least =
        is_range ? first_of_pair(report, given, "a number, or [least, most]") : given;
    check.least = rp_expect_whole(report, least, 0, UINT32_MAX, 0);
    check.most = is_range && least != NULL
                     ? rp_expect_whole(report, least->next, check.least, UINT32_MAX, check.least)
                     : check.least;
    return check;
}

static rp_site_check read_line(rp_report *report, const rp_value *given) {
    rp_site_check check = {RP_SITE_LINE, given->place, given->key, .least = 1, .most = 1};
    const rp_value *first = first_of_pair(report, given, "two places");
    if (first != NULL) {
        check.ends[0] = rp_expect_vector(report, first, (rp_vec3){0});
        check.ends[1] = rp_expect_vector(report, first->next, (rp_vec3){0});
    }
    if (strcmp(given->key, "clear") == 0) {
        check.least = check.most = 0;
    }
    return check;
}

static void read_checks(const rp_plan_reader *reader, rp_site_step *step, const rp_value *given) {
    rp_report *report = reader->report;
    const char *const *keys = rp_plan_step_shapes[RP_PLAN_EXPECT_SITE].keys + FIRST_COUNT_KEY;
    const rp_value *cues = rp_expect_object(report, rp_value_member(given, "cues"));
    const rp_value *agrees = rp_value_member(given, "agrees");
    rp_site_check *checks =
        RP_ARENA_NEW(reader->arena, rp_site_check, CHECKS_BESIDE_CUES + rp_value_count(cues));
    step->checks = checks;
    for (rp_site_topic topic = 0; topic < RP_SITE_LINE + 2; topic++) {
        const rp_value *member = rp_value_member(given, keys[topic]);
        if (member != NULL) {
            checks[step->check_count++] = topic < RP_SITE_LINE ? read_count(report, topic, member)
                                                               : read_line(report, member);
        }
    }
    RP_EACH_VALUE (member, cues) {
        checks[step->check_count] = read_count(report, RP_SITE_CUES, member);
        checks[step->check_count++].cue = rp_plan_key(reader, member, RP_NAMES_TAG);
    }
    if (agrees != NULL) {
        uint32_t does = rp_expect_flag(report, agrees, true);
        checks[step->check_count++] =
            (rp_site_check){RP_SITE_AGREES, agrees->place, "agrees", .least = does, .most = does};
        if (rp_value_member(given, "on") == NULL) {
            rp_report_error(report, agrees->key_place, "\"agrees\" needs \"on\"");
        }
    }
}

static void read_harm(const rp_plan_reader *reader, rp_site_step *step, const rp_value *given) {
    const float most = 1e12F;
    rp_report *report = reader->report;
    step->amount = rp_expect_number(report, rp_value_member(given, "amount"), 0, most, 0);
    step->impulse = rp_expect_number(report, rp_value_member(given, "impulse"), 0, most, 0);
    step->radius = rp_expect_number(report, rp_value_member(given, "radius"), 0, 1000, 0);
    step->direction = rp_vec3_normalize(
        rp_expect_vector(report, rp_value_member(given, "direction"), (rp_vec3){0, 0, 1}));
    step->element = rp_plan_name(reader, rp_value_member(given, "element"), RP_NAMES_TAG);
    step->is_for_bonds = rp_expect_flag(report, rp_value_member(given, "bonds"), false);
}

void rp_plan_read_site_step(const rp_plan_reader *reader, rp_plan_step *step, const rp_value *given,
                            const rp_value *head) {
    bool is_expectation = step->kind == RP_PLAN_EXPECT_SITE;
    const rp_value *other = rp_value_member(given, is_expectation ? "on" : "from");
    step->site.site = read_site(reader, head);
    step->other = rp_plan_name(reader, other, RP_NAMES_ACTOR);
    if (is_expectation) {
        rp_plan_require_client(reader, step->other, other);
        read_checks(reader, &step->site, given);
    } else {
        step->position = rp_expect_vector(
            reader->report, rp_expect_member(reader->report, given, "at"), (rp_vec3){0});
        read_harm(reader, &step->site, given);
    }
}
