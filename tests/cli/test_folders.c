#include "cli/workspace.h"

#include <cJSON.h>

static workspace *with_game(void **state) {
    workspace_write(*state, "g/game.json", "{`format`: 1}");
    return *state;
}

TEST(subfolders_and_any_case_of_extension_are_read_but_no_clutter) {
    workspace *space = with_game(state);
    workspace_write(space, "g/abilities/a/b/Kick.JSON", "{}");
    workspace_write(space, "elsewhere/punch.json", "{}");
    workspace_run(space, 0,
                  "ln -s ../../elsewhere g/abilities/linked && cd g/abilities && mkdir .git && "
                  "touch .git/a.json .#a.json '#a.json#' a.json~ a.json.bak '~$a.json' notes.txt");
    assert_string_equal(workspace_run(space, 0, "riposte explain g"), "Kick\npunch\n");
}

TEST(every_unreadable_file_and_every_other_error_comes_in_one_run) {
    workspace *space = with_game(state);
    workspace_write(space, "g/effects/odd.json", "{\n `duraton`: 1}");
    workspace_run(space, 0,
                  "cd g/effects && mkfifo pipe.json && ln -s gone.json lost.json && "
                  "ln -s self.json self.json && truncate -s 17M huge.json && touch ../tags");
    const char *output = workspace_run(space, 1, "riposte check g/");
    assert_contains(output, "g/effects/pipe.json:1:1: cannot read this file: it is a pipe");
    assert_contains(output, "g/effects/lost.json:1:1: cannot read this file: No such file");
    assert_contains(output, "g/effects/self.json:1:1: cannot read this file");
    assert_contains(output, "g/effects/huge.json:1:1: this file is larger than 16 MiB");
    assert_contains(output, "g/effects/odd.json:2:2: unknown key \"duraton\"");
    assert_contains(output, "g/tags:1:1: cannot read this folder");
    assert_contains(output, "6 errors, 0 warnings");
}

TEST(links_that_loop_are_not_followed) {
    workspace *space = with_game(state);
    workspace_run(space, 0,
                  "mkdir -p g/effects/a g/effects/b && cd g/effects && ln -s .. up && "
                  "ln -s ../b a/to_b && ln -s ../a b/to_a");
    const char *output = workspace_run(space, 0, "riposte check g");
    assert_contains(output, "g/effects/up:1:1: warning: this link leads to a folder that holds it");
    assert_contains(output, "0 errors, 1 warning\n");
}

TEST(a_misspelt_folder_gives_a_warning) {
    workspace *space = with_game(state);
    workspace_run(space, 0, "cd g && mkdir abilites Effects pawn scenario art maps docs tests");
    const char *output = workspace_run(space, 0, "riposte check g");
    assert_contains(output, "g/abilites:1:1: warning: this folder is not read; did you mean "
                            "\"abilities\"?");
    assert_contains(output, "0 errors, 4 warnings");
    workspace_run(space, 1, "riposte check g --strict");
}

TEST(a_folder_that_is_no_game_says_so) {
    assert_contains(workspace_run(*state, 1, "riposte check nowhere"),
                    "nowhere:1:1: cannot read this folder");
    assert_contains(workspace_run(*state, 1, "riposte check ."), "game.json:1:1: cannot read");
}

TEST(json_findings_are_valid_whatever_a_file_is_called) {
    workspace *space = with_game(state);
    workspace_write(space, "g/effects/\"\xff.json", "\n  [");
    workspace_run(space, 0, "mkdir g/level");
    cJSON *root = cJSON_Parse(workspace_run(space, 1, "riposte check --json g"));
    const cJSON *error = cJSON_GetArrayItem(cJSON_GetObjectItem(root, "errors"), 0);
    assert_true(cJSON_IsFalse(cJSON_GetObjectItem(root, "ok")));
    assert_int_equal(cJSON_GetArraySize(cJSON_GetObjectItem(root, "warnings")), 1);
    assert_string_equal(cJSON_GetStringValue(cJSON_GetObjectItem(error, "file")),
                        "g/effects/\"\xef\xbf\xbd.json");
    assert_near(cJSON_GetNumberValue(cJSON_GetObjectItem(error, "line")), 2, 0);
    cJSON_Delete(root);
}

TEST(a_new_game_is_sound_and_its_schema_links_lead_somewhere) {
    workspace_run(*state, 0, "riposte new 'deep/my \"game\"' && mv deep/my* g");
    assert_contains(workspace_read(*state, "g/game.json"), "\"name\": \"my \\\"game\\\"\"");
    workspace_run(*state, 0, "riposte check g --strict && riposte test g");
    workspace_run(*state, 0,
                  "for file in $(find g -name '*.json' ! -path 'g/schemas/*'); do "
                  "link=$(grep '[$]schema' $file | cut -d'\"' -f4); "
                  "test -f $(dirname $file)/$link || exit 1; done");
}

TEST(new_takes_an_empty_folder_but_no_other) {
    workspace_write(*state, "full/.notes", "mine");
    assert_contains(workspace_run(*state, 1, "riposte new full"), "full is not empty");
    assert_contains(workspace_run(*state, 1, "riposte new full/.notes"), "Not a directory");
    assert_string_equal(workspace_run(*state, 0, "ls -A full; cat full/.notes"), ".notes\nmine");
    workspace_run(*state, 0, "mkdir empty && cd empty && riposte new . && riposte check .");
}

TEST(a_new_game_that_cannot_be_written_leaves_nothing) {
    assert_contains(workspace_run(*state, 1, "trap '' XFSZ; ulimit -f 4; riposte new a/b"),
                    "cannot write a/b/schemas/");
    assert_string_equal(workspace_run(*state, 0, "ls -A"), "");
}

TEST(the_sample_game_has_no_warnings) {
    workspace_run(*state, 0, "riposte check --strict '" SOURCE_FOLDER "/server/games/arena'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSPACE_TEST(subfolders_and_any_case_of_extension_are_read_but_no_clutter),
        WORKSPACE_TEST(every_unreadable_file_and_every_other_error_comes_in_one_run),
        WORKSPACE_TEST(links_that_loop_are_not_followed),
        WORKSPACE_TEST(a_misspelt_folder_gives_a_warning),
        WORKSPACE_TEST(a_folder_that_is_no_game_says_so),
        WORKSPACE_TEST(json_findings_are_valid_whatever_a_file_is_called),
        WORKSPACE_TEST(a_new_game_is_sound_and_its_schema_links_lead_somewhere),
        WORKSPACE_TEST(new_takes_an_empty_folder_but_no_other),
        WORKSPACE_TEST(a_new_game_that_cannot_be_written_leaves_nothing),
        WORKSPACE_TEST(the_sample_game_has_no_warnings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
