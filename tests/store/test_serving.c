// The store within a real server.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for prlimit

#include "store/backend.h"
#include "store/visitors.h"

#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>

static void stop(test_lab *lab, lab_process *server, int status) {
    kill(server->id, SIGINT);
    lab_assert_exit(lab, server, status);
}

static bool has_text(test_lab *lab, const char *path, const char *part) {
    return strstr(lab_read(lab, path), part) != NULL;
}

static const char *run(test_lab *lab, const char *const *words, int status) {
    lab_process *process = lab_start(lab, words);
    lab_assert_exit(lab, process, status);
    return status == 0 ? lab_output(lab, process) : lab_errors(lab, process);
}

static void assert_replays_verify(test_lab *lab) {
    glob_t found;
    assert_int_equal(glob("data/replays/*.replay", 0, NULL, &found), 0);
    for (size_t index = 0; index < found.gl_pathc; index++) {
        run(lab, WORDS("riposte", "replay", "verify", found.gl_pathv[index]), 0);
    }
    globfree(&found);
}

TEST_IN_LAB(points_and_a_loadout_outlast_the_server_and_its_replays_verify) {
    write_game(lab, 1);
    lab_process *server = lab_serve(lab, WORDS(VISITED_GAME));
    rp_client *client = visit(lab, "ana", NULL);
    AWAIT(client, profile_of(client).level == 2);
    assert_int_equal(profile_of(client).last_earned, 1007);
    assert_int_equal(rp_client_choose_loadout(client, "elder"), RP_OK);
    AWAIT(client, health_of(client) == 99);
    assert_contains(run(lab, WORDS("riposte", "db", "backup", "copy.db", "--data", "data"), 0),
                    "players: 1");
    assert_contains(run(lab, WORDS("riposte", "db", "backup", "copy.db", "--data", "data"), 1),
                    "there already");
    assert_contains(run(lab, WORDS("riposte", "db", "check", "--data", "data"), 0), "is sound");
    assert_contains(run(lab, WORDS("riposte", "db", "check", "--data", "game"), 1), "No such file");
    stop(lab, server, 0);
    rp_client_destroy(client);

    double points = lab_query(lab, "SELECT points FROM players WHERE account = 'ana'");
    write_game(lab, 600);
    server = lab_serve(lab, WORDS(VISITED_GAME));
    client = visit(lab, "ana", NULL);
    AWAIT(client, health_of(client) == 99);
    assert_near(profile_of(client).points, points, 0);
    assert_true(profile_of(client).is_kept);
    stop(lab, server, 0);
    rp_client_destroy(client);
    assert_replays_verify(lab);

    assert_int_equal(rename("copy.db", "data/riposte.db"), 0);
    stop(lab, lab_serve(lab, WORDS(VISITED_GAME)), 0);
    assert_near(lab_query(lab, "SELECT points FROM standings WHERE match_id = 1"), 1007, 0);
}

// Matches go on ending, and a newcomer gets in with its profile, while nothing can be written.
static void play_through_trouble(test_lab *lab, const lab_process *server, const char *cause) {
    rp_client *client = visit(lab, "ana", NULL);
    AWAIT(client, rp_client_body(client) != 0);
    assert_int_equal(rp_client_choose_loadout(client, "sturdy"), RP_OK);
    AWAIT(client, has_text(lab, server->errors_path, cause));
    AWAIT(client, profile_of(client).last_earned == 1007);
    rp_client_destroy(client);
    client = visit(lab, "ana", NULL);
    AWAIT(client, health_of(client) == 25 && profile_of(client).points >= 1007);
    rp_client_destroy(client);
    assert_false(has_text(lab, server->output_path, "saved the result"));
}

static void assert_recovers(test_lab *lab, lab_process *server) {
    lab_await_text(lab, server->output_path, "saved the result as match 1,");
    stop(lab, server, 0);
    assert_contains(lab_errors(lab, server), "works again");
    assert_near(
        lab_query(lab, "SELECT count(*) FROM players WHERE loadout = 'sturdy' AND matches > 0"), 1,
        0);
}

TEST_IN_LAB(play_goes_on_while_the_database_is_locked) {
    write_game(lab, 1);
    lab_process *server = lab_serve(lab, WORDS(VISITED_GAME));
    sqlite3 *database = lock_database();
    play_through_trouble(lab, server, "database is locked; trying again");
    sqlite3_close(database);
    assert_recovers(lab, server);
}

// No file may grow beyond what the database's log has already, which is room enough for the output.
TEST_IN_LAB(play_goes_on_while_no_file_can_grow) {
    write_game(lab, 1);
    lab_process *server = lab_serve(lab, WORDS(VISITED_GAME, "--no-replays"));
    struct rlimit former;
    assert_int_equal(prlimit(server->id, RLIMIT_FSIZE, NULL, &former), 0);
    assert_int_equal(
        prlimit(server->id, RLIMIT_FSIZE, &(struct rlimit){32768, former.rlim_max}, NULL), 0);
    play_through_trouble(lab, server, "; trying again");
    assert_int_equal(prlimit(server->id, RLIMIT_FSIZE, &former, NULL), 0);
    assert_recovers(lab, server);
}

TEST_IN_LAB(the_matches_that_a_stop_ends_reach_the_webhook_before_the_exit) {
    enum { SESSIONS = 8 };
    write_game(lab, 600);
    mock_backend backend = backend_open(&lab->arena);
    lab_process *server =
        lab_serve(lab, WORDS(VISITED_GAME, "--sessions", "8", "--webhook", backend.url,
                             "--webhook-secret", "0123456789abcdef"));
    rp_client *clients[SESSIONS];
    fill_sessions(lab, clients, SESSIONS);
    kill(server->id, SIGINT);
    for (int index = 0; index < SESSIONS; index++) {
        rp_client_destroy(clients[index]);
    }
    backend_serve(&backend, 503);
    const char *bodies = "";
    for (int index = 0; index < SESSIONS; index++) {
        bodies = rp_arena_format(&lab->arena, "%s%s", bodies, backend_serve(&backend, 200).body);
    }
    lab_assert_exit(lab, server, 0);
    for (int index = 0; index < SESSIONS; index++) {
        assert_contains(bodies, rp_arena_format(&lab->arena, "\"session\":\"%d\"", index + 1));
    }
    assert_near(lab_query(lab, "SELECT count(*) FROM outbox"), 0, 0);
    close(backend.socket);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LAB_TEST(points_and_a_loadout_outlast_the_server_and_its_replays_verify),
        LAB_TEST(play_goes_on_while_the_database_is_locked),
        LAB_TEST(play_goes_on_while_no_file_can_grow),
        LAB_TEST(the_matches_that_a_stop_ends_reach_the_webhook_before_the_exit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
