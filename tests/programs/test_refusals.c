// What cannot work says why, and exits with status 1.
#include "programs/lab.h"

#include <arpa/inet.h>
#include <unistd.h>

static const char *errors_of_server(test_lab *lab, const char *game, const char *address,
                                    const char *data) {
    lab_process *server =
        lab_start(lab, WORDS("riposte", "serve", game, "--listen", address, "--data", data));
    lab_assert_exit(lab, server, 1);
    return lab_errors(lab, server);
}

TEST_IN_LAB(a_full_server_turns_away_only_the_extra_players) {
    lab_serve(lab, WORDS("--max-players", "2"));
    lab_process *bots = lab_start_bots(lab, WORDS("--count", "5", "--seconds", "0.2"));
    lab_assert_exit(lab, bots, 1);
    assert_contains(lab_errors(lab, bots), "3 bots failed to join");
    assert_contains(lab_errors(lab, bots), "full");
    assert_near(lab_figure(lab, "connected"), 2, 0);
    assert_near(lab_figure(lab, "dropped"), 0, 0);
}

static const char *errors_of_choice(test_lab *lab, const char *flag, const char *name) {
    lab_process *server =
        lab_start(lab, WORDS("riposte", "serve", flag, name, "--listen", "127.0.0.1:0"));
    lab_assert_exit(lab, server, 1);
    return lab_errors(lab, server);
}

TEST_IN_LAB(a_level_or_a_pawn_that_cannot_be_played) {
    assert_contains(errors_of_choice(lab, "--level", "outpst"), "did you mean \"outpost\"");
    assert_contains(errors_of_choice(lab, "--pawn", "troper"), "did you mean \"trooper\"");
    assert_contains(errors_of_choice(lab, "--pawn", "tank"), "no playable one of that name");
}

TEST_IN_LAB(a_port_in_use) {
    lab_serve(lab, WORDS(SKIRMISH_GAME));
    const char *errors = errors_of_server(lab, SKIRMISH_GAME, lab->address, "second");
    assert_contains(errors, lab->address);
    assert_contains(errors, "in use");
    assert_int_not_equal(access("second", F_OK), 0);
}

// Permissions would not stop root, but a file in the way does.
TEST_IN_LAB(an_unwritable_data_folder) {
    lab_write(lab, "notes", "Keep this.");
    assert_contains(errors_of_server(lab, SKIRMISH_GAME, "127.0.0.1:0", "notes/data"),
                    "cannot write to the data folder \"notes/data\"");
    assert_string_equal(lab_read(lab, "notes"), "Keep this.");
}

TEST_IN_LAB(a_broken_game_gives_all_its_errors) {
    lab_write(lab, "game/game.json", "{`format`: 1,\n `tick_rate`: 1000}");
    lab_write(lab, "game/abilities/leap.json", "{`steps`: [\n  {`apply`: `wings`}]}");
    const char *errors = errors_of_server(lab, "game", "127.0.0.1:0", "data");
    assert_contains(errors, "game.json:2:15: ");
    assert_contains(errors, "abilities/leap.json:2:13: unknown effect \"wings\"");
}

// The test holds the port and never reads from it, so that nobody else can answer.
TEST_IN_LAB(nobody_answers) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int silent = socket(AF_INET, SOCK_DGRAM, 0);
    assert_int_equal(bind(silent, (struct sockaddr *)&address, size), 0);
    assert_int_equal(getsockname(silent, (struct sockaddr *)&address, &size), 0);
    lab->address = rp_arena_format(&lab->arena, "127.0.0.1:%u", ntohs(address.sin_port));

    lab_process *bots = lab_start_bots(lab, WORDS("--count", "50", "--seconds", "1"));
    lab_process *example = lab_start(lab, WORDS("first-client", lab->address));
    lab_assert_exit(lab, bots, 1);
    lab_assert_exit(lab, example, 1);
    close(silent);
    assert_contains(lab_errors(lab, bots), "50 bots failed to join");
    assert_contains(lab_errors(lab, bots), "answer");
    assert_contains(lab_errors(lab, example), "answer");
    assert_near(lab_figure(lab, "connected"), 0, 0);
    assert_near(lab_figure(lab, "down_kbps"), 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LAB_TEST(a_full_server_turns_away_only_the_extra_players),
        LAB_TEST(a_level_or_a_pawn_that_cannot_be_played),
        LAB_TEST(a_port_in_use),
        LAB_TEST(an_unwritable_data_folder),
        LAB_TEST(a_broken_game_gives_all_its_errors),
        LAB_TEST(nobody_answers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
