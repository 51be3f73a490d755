// What a cutscene's files may say, and what their mistakes are called.
#include "cli/workspace.h"
#include "cutscene/film.h"

#include <stdio.h>

// Every block of JSON that follows a file's name, in the section of the example.
static void write_example(film *set) {
    static char page[1 << 16];
    FILE *file = fopen(SOURCE_FOLDER "/docs/cutscene-format.md", "r");
    assert_non_null(file);
    page[fread(page, 1, sizeof page - 1, file)] = '\0';
    fclose(file);
    for (char *mark = page; (mark = strstr(mark, ".json`:\n\n```json\n")) != NULL;) {
        char *name = mark;
        while (name[-1] != '`') {
            name--;
        }
        char *text = strchr(mark, '{');
        const char *path =
            rp_arena_format(&set->files.arena, "film/%.*s.json", (int)(mark - name), name);
        mark = strstr(text, "```");
        film_write(set, path, "%.*s", (int)(mark - text), text);
    }
}

TEST(the_manuals_example_does_what_the_manual_says) {
    film *set = *state;
    write_example(set);
    rp_files *files = &set->files.files;
    rp_file puppet = *rp_files_find(files, "film/puppet.glb");
    rp_file walk = *rp_files_find(files, "film/walk.glb");
    rp_files_add(files, "film/hero.glb", NULL, puppet.bytes, puppet.size);
    rp_files_add(files, "film/hero_opening_c010.glb", NULL, walk.bytes, walk.size);
    film_open(set);
    assert_string_equal(set->cutscene->roles[0].pawn, "knight");
    assert_near(set->cutscene->seconds, 2, 0);
    rp_cutscene_frame frame = film_at(set, 25);
    assert_near(frame.camera.aperture, 2.8, 1e-6);
    assert_near(frame.camera.eye.z, 4 - 25.0 / 47, 1e-5);
    assert_near(frame.lights[0].strength, 0.3, 1e-6);
    assert_int_equal(frame.lights[0].colour, 0xa8c0ff);
    assert_near(frame.parameters[0].number, 2, 1e-6);
    assert_string_equal(frame.spans[0].text, "At last.");
    assert_vector(frame.spans[1].position, 0, 0, 2);
    assert_string_equal(film_problems(set), "");
}

static void assert_one_problem(film *set, const char *start, const char *cause) {
    const char *problems = film_problems(set);
    assert_contains(problems, start);
    assert_contains(problems, cause);
    assert_string_equal(strchr(problems, '\n'), "\n");
}

TEST(a_mistake_in_a_track_is_one_error_at_its_line) {
    static const char *const cases[][2] = {
        {"7", "an entry must be an object"},
        {"{}", "the key \"kind\" is missing"},
        {"{`kind`:`lamp`}", "\"kind\" must be"},
        {"{`kind`:`light`}", "the key \"target\" is missing"},
        {"{`kind`:`post`,`faed`:1}", "did you mean \"fade\"?"},
        {"{`kind`:`post`,`fade`:2}", "\"fade\" must be a number from 0 to 1"},
        {"{`kind`:`post`,`tint`:`red`}", "#rrggbb"},
        {"{`kind`:`post`,`fade`:{`keys`:[]}}", "at least one entry"},
        {"{`kind`:`post`,`fade`:{`keys`:[[1]]}}", "[frame, value]"},
        {"{`kind`:`post`,`fade`:{`keys`:[[4,0],[4,1]]}}", "not later than the one before"},
        {"{`kind`:`post`,`fade`:{`keys`:[[4,0,`soft`]]}}", "\"smooth\""},
        {"{`kind`:`camera`,`focal_length`:0}", "from 1 to 10000"},
        {"{`kind`:`camera`,`film_back`:[36]}", "a list of 2 numbers"},
        {"{`kind`:`camera`,`angles`:[0,0,0],`towards`:[0,0,1]}", "only one of"},
        {"{`kind`:`camera`,`bone`:`head`}", "needs a \"role\""},
        {"{`kind`:`camera`,`role`:`nobody`}", "unknown role"},
        {"{`kind`:`transform`,`target`:`herp`}", "did you mean \"hero\"?"},
        {"{`kind`:`transform`,`target`:`hero`,`role`:`extra`},"
         "{`kind`:`transform`,`target`:`extra`,`role`:`hero`}",
         "carried by itself"},
        {"{`kind`:`animation`,`target`:`hero`}", "the key \"motion\" is missing"},
        {"{`kind`:`morph`,`target`:`hero`,`weights`:[1]}", "must be an object"},
        {"{`kind`:`subtitle`,`text`:{}}", "the key \"frames\" is missing"},
        {"{`kind`:`event`,`frame`:10,`do`:{}}", "never happens: the last frame is 9"}};
    film *set = *state;
    film_lay_out(set, 24, 2, 10, "");
    for (size_t index = 0; index < RP_COUNT_OF(cases); index++) {
        film_add_tracks(set, 1, cases[index][0]);
        film_try(set);
        assert_one_problem(set, "film/cuts/c1/effects.json:2:", cases[index][1]);
        assert_null(set->cutscene);
    }
}

