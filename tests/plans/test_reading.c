// Plans' files, and what follows from them before any bot joins.
#include "bots/plan/casting.h"
#include "bots/plan/reader.h"
#include "bots/plan/search.h"
#include "programs/lab.h"

#include <glob.h>
#include <stdlib.h>

#define RAMP "`stages`: [{`kind`: `ramp`, `players`: 4}]"

// Returns its errors, one on each line.
static const char *read_file(test_lab *lab, const char *path, rp_load_plan *plan) {
    rp_report report = {0};
    *plan = rp_load_plan_blank();
    rp_load_plan_read(plan, path, &report);
    const char *errors = "";
    for (uint32_t index = 0; index < report.findings.count; index++) {
        errors = rp_arena_format(&lab->arena, "%s%s\n", errors,
                                 rp_report_describe(&report, &report.findings.items[index]));
    }
    rp_report_release(&report);
    return errors;
}

static const char *read_text(test_lab *lab, const char *text, rp_load_plan *plan) {
    lab_write(lab, "plan.json", text);
    return read_file(lab, rp_arena_format(&lab->arena, "%s/plan.json", lab->folder), plan);
}

static rp_load_plan sound_plan(test_lab *lab, const char *text) {
    rp_load_plan plan;
    assert_string_equal(read_text(lab, text, &plan), "");
    return plan;
}

TEST_IN_LAB(each_mistake_has_its_place_and_cause) {
    static const char *const mistakes[][2] = {
        {"{\n  `stagse`: []}",
         "plan.json:2:3: unknown key \"stagse\" in a plan; did you mean \"stages\"?"},
        {"{`stages`: [{`kind`: `rmap`}]}", "1:22: \"kind\" must be \"ramp\", \"hold\""},
        {"{`stages`: [", "plan.json:1:"},
        {"[]", "plan.json:1:1: "},
        {"{}", "1:1: the key \"stages\" is missing"},
        {"{`stages`: []}", "1:12: \"stages\" takes from 1 to 256 entries, not 0"},
        {"{`stages`: [{`kind`: `hold`, `seconds`: 1}]}", "1:13: nobody is in yet"},
        {"{`stages`: [{`kind`: `ramp`, `players`: 0}]}", "no stage has any players"},
        {"{`stages`: [{`kind`: `ramp`, `players`: 2.5}]}", "1:41: "},
        {"{`stages`: [{`kind`: `spike`, `players`: 5}]}", "the key \"seconds\" is missing"},
        {"{`stages`: [{`kind`: `ramp`, `players`: 9}, {`kind`: `spike`, `players`: 5, `seconds`: "
         "1}]}",
         "more than the 9 who are in"},
        {"{`stages`: [{`kind`: `ramp`, `players`: 9}, {`kind`: `churn`, `seconds`: 1}]}",
         "the key \"leaves_per_minute\" is missing"},
        {"{`bots`: [{`behaviour`: `figther`}], " RAMP "}",
         "1:25: \"behaviour\" must be \"fighter\""},
        {"{`bots`: [{`behaviour`: `demolisher`, `kind`: `light`}], " RAMP "}",
         "sees no structures"},
        {"{`bots`: [{`outage_seconds`: 5}], " RAMP "}", "1:12: \"outage_seconds\" is only for"},
        {"{`bots`: [{`send`: {`say`: []}}], " RAMP "}", "\"say\" is empty"},
        {"{`bots`: [{`behaviour`: `recorded`, `replay`: `none.replay`}], " RAMP "}",
         "1:47: cannot use /"},
        {"{`links`: [{`like`: `fiber`}], " RAMP "}", "\"fibre\""},
        {"{`links`: [{`name`: `wifi`}], " RAMP "}", "did you mean \"like\": \"wifi\"?"},
        {"{`links`: [{`round_trip_ms`: [90, 20]}], " RAMP "}", "rising pair"},
        {"{`links`: [{`round_trip_ms`: []}], " RAMP "}", "rising pair"},
        {"{`servers`: [{`address`: `eu1`}], " RAMP "}", "1:26: \"address\" takes HOST:PORT"},
        {"{`servers`: [{`admin`: `ftp://eu1`}], " RAMP "}", "\"admin\" takes a URL"},
        {"{`key_file`: `key`, " RAMP "}", "\"key_file\" is only for"},
        {"{`capacity`: {`from`: 9, `to`: 8}}", "1:32: "},
        {"{`thresholds`: [`droped == 0`], " RAMP "}", "did you mean \"dropped\"?"},
        {"{`thresholds`: [`left == 0 in rmp`], " RAMP "}",
         "1:17: unknown stage \"rmp\"; did you mean \"ramp\"?"},
    };
    for (size_t index = 0; index < RP_COUNT_OF(mistakes); index++) {
        rp_load_plan plan;
        assert_contains(read_text(lab, mistakes[index][0], &plan), mistakes[index][1]);
        rp_load_plan_release(&plan);
    }
}

TEST_IN_LAB(the_examples_are_sound) {
    glob_t paths;
    assert_int_equal(glob(SOURCE_FOLDER "/deploy/plans/*.json", 0, NULL, &paths), 0);
    for (size_t index = 0; index < paths.gl_pathc; index++) {
        rp_load_plan plan;
        assert_string_equal(read_file(lab, paths.gl_pathv[index], &plan), "");
        rp_load_plan_release(&plan);
    }
    globfree(&paths);
}

