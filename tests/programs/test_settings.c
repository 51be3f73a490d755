// Flags, then the environment, then a file.
#include "programs/lab.h"

#include <stdlib.h>

// The variable is there only while the server starts.
static lab_process *start_with_variable(test_lab *lab, const char *name, const char *value,
                                        const char *const *words) {
    setenv(name, value, 1);
    lab_process *server = lab_start(lab, words);
    unsetenv(name);
    return server;
}

static void write_settings(test_lab *lab) {
    lab_write(lab, "settings.json",
              "{`listen`: `127.0.0.1:0`, // any port\n"
              " `max_players`: 5, `tick_rate`: 30, `sessions`: 2, `log_json`: false}");
}

TEST_IN_LAB(a_flag_beats_a_variable_and_that_beats_the_file) {
    write_settings(lab);
    setenv("RIPOSTE_TICK_RATE", "40", 1);
    lab_process *server = start_with_variable(
        lab, "RIPOSTE_MAX_PLAYERS", "6",
        WORDS("riposte", "serve", "--config", "settings.json", "--tick-rate", "50"));
    unsetenv("RIPOSTE_TICK_RATE");
    lab_await_text(lab, server->output_path, "(2 sessions of up to 6 players, 50 ticks a second");
}

TEST_IN_LAB(a_variable_may_name_the_file_and_switch_off_what_that_switches_on) {
    lab_write(lab, "settings.json", "{`listen`: `127.0.0.1:0`, `log_json`: true}");
    lab_process *json =
        start_with_variable(lab, "RIPOSTE_CONFIG", "settings.json", WORDS("riposte", "serve"));
    lab_await_text(lab, json->output_path, "\"message\":\"listening on");
    lab_process *plain = start_with_variable(
        lab, "RIPOSTE_LOG_JSON", "false",
        WORDS("riposte", "serve", "--config", "settings.json", "--data", "second"));
    lab_await_text(lab, plain->output_path, "listening on");
    assert_null(strchr(lab_output(lab, plain), '{'));
}

TEST_IN_LAB(a_bad_variable_is_named) {
    lab_process *server =
        start_with_variable(lab, "RIPOSTE_WORKERS", "many", WORDS("riposte", "serve"));
    lab_assert_exit(lab, server, 2);
    assert_contains(lab_errors(lab, server),
                    "RIPOSTE_WORKERS takes a whole number from 1 to 256, not \"many\"");
}

static const char *errors_of_file(test_lab *lab, const char *text) {
    lab_write(lab, "bad.json", text);
    lab_process *server = lab_start(lab, WORDS("riposte", "serve", "--config", "bad.json"));
    lab_assert_exit(lab, server, 2);
    return lab_errors(lab, server);
}

TEST_IN_LAB(every_mistake_in_the_file_has_its_place) {
    const char *errors = errors_of_file(lab, "{`max_playrs`: 5,\n`workers`: 0,\n`log_json`: `y`}");
    assert_contains(errors, "bad.json:1:2: ");
    assert_contains(errors, "did you mean \"max_players\"");
    assert_contains(errors, "bad.json:2:12: ");
    assert_contains(errors, "bad.json:3:13: ");
    assert_contains(errors_of_file(lab, "[]"), "bad.json:1:1: ");
    assert_contains(errors_of_file(lab, "{`listen`: "), "bad.json:1:");
}

static const char *errors_of_flags(test_lab *lab, int status, const char *const *words) {
    lab_process *server = lab_start(lab, words);
    lab_assert_exit(lab, server, status);
    return lab_errors(lab, server);
}

TEST_IN_LAB(settings_that_cannot_work_say_why) {
    assert_contains(errors_of_flags(lab, 2, WORDS("riposte", "serve", "--config", "absent.json")),
                    "absent.json");
    assert_contains(
        errors_of_flags(lab, 2,
                        WORDS("riposte", "serve", "--sessions", "9", "--max-sessions", "8")),
        "--max-sessions only 8");
    assert_contains(errors_of_flags(lab, 1, WORDS("riposte", "serve", "--sessions", "100")),
                    "lower --max-players or raise --workers");
    assert_contains(errors_of_flags(lab, 1, WORDS("riposte", "serve", "--advertise", "a b")),
                    "--advertise takes");
    assert_contains(
        errors_of_flags(lab, 1,
                        WORDS("riposte", "serve", "--listen", "127.0.0.1:65535", "--workers", "2")),
        "the ports 65535 to 65536");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LAB_TEST(a_flag_beats_a_variable_and_that_beats_the_file),
        LAB_TEST(a_variable_may_name_the_file_and_switch_off_what_that_switches_on),
        LAB_TEST(a_bad_variable_is_named),
        LAB_TEST(every_mistake_in_the_file_has_its_place),
        LAB_TEST(settings_that_cannot_work_say_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
