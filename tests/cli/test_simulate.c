// `riposte simulate`, on a few short seeds. docs/reliability.md says how to run more.
#include "cli/workspace.h"

#include <cJSON.h>

static cJSON *simulate(workspace *space, const char *words) {
    const char *command = rp_arena_format(&space->arena, "riposte simulate --json %s", words);
    cJSON *outcome = cJSON_Parse(workspace_run(space, 0, command));
    assert_true(cJSON_IsTrue(cJSON_GetObjectItem(outcome, "ok")));
    return outcome;
}

static const char *digest_of(workspace *space, const char *words) {
    cJSON *outcome = simulate(space, words);
    const char *digest =
        rp_arena_format(&space->arena, "%s", cJSON_GetObjectItem(outcome, "digest")->valuestring);
    cJSON_Delete(outcome);
    return digest;
}

static void invented_games_go_through_everything_unharmed(void **state) {
    cJSON *outcome = simulate(*state, "--seed 1 --seeds 7 --seconds 30 --players 4");
    const cJSON *counts = cJSON_GetObjectItem(outcome, "counts");
    assert_non_null(counts->child);
    for (const cJSON *count = counts->child; count != NULL; count = count->next) {
        if (count->valuedouble == 0) {
            fail_msg("there were no %s", count->string);
        }
    }
    cJSON_Delete(outcome);
}

static void a_seed_always_gives_the_same_run_and_another_does_not(void **state) {
    const char *first = digest_of(*state, "--seed 5 --seconds 5 --players 3");
    assert_string_equal(digest_of(*state, "--seed 5 --seconds 5 --players 3"), first);
    assert_string_not_equal(digest_of(*state, "--seed 7 --seconds 5 --players 3"), first);
}

// In this run a client is cut off, presses, and misses a reload.
static void presses_that_wait_out_a_reload_are_shown_once(void **state) {
    cJSON_Delete(simulate(*state, "--seed 277 --seconds 50"));
}

// In this run a slot passes to eight actors while a client is out of touch.
static void a_cue_is_not_shown_on_an_earlier_actor_of_its_slot(void **state) {
    cJSON_Delete(simulate(*state, "--sample --seed 226 --seconds 30"));
}

static void a_game_folder_is_played(void **state) {
    cJSON_Delete(
        simulate(*state, "'" SOURCE_FOLDER "/tests/games/skirmish' --seconds 10 --players 3"));
    assert_contains(workspace_run(*state, 1, "riposte simulate nowhere"), "nowhere");
    assert_contains(workspace_run(*state, 2, "riposte simulate nowhere --sample"), "not both");
}

static void a_failure_gives_the_command_that_repeats_it(void **state) {
    const char *output = workspace_run(
        *state, 1,
        "TMPDIR=$PWD/nowhere riposte simulate --seed 3 --seeds 2 --seconds 1 --players 1");
    assert_contains(output, "Seed 4 breaks \"the replay verifies\"");
    assert_contains(output, "    riposte simulate --seed 4 --seconds 1 --players 1\n");
    assert_contains(output, "1 passed, 1 failed");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSPACE_TEST(invented_games_go_through_everything_unharmed),
        WORKSPACE_TEST(a_seed_always_gives_the_same_run_and_another_does_not),
        WORKSPACE_TEST(presses_that_wait_out_a_reload_are_shown_once),
        WORKSPACE_TEST(a_cue_is_not_shown_on_an_earlier_actor_of_its_slot),
        WORKSPACE_TEST(a_game_folder_is_played),
        WORKSPACE_TEST(a_failure_gives_the_command_that_repeats_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
