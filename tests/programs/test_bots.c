// The bots' figures, against what the server is known to send. Bounds leave room for a busy
// machine.
#include "programs/lab.h"
#include "riposte/client.h"
#include "riposte/staging.h"

#include <signal.h>
#include <time.h>

static void assert_figure_within(test_lab *lab, const char *key, double least, double most) {
    double figure = lab_figure(lab, key);
    if (figure < least || figure > most) {
        fail_msg("%s is %g, and not from %g to %g", key, figure, least, most);
    }
}

TEST_IN_LAB(they_move_and_start_abilities_in_the_sample_game) {
    lab_serve(lab, WORDS(SKIRMISH_GAME));
    lab_process *bots = lab_start_bots(
        lab, WORDS("--count", "8", "--seconds", "3", "--send", "choose_hero=knight,mage"));
    lab_assert_exit(lab, bots, 0);
    assert_contains(lab_output(lab, bots), "8 of 8 connected, 0 dropped");
    assert_figure_within(lab, "seconds", 3, 30);
    assert_figure_within(lab, "visible_actors", 5, 7);
    assert_figure_within(lab, "snapshots_per_second", 10, 33);
    assert_figure_within(lab, "actor_updates_per_second", 30, 7 * 33);
    assert_figure_within(lab, "down_kbps", 1, 128);
    // A match takes under 32, but a client repeats its input most in these first seconds.
    assert_figure_within(lab, "up_kbps", 1, 42);
    assert_figure_within(lab, "metres_per_second", 2, 9);
    assert_figure_within(lab, "activations_per_second", 0.4, 2);
    assert_figure_within(lab, "confirmed", 8, lab_figure(lab, "activations"));
    assert_figure_within(lab, "rejected", 0, lab_figure(lab, "confirmed"));
    assert_figure_within(lab, "corrections", 0, lab_figure(lab, "ticks"));
}

// The crawlers take up to ten seconds to reach the camp.
TEST_IN_LAB(they_shoot_and_kill_in_the_outpost) {
    lab_serve(lab, WORDS("--level", "outpost", "--seed", "1"));
    lab_process *bots =
        lab_start_bots(lab, WORDS("--count", "8", "--seconds", "15", "--rtt", "100"));
    lab_assert_exit(lab, bots, 0);
    assert_contains(lab_output(lab, bots), " hits and ");
    assert_figure_within(lab, "visible_actors", 20, 80);
    assert_figure_within(lab, "hits", 10, INFINITY);
    assert_figure_within(lab, "kills", 2, lab_figure(lab, "hits"));
    assert_figure_within(lab, "down_kbps", 1, 128);
}

TEST_IN_LAB(each_pair_of_duellists_has_a_session) {
    lab_serve(lab, WORDS(SKIRMISH_GAME, "--sessions", "3"));
    lab_process *bots =
        lab_start_bots(lab, WORDS("--duel", "knight,mage,duelist", "--seconds", "1.5"));
    lab_assert_exit(lab, bots, 0);
    assert_contains(lab_output(lab, bots), "6 of 6 connected");
    assert_figure_within(lab, "visible_actors", 0.5, 1);
    assert_contains(lab_output(lab, bots), "\nmage used ");
    assert_contains(lab_read(lab, "bots.json"), "\"duelist\":");
}

TEST_IN_LAB(they_play_on_over_a_bad_link) {
    lab_serve(lab, WORDS(SKIRMISH_GAME));
    lab_process *bots =
        lab_start_bots(lab, WORDS("--count", "4", "--seconds", "3", "--rtt", "100-300", "--jitter",
                                  "30", "--loss", "10", "--duplicate", "10", "--reorder", "10"));
    lab_assert_exit(lab, bots, 0);
    assert_figure_within(lab, "round_trip_ms", 150, 2000);
    assert_figure_within(lab, "snapshots_lost", 4, INFINITY);
    assert_figure_within(lab, "snapshots_per_second", 10, 30);
    assert_figure_within(lab, "confirmed", 4, INFINITY);
}

TEST_IN_LAB(sigint_ends_the_run_with_a_summary) {
    lab_serve(lab, WORDS(SKIRMISH_GAME));
    lab_process *bots = lab_start_bots(lab, WORDS("--count", "2"));
    lab_await_text(lab, bots->errors_path, "2/2 playing");
    kill(bots->id, SIGINT);
    lab_assert_exit(lab, bots, 0);
    assert_contains(lab_output(lab, bots), "2 of 2 connected, 0 dropped");
    assert_near(lab_figure(lab, "connected"), 2, 0);
}

