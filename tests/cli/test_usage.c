#include "base/memory.h"
#include "cli/workspace.h"
#include "physics/physics.h"

TEST(help_and_version_succeed) {
    assert_contains(workspace_run(*state, 0, "riposte --help"), "explain");
    assert_contains(workspace_run(*state, 0, "riposte help check"), "--json");
    assert_contains(workspace_run(*state, 0, "riposte explain -h"), "--graph");
    char physics[32];
    rp_physics_name(physics, sizeof physics);
    const char *version = workspace_run(*state, 0, "riposte --version");
    assert_contains(version, "riposte " RP_VERSION " (");
    assert_contains(version, physics);
}

TEST(a_mistake_in_the_command_line_is_named) {
    const char *const cases[][2] = {
        {"riposte", "Usage: riposte COMMAND"},
        {"riposte chekc", "unknown command \"chekc\"; did you mean \"check\"?"},
        {"riposte check", "check needs GAME"},
        {"riposte check ''", "an argument is empty"},
        {"riposte check a b", "unexpected argument \"b\""},
        {"riposte check a --jsno", "did you mean \"--json\"?"},
        {"riposte check a --json=1", "--json takes no value"},
        {"riposte explain a --graph a.png", "not \"a.png\""},
        {"riposte '\033[2J'", "\"\\u001b[2J\""},
    };
    for (size_t index = 0; index < RP_COUNT_OF(cases); index++) {
        assert_contains(workspace_run(*state, 2, cases[index][0]), cases[index][1]);
    }
}

TEST(two_dashes_end_the_options) {
    assert_contains(workspace_run(*state, 0, "riposte new -- -x && riposte check -- -x"), "-x: ok");
}

TEST(output_that_is_lost_is_a_failure) {
    assert_contains(workspace_run(*state, 1, "riposte --help >/dev/full"), "cannot write");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSPACE_TEST(help_and_version_succeed),
        WORKSPACE_TEST(a_mistake_in_the_command_line_is_named),
        WORKSPACE_TEST(two_dashes_end_the_options),
        WORKSPACE_TEST(output_that_is_lost_is_a_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
