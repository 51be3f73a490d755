// Many sessions in one server, and how it stops.
#include "programs/lab.h"

#include <cjson/cJSON.h>
#include <signal.h>
#include <stdbool.h>

static void write_game(test_lab *lab, double seconds) {
    lab_write(lab, "brief/game.json",
              rp_arena_format(&lab->arena, "{`format`: 1, `match`: {`seconds`: %g}}", seconds));
}

static uint32_t count_of(const char *text, const char *part) {
    uint32_t count = 0;
    for (text = strstr(text, part); text != NULL; text = strstr(text + 1, part)) {
        count++;
    }
    return count;
}

static const char *address_of_worker(test_lab *lab, const lab_process *server, uint32_t worker) {
    static const char preface[] = "listening on ";
    const char *text = lab_output(lab, server);
    for (uint32_t index = 0; index <= worker; index++) {
        text = strstr(text, preface);
        assert_non_null(text);
        text += strlen(preface);
    }
    return rp_arena_copy(&lab->arena, text, strcspn(text, " "));
}

TEST_IN_LAB(players_fill_one_session_after_another_and_each_has_its_own_result) {
    write_game(lab, 1);
    lab_process *server =
        lab_serve(lab, WORDS("brief", "--sessions", "3", "--max-players", "2", "--matches", "3"));
    lab_process *bots = lab_start_bots(lab, WORDS("--count", "7"));
    lab_assert_exit(lab, server, 0);
    lab_assert_exit(lab, bots, 1);
    assert_near(lab_figure(lab, "connected"), 6, 0);
    assert_contains(lab_errors(lab, bots), "full");
    assert_contains(lab_output(lab, server), "[3] match 1 begins");
    assert_near(lab_query(lab, "SELECT count(*) FROM (SELECT 1 FROM standings GROUP BY match_id"
                               " HAVING count(*) = 2)"),
                3, 0);
}

TEST_IN_LAB(each_worker_has_a_port_and_its_share_of_the_sessions) {
    write_game(lab, 60);
    lab_process *server = lab_serve(lab, WORDS("brief", "--workers", "2", "--sessions", "3"));
    lab_await_text(lab, server->output_path, "(1 session of");
    assert_contains(lab_output(lab, server), "(2 sessions of");
    lab->address = address_of_worker(lab, server, 1);
    lab_assert_exit(lab, lab_start_bots(lab, WORDS("--count", "1", "--seconds", "0.2")), 0);
    lab_await_text(lab, server->output_path, "[2] bot 1 joined");
}

TEST_IN_LAB(a_session_that_has_emptied_can_be_played_again) {
    write_game(lab, 60);
    lab_process *server = lab_serve(lab, WORDS("brief"));
    for (uint32_t round = 0; round < 2; round++) {
        lab_assert_exit(lab, lab_start_bots(lab, WORDS("--count", "2", "--seconds", "0.2")), 0);
    }
    kill(server->id, SIGINT);
    lab_assert_exit(lab, server, 0);
    assert_near(lab_query(lab, "SELECT count(*) FROM matches"), 2, 0);
}

TEST_IN_LAB(a_drain_lets_the_match_end_and_nobody_in) {
    write_game(lab, 2);
    lab_process *server = lab_serve(lab, WORDS("brief", "--sessions", "2"));
    lab_process *players = lab_start_bots(lab, WORDS("--count", "2"));
    lab_await_text(lab, server->output_path, "joined (2 of");
    kill(server->id, SIGTERM);
    lab_await_text(lab, server->output_path, "draining");
    lab_process *latecomer = lab_start(lab, WORDS("riposte-bots", lab->address, "--count", "1"));
    lab_assert_exit(lab, latecomer, 1);
    assert_contains(lab_errors(lab, latecomer), "about to stop");
    lab_assert_exit(lab, server, 0);
    lab_assert_exit(lab, players, 1);
    assert_near(lab_figure(lab, "matches"), 1, 0);
    assert_near(lab_query(lab, "SELECT count(*) FROM matches WHERE is_finished"), 1, 0);
    assert_near(lab_query(lab, "SELECT count(*) FROM matches"), 1, 0);
}

static lab_process *drain_long_match(test_lab *lab, const char *seconds) {
    write_game(lab, 600);
    lab_process *server = lab_serve(lab, WORDS("brief", "--drain-seconds", seconds));
    lab_start_bots(lab, WORDS("--count", "1"));
    lab_await_text(lab, server->output_path, "match 1 begins");
    kill(server->id, SIGTERM);
    lab_await_text(lab, server->output_path, "draining");
    return server;
}

TEST_IN_LAB(a_drain_times_out_and_keeps_the_unfinished_match) {
    lab_assert_exit(lab, drain_long_match(lab, "1"), 0);
    assert_true(lab_query(lab, "SELECT seconds FROM matches WHERE NOT is_finished") >= 0.5);
}

TEST_IN_LAB(a_second_sigterm_does_not_wait) {
    lab_process *server = drain_long_match(lab, "600");
    kill(server->id, SIGTERM);
    lab_assert_exit(lab, server, 0);
    assert_near(lab_query(lab, "SELECT count(*) FROM matches WHERE NOT is_finished"), 1, 0);
}

TEST_IN_LAB(an_empty_server_has_nothing_to_drain) {
    lab_process *server = lab_serve(lab, WORDS("--sessions", "20"));
    kill(server->id, SIGTERM);
    lab_assert_exit(lab, server, 0);
}

TEST_IN_LAB(every_line_of_a_json_log_is_an_object) {
    write_game(lab, 1);
    lab_process *server = lab_serve(lab, WORDS("brief", "--log-json", "--matches", "1"));
    lab_start_bots(lab, WORDS("--count", "1"));
    lab_assert_exit(lab, server, 0);
    const char *text = lab_output(lab, server);
    assert_int_equal(count_of(text, "\"session\":\"1\",\"message\":\"match of "), 1);
    for (const char *end; *text != '\0'; text = end + 1) {
        cJSON *entry = cJSON_ParseWithOpts(text, &end, false);
        assert_true(cJSON_IsString(cJSON_GetObjectItemCaseSensitive(entry, "time")));
        assert_int_equal(*end, '\n');
        cJSON_Delete(entry);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LAB_TEST(players_fill_one_session_after_another_and_each_has_its_own_result),
        LAB_TEST(each_worker_has_a_port_and_its_share_of_the_sessions),
        LAB_TEST(a_session_that_has_emptied_can_be_played_again),
        LAB_TEST(a_drain_lets_the_match_end_and_nobody_in),
        LAB_TEST(a_drain_times_out_and_keeps_the_unfinished_match),
        LAB_TEST(a_second_sigterm_does_not_wait),
        LAB_TEST(an_empty_server_has_nothing_to_drain),
        LAB_TEST(every_line_of_a_json_log_is_an_object),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