TEST(what_is_missing_from_the_art_is_a_warning_and_the_rest_plays) {
    static const char *const cases[][2] = {
        {"{`kind`:`animation`,`target`:`hero`,`motion`:`run.glb`}", "\"run.glb\" is neither"},
        {"{`kind`:`animation`,`target`:`hero`,`motion`:`puppet.glb`}", "has no animation"},
        {"{`kind`:`animation`,`target`:`hero`,`motion`:`walk.glb`,`clip`:`run`}", "no such"},
        {"{`kind`:`animation`,`target`:`hero`,`motion`:`odd.glb`}", "moves \"wing\""},
        {"{`kind`:`morph`,`target`:`hero`,`weights`:{`grin`:1}}", "no morph target \"grin\""},
        {"{`kind`:`vertices`,`target`:`hero`,`node`:`flag`}", "no bone \"flag\""},
        {"{`kind`:`effect`,`cue`:`A`,`role`:`hero`,`bone`:`hand`}", "no bone \"hand\""},
        {"{`kind`:`line`,`line`:`bye`,`frames`:1}", "nothing for the line \"bye\""},
        {"{`kind`:`effect`,`cue`:`A`,`frame`:10}", "never happens"}};
    film *set = *state;
    draft_add_glb(&set->files, "film/odd.glb",
                  "`nodes`:[{`name`:`wing`}],`animations`:[{`samplers`:[{`input`:4,`output`:5}],"
                  "`channels`:[{`sampler`:0,`target`:{`node`:0,`path`:`translation`}}]}]");
    film_lay_out(set, 24, 1, 10, "");
    for (size_t index = 0; index < RP_COUNT_OF(cases); index++) {
        film_add_tracks(set, 0, cases[index][0]);
        film_try(set);
        assert_vector(film_at(set, 5).poses[0].position, 0, 0, 0);
        assert_one_problem(set, ": warning: ", cases[index][1]);
    }
}

static const char *repeated(film *set, const char *before, const char *after, uint32_t count) {
    rp_text text = {0};
    for (uint32_t index = 0; index < count; index++) {
        rp_text_add(&text, rp_arena_format(&set->files.arena, "%s%s%u%s", index > 0 ? "," : "",
                                           before, index, after));
    }
    return rp_text_finish(&text, &set->files.arena);
}

TEST(one_more_than_a_limit_is_refused) {
    film *set = *state;
    rp_arena *arena = &set->files.arena;
    film_lay_out(set, 24, 1, 10,
                 rp_arena_format(arena, "`roles`:{%s}", repeated(set, "`r", "`:{}", 127)));
    film_try(set);
    assert_one_problem(set, "film/master.json:3:", "at most 128 roles");

    film_lay_out(set, 24, 1, 10, "");
    film_add_tracks(set, 0, repeated(set, "{`kind`:`light`,`target`:`", "`}", 1024));
    film_try(set);
    assert_one_problem(set, "effects.json:2:", "at most 1024 tracks");

    film_add_tracks(set, 0,
                    rp_arena_format(arena, "{`kind`:`material`,`parameters`:{%s}}",
                                    repeated(set, "`p", "`:1", 257)));
    film_try(set);
    assert_one_problem(set, "effects.json:2:", "at most 256 names");

    film_add_tracks(set, 0, "");
    draft_add_glb(&set->files, "film/puppet.glb",
                  rp_arena_format(arena,
                                  "`nodes`:[{`mesh`:0}],`meshes`:[{`primitives`:[{`attributes`:{`"
                                  "POSITION`:0},`targets`:[%s]}]}]",
                                  repeated(set, "{`_", "`:0}", 4097)));
    film_try(set);
    assert_contains(film_problems(set), "4097 morph targets");
    assert_null(set->cutscene->roles[0].model);
}

