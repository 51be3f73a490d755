// What an operator does, several things at once and many times over.
#include "admin/guest.h"

#include <glob.h>
#include <signal.h>

static size_t count_of_process(const api_server *server, const char *kind) {
    glob_t found;
    const char *pattern =
        rp_arena_format(&server->lab->arena, "/proc/%d/%s/*", (int)server->process->id, kind);
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

static void assert_replays_verify(test_lab *lab, size_t count) {
    glob_t found;
    assert_int_equal(glob("data/replays/*.replay", 0, NULL, &found), 0);
    assert_int_equal(found.gl_pathc, count);
    for (size_t index = 0; index < count; index++) {
        lab_assert_exit(
            lab, lab_start(lab, WORDS("riposte", "replay", "verify", found.gl_pathv[index])), 0);
    }
    globfree(&found);
}

static void reload_with(const api_server *server, int respawn_seconds) {
    guest_write_game(server->lab, rp_arena_format(&server->lab->arena, "`respawn_seconds`: %d,",
                                                  respawn_seconds));
    api_expect(server, "POST /v1/reload", NULL, 200);
}

TEST_IN_LAB(a_player_resumes_into_a_reload_during_a_drain) {
    api_server server =
        api_serve(lab, WORDS(guest_write_game(lab, ""), "--workers", "2", "--sessions", "2"));
    rp_client *ana = guest_join(&server, "{`account`: `ana`, `session`: `2`}");
    guest_await(ana, RP_EVENT_MATCH);
    for (int update = 0; update < 100; update++) {
        guest_update(ana);
    }
    api_expect(&server, "POST /v1/drain", NULL, 202);
    kill(server.process->id, SIGSTOP);
    guest_await(ana, RP_EVENT_INTERRUPTED);
    kill(server.process->id, SIGCONT);
    api_await(&server, "GET /healthz", "ok");
    reload_with(&server, 7);
    guest_await(ana, RP_EVENT_RESUMED);
    while (guest_await(ana, RP_EVENT_RELOAD).reload.phase != RP_RELOAD_DONE) {
    }
    api_expect(&server, "POST /v1/sessions/2/end-match", NULL, 200);
    guest_expect_parting(ana, RP_DISCONNECT_SERVER_STOPPED);
    lab_assert_exit(lab, server.process, 0);
    assert_near(lab_query(lab, "SELECT matches FROM players WHERE account = 'ana'"), 1, 0);
    assert_replays_verify(lab, 1);
}

static void play_one_session(const api_server *server, int round) {
    api_expect(server, "POST /v1/sessions", "{`name`: `duel`}", 201);
    rp_client *ana = guest_join(server, "{`account`: `ana`, `session`: `duel`}");
    guest_await(ana, RP_EVENT_MATCH);
    reload_with(server, 10 + round);
    api_expect(server, "DELETE /v1/sessions/duel", NULL, 200);
    guest_expect_parting(ana, RP_DISCONNECT_SESSION_ENDED);
}

// A connection to the API, or a replay, may not have been closed yet.
TEST_IN_LAB(sessions_that_end_during_reloads_leave_no_thread_or_descriptor) {
    enum { ROUNDS = 12, UNFINISHED = 4 };
    api_server server = api_serve(lab, WORDS(guest_write_game(lab, ""), "--workers", "2"));
    play_one_session(&server, 0);
    size_t threads = count_of_process(&server, "task");
    size_t descriptors = count_of_process(&server, "fd");
    for (int round = 1; round < ROUNDS; round++) {
        play_one_session(&server, round);
    }
    assert_in_range(count_of_process(&server, "task"), 1, threads + UNFINISHED);
    assert_in_range(count_of_process(&server, "fd"), 1, descriptors + UNFINISHED);
    api_expect(&server, "POST /v1/drain", NULL, 202);
    lab_assert_exit(lab, server.process, 0);
    assert_replays_verify(lab, ROUNDS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        API_TEST(a_player_resumes_into_a_reload_during_a_drain),
        API_TEST(sessions_that_end_during_reloads_leave_no_thread_or_descriptor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
