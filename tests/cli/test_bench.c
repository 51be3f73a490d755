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
    assert_figures(
        *state, "riposte bench abilities --json",
        (const char *[]){"tick_ms", "copy_ms", "rollback_us", "load_ms", "tenfold_load_ms", NULL});
}

TEST(the_animation_benchmark_gives_its_figures) {
    assert_figures(*state, "riposte bench anim --json",
                   (const char *[]){"pose_us", "scalar_pose_us", NULL});
}

// The link is simulated, so these two are the same on every machine.
TEST(the_combat_benchmark_grants_the_hits_that_were_seen) {
    cJSON *figures = cJSON_Parse(workspace_run(*state, 0, "riposte bench combat --json"));
    assert_true(cJSON_GetNumberValue(cJSON_GetObjectItem(figures, "hit_rate")) >= 0.995);
    assert_true(cJSON_GetNumberValue(cJSON_GetObjectItem(figures, "hit_rate_uncompensated")) < 0.2);
    cJSON_Delete(figures);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSPACE_TEST(the_ability_benchmark_gives_its_figures),
        WORKSPACE_TEST(the_animation_benchmark_gives_its_figures),
        WORKSPACE_TEST(the_combat_benchmark_grants_the_hits_that_were_seen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
