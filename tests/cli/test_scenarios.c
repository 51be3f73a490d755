// What `riposte test` finds, prints and exits with. The rules themselves are in tests/scenarios.
#include "cli/workspace.h"

static void write_game(workspace *space) {
    workspace_write(space, "game/game.json", "{`format`: 1, `tick_rate`: 20}");
    workspace_write(space, "game/tags/all.json", "[`State.Stunned`, `Cue.Swing`]");
    workspace_write(space, "game/attributes/all.json", "{`Health`: {`base`: 1000}}");
    workspace_write(space, "game/effects/stun.json",
                    "{`duration`: 1, `granted_tags`: [`State.Stunned`]}");
    workspace_write(space, "game/abilities/swing.json",
                    "{`activation_blocked_tags`: [`State`], `steps`: [{`cue`: `Cue.Swing`}]}");
}

static const char *run_steps(workspace *space, int status, const char *steps) {
    write_game(space);
    workspace_write(space, "game/scenarios/case.json",
                    rp_arena_format(&space->arena,
                                    "{`actors`: {`hero`: {`abilities`: [`swing`]}},\n"
                                    "`steps`: [\n%s]}",
                                    steps));
    return workspace_run(space, status, "riposte test game --trace");
}

TEST(every_kind_of_check_can_fail_and_says_both_values) {
    const char *output = run_steps(
        *state, 1,
        "{`wait`: 0.5},\n"
        "{`expect`: `hero`, `attributes`: {`Health`: 1000.2}, `base`: {`Health`: 5},\n"
        " `tags`: [`State`], `stacks`: {`stun`: 2}, `active`: [`swing`], `granted`: [],\n"
        " `cues`: {`Cue.Swing`: {`executed`: 1}}, `at`: [0, 0, 1], `faults`: {`cut`: 1}},\n"
        "{`apply`: `stun`, `to`: `hero`, `result`: `refused`},\n"
        "{`activate`: `swing`, `by`: `hero`}, {`expect`: `hero`, `no_tags`: [`State`]}");
    assert_contains(output, "game/scenarios/case.json:4:45: at 0.500 s: hero: Health: "
                            "expected 1000.2, got 1000\n");
    assert_contains(output, "base Health: expected 5, got 1000\n");
    assert_contains(output, "the tag State: expected present, got absent\n");
    assert_contains(output, "the tag State: expected absent, got present\n");
    assert_contains(output, "stacks of stun: expected 2, got 0\n");
    assert_contains(output, "active: expected [swing], got []\n");
    assert_contains(output, "granted: expected [], got [swing]\n");
    assert_contains(output, "the cue Cue.Swing, executed: expected 1, got 0\n");
    assert_contains(output, "expected [0.000, 0.000, 1.000], got [0.000, 0.000, 0.000]\n");
    assert_contains(output, "faults that say \"cut\": expected 1, got 0\n");
    assert_contains(output, "the effect stun: expected refused, got applied\n");
    assert_contains(output, "activating swing: expected activated, got blocked (the tag State)\n");
    assert_contains(output, "FAILED game/scenarios/case.json\n0 passed, 1 failed\n");
}

TEST(the_trace_gives_ticks_at_the_games_rate) {
    const char *output = run_steps(*state, 0,
                                   "{`apply`: `stun`, `to`: `hero`}, {`wait`: 1},"
                                   "{`activate`: `swing`, `by`: `hero`},"
                                   "{`expect`: `hero`, `attributes`: {`Health`: 1000.09}}");
    assert_contains(output, "tick 20      1.000 s  hero: effect stun: expired\n");
    assert_contains(output, "hero: ability swing: activated\n");
    assert_contains(output, "hero: cue Cue.Swing: executed");
    assert_contains(output, "1 passed, 0 failed\n");
}

TEST(a_scenario_finds_its_game_from_anywhere_and_assets_are_no_scenarios) {
    const char *scenario = "{`actors`: {`hero`: {`tags`: [`State.Stunned`]}}}";
    write_game(*state);
    workspace_write(*state, "game/scenarios/deep/one.json", scenario);
    workspace_write(*state, "game/scenarios/notes.txt", "not JSON");
    workspace_write(*state, "loose/two.JSON", "{`steps`: [{`wait`: 1}]}");
    assert_string_equal(workspace_run(*state, 0, "riposte test ."), "2 passed, 0 failed\n");
    assert_string_equal(
        workspace_run(*state, 0, "cd game/scenarios/deep && riposte test one.json . ../ ../.."),
        "4 passed, 0 failed\n");
}

