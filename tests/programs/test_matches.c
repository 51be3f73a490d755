// The real server and real clients, over UDP on loopback.
#include "programs/lab.h"

#include <signal.h>

// A game that the bots have never heard of, in which one hit kills and three kills win.
static void write_duel(test_lab *lab) {
    lab_write(lab, "duel/game.json",
              "{`format`: 1, `name`: `duel`,"
              " `match`: {`seconds`: 50, `score_limit`: 3, `respawn_seconds`: 0.1}}");
    lab_write(lab, "duel/attributes/all.json", "{`Life`: {`base`: 1, `min`: 0}}");
    lab_write(lab, "duel/effects/end.json", "{`modifiers`: [{`attribute`: `Life`, `value`: -1}]}");
    lab_write(lab, "duel/abilities/zap.json",
              "{`input`: `trigger`, `steps`: [{`strike`: {`effects`: [`end`],"
              " `sweep`: {`reach`: 100, `arc`: 120, `max_targets`: 1}}}]}");
    lab_write(lab, "duel/pawns/duellist.json", "{`health`: `Life`, `abilities`: [`zap`]}");
}

TEST_IN_LAB(bots_play_a_match_and_its_result_is_in_the_database) {
    write_duel(lab);
    lab_process *server = lab_serve(lab, WORDS("duel"));
    lab_assert_exit(lab, lab_start_bots(lab, WORDS("--count", "6", "--matches", "1")), 0);
    kill(server->id, SIGINT);
    lab_assert_exit(lab, server, 0);

    assert_near(lab_figure(lab, "connected"), 6, 0);
    assert_near(lab_figure(lab, "dropped"), 0, 0);
    assert_near(lab_figure(lab, "matches"), 1, 0);
    assert_true(lab_figure(lab, "deaths") > 0);
    assert_contains(lab_output(lab, server), "match of duel ended");
    assert_near(lab_query(lab, "SELECT count(*) FROM matches WHERE is_finished AND game = 'duel'"),
                1, 0);
    assert_near(lab_query(lab, "SELECT count(DISTINCT name) FROM standings WHERE match_id = 1"), 6,
                0);
    assert_true(lab_query(lab, "SELECT score FROM standings WHERE match_id = 1 AND place = 1") >=
                3);
    assert_near(lab_query(lab, "SELECT sum(score - deaths) FROM standings WHERE match_id = 1"), 0,
                0);
}

TEST_IN_LAB(a_server_stops_after_its_matches) {
    lab_write(lab, "brief/game.json",
              "{`format`: 1, `match`: {`seconds`: 1, `intermission_seconds`: 0.1}}");
    lab_process *server = lab_serve(lab, WORDS("brief", "--matches", "2"));
    lab_process *bots = lab_start_bots(lab, WORDS("--count", "1"));
    lab_assert_exit(lab, server, 0);
    lab_assert_exit(lab, bots, 1);
    assert_near(lab_query(lab, "SELECT count(*) FROM matches WHERE is_finished"), 2, 0);
}

static void assert_stops_cleanly(test_lab *lab, int signal_number) {
    lab_process *server = lab_serve(lab, WORDS(SKIRMISH_GAME, "--drain-seconds", "0"));
    lab_process *bots = lab_start_bots(lab, WORDS("--count", "3"));
    lab_await_text(lab, bots->errors_path, "3/3 playing");
    kill(server->id, signal_number);
    lab_assert_exit(lab, server, 0);
    lab_assert_exit(lab, bots, 1);
    assert_contains(lab_errors(lab, bots), "3 bots dropped");
    assert_contains(lab_errors(lab, bots), "stop");
    assert_near(lab_figure(lab, "connected"), 3, 0);
    assert_near(lab_figure(lab, "dropped"), 3, 0);
    assert_near(lab_query(lab, "SELECT count(*) FROM matches JOIN standings ON id = match_id"
                               " WHERE NOT is_finished AND NOT has_left"),
                3, 0);
}

TEST_IN_LAB(sigint_tells_the_clients_and_keeps_the_result) {
    assert_stops_cleanly(lab, SIGINT);
}

TEST_IN_LAB(sigterm_tells_the_clients_and_keeps_the_result) {
    assert_stops_cleanly(lab, SIGTERM);
}

TEST_IN_LAB(the_example_has_its_jump_predicted_and_confirmed) {
    lab_serve(lab, WORDS("--max-players", "1"));
    lab_process *example = lab_start(lab, WORDS("first-client", lab->address));
    lab_assert_exit(lab, example, 0);
    assert_contains(lab_output(lab, example), "playing as knight\n");
    // The same button vaults, if it has run up to something low by then.
    const char *output = lab_output(lab, example);
    assert_contains(output, strstr(output, "vault") != NULL ? "vault predicted\nvault confirmed\n"
                                                            : "jump predicted\njump confirmed\n");
}

static void assert_plays_as(test_lab *lab, const char *const *words, const char *line) {
    lab_serve(lab, words);
    lab_process *example = lab_start(lab, WORDS("first-client", lab->address));
    lab_await_text(lab, example->output_path, line);
}

TEST_IN_LAB(a_level_has_its_own_pawn_unless_another_is_named) {
    assert_plays_as(lab, WORDS("--level", "outpost"), "playing as trooper\n");
    assert_plays_as(lab, WORDS("--level", "outpost", "--pawn", "mage"), "playing as mage\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LAB_TEST(bots_play_a_match_and_its_result_is_in_the_database),
        LAB_TEST(a_server_stops_after_its_matches),
        LAB_TEST(sigint_tells_the_clients_and_keeps_the_result),
        LAB_TEST(sigterm_tells_the_clients_and_keeps_the_result),
        LAB_TEST(the_example_has_its_jump_predicted_and_confirmed),
        LAB_TEST(a_level_has_its_own_pawn_unless_another_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
