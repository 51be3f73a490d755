// Where the API's token comes from, and what it lets in.
#include "admin/guest.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static const char chosen_token[] = "correct-horse-battery";

static int status_with(api_server server, const char *token) {
    server.token = token;
    return api_call(&server, "GET /v1/server", NULL).status;
}

static void stop_and_check_log(api_server server, const char *token) {
    kill(server.process->id, SIGINT);
    lab_assert_exit(server.lab, server.process, 0);
    assert_null(strstr(lab_output(server.lab, server.process), token));
    assert_null(strstr(lab_errors(server.lab, server.process), token));
}

static const char *errors_of(test_lab *lab, const char *address, const char *flag,
                             const char *value) {
    lab_process *server =
        lab_start(lab, WORDS("riposte", "serve", guest_write_game(lab, ""), "--listen",
                             "127.0.0.1:0", "--data", "data", "--admin", address, flag, value));
    lab_assert_exit(lab, server, 1);
    return lab_errors(lab, server);
}

TEST_IN_LAB(a_generated_token_is_private_and_lasts) {
    api_server first = api_serve(lab, WORDS(guest_write_game(lab, "")));
    struct stat status;
    assert_int_equal(stat("data/admin.token", &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);
    assert_int_equal(strspn(first.token, "0123456789abcdef"), 64);
    stop_and_check_log(first, first.token);

    api_server second = api_serve(lab, WORDS(guest_write_game(lab, "")));
    assert_int_equal(status_with(second, first.token), 200);
    stop_and_check_log(second, first.token);

    chmod("data/admin.token", 0644);
    assert_contains(errors_of(lab, "0", NULL, NULL), "data/admin.token is open to every user");
    remove("data/admin.token");
    assert_int_equal(status_with(api_serve(lab, WORDS(guest_write_game(lab, ""))), first.token),
                     401);
}

TEST_IN_LAB(only_the_whole_token_will_do) {
    api_server server =
        api_serve(lab, WORDS(guest_write_game(lab, ""), "--admin-token", chosen_token));
    assert_int_equal(status_with(server, chosen_token), 200);
    assert_int_equal(status_with(server, NULL), 401);
    assert_int_equal(status_with(server, ""), 401);
    assert_int_equal(status_with(server, "correct-horse-batter"), 401);
    assert_int_equal(status_with(server, "correct-horse-battery2"), 401);
    assert_int_equal(status_with(server, "correct-horse-battery staple"), 401);
    assert_int_equal(status_with(server, " correct-horse-battery "), 200);
    assert_int_equal(status_with(server, "Correct-horse-battery"), 401);
    server.token = NULL;
    api_answer answer =
        api_expect(&server, "GET /v1/server?token=correct-horse-battery", NULL, 401);
    assert_contains(answer.headers, "WWW-Authenticate: Bearer");
    assert_string_equal(lab_read(lab, "data/admin.token"), "");
    stop_and_check_log(server, "horse");
}

TEST_IN_LAB(the_token_may_come_from_a_file_the_environment_or_the_settings) {
    lab_write(lab, "secret", "correct-horse-battery\r\n");
    api_server from_file =
        api_serve(lab, WORDS(guest_write_game(lab, ""), "--admin-token-file", "secret"));
    assert_int_equal(status_with(from_file, chosen_token), 200);
    stop_and_check_log(from_file, chosen_token);

    setenv("RIPOSTE_ADMIN_TOKEN", chosen_token, 1);
    api_server from_environment = api_serve(lab, WORDS(guest_write_game(lab, "")));
    unsetenv("RIPOSTE_ADMIN_TOKEN");
    assert_int_equal(status_with(from_environment, chosen_token), 200);
    stop_and_check_log(from_environment, chosen_token);

    lab_write(lab, "settings.json", "{`admin_token`: `correct-horse-battery`}");
    assert_int_equal(
        status_with(api_serve(lab, WORDS(guest_write_game(lab, ""), "--config", "settings.json")),
                    chosen_token),
        200);
}

TEST_IN_LAB(a_server_that_cannot_offer_its_api_does_not_start) {
    const char *errors = errors_of(lab, "0", "--admin-token", "hunter2");
    assert_contains(errors, "must be 16 to 512 printable ASCII characters");
    assert_null(strstr(errors, "hunter2"));
    lab_write(lab, "empty", "\n");
    assert_contains(errors_of(lab, "0", "--admin-token-file", "empty"), "the token in empty must");
    assert_contains(errors_of(lab, "0", "--admin-token-file", "lost"), "lost: No such file");
    assert_contains(errors_of(lab, "70000", NULL, NULL), "from 0 to 65535");

    api_server holder = api_serve(lab, WORDS(guest_write_game(lab, ""), "--data", "other"));
    const char *taken = rp_arena_format(&lab->arena, "127.0.0.1:%u", holder.port);
    assert_contains(errors_of(lab, taken, NULL, NULL), "in use");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        API_TEST(a_generated_token_is_private_and_lasts),
        API_TEST(only_the_whole_token_will_do),
        API_TEST(the_token_may_come_from_a_file_the_environment_or_the_settings),
        API_TEST(a_server_that_cannot_offer_its_api_does_not_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
