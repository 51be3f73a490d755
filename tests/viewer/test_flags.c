// What the viewer refuses before it opens a window.
#include "programs/lab.h"

#include <stdlib.h>
#include <unistd.h>

// Never reached: each of these ends before it connects.
#define ADDRESS "127.0.0.1:1"

static void assert_refused(test_lab *lab, const char *const *words, int status, const char *part) {
    lab_process *viewer = lab_start(lab, words);
    lab_assert_exit(lab, viewer, status);
    assert_contains(lab_errors(lab, viewer), part);
}

TEST_IN_LAB(a_bad_flag_is_named) {
    static const char *const cases[][3] = {
        {"--size", "640", "--size needs WIDTHxHEIGHT"},
        {"--size", "0x0", "\"0x0\""},
        {"--size", "640x99999", "from 64 to 8192"},
        {"--rtt", "nan", "--rtt needs a number"},
        {"--jitter", "-1", "--jitter needs a number"},
        {"--loss", "101", "from 0 to 100"},
        {"--frames", "0", "--frames needs a whole number"},
        {"--frames", "1.5", "\"1.5\""},
        {"--quality", "best", "low, medium or high"},
        {"--pawn", "", "--pawn needs a pawn"},
        {"--debug", "net,gosts", "no view \"gosts\"; it has skeletons, hit-boxes, ghosts"},
        {"--debug", "net,", "no view \"\""},
        {"--fps", "1001", "--fps needs a whole number from 1 to 1000"},
        {"--threads", "33", "--threads needs a whole number from 1 to 32"},
        {"--bind", "dodge=F4", "F3 to F9"},
        {"--name", "", "1 to 32 bytes"},
        {"--bind", "dodge", "ACTION=KEY"},
        {"--bind", "dodge=Hyper", "no such key"},
        {"--bind", "view.layer=LayerA", "cannot be in the layer"},
        {"--language", "../en", "--language needs a language"},
        {"--subtitles", "", "--subtitles needs a language"},
        {"--close-up", "me", "body or speaker"},
        {"--fov", "170", "from 40 to 100"},
        {"--bind=heal=Q", "--bind=dodge=q", "clashes"},
        {"--frames", NULL, "--frames needs a value"},
        {"--colour", NULL, "unknown option \"--colour\""},
        {"--\x1b[2J", NULL, "\"--?[2J\""},
        {"other", NULL, "one address is enough"}};
    for (size_t index = 0; index < sizeof cases / sizeof cases[0]; index++) {
        const char *const *each = cases[index];
        assert_refused(lab, WORDS("riposte-view", ADDRESS, each[0], each[1]), 2, each[2]);
    }
    assert_refused(lab, WORDS("riposte-view"), 2, "HOST:PORT");
}

TEST_IN_LAB(help_needs_no_address) {
    lab_process *viewer = lab_start(lab, WORDS("riposte-view", "--help"));
    lab_assert_exit(lab, viewer, 0);
    assert_contains(lab_output(lab, viewer), "--screenshot FILE.png");
}

TEST_IN_LAB(an_unwritable_screenshot_is_found_at_once) {
    assert_refused(lab, WORDS("riposte-view", ADDRESS, "--screenshot", "missing/a.png"), 1,
                   "\"missing/a.png\": No such file");
    assert_refused(lab, WORDS("riposte-view", ADDRESS, "--screenshot", "."), 1, "Is a directory");
}

TEST_IN_LAB(so_is_a_missing_control_rig) {
    assert_refused(lab, WORDS("riposte-view", ADDRESS, "--control", "a.json"), 1,
                   "a.json: No such file");
    assert_refused(lab, WORDS("riposte-view", ADDRESS, "--control", "."), 1, "not a plain file");
}

TEST_IN_LAB(without_a_display_it_says_so_and_leaves_files_alone) {
    lab_write(lab, "old.png", "earlier");
    assert_refused(lab, WORDS("riposte-view", ADDRESS, "--screenshot", "old.png"), 1, "no display");
    assert_string_equal(lab_read(lab, "old.png"), "earlier");
    assert_refused(lab, WORDS("riposte-view", ADDRESS, "--screenshot", "new.png"), 1, "no display");
    assert_int_equal(access("new.png", F_OK), -1);
}

int main(void) {
    unsetenv("DISPLAY");
    // D-Bus and Mesa, which SDL loads, never free some memory.
    setenv("LSAN_OPTIONS", "detect_leaks=0", 1);
    setenv("SDL_VIDEODRIVER", "x11", 1);
    const struct CMUnitTest tests[] = {
        LAB_TEST(a_bad_flag_is_named), LAB_TEST(help_needs_no_address),
        LAB_TEST(an_unwritable_screenshot_is_found_at_once), LAB_TEST(so_is_a_missing_control_rig),
        LAB_TEST(without_a_display_it_says_so_and_leaves_files_alone)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
