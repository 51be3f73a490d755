// What an operator's changes do to those who are playing, and what a stop does when nothing helps.
#include "admin/http.h"
#include "store/scratch.h"
#include "store/visitors.h"

#include <signal.h>

TEST_IN_LAB(an_amendment_reaches_the_player_and_an_erasure_the_match_under_way) {
    write_game(lab, 600);
    api_server server = api_serve(lab, WORDS(VISITED_GAME));
    rp_client *ana = visit(lab, "ana", NULL);
    rp_client *bo = visit(lab, "bo", NULL);
    AWAIT(bo, rp_client_body(bo) != 0);
    AWAIT(ana, rp_client_body(ana) != 0);
    assert_int_equal(rp_client_choose_loadout(ana, "sturdy"), RP_OK);
    AWAIT(ana, health_of(ana) == 25);

    const char *amend = "PATCH /v1/accounts/ana";
    assert_contains(api_expect(&server, amend, "{`loadout`: `elder`}", 400).body, "needs level 2");
    api_answer answer = api_expect(&server, amend, "{`loadout`: `elder`, `points`: 500}", 200);
    assert_near(api_number(answer, "level"), 2, 0);
    AWAIT(ana, strcmp(profile_of(ana).loadout, "elder") == 0);
    assert_int_equal(profile_of(ana).points, 500);

    api_expect(&server, "DELETE /v1/accounts/ana", NULL, 200);
    AWAIT(ana, rp_client_connection(ana) == RP_DISCONNECTED);
    rp_client_destroy(ana);
    rp_client_destroy(bo);
    lab_await_text(lab, server.process->output_path, "saved the result");
    assert_near(lab_query(lab, "SELECT count(*) FROM standings WHERE name = '(erased)'"), 1, 0);
    assert_near(lab_query(lab, "SELECT group_concat(account) = 'bo' FROM players"), 1, 0);
}

TEST_IN_LAB(every_result_is_printed_if_many_sessions_stop_while_the_database_is_locked) {
    enum { SESSIONS = 20 };
    write_game(lab, 600);
    lab_process *server = lab_serve(lab, WORDS(VISITED_GAME, "--sessions", "20", "--no-replays"));
    sqlite3 *database = lock_database();
    rp_client *clients[SESSIONS];
    fill_sessions(lab, clients, SESSIONS);
    kill(server->id, SIGINT);
    for (int index = 0; index < SESSIONS; index++) {
        rp_client_destroy(clients[index]);
    }
    lab_assert_exit(lab, server, 1);
    sqlite3_close(database);
    const char *errors = lab_errors(lab, server);
    assert_int_equal(count_occurrences(errors, "] not saved: "), SESSIONS);
    for (int index = 0; index < SESSIONS; index++) {
        assert_contains(errors, rp_arena_format(&lab->arena, "  player-%d", index + 1));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LAB_TEST(an_amendment_reaches_the_player_and_an_erasure_the_match_under_way),
        LAB_TEST(every_result_is_printed_if_many_sessions_stop_while_the_database_is_locked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