TEST(a_locked_length_that_was_edited_is_an_error_and_an_unlocked_one_gives_way) {
    film *set = *state;
    const char *camera = "`tracks`:[{`kind`:`camera`}]";
    film_lay_out(set, 24, 2, 10, "");
    film_write(set, "film/cuts/c1/cut.json", "{`version`:1,`generated`:{\n`frames`:12},%s}",
               camera);
    film_try(set);
    assert_null(set->cutscene);
    assert_string_equal(film_problems(set),
                        "film/cuts/c1/cut.json:2:10: the length of \"c1\" is locked, but it is 12 "
                        "frames here and 10 at film/master.json:2\n");
    film_write(set, "film/cuts/c1/cut.json",
               "{`version`:1,`generated`:{`frames`:12,`locked`:false},%s}", camera);
    film_open(set);
    assert_int_equal(set->cutscene->frame_count, 20);
}

TEST(a_mistake_in_the_layout_names_its_file) {
    static const char *const cases[][3] = {
        {"master.json", "{`version`:2}", "only version 1"},
        {"master.json", "[", "film/master.json:1:"},
        {"master.json", "{`version`:1}", "\"generated\" is missing"},
        {"master.json", "{`version`:1,`generated`:{`rate`:24,`cuts`:[]}}", "from 1 to 1024 cuts"},
        {"master.json",
         "{`version`:1,`generated`:{`rate`:24,`cuts`:[{`name`:`c0`,`first`:0,"
         "`frames`:10},{`name`:`c1`,`first`:9,`frames`:10}]}}",
         "must begin at frame 10"},
        {"master.json",
         "{`version`:1,`generated`:{`rate`:24,`cuts`:[{`name`:`c0`,`first`:0,"
         "`frames`:10},{`name`:`c0`,`first`:10,`frames`:10}]}}",
         "another cut named \"c0\""},
        {"master.json",
         "{`version`:1,`generated`:{`rate`:24,`cuts`:[{`name`:`c7`,`first`:0,"
         "`frames`:10}]}}",
         "\"film/cuts/c7/cut.json\" is missing"},
        {"cuts/c0/cut.json", "{`version`:1,`generated`:{`frames`:10}}", "\"c0\" has no camera"},
        {"cuts/c0/cut.json",
         "{`version`:1,`generated`:{`frames`:10,`files`:[`crowd.json`],"
         "`tracks`:[{`kind`:`camera`}]}}",
         "\"film/cuts/c0/crowd.json\" is missing"}};
    film *set = *state;
    for (size_t index = 0; index < RP_COUNT_OF(cases); index++) {
        film_lay_out(set, 24, 2, 10, "");
        film_write(set, rp_arena_format(&set->files.arena, "film/%s", cases[index][0]), "%s",
                   cases[index][1]);
        film_try(set);
        assert_one_problem(set, "film/", cases[index][2]);
        assert_null(set->cutscene);
    }
}

TEST(peoples_keys_win_over_generated_ones_in_any_file_and_a_cuts_over_the_masters) {
    film *set = *state;
    film_lay_out(set, 24, 3, 10,
                 "`roles`:{`hero`:{`pawn`:`mage`,`settings`:{`look`:[`red`]}}},"
                 "`tracks`:[{`kind`:`light`,`target`:`lamp`,`range`:{`keys`:[[0,1],[30,31]]}}]");
    film_add_tracks(set, 1,
                    "{`kind`:`light`,`target`:`lamp`,`strength`:{`keys`:[[0,0],[10,10]]}},"
                    "{`kind`:`camera`,`angles`:[30,0,0]},"
                    "{`kind`:`material`,`material`:`iris`,`parameters`:{`glow`:3}}");
    film_write(set, "film/cuts/c1/lighting.json",
               "{`version`:1,`generated`:{`tracks`:[{`kind`:`light`,`target`:`lamp`,`strength`:77,"
               "`beam`:2},{`kind`:`material`,`material`:`iris`,`parameters`:{`glow`:1,`metal`:1}},"
               "{`kind`:`material`,`material`:`skin`,`parameters`:{`glow`:5}}]}}");
    film_add_tracks(set, 2, "{`kind`:`light`,`target`:`lamp`,`muted`:true}");
    film_open(set);
    const rp_cutscene_role *hero = set->cutscene->roles;
    assert_string_equal(hero->pawn, "mage");
    assert_string_equal(hero->model->path, "film/puppet.glb");
    assert_string_equal(
        rp_art_text(set->art, rp_datum_first(rp_datum_member(hero->settings, "look")), ""), "red");

    rp_cutscene_frame frame = film_at(set, 14);
    assert_int_equal(frame.light_count, 1);
    assert_near(frame.lights[0].range_metres, 15, 1e-5);
    assert_near(frame.lights[0].strength, 4, 1e-5);
    assert_near(frame.lights[0].beam, 2, 0);
    assert_near(frame.camera.yaw, 30 * DEGREES, 1e-5);
    assert_vector(frame.camera.eye, 1, 0, 4);
    assert_int_equal(frame.parameter_count, 3);
    assert_near(frame.parameters[0].number, 3, 0);
    assert_string_equal(frame.parameters[1].name, "metal");
    assert_string_equal(frame.parameters[2].material, "skin");
    assert_near(film_at(set, 4).lights[0].strength, 1, 0);
    assert_int_equal(film_at(set, 24).light_count, 0);
    assert_int_equal(film_at(set, 24).parameter_count, 0);
}