TEST_IN_LAB(stages_follow_on_from_each_other_and_a_spike_falls_back) {
    rp_load_plan plan = sound_plan(
        lab, "\xef\xbb\xbf// As Windows saves it.\r\n{`stages`: [\r\n"
             "{`kind`: `ramp`, `players`: 10, `seconds`: 10}, {`kind`: `spike`, `players`: 30, "
             "`seconds`: 2},"
             "{`kind`: `hold`, `seconds`: 1}, {`kind`: `ramp`, `players`: 2, `seconds`: 4},],"
             "`thresholds`: [`dropped / joined < 0.01 in ramp 2`]}");
    const rp_load_plan_stage *stages = plan.stages.items;
    assert_int_equal(rp_load_plan_players_at(&stages[0], 0), 1);
    assert_int_equal(rp_load_plan_players_at(&stages[0], 4.5), 5);
    assert_int_equal(rp_load_plan_players_at(&stages[0], 9.5), 10);
    assert_int_equal(rp_load_plan_players_at(&stages[1], 0), 30);
    assert_int_equal(rp_load_plan_players_at(&stages[2], 0), 10);
    assert_int_equal(rp_load_plan_players_at(&stages[3], 1.75), 6);
    assert_int_equal(rp_load_plan_players_at(&stages[3], 3.9), 2);
    assert_int_equal(plan.thresholds.count, 2);
    assert_string_equal(plan.thresholds.items[1].text, "failed == 0");
    rp_load_plan_release(&plan);
}

static const char mixed_plan[] =
    "{`servers`: [{`sessions`: 3, `ports`: 2}, {`sessions`: [`final`]}],"
    " `bots`: [{`share`: 3}, {`behaviour`: `idler`}],"
    " `links`: [{`like`: `mobile`, `loss_percent`: 7}, {`round_trip_ms`: [100, 300]}], " RAMP "}";

TEST_IN_LAB(the_mix_holds_at_every_size_and_in_every_session) {
    rp_load_plan plan = sound_plan(lab, mixed_plan);
    rp_bot_seats seats = rp_cast_seats(&plan, 800);
    uint32_t idlers = 0;
    uint32_t in_final[3] = {0}; // all, idlers, and those on mobile
    double round_trips = 0;
    for (uint32_t index = 0; index < seats.count; index++) {
        const rp_bot_seat *seat = &seats.items[index];
        bool is_idler = seat->group->behaviour == RP_BEHAVIOUR_IDLER;
        bool is_mobile = strcmp(seat->link->name, "mobile") == 0;
        bool is_in_final = strcmp(seat->session, "final") == 0;
        rp_impairment link = rp_seat_impairment(seat, 1);
        idlers += is_idler;
        in_final[0] += is_in_final;
        in_final[1] += is_in_final && is_idler;
        in_final[2] += is_in_final && is_mobile;
        round_trips += is_mobile ? 0 : link.round_trip_seconds;
        assert_near(idlers, (index + 1) / 4.0, 0.5);
        assert_ptr_equal(seat->server, &plan.servers.items[is_in_final]);
        assert_int_equal(seat->port_offset, strcmp(seat->session, "2") == 0);
        assert_near(link.loss_up, is_mobile ? 0.07 : 0, 1e-9);
        assert_near(link.burst_seconds, is_mobile ? 0.2 : 0, 1e-9);
    }
    assert_int_equal(in_final[0], 200);
    assert_in_range(in_final[1], 50 - 20, 50 + 20);
    assert_in_range(in_final[2], 100 - 25, 100 + 25);
    assert_near(round_trips / 400, 0.2, 0.002);
    free(seats.items);
    rp_load_plan_release(&plan);
}

TEST_IN_LAB(shards_have_each_seat_once_and_as_it_is_in_the_whole) {
    enum { PLAYERS = 100 };
    rp_load_plan plan = sound_plan(lab, mixed_plan);
    rp_bot_seats whole = rp_cast_seats(&plan, PLAYERS);
    uint32_t times_dealt[PLAYERS] = {0};
    plan.shard_count = 3;
    for (plan.shard = 0; plan.shard < plan.shard_count; plan.shard++) {
        rp_bot_seats part = rp_cast_seats(&plan, PLAYERS);
        assert_int_equal(rp_seats_within(&part, 60), 20);
        for (uint32_t index = 0; index < part.count; index++) {
            const rp_bot_seat *seat = &part.items[index];
            times_dealt[seat->number]++;
            assert_ptr_equal(seat->group, whole.items[seat->number].group);
            assert_ptr_equal(seat->link, whole.items[seat->number].link);
            assert_ptr_equal(seat->session, whole.items[seat->number].session);
        }
        free(part.items);
    }
    for (uint32_t number = 0; number < PLAYERS; number++) {
        assert_int_equal(times_dealt[number], 1);
    }
    free(whole.items);
    rp_load_plan_release(&plan);
}

TEST(the_search_ends_within_its_bound_of_any_true_capacity) {
    rp_load_plan_capacity search = {.least_players = 10, .most_players = 300, .within_players = 4};
    for (uint32_t capacity = 0; capacity < 320; capacity++) {
        uint32_t passed = 0;
        uint32_t missed = 0;
        uint32_t tries = 0;
        for (uint32_t players; (players = rp_capacity_next_try(&search, passed, missed)) != 0;) {
            *(players <= capacity ? &passed : &missed) = players;
            assert_in_range(++tries, 1, 12);
        }
        uint32_t most = capacity < 300 ? capacity : 300;
        assert_in_range(passed, capacity < 10 ? 0 : most - 3, capacity < 10 ? 0 : most);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LAB_TEST(each_mistake_has_its_place_and_cause),
        LAB_TEST(the_examples_are_sound),
        LAB_TEST(stages_follow_on_from_each_other_and_a_spike_falls_back),
        LAB_TEST(the_mix_holds_at_every_size_and_in_every_session),
        LAB_TEST(shards_have_each_seat_once_and_as_it_is_in_the_whole),
        cmocka_unit_test(the_search_ends_within_its_bound_of_any_true_capacity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
