// Real servers record real bots, and the real commands read what they wrote.
#include "programs/lab.h"

#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static const char fixture[] = SOURCE_FOLDER "/tests/replay/first.replay";

// With a sanitizer, neither the bots nor the server could keep up with 64.
#if defined(__SANITIZE_THREAD__) || defined(__SANITIZE_ADDRESS__)
#define BOTS "4"
#else
#define BOTS "64"
#endif

// "" until there is one.
static const char *replay_path(test_lab *lab) {
    glob_t found;
    if (glob("data/replays/*.replay", 0, NULL, &found) != 0) {
        return "";
    }
    assert_int_equal(found.gl_pathc, 1);
    const char *path = rp_arena_format(&lab->arena, "%s", found.gl_pathv[0]);
    globfree(&found);
    return path;
}

static const char *run(test_lab *lab, const char *const *words, int status) {
    lab_process *process = lab_start(lab, words);
    lab_assert_exit(lab, process, status);
    return rp_arena_format(&lab->arena, "%s%s", lab_output(lab, process), lab_errors(lab, process));
}

static long number_after(const char *text, const char *key) {
    assert_contains(text, key);
    return strtol(strstr(text, key) + strlen(key), NULL, 10);
}

TEST_IN_LAB(a_match_of_64_bots_verifies) {
    lab_process *server = lab_serve(lab, WORDS(SKIRMISH_GAME));
    lab_process *bots = lab_start_bots(lab, WORDS("--count", BOTS));
    lab_await_text(lab, bots->errors_path, BOTS "/" BOTS " playing");
    sleep(1);
    kill(server->id, SIGINT);
    lab_assert_exit(lab, server, 0);
    lab_assert_exit(lab, bots, 1);
    assert_true(lab_figure(lab, "activations") > 0);
    assert_contains(lab_output(lab, server), replay_path(lab));

    const char *verdict =
        run(lab, WORDS("riposte", "replay", "verify", replay_path(lab), "--json"), 0);
    assert_contains(verdict, "\"outcome\":\"same\"");
    assert_contains(verdict, "\"ending\":\"complete\"");
    assert_true(number_after(verdict, "\"ticks\":") > 0);
    const char *info = run(lab, WORDS("riposte", "replay", "info", replay_path(lab)), 0);
    assert_int_equal(number_after(info, "Players"), strtol(BOTS, NULL, 10));
    assert_contains(info, "level \"arena\", at 60 Hz");
}

static void write_small_game(test_lab *lab) {
    lab_write(lab, "small/game.json", "{`format`: 1, `name`: `small`}");
}

static off_t replay_size(test_lab *lab) {
    struct stat status;
    return stat(replay_path(lab), &status) == 0 ? status.st_size : 0;
}

// The server writes once a second, so its first second is whole when its second begins to come.
static void await_two_writes(test_lab *lab) {
    const useconds_t settling_microseconds = 300000;
    for (int count = 0; count < 2; count++) {
        usleep(settling_microseconds);
        for (off_t size = replay_size(lab); replay_size(lab) == size;) {
            usleep(settling_microseconds / 10);
        }
    }
}

TEST_IN_LAB(what_a_killed_server_had_written_verifies) {
    write_small_game(lab);
    lab_process *server = lab_serve(lab, WORDS("small"));
    lab_start_bots(lab, WORDS("--count", "2"));
    lab_await_text(lab, server->output_path, "joined");
    await_two_writes(lab);
    kill(server->id, SIGKILL);
    waitpid(server->id, NULL, 0);
    server->id = 0;
    const char *verdict = run(lab, WORDS("riposte", "replay", "verify", replay_path(lab)), 0);
    assert_true(number_after(verdict, ": all ") >= 60);
    assert_contains(verdict, "the file is cut short there");
}

TEST_IN_LAB(recording_can_be_switched_off) {
    write_small_game(lab);
    lab_process *server = lab_serve(lab, WORDS("small", "--no-replays"));
    lab_start_bots(lab, WORDS("--count", "1"));
    lab_await_text(lab, server->output_path, "joined");
    kill(server->id, SIGINT);
    lab_assert_exit(lab, server, 0);
    assert_int_equal(access("data/replays", F_OK), -1);
}

// Its standard input is the pipe that this gives the other end of.
static FILE *start_steered(test_lab *lab, const char *const *words, lab_process **process) {
    int ends[2];
    int own_input = dup(STDIN_FILENO);
    assert_int_equal(pipe(ends), 0);
    dup2(ends[0], STDIN_FILENO);
    *process = lab_start(lab, words);
    dup2(own_input, STDIN_FILENO);
    close(own_input);
    close(ends[0]);
    FILE *commands = fdopen(ends[1], "w");
    setvbuf(commands, NULL, _IONBF, 0);
    return commands;
}