TEST(events_come_in_order_in_frames_of_the_whole) {
    film *set = *state;
    film_lay_out(set, 24, 2, 10, "`tracks`:[{`kind`:`event`,`frame`:15,`do`:{`tag`:`c`}}]");
    film_add_tracks(set, 1,
                    "{`kind`:`event`,`frame`:5,`do`:{`tag`:`d`}},"
                    "{`kind`:`event`,`do`:{`tag`:`b`}},{`kind`:`event`,`muted`:true}");
    film_add_tracks(set, 0, "{`kind`:`event`,`frame`:9,`do`:{`tag`:`a`}}");
    film_open(set);
    assert_int_equal(set->cutscene->event_count, 4);
    for (uint32_t index = 0; index < 4; index++) {
        const rp_cutscene_gameplay *event = &set->cutscene->events[index];
        assert_int_equal(event->frame, ((uint32_t[]){9, 10, 15, 15})[index]);
        assert_int_equal(rp_art_text(set->art, rp_datum_member(event->action, "tag"), "")[0],
                         'a' + index);
    }
}

TEST(a_folder_is_read_once_until_a_file_is_added) {
    film *set = *state;
    film_lay_out(set, 24, 1, 10, "");
    film_open(set);
    assert_ptr_equal(rp_art_open_cutscene(set->art, "film"), set->cutscene);
    const char *text = "{\"version\":1,\"tracks\":[{\"kind\":\"post\",\"fade\":1}]}";
    rp_art_add(set->art, "film/cuts/c0/lighting.json", text, strlen(text));
    assert_near(film_at(set, 0).post.fade, 0, 0);
    set->cutscene = rp_art_open_cutscene(set->art, "film/");
    assert_near(film_at(set, 0).post.fade, 1, 0);
    assert_null(rp_art_open_cutscene(set->art, "play"));
    assert_contains(film_problems(set), "\"play/master.json\" is missing");
}

TEST(riposte_check_reads_a_games_cutscenes_and_loads_their_cuts) {
    workspace *space = *state;
    workspace_run(space, 0, "riposte new game");
    workspace_write(
        space, "game/art/cutscenes/a/master.json",
        "{`version`:1,`generated`:{`rate`:24,`cuts`:[{`name`:`c`,`first`:0,`frames`:5}]},"
        "`roles`:{`box`:{`model`:`art/box.gltf`}}}");
    workspace_write(space, "game/art/box.gltf", "{`asset`:{`version`:`2.0`}}");
    const char *cut = "game/art/cutscenes/a/cuts/c/cut.json";
    workspace_write(space, cut,
                    "{`version`:1,`generated`:{`frames`:6},`tracks`:[{`kind`:`camera`}]}");
    assert_contains(workspace_run(space, 1, "riposte check game"),
                    "game/art/cutscenes/a/cuts/c/cut.json:1:36: the length of \"c\" is locked");
    workspace_write(space, cut,
                    "{`version`:1,`generated`:{`frames`:5},`tracks`:[{`kind`:`camera`,"
                    "`role`:`box`,\n`bone`:`lid`}]}");
    assert_contains(workspace_run(space, 0, "riposte check game"),
                    "cut.json:2:8: warning: the model of \"box\" has no bone \"lid\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FILM_TEST(the_manuals_example_does_what_the_manual_says),
        FILM_TEST(a_mistake_in_a_track_is_one_error_at_its_line),
        FILM_TEST(what_is_missing_from_the_art_is_a_warning_and_the_rest_plays),
        FILM_TEST(one_more_than_a_limit_is_refused),
        FILM_TEST(a_locked_length_that_was_edited_is_an_error_and_an_unlocked_one_gives_way),
        FILM_TEST(a_mistake_in_the_layout_names_its_file),
        FILM_TEST(peoples_keys_win_over_generated_ones_in_any_file_and_a_cuts_over_the_masters),
        FILM_TEST(events_come_in_order_in_frames_of_the_whole),
        FILM_TEST(a_folder_is_read_once_until_a_file_is_added),
        WORKSPACE_TEST(riposte_check_reads_a_games_cutscenes_and_loads_their_cuts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