TEST_IN_LAB(a_message_that_the_game_lacks_or_refuses_is_a_failure) {
    lab_serve(lab, WORDS(SKIRMISH_GAME));
    lab_process *misspelt =
        lab_start_bots(lab, WORDS("--seconds", "0.1", "--send", "chose_hero=mage"));
    lab_assert_exit(lab, misspelt, 1);
    assert_contains(lab_errors(lab, misspelt), "choose_hero");
    lab_process *refused =
        lab_start_bots(lab, WORDS("--seconds", "1", "--send", "choose_hero=bard"));
    lab_assert_exit(lab, refused, 1);
    assert_contains(lab_errors(lab, refused), "1 bot had the message refused");
}

TEST_IN_LAB(bad_arguments_are_named) {
    static const struct {
        const char *flag;
        const char *value;
        const char *complaint;
    } mistakes[] = {
        {"--count", "0", "--count takes a whole number from 1 to 10000, not \"0\""},
        {"--count", "2.5", "--count takes a whole number"},
        {"--count", NULL, "--count needs a value"},
        {"--seconds", "nan", "--seconds takes a number"},
        {"--seconds", "5s", "not \"5s\""},
        {"--rtt", "200-20", "rising range"},
        {"--rtt", "20-", "--rtt takes"},
        {"--jitter", "", "--jitter takes"},
        {"--loss", "101", "--loss takes a number from 0 to 100"},
        {"--seed", "-1", "--seed takes"},
        {"--send", "mage", "--send takes NAME=TEXT"},
        {"--duel", "mage", "--duel takes from 2 to 100 pawns"},
        {"--json", "nowhere/bots.json", "cannot write nowhere/bots.json"},
        {"--fast", NULL, "unknown option \"--fast\""},
        {"64", NULL, "expected one server"},
    };
    lab_serve(lab, WORDS(SKIRMISH_GAME));
    for (size_t index = 0; index < sizeof mistakes / sizeof mistakes[0]; index++) {
        lab_process *bots = lab_start_bots(lab, WORDS(mistakes[index].flag, mistakes[index].value));
        lab_assert_exit(lab, bots, 2);
        assert_contains(lab_errors(lab, bots), mistakes[index].complaint);
    }
    lab_process *aimless = lab_start(lab, WORDS("riposte-bots"));
    lab_assert_exit(lab, aimless, 2);
    assert_contains(lab_errors(lab, aimless), "name a server");
    lab_process *misled = lab_start(lab, WORDS("riposte-bots", "127.0.0.1:99999"));
    lab_assert_exit(lab, misled, 2);
    assert_contains(lab_errors(lab, misled), "127.0.0.1:99999");
}

TEST_IN_LAB(they_leave_the_skipping_of_a_cutscene_to_people) {
    lab_write(lab, "game/game.json", "{`format`: 1, `match`: {`mode`: `story`}}");
    lab_write(lab, "game/modes/story.json", "{`cutscenes`: {`start`: `long`}}");
    lab_write(lab, "game/cutscenes/long.json",
              "{`version`: 1, `skip`: `all`, `generated`: {`frame_rate`: 1, `frames`: 600}}");
    lab_serve(lab, WORDS(rp_arena_format(&lab->arena, "%s/game", lab->folder)));
    lab_await_text(lab, lab_start_bots(lab, WORDS("--count", "2"))->errors_path, "2/2 playing");
    rp_client *client = rp_client_create(&(rp_client_options){.size = sizeof(rp_client_options)});
    assert_int_equal(rp_client_connect(client, lab->address), RP_OK);
    rp_staging_info staging = {0};
    for (uint32_t frame = 0; frame < 1000 && staging.votes_needed != 1; frame++) {
        struct timespec now;
        clock_gettime(CLOCK_MONOTONIC, &now);
        rp_client_update(client, (double)now.tv_sec + (double)now.tv_nsec / 1e9);
        rp_client_staging(client, &staging);
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
    }
    assert_int_equal(staging.votes_needed, 1);
    rp_client_destroy(client);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LAB_TEST(they_move_and_start_abilities_in_the_sample_game),
        LAB_TEST(they_shoot_and_kill_in_the_outpost),
        LAB_TEST(each_pair_of_duellists_has_a_session),
        LAB_TEST(they_play_on_over_a_bad_link),
        LAB_TEST(sigint_ends_the_run_with_a_summary),
        LAB_TEST(a_message_that_the_game_lacks_or_refuses_is_a_failure),
        LAB_TEST(bad_arguments_are_named),
        LAB_TEST(they_leave_the_skipping_of_a_cutscene_to_people),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
