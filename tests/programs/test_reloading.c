// A real server that watches its game's folder, while that is edited under real clients.
#include "programs/lab.h"

#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static uint32_t count_of(const char *text, const char *part) {
    uint32_t count = 0;
    for (; (text = strstr(text, part)) != NULL; text++) {
        count++;
    }
    return count;
}

static void await_count(test_lab *lab, const char *path, const char *part, uint32_t count) {
    for (uint32_t tries = 0; count_of(lab_read(lab, path), part) < count; tries++) {
        if (tries == 3000) {
            fail_msg("\"%s\" is not %u times in:\n%s", part, count, lab_read(lab, path));
        }
        nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
    }
}

static lab_process *watch(test_lab *lab, const char *const *words) {
    lab_process *server = lab_serve(lab, words);
    lab_await_text(lab, server->output_path, "watching game for changes");
    return server;
}

static void write_small_game(test_lab *lab) {
    lab_write(lab, "game/game.json", "{`format`: 1, `match`: {`level`: `field`}}");
    lab_write(lab, "game/levels/field.json",
              "{`spawns`: [{`at`: [0, 0, 0]}], `shapes`: [{`kind`: `floor`, `size`: [80, 80]}]}");
}

static void stop(test_lab *lab, lab_process *process) {
    kill(process->id, SIGINT);
    lab_assert_exit(lab, process, 0);
}

TEST_IN_LAB(a_broken_edit_is_reported_and_the_old_game_goes_on) {
    write_small_game(lab);
    lab_process *server = watch(lab, WORDS("game", "--watch"));
    lab_process *bots = lab_start_bots(lab, WORDS("--count", "2"));
    await_count(lab, server->output_path, " joined ", 2);
    lab_write(lab, "game/abilities/hop.json", "{\n  `input`: `hop`,\n  `stpes`: []\n}");
    lab_await_text(lab, server->errors_path, "the old one goes on");
    assert_contains(lab_errors(lab, server), "game/abilities/hop.json:3:3: unknown key \"stpes\"");
    assert_null(strstr(lab_output(lab, server), "edition"));

    // As an editor saves, in a folder that was not there at the start.
    lab_write(lab, "game/abilities/.hop.json.swp", "{`input`: `hop`, `steps`: []}");
    assert_int_equal(rename("game/abilities/.hop.json.swp", "game/abilities/hop.json"), 0);
    lab_await_text(lab, server->output_path, "now plays edition");
    stop(lab, bots);
    assert_contains(lab_output(lab, bots), "2 of 2 connected, 0 dropped");
    stop(lab, server);
}

TEST_IN_LAB(a_session_whose_level_has_gone_keeps_its_game) {
    write_small_game(lab);
    lab_process *server = watch(lab, WORDS("game", "--watch"));
    lab_process *bots = lab_start_bots(lab, WORDS("--count", "1"));
    lab_await_text(lab, server->output_path, " joined ");
    lab_write(lab, "game/game.json", "{`format`: 1, `match`: {`level`: `meadow`}}");
    assert_int_equal(rename("game/levels/field.json", "game/levels/meadow.json"), 0);
    lab_await_text(lab, server->errors_path,
                   "keeps its game until it has emptied: the new game lacks the level \"field\"");
    stop(lab, bots);
    stop(lab, server);
}

TEST_IN_LAB(a_folder_that_is_replaced_is_watched_again) {
    write_small_game(lab);
    lab_process *server = watch(lab, WORDS("game", "--watch"));
    assert_int_equal(rename("game", "old"), 0);
    write_small_game(lab);
    lab_await_text(lab, server->output_path, "the game's files are those being played");
    lab_write(lab, "game/effects/deep/down/wet.json", "{`duration`: 1}");
    lab_await_text(lab, server->output_path, "loaded edition");
    lab_write(lab, "game/effects/deep/down/wet.json", "{`duration`: 2}");
    await_count(lab, server->output_path, "loaded edition", 2);
    stop(lab, server);
}

TEST_IN_LAB(the_built_in_sample_cannot_be_watched) {
    lab_process *server = lab_start(lab, WORDS("riposte", "serve", "--watch"));
    lab_assert_exit(lab, server, 2);
    assert_contains(lab_errors(lab, server), "--watch needs a GAME folder");
}

static void assert_replays_verify(test_lab *lab, size_t count) {
    glob_t found;
    assert_int_equal(glob("data/replays/*.replay", 0, NULL, &found), 0);
    assert_int_equal(found.gl_pathc, count);
    for (size_t index = 0; index < count; index++) {
        const char *path = found.gl_pathv[index];
        lab_assert_exit(lab, lab_start(lab, WORDS("riposte", "replay", "verify", path)), 0);
    }
    globfree(&found);
}

TEST_IN_LAB(two_sessions_of_fighting_bots_follow_a_reload_and_their_replays_verify) {
    // NOLINTNEXTLINE(cert-env33-c): the command is a constant.
    assert_int_equal(system("cp -R '" SKIRMISH_GAME "' game"), 0);
    lab_process *server = watch(lab, WORDS("game", "--watch", "--sessions", "2"));
    lab_process *bots = lab_start_bots(
        lab, WORDS("--count", "16", "--sessions", "2", "--rtt", "60", "--loss", "3"));
    await_count(lab, server->output_path, " joined ", 16);
    lab_write(lab, "game/abilities/aaa.json", "{`input`: `aaa`, `steps`: []}");
    await_count(lab, server->output_path, "now plays edition", 2);
    lab_write(lab, "game/tags/aaa.json", "{`Aaa`: `First.`}");
    await_count(lab, server->output_path, "now plays edition", 4);
    stop(lab, bots);
    assert_contains(lab_output(lab, bots), "16 of 16 connected, 0 dropped");
    assert_true(lab_figure(lab, "reloads") >= 16);
    stop(lab, server);
    assert_replays_verify(lab, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LAB_TEST(a_broken_edit_is_reported_and_the_old_game_goes_on),
        LAB_TEST(a_session_whose_level_has_gone_keeps_its_game),
        LAB_TEST(a_folder_that_is_replaced_is_watched_again),
        LAB_TEST(the_built_in_sample_cannot_be_watched),
        LAB_TEST(two_sessions_of_fighting_bots_follow_a_reload_and_their_replays_verify),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
