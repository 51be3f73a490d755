// Reads the steps that start, skip and check a cutscene.
#include "game/cutscene_rules.h"
#include "scenario/reader.h"

static void read_start(const rp_plan_reader *reader, rp_plan_step *step, const rp_value *given,
                       const rp_value *head) {
    const rp_playbill *playbill = reader->game->playbill;
    rp_names names = {0};
    for (uint32_t number = 0; playbill != NULL && number < playbill->count; number++) {
        rp_names_add(&names, playbill->items[number].name);
    }
    step->subject = (uint16_t)rp_expect_name(reader->report, head, &names, "cutscene");
    rp_names_release(&names);
    step->actor = rp_plan_name(reader, rp_value_member(given, "by"), RP_NAMES_ACTOR);
    step->expects_refusal = rp_expect_choice(reader->report, rp_value_member(given, "result"),
                                             RP_WORDS("accepted", "refused"), 0);
}

static void read_checks(const rp_plan_reader *reader, const rp_value *given) {
    rp_report *report = reader->report;
    rp_expect_text(report, rp_value_member(given, "name"), NULL);
    rp_expect_number(report, rp_value_member(given, "seconds"), 0, RP_MAX_CUTSCENE_SECONDS, 0);
    rp_expect_number(report, rp_value_member(given, "within"), 0, RP_MAX_CUTSCENE_SECONDS, 0);
    rp_expect_whole(report, rp_value_member(given, "votes"), 0, UINT32_MAX, 0);
    rp_expect_whole(report, rp_value_member(given, "votes_needed"), 0, UINT32_MAX, 0);
    RP_EACH_VALUE (role, rp_expect_object(report, rp_value_member(given, "roles"))) {
        if (!rp_value_is(role, RP_VALUE_NULL)) {
            rp_plan_name(reader, role, RP_NAMES_ACTOR);
        }
    }
}

void rp_plan_read_cutscene_step(const rp_plan_reader *reader, rp_plan_step *step,
                                const rp_value *given, const rp_value *head) {
    if (!reader->plan.has_link) {
        rp_report_error(reader->report, head->key_place, "\"%s\" needs a \"link\" or a \"mode\"",
                        head->key);
    }
    if (step->kind == RP_PLAN_START_CUTSCENE) {
        read_start(reader, step, given, head);
        return;
    }
    step->actor = rp_plan_player(reader, head);
    step->client_checks = given;
    read_checks(reader, given);
}