TEST_IN_LAB(a_replay_is_served_to_a_client_and_steered_from_the_terminal) {
    lab_process *server;
    FILE *commands = start_steered(lab,
                                   WORDS("riposte", "replay", "serve", fixture, "--listen",
                                         "127.0.0.1:0", "--from", "0:03", "--paused"),
                                   &server);
    lab_await_text(lab, server->output_path, "paused at 3.0 s of 12.0 (tick 180), speed 1");
    lab_note_address(lab, server);
    fputs("seek +2.5\nspeed 0.5\nrewind\n", commands);
    lab_await_text(lab, server->output_path, "paused at 5.5 s of 12.0 (tick 330), speed 0.5");
    lab_await_text(lab, server->errors_path, "the commands are pause, play");
    fputs("speed 2\nplay\n", commands);
    lab_assert_exit(lab, lab_start_bots(lab, WORDS("--count", "1", "--seconds", "1")), 0);
    assert_near(lab_figure(lab, "dropped"), 0, 0);
    assert_true(lab_figure(lab, "actor_updates_per_second") > 0);
    fputs("quit\n", commands);
    lab_assert_exit(lab, server, 0);
    fclose(commands);
    assert_contains(lab_output(lab, server), "bot 1 watches");
    assert_int_equal(access("riposte-data", F_OK), -1);
}

TEST_IN_LAB(with_its_input_closed_it_does_not_take_the_replay_for_commands) {
    fcntl(STDIN_FILENO, F_SETFD, FD_CLOEXEC);
    lab_process *server =
        lab_start(lab, WORDS("riposte", "replay", "serve", fixture, "--listen", "127.0.0.1:0"));
    fcntl(STDIN_FILENO, F_SETFD, 0);
    lab_note_address(lab, server);
    char input[PATH_MAX] = "";
    assert_true(readlink(rp_arena_format(&lab->arena, "/proc/%d/fd/0", server->id), input,
                         sizeof input - 1) > 0);
    assert_string_equal(input, "/dev/null");
}

TEST_IN_LAB(with_a_key_only_holders_of_a_token_may_watch) {
    run(lab, WORDS("riposte", "token", "--new-key", "key"), 0);
    lab_process *server = lab_start(lab, WORDS("riposte", "replay", "serve", fixture, "--listen",
                                               "127.0.0.1:0", "--key-file", "key"));
    lab_note_address(lab, server);
    assert_contains(run(lab, WORDS("riposte-bots", lab->address, "--count", "1"), 1),
                    "needs a connect token");
    lab_start_bots(lab, WORDS("--count", "1", "--key-file", "key"));
    lab_await_text(lab, server->output_path, "watches");
}

TEST_IN_LAB(the_bans_of_a_data_folder_hold) {
    const char *const *words =
        WORDS("riposte", "replay", "serve", fixture, "--listen", "127.0.0.1:0", "--data", "data");
    assert_contains(run(lab, words, 1), "bans in data/riposte.db: No such file");
    write_small_game(lab);
    lab_process *former = lab_serve(lab, WORDS("small"));
    kill(former->id, SIGINT);
    lab_assert_exit(lab, former, 0);
    lab_query(
        lab,
        "INSERT INTO bans (address, reason, created_at) VALUES ('127.0.0.1', '', '') RETURNING id");
    lab_note_address(lab, lab_start(lab, words));
    assert_contains(run(lab, WORDS("riposte-bots", lab->address), 1), "banned");
}

TEST_IN_LAB(mistakes_are_explained) {
    lab_write(lab, "notes", "These are no replay.");
    assert_contains(run(lab, WORDS("riposte", "replay", "info", "notes"), 1),
                    "notes: it is not a replay");
    assert_contains(run(lab, WORDS("riposte", "replay", "verify", "notes", "--json"), 1),
                    "\"outcome\":\"unreadable\"");
    assert_contains(run(lab, WORDS("riposte", "replay", "serve", "none"), 1), "none: No such file");
    assert_contains(run(lab, WORDS("riposte", "replay", "serve", fixture, "--speed", "9"), 2),
                    "--speed is from 0.0625 to 8");
    assert_contains(
        run(lab, WORDS("riposte", "replay", "serve", fixture, "--listen", "0.0.0.0:0"), 1),
        "say who may join");
    assert_contains(run(lab, WORDS("riposte", "replay", "show", fixture), 2), "must come first");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LAB_TEST(a_match_of_64_bots_verifies),
        LAB_TEST(what_a_killed_server_had_written_verifies),
        LAB_TEST(recording_can_be_switched_off),
        LAB_TEST(a_replay_is_served_to_a_client_and_steered_from_the_terminal),
        LAB_TEST(with_its_input_closed_it_does_not_take_the_replay_for_commands),
        LAB_TEST(with_a_key_only_holders_of_a_token_may_watch),
        LAB_TEST(the_bans_of_a_data_folder_hold),
        LAB_TEST(mistakes_are_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
