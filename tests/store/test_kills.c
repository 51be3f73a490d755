// Visitors come and go as fast as they can, each ending a match, until the server is killed.
#include "base/hash.h"
#include "store/visitors.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

enum { KILLS = 50, VISITORS = 6, LATEST_KILL_MS = 40, UUID_LENGTH = 36 };

static const char acknowledgement[] = "saved the result as match ";

// Returns whether one has left.
static bool churn(const test_lab *lab, rp_client **clients) {
    static const char *const names[VISITORS] = {"1", "2", "3", "4", "5", "6"};
    bool has_left = false;
    for (int index = 0; index < VISITORS; index++) {
        if (clients[index] != NULL) {
            visitor_update(clients[index]);
        }
        if (clients[index] == NULL || rp_client_body(clients[index]) != 0) {
            has_left |= clients[index] != NULL;
            rp_client_destroy(clients[index]);
            clients[index] = visit(lab, names[index], names[index]);
        }
    }
    usleep(500);
    return has_left;
}

// The moment counts from when the first visitor leaves, however slow the machine is.
static const char *run_until_killed(test_lab *lab, double seconds) {
    lab_process *server = lab_serve(lab, WORDS(VISITED_GAME, "--sessions", "6", "--no-replays"));
    rp_client *clients[VISITORS] = {0};
    double deadline = visitor_clock() + 30;
    while (!churn(lab, clients)) {
        assert_true(visitor_clock() < deadline);
    }
    for (deadline = visitor_clock() + seconds; visitor_clock() < deadline;) {
        churn(lab, clients);
    }
    kill(server->id, SIGKILL);
    assert_int_equal(waitpid(server->id, NULL, 0), server->id);
    for (int index = 0; index < VISITORS; index++) {
        rp_client_destroy(clients[index]);
    }
    const char *output = lab_output(lab, server);
    remove(server->output_path);
    remove(server->errors_path);
    lab->process_count--;
    return output;
}

// Returns how many there are.
static int assert_kept(test_lab *lab, const char *output) {
    int count = 0;
    for (const char *line = strstr(output, acknowledgement);
         line != NULL && strchr(line, '\n') != NULL; line = strstr(line + 1, acknowledgement)) {
        char *rest;
        long id = strtol(line + strlen(acknowledgement), &rest, 10);
        const char *sql = rp_arena_format(&lab->arena,
                                          "SELECT count(*) FROM matches JOIN standings ON match_id "
                                          "= id WHERE id = %ld AND uuid = '%.*s'",
                                          id, UUID_LENGTH, rest + strlen(", "));
        assert_near(lab_query(lab, sql), 1, 0);
        count++;
    }
    return count;
}

TEST_IN_LAB(no_result_that_was_said_to_be_saved_is_lost_in_fifty_kills) {
    write_game(lab, 60);
    uint32_t generator = (uint32_t)getpid();
    const char *outputs[KILLS];
    for (int round = 0; round < KILLS; round++) {
        outputs[round] =
            run_until_killed(lab, rp_random_fraction(&generator) * LATEST_KILL_MS / 1e3);
    }
    lab_assert_exit(lab, lab_start(lab, WORDS("riposte", "db", "check", "--data", "data")), 0);
    int count = 0;
    for (int round = 0; round < KILLS; round++) {
        count += assert_kept(lab, outputs[round]);
    }
    print_message("%d results were acknowledged, and %.0f saved\n", count,
                  lab_query(lab, "SELECT count(*) FROM matches"));
    assert_true(count > 0);
    assert_near(lab_query(lab, "SELECT count(*) - (SELECT count(*) FROM standings) FROM matches"),
                0, 0);
    assert_true(lab_query(lab, "SELECT sum(points) FROM players") > 0);
    assert_near(lab_query(lab, "SELECT sum(points) FROM players"),
                lab_query(lab, "SELECT sum(points) FROM standings"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LAB_TEST(no_result_that_was_said_to_be_saved_is_lost_in_fifty_kills),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
