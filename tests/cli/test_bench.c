// The benchmarks run and give their figures. How fast a machine is, is not a test's business.
#include "cli/workspace.h"

#include <cJSON.h>

static void assert_figures(workspace *space, const char *command, const char *const *keys) {
    cJSON *figures = cJSON_Parse(workspace_run(space, 0, command));
    for (; *keys != NULL; keys++) {
        assert_true(cJSON_GetNumberValue(cJSON_GetObjectItem(figures, *keys)) > 0);
    }
    cJSON_Delete(figures);
}

TEST(the_ability_benchmark_gives_its_figures) {
    assert_figures(*state, "riposte bench abilities --json",
                   (const char *[]){"tick_ms", "copy_ms", "rollback_us", "load_ms",
                                    "sample_rules_bytes", NULL});
}

TEST(the_animation_benchmark_gives_its_figures) {
    assert_figures(*state, "riposte bench anim --json",
                   (const char *[]){"pose_us", "scalar_pose_us", NULL});
}

static double figure_of(const cJSON *figures, const char *key) {
    return cJSON_GetNumberValue(cJSON_GetObjectItem(figures, key));
}

// The links are simulated, so all but the times are the same on every machine.
TEST(the_combat_benchmark_grants_the_hits_that_were_seen_and_has_its_whole_horde) {
    cJSON *figures = cJSON_Parse(workspace_run(*state, 0, "riposte bench combat --quick --json"));
    assert_true(figure_of(figures, "hit_rate") >= 0.995);
    assert_true(figure_of(figures, "hit_rate_uncompensated") < 0.2);
    assert_true(figure_of(figures, "horde_insects") == 1000);
    assert_true(figure_of(figures, "horde_projectiles") >= 2000);
    assert_true(figure_of(figures, "tenfold_projectiles") >= 20000);
    assert_true(figure_of(figures, "horde_client_bytes") <=
                figure_of(figures, "horde_budget_bytes"));
    // Each spits every 2 s, or bites every second.
    assert_true(figure_of(figures, "horde_attacks") > 450);
    assert_true(figure_of(figures, "horde_p99_ms") > 0 && figure_of(figures, "tenfold_cost") > 1);
    cJSON_Delete(figures);
}

TEST(the_destruction_benchmark_has_its_whole_load_and_keeps_to_its_bytes) {
    cJSON *figures =
        cJSON_Parse(workspace_run(*state, 0, "riposte bench destruction --quick --json"));
    assert_true(figure_of(figures, "parts") == 100000);
    assert_true(figure_of(figures, "bytes_per_part") > 0);
    assert_true(figure_of(figures, "bytes_per_part") <= 64);
    assert_true(figure_of(figures, "collapse_parts") == 2000);
    assert_true(figure_of(figures, "collapse_awake") >= 100);
    assert_true(figure_of(figures, "collapse_kbps") <= 256);
    assert_true(figure_of(figures, "after_kbps") <= 1.1 * figure_of(figures, "before_kbps"));
    assert_true(figure_of(figures, "join_pieces") >= 500);
    assert_true(figure_of(figures, "join_bytes") < 32000);
    assert_true(figure_of(figures, "collapse_p99_ms") > 0);
    cJSON_Delete(figures);
}

TEST(the_sessions_benchmark_plays_real_fights_within_its_memory) {
    cJSON *figures = cJSON_Parse(workspace_run(*state, 0, "riposte bench sessions --quick --json"));
    assert_true(figure_of(figures, "faithful_sessions") == 20);
    assert_true(figure_of(figures, "dropped") == 0);
    assert_near(figure_of(figures, "snapshots"), 30, 0.1);
    assert_true(figure_of(figures, "hits") > 0.1);
    assert_true(figure_of(figures, "cores") > 0);
    assert_true(figure_of(figures, "mb_per_session") <= 2);
    cJSON_Delete(figures);
}

TEST(the_client_benchmark_plays_a_full_match_within_its_memory) {
    cJSON *figures = cJSON_Parse(workspace_run(*state, 0, "riposte bench client --quick --json"));
    assert_true(figure_of(figures, "players") == 64);
    assert_true(figure_of(figures, "heroes") == 8);
    assert_near(figure_of(figures, "visible_actors"), 63, 1);
    assert_true(figure_of(figures, "hits") > 0.3);
    assert_true(figure_of(figures, "update_us") > 0);
    assert_true(figure_of(figures, "client_mb") <= 2);
    cJSON_Delete(figures);
}

TEST(the_faces_benchmark_shows_heroes_who_speak_and_look_about) {
    cJSON *figures = cJSON_Parse(workspace_run(*state, 0, "riposte bench faces --quick --json"));
    assert_near(figure_of(figures, "characters"), 16, 1);
    assert_true(figure_of(figures, "speaking") > 0.5 && figure_of(figures, "saccades") > 2);
    assert_true(figure_of(figures, "both_us") > 0);
    cJSON_Delete(figures);
}

TEST(a_thousand_players_see_each_other_and_fight_within_their_bytes) {
    cJSON *figures = cJSON_Parse(workspace_run(*state, 0, "riposte bench players --quick --json"));
    assert_true(figure_of(figures, "players") == 1000);
    assert_true(figure_of(figures, "dropped") == 0);
    assert_true(figure_of(figures, "least_seen") >= 50);
    assert_true(figure_of(figures, "most_kbps") <= 256);
    assert_true(figure_of(figures, "speed") > 2);
    assert_true(figure_of(figures, "hits") > 0.3 && figure_of(figures, "deaths") > 0);
    assert_true(figure_of(figures, "memory_growth") <= 1.3);
    cJSON_Delete(figures);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSPACE_TEST(the_ability_benchmark_gives_its_figures),
        WORKSPACE_TEST(the_animation_benchmark_gives_its_figures),
        WORKSPACE_TEST(the_client_benchmark_plays_a_full_match_within_its_memory),
        WORKSPACE_TEST(the_faces_benchmark_shows_heroes_who_speak_and_look_about),
        WORKSPACE_TEST(the_combat_benchmark_grants_the_hits_that_were_seen_and_has_its_whole_horde),
        WORKSPACE_TEST(the_destruction_benchmark_has_its_whole_load_and_keeps_to_its_bytes),
        WORKSPACE_TEST(a_thousand_players_see_each_other_and_fight_within_their_bytes),
        WORKSPACE_TEST(the_sessions_benchmark_plays_real_fights_within_its_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
