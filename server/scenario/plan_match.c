// Reads a scenario's mode, and the steps that concern its match.
#include "game/mode.h"
#include "scenario/reader.h"

enum { FIRST_TEXT_KEY = 1, FIRST_COUNT_KEY = 5 };

static bool has_player(const rp_plan *plan) {
    for (uint32_t role = 0; role < plan->role_count; role++) {
        if (plan->roles[role].is_player) {
            return true;
        }
    }
    return false;
}

static const char *text_of(rp_report *report, const rp_value *scenario, const char *key) {
    return rp_expect_text(report, rp_value_member(scenario, key), NULL);
}

void rp_plan_read_mode(rp_plan_reader *reader, const rp_value *scenario) {
    rp_plan *plan = &reader->plan;
    rp_report *report = reader->report;
    plan->mode = text_of(report, scenario, "mode");
    plan->difficulty = text_of(report, scenario, "difficulty");
    if (plan->mode == NULL) {
        if (plan->difficulty != NULL) {
            rp_report_error(report, rp_value_member(scenario, "difficulty")->key_place,
                            "\"difficulty\" needs \"mode\"");
        }
        return;
    }
    rp_place place = rp_value_member(scenario, "mode")->place;
    rp_mode_wish wish = {plan->mode, plan->difficulty, .level = text_of(report, scenario, "level")};
    char error[256];
    if (!rp_mode_wish_check(reader->game, &wish, error, sizeof error)) {
        rp_report_error(report, place, "%s", error);
    } else if (!has_player(plan)) {
        rp_report_error(report, place, "\"mode\" needs an actor with \"player\"");
    }
    plan->level = rp_mode_level(reader->game, rp_mode_find(reader->game, plan->mode), wish.level);
    plan->has_link = true;
}

uint16_t rp_plan_player(const rp_plan_reader *reader, const rp_value *name) {
    uint16_t role = rp_plan_name(reader, name, RP_NAMES_ACTOR);
    if (role != RP_NONE && !reader->plan.roles[role].is_player) {
        rp_report_error(reader->report, name->place, "\"%s\" is not a player", name->text);
    }
    return role;
}

void rp_plan_read_match_step(const rp_plan_reader *reader, rp_plan_step *step,
                             const rp_value *given, const rp_value *head) {
    const char *const *keys = rp_plan_step_shapes[RP_PLAN_EXPECT_MATCH].keys;
    step->actor = rp_plan_player(reader, head);
    step->client_checks = given;
    if (reader->plan.mode == NULL) {
        rp_report_error(reader->report, head->key_place, "\"expect_match\" needs a \"mode\"");
    }
    for (uint32_t index = FIRST_TEXT_KEY; keys[index] != NULL; index++) {
        const rp_value *check = rp_value_member(given, keys[index]);
        if (index < FIRST_COUNT_KEY) {
            rp_expect_text(reader->report, check, NULL);
        } else {
            rp_expect_whole(reader->report, check, 0, UINT32_MAX, 0);
        }
    }
}