TEST(nothing_to_run_is_a_failure) {
    write_game(*state);
    assert_contains(workspace_run(*state, 1, "riposte test game"), "game: no scenarios here");
    assert_contains(workspace_run(*state, 1, "riposte test gone/missing.json"),
                    "gone/missing.json:1:1: cannot read this file");
}

TEST(a_broken_file_fails_alone) {
    workspace_write(*state, "cases/a.json", "{`steps`: [");
    workspace_write(*state, "cases/b.json", "[]");
    workspace_write(*state, "cases/c.json", "{`actors`: {`x\\u001b[2J`: 1}, `steps`: [{}, 3]}");
    workspace_write(*state, "cases/d.json", "{`steps`: [{`wait`: 0}]}");
    const char *output = workspace_run(*state, 1, "riposte test cases");
    assert_contains(output, "cases/a.json:1:");
    assert_contains(output, "a step is empty");
    assert_contains(output, "1 passed, 3 failed\n");
    assert_null(strchr(output, '\033'));
}

TEST(an_expected_error_must_occur_and_not_only_in_the_files_name) {
    workspace_write(*state, "sound.json", "{`expect_error`: `cycle`}");
    workspace_write(*state, "cycle.json", "{`expect_error`: `cycle`, `tick_rate`: 5}");
    assert_contains(workspace_run(*state, 1, "riposte test sound.json"),
                    "expected an error that says \"cycle\", got none");
    assert_contains(workspace_run(*state, 1, "riposte test cycle.json"),
                    "\"tick_rate\" must be a whole number from 20 to 128");
}

TEST(coverage_counts_only_what_ran_of_the_games_own) {
    run_steps(*state, 0,
              "{`add_tag`: `State`, `to`: `hero`},"
              "{`activate`: `swing`, `by`: `hero`, `result`: `blocked`}");
    workspace_write(*state, "game/scenarios/other.json",
                    "{`define`: {`effects`: {`stun`: {}}}, `actors`: {`hero`: {}},"
                    " `steps`: [{`apply`: `stun`, `to`: `hero`}]}");
    assert_string_equal(workspace_run(*state, 1, "riposte test game --coverage"),
                        "game/abilities/swing.json:1:1: no scenario started the ability \"swing\"\n"
                        "game/effects/stun.json:1:1: no scenario applied the effect \"stun\"\n"
                        "game: scenarios ran 0 of 1 abilities and 0 of 1 effects\n"
                        "2 passed, 0 failed\n");
    workspace_write(*state, "game/scenarios/linked.json",
                    "{`define`: {`effects`: {`other`: {}}}, `link`: {`rtt`: 0.1},"
                    " `actors`: {`hero`: {`player`: true, `abilities`: [`swing`]}},"
                    " `steps`: [{`activate`: `swing`, `by`: `hero`}, {`wait`: 1},"
                    " {`apply`: `stun`, `to`: `hero`}]}");
    assert_contains(workspace_run(*state, 0, "riposte test game --coverage"),
                    "1 of 1 abilities and 1 of 1 effects");
}

TEST(the_manuals_scenario_passes) {
    assert_contains(workspace_run(*state, 0,
                                  "sed -n '/^{$/,/^}$/p' '" SOURCE_FOLDER
                                  "/docs/scenarios.md' >dodge.json && "
                                  "riposte test dodge.json --trace"),
                    "  tick 30      0.500 s  hero: ability dodge: cannot_afford (Stamina)\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSPACE_TEST(every_kind_of_check_can_fail_and_says_both_values),
        WORKSPACE_TEST(the_trace_gives_ticks_at_the_games_rate),
        WORKSPACE_TEST(a_scenario_finds_its_game_from_anywhere_and_assets_are_no_scenarios),
        WORKSPACE_TEST(nothing_to_run_is_a_failure),
        WORKSPACE_TEST(a_broken_file_fails_alone),
        WORKSPACE_TEST(an_expected_error_must_occur_and_not_only_in_the_files_name),
        WORKSPACE_TEST(coverage_counts_only_what_ran_of_the_games_own),
        WORKSPACE_TEST(the_manuals_scenario_passes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
