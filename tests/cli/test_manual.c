// Follows the manual as a reader would. A block of JSON, CSV or INI is written to the path that
// was last named before it. In a console block, the lines with "$ " are run, and each other line
// must be in the output of the command above it.
#include "ability/compiler.h"
#include "character/game.h"
#include "cli/workspace.h"
#include "destruction/destruction.h"
#include "destruction/material.h"
#include "game/load.h"
#include "game/progression.h"

#include <stdlib.h>
#include <unistd.h>

static char *read_page(workspace *space, const char *name) {
    return workspace_read(space, rp_arena_format(&space->arena, SOURCE_FOLDER "/docs/%s", name));
}

static void follow_console(workspace *space, char *block) {
    const char *output = "";
    for (char *line; (line = strsep(&block, "\n")) != NULL;) {
        if (strncmp(line, "$ cd ", strlen("$ cd ")) == 0) {
            assert_int_equal(chdir(line + strlen("$ cd ")), 0);
        } else if (line[0] == '$') {
            output = workspace_run(space, 0, line + 1);
        } else {
            assert_contains(output, line);
        }
    }
}

static const char *last_path_in(char *prose) {
    char *end = strrchr(prose, '`');
    assert_non_null(end);
    assert_string_equal(end, "`:\n");
    *end = '\0';
    return strrchr(prose, '`') + 1;
}

// Returns the text up to the next fence, and steps over that.
static char *up_to_fence(char **rest) {
    char *text = *rest;
    char *fence = text != NULL ? strstr(text, "\n```") : NULL;
    *rest = fence != NULL ? fence + strlen("\n```") : NULL;
    if (fence != NULL) {
        *fence = '\0';
    }
    return text;
}

// C that is not introduced by a file's name is compiled by the bindings' tests.
static bool is_snippet(const char *language, const char *prose) {
    const char *last_code = strrchr(prose, '`');
    return strcmp(language, "c") == 0 && (last_code == NULL || strcmp(last_code, "`:\n") != 0);
}

static void follow(workspace *space, const char *page) {
    char *rest = read_page(space, page);
    uint32_t block_count = 0;
    for (char *prose = up_to_fence(&rest); rest != NULL; prose = up_to_fence(&rest)) {
        char *block = up_to_fence(&rest);
        const char *language = strsep(&block, "\n");
        if (strcmp(language, "console") == 0) {
            follow_console(space, block);
        } else if (strcmp(language, "sh") != 0 && !is_snippet(language, prose)) {
            workspace_write_bytes(space, last_path_in(prose), block, strlen(block));
        }
        block_count++;
    }
    assert_true(block_count > 0);
}

TEST(the_tutorial_works) {
    follow(*state, "tutorial.md");
}

TEST(the_tools_print_what_their_page_says) {
    follow(*state, "tools.md");
}

TEST(the_reference_examples_form_a_game_without_warnings) {
    follow(*state, "games.md");
    follow(*state, "abilities.md");
    workspace_run(*state, 0, "riposte check . --strict");
}

TEST(the_examples_of_structures_form_a_game_without_warnings) {
    workspace_write(*state, "game.json", "{`format`: 1, `name`: `yard`}");
    follow(*state, "structures.md");
    workspace_run(*state, 0, "riposte check . --strict");
}

static void assert_described(workspace *space, const char *page, const rp_shape *shape) {
    for (const char *const *key = shape->keys; *key != NULL; key++) {
        if (strstr(page, rp_arena_format(&space->arena, "%s`", *key)) == NULL &&
            strstr(page, rp_arena_format(&space->arena, "\"%s\":", *key)) == NULL &&
            strcmp(*key, "$schema") != 0) {
            fail_msg("the reference lacks \"%s\" of the %s", *key, shape->name);
        }
    }
}

TEST(the_page_on_destruction_has_a_working_example_and_every_key) {
    static const rp_shape *const shapes[] = {RP_MATERIAL_SHAPES};
    workspace_write(*state, "game.json", "{`format`: 1, `name`: `yard`}");
    follow(*state, "destruction.md");
    for (size_t index = 0; index < RP_COUNT_OF(shapes); index++) {
        assert_described(*state, read_page(*state, "destruction.md"), shapes[index]);
    }
}

TEST(the_page_on_progression_has_a_working_example_and_every_key) {
    follow(*state, "progression.md");
    workspace_run(*state, 0, "riposte check .");
    for (const rp_shape *const *shape = rp_progression_shapes; *shape != NULL; shape++) {
        assert_described(*state, read_page(*state, "progression.md"), *shape);
    }
}

TEST(the_first_module_builds_and_loads) {
    setenv("RIPOSTE", SOURCE_FOLDER, 1);
    follow(*state, "modules.md");
}

TEST(the_reference_names_every_key) {
    const char *abilities = read_page(*state, "abilities.md");
    const char *games = read_page(*state, "games.md");
    for (const rp_shape *const *shape = rp_ability_shapes; *shape != NULL; shape++) {
        assert_described(*state, abilities, *shape);
    }
    for (const rp_step_kind *const *step = rp_ability_steps; *step != NULL; step++) {
        assert_described(*state, abilities, &(*step)->shape);
    }
    for (const rp_shape *const *shape = rp_game_shapes; *shape != NULL; shape++) {
        assert_described(*state, games, *shape);
    }
    assert_described(*state, games, &rp_pawn_shape);
    const rp_shape *const structure_shapes[] = {RP_STRUCTURE_SHAPES};
    for (size_t index = 0; index < RP_COUNT_OF(structure_shapes); index++) {
        assert_described(*state, read_page(*state, "structures.md"), structure_shapes[index]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSPACE_TEST(the_tutorial_works),
        WORKSPACE_TEST(the_tools_print_what_their_page_says),
        WORKSPACE_TEST(the_reference_examples_form_a_game_without_warnings),
        WORKSPACE_TEST(the_examples_of_structures_form_a_game_without_warnings),
        WORKSPACE_TEST(the_page_on_destruction_has_a_working_example_and_every_key),
        WORKSPACE_TEST(the_page_on_progression_has_a_working_example_and_every_key),
        WORKSPACE_TEST(the_first_module_builds_and_loads),
        WORKSPACE_TEST(the_reference_names_every_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
