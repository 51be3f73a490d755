// `riposte cutscene build`, run on small deliveries whose right outcome is worked out by hand.
#include "content/content.h"
#include "cutscene/document.h"
#include "cutscene_tool/delivery.h"
#include "disk/sheet.h"

#include <stdlib.h>

TEST(a_delivery_becomes_a_master_cuts_and_rules) {
    deliver_scene(*state);
    assert_contains(
        workspace_run(*state, 0, "cp -a game before; " BUILD " --dry-run && diff -r before game"),
        "10 files would change");
    assert_null(strstr(workspace_run(*state, 0, BUILD), "warning"));
    assert_json(SCENE "/master.json", "generated/rate", "24");
    assert_json(SCENE "/master.json", "generated/cuts",
                "[{`name`:`010`,`first`:0,`frames`:48},{`name`:`020`,`first`:48,`frames`:24}]");
    assert_json(SCENE "/cuts/010/cut.json", "generated/source_first", "1001");
    assert_json(SCENE "/cuts/010/cut.json", "generated/tracks/0/position",
                "{`keys`:[[0,[0,0,0]],[47,[0,0,1]]]}");
    assert_json(SCENE "/cuts/010/characters.json", "generated/tracks",
                "[{`kind`:`animation`,`target`:`hero`,`motion`:`day/hero_act_one_010.gltf`},"
                "{`kind`:`animation`,`target`:`old_man`,`motion`:`old_man_act_one_010.gltf`,`"
                "source_first`:0}]");
    assert_json("game/cutscenes/opening.json", "generated",
                "{`frame_rate`:24,`frames`:72,`roles`:{`hero`:{`pawn`:`knight`,`end`:{`at`:[1,0,4],"
                "`yaw`:0}},"
                "`old_man`:{`end`:{`at`:[5,0,0],`yaw`:0}}},`events`:[]}");
    assert_contains(workspace_run(*state, 0, BUILD), "0 files changed");
    workspace_run(
        *state, 0,
        "(cd before/art/cutscenes/opening && riposte cutscene build .) && diff -r before game");
}

static void assert_builds_as_before(workspace *space, const char *list, const char *text,
                                    const char *encoding) {
    rp_file file = {.bytes = (const uint8_t *)workspace_quoted(space, text), .size = strlen(text)};
    file = rp_file_recode(&space->arena, file, "UTF-8", encoding);
    workspace_write_bytes(space, rp_arena_format(&space->arena, SCENE "/%s.csv", list),
                          (const char *)file.bytes, file.size);
    assert_string_equal(workspace_run(space, 0, BUILD " --dry-run"),
                        SCENE ": 0 files would change\n");
}

TEST(lists_are_read_as_people_and_spreadsheets_write_them) {
    static const char *const cuts[][2] = {
        {"\xef\xbb\xbf"
         "Cut,Frames,Cast\r\n010,48,`hero, old_man`\r\n020,24,hero\r\n",
         "UTF-8"},
        {"Opening, draft 3;;\n;;\nWho;Shot ID;Length (frames)\n`HERO;Old "
         "Man`;10;48\n;;\nhero;20;24,0\n",
         "UTF-8"},
        {"表\ncut\tstart\tend\tcharacters\n020\t49\t72\thero\n010\t1\t48\thero|old_man",
         "UTF-16LE"},
        {"cut,range,actors\n010,0-47,hero;old_man\n020,48..71,hero\n", "UTF-16BE"},
        {"\xef\xbb\xbf"
         "id,frames,cast\n010,1001-1048,hero,old_man\n020,1001-1024,hero\n",
         "UTF-16BE"},
        {"カット表,,,\n備考,カット,フレーム数,登場人物\n`予定表`,010,48f,hero、old_man\nソ,020,24,"
         "hero\n",
         "CP932"},
        {"notes|cut|frames|hero|old_man\nポ|010|48|x|x\nポ|020|24|x|\n", "CP932"},
        {"cut,notes\n010,Größe\n020,\nTotal,\n", "CP1252"},
        {"cut;in;out\n010;1.001;1.048\n020;1 049;１０７２\n", "UTF-8"},
        {"Shot Code,Cut In,Cut Duration,Assets\n010,1001,48,hero old_man\n020,1001,24,hero\n",
         "UTF-8"},
        {"010,48,hero old_man\n020,24,hero\n", "UTF-8"},
    };
    deliver_scene(*state);
    workspace_run(*state, 0, BUILD);
    for (size_t index = 0; index < RP_COUNT_OF(cuts); index++) {
        assert_builds_as_before(*state, "cuts", cuts[index][0], cuts[index][1]);
    }
    assert_builds_as_before(*state, "assets",
                            "Assets\n\nPAWN;Character\nknight;hero\n;old_man\n;camera\n", "UTF-8");
    workspace_write(*state, SCENE "/assets.csv", "hero\nold_man\n");
    workspace_write(*state, SCENE "/cuts.csv", "cut,Dauer\n10,48\n20,24\n");
    assert_contains(workspace_run(*state, 0, "rm " SCENE "/master.json; " BUILD),
                    "\"Dauer\" is not read");
    assert_json(SCENE "/master.json", "generated/cuts/1/name", "`020`");
    assert_json(SCENE "/master.json", "generated/roles/hero",
                "{`model`:`day/hero_act_one_010.gltf`}");
}

static uint32_t is_header(const rp_value *row) {
    return rp_value_says(row->first, "file");
}

TEST(japanese_and_western_bytes_are_told_apart) {
    static const char *const cases[][2] = {
        {"file\n\x95\x5c", "表"}, {"file\nRen\xe9\x65", "Renée"}, {"file\nit\x92s", "it’s"}};
    for (size_t index = 0; index < RP_COUNT_OF(cases); index++) {
        rp_report report = {0};
        rp_sheet sheet;
        rp_file file = {"a", "a", (const uint8_t *)cases[index][0], strlen(cases[index][0])};
        assert_true(rp_sheet_read(&sheet, &file, is_header, &report.arena, &report));
        assert_string_equal(sheet.first_row->first->text, cases[index][1]);
        rp_report_release(&report);
    }
}

TEST(every_mistake_is_named_with_its_row_in_one_run) {
    deliver_scene(*state);
    workspace_write(
        *state, SCENE "/cuts.csv",
        "Title\n\ncut,frames,cast\n010,1-50,hero hreo\n020,40-63,old_man\n030,soon,\n010,9,\n");
    workspace_run(*state, 0, "cp -a game before; echo '{' > " SCENE "/day/hero_act_one_010.gltf");
    const char *said = workspace_run(*state, 1, BUILD);
    assert_contains(said, "cuts.csv:4:5: cut 010 has 50 frames here, but its camera has 48");
    assert_contains(said, "cuts.csv:4:10: unknown character \"hreo\": assets.csv does not list it; "
                          "did you mean \"hero\"?");
    assert_contains(
        said,
        "cuts.csv:4:10: the motion of hero in cut 010, day/hero_act_one_010.gltf, cannot be used");
    assert_contains(said,
                    "cuts.csv:5:1: cut 020 starts at frame 40, and so overlaps cut 010 of row 4");
    assert_contains(said, "cuts.csv:5:11: the motion of old_man in cut 020 is missing: there is no "
                          "old_man_act_one_020.glb");
    assert_contains(said, "cuts.csv:6:1: the camera of cut 030 is missing");
    assert_contains(said, "cuts.csv:6:5: expected a count of frames");
    assert_contains(said, "cuts.csv:7:1: cut 010 is listed already, in row 4");
    workspace_run(*state, 0, "diff -r -x hero_act_one_010.gltf before game");
}

TEST(a_camera_keeps_its_place_in_the_world_and_its_lens) {
    deliver_scene(*state);
    // A quarter turn about y takes z to x; the parent also doubles it.
    deliver(*state, "camera_act_one_010",
            (delivery){
                0, 48, .from = {0, 0, 1}, .to = {0, 0, 2},
                .rest = "`nodes`:[{`camera`:0,`extras`:{`focusDistance`:3.5}},{`children`:[0],`"
                        "translation`:[0,1,0],"
                        "`rotation`:[0,0.70710678,0,0.70710678],`scale`:[2,2,2]}],"
                        "`cameras`:[{" LENS
                        ",`extras`:{`focal_length`:50,`film_back`:[36,24],`dof`:{`fStop`:2.8}}}]"});
    // On a film 24 mm high, the focal length is 12 / tan(yfov / 2).
    deliver(*state, "day/2/camera_act_one_020",
            (delivery){0, 24, .width = 1, .from = {0.5F}, .to = {1},
                       .rest = "`nodes`:[{`camera`:0}],`cameras`:[{" LENS
                               "}],`extensionsRequired`:[`KHR_animation_pointer`]",
                       .target = "`path`:`pointer`,`extensions`:{`KHR_animation_pointer`:{`pointer`"
                                 ":`/cameras/0/perspective/yfov`}}"});
    workspace_run(*state, 0, BUILD);
    assert_json(SCENE "/cuts/010/cut.json", "generated/tracks/0",
                "{`kind`:`camera`,`position`:{`keys`:[[0,[2,1,0]],[47,[4,1,0]]]},`rotation`:[0,0."
                "707107,0,0.707107],"
                "`film_back`:[36,24],`focal_length`:50,`focus_distance`:3.5,`aperture`:2.8}");
    assert_contains(json_at(*state, SCENE "/cuts/020/cut.json", "generated/tracks/0/focal_length"),
                    "[[0,46.996],");
    assert_contains(json_at(*state, SCENE "/cuts/020/cut.json", "generated/tracks/0/focal_length"),
                    ",[23,21.966]]");
}

TEST(the_rate_comes_from_the_keys_and_the_list) {
    static const char *const rates[] = {"25", "29.97", "60", "12"};
    workspace_write(*state, SCENE "/assets.csv", "name\n");
    workspace_write(*state, SCENE "/cuts.csv", "cut,frames\na,100\n");
    for (size_t index = 0; index < RP_COUNT_OF(rates); index++) {
        deliver(*state, "camera_s_a",
                (delivery){1, 100, strtod(rates[index], NULL), index % 2 == 0,
                           "`nodes`:[{`name`:`Camera`}]", .to = {1}});
        workspace_run(*state, 0, "rm -f " SCENE "/master.json; " BUILD);
        assert_json(SCENE "/master.json", "generated/rate", rates[index]);
    }
    assert_contains(workspace_run(*state, 1, BUILD " --rate 24"), "its camera has 199");
}

TEST(a_new_delivery_keeps_every_edit_and_a_new_length_needs_consent) {
    deliver_scene(*state);
    workspace_run(*state, 0, BUILD);
    const char *before =
        "// Ana\r\n{`tracks`:[ {`kind`:`camera`,`aperture`:2.80} ],\r\n`version`:1, `generated`: ";
    workspace_write(
        *state, SCENE "/cuts/010/cut.json",
        rp_arena_format(&((workspace *)*state)->arena, "%s{`frames`:48} /* end */}", before));
    const char *effects =
        "{`version`:1,`tracks`:[{`kind`:`event`,`frame`:3,`do`:{`kind`:`despawn`,`role`:`hero`}}]}";
    workspace_write(*state, SCENE "/cuts/020/effects.json", effects);
    workspace_write(*state, "game/cutscenes/opening.json", "{`version`:1,  `skip`:`all`}");
    workspace_run(*state, 0,
                  "sed -i 's/\"tracks\": ..,/\"tracks\": "
                  "[{\"kind\":\"post\",\"fade\":{\"keys\":[[9,1],[60,0]]}}],/' " SCENE
                  "/master.json");
    deliver_camera(*state, "camera_act_one_010", 1001, 40);
    workspace_write(*state, SCENE "/cuts.csv",
                    "cut,frames,cast\n010,40,hero old_man\n020,24,hero\n");
    assert_contains(workspace_run(*state, 1, BUILD),
                    "cuts.csv:2:5: cut 010 is locked at 48 frames");
    workspace_run(*state, 0, BUILD " --accept-lengths");
    const char *cut = workspace_read(*state, SCENE "/cuts/010/cut.json");
    assert_memory_equal(cut, workspace_quoted(*state, before), strlen(before));
    assert_contains(cut, "} /* end */}");
    assert_json(SCENE "/master.json", "tracks/0/fade/keys", "[[9,1],[52,0]]");
    assert_json("game/cutscenes/opening.json", "generated/events",
                "[{`frame`:43,`kind`:`despawn`,`role`:`hero`}]");
    assert_contains(workspace_read(*state, "game/cutscenes/opening.json"), "1,  \"skip\":\"all\"");

    workspace_run(*state, 0, "sed -i 's/52,/39,/' " SCENE "/master.json");
    deliver_camera(*state, "camera_act_one_030", 1, 10);
    workspace_write(*state, SCENE "/cuts.csv", "cut,frames,cast\n010,40,hero old_man\n030,10,\n");
    assert_contains(workspace_run(*state, 0, BUILD), "cut 020 is no longer listed");
    assert_string_equal(workspace_read(*state, SCENE "/cuts/020/effects.json"),
                        workspace_quoted(*state, effects));
    workspace_write(*state, SCENE "/cuts.csv", "cut,frames,cast\n010,40,hero old_man\n");
    workspace_run(*state, 0, BUILD " && test ! -e " SCENE "/cuts/030");
}

TEST(check_warns_of_what_a_build_would_change_or_refuse) {
    deliver_scene(*state);
    assert_contains(workspace_run(*state, 0, "riposte check game"),
                    "game/cutscenes/opening.json:1:1: warning: this file is missing");
    assert_contains(workspace_run(*state, 0, BUILD), "create game/cutscenes/opening.json\n");
    assert_contains(workspace_run(*state, 0, "riposte check game"),
                    "the cutscene \"opening\" never plays");
    workspace_write(*state, "game/modes/story.json", "{`cutscenes`: {`start`: `opening`}}");
    assert_null(strstr(workspace_run(*state, 0, "riposte check game"), "opening"));
    deliver(*state, "hero_act_one_020", (delivery){1001, 24, .to = {9, 0, 0}});
    assert_contains(workspace_run(*state, 0, "riposte check game"),
                    "game/cutscenes/opening.json:1:1: warning: this file is out of date");
    workspace_write(*state, SCENE "/cuts/020/effects.json",
                    "{`version`:1,`tracks`:[{`kind`:`event`,`do`:{`kind`:`effect`,`role`:`hero`,\n`"
                    "effect`:`wuond`}}]}");
    const char *said = workspace_run(*state, 1, "rm game/pawns/knight.json; " BUILD);
    assert_contains(said, "020/effects.json:2:1: the game would refuse this: unknown effect");
    assert_contains(said, "assets.csv:2:16: the game would refuse this: unknown pawn");
    workspace_run(*state, 0, "cp game/pawns/hero.json game/pawns/knight.json");
    assert_contains(
        workspace_run(*state, 0, "rm " SCENE "/hero_act_one_020.gltf; riposte check game"),
        "cuts.csv:3:8: warning: the motion of hero in cut 020 is missing");
}

TEST(a_cached_motion_is_read_again_once_it_changes) {
    deliver_scene(*state);
    const char *build = "XDG_CACHE_HOME=$PWD/cache " BUILD;
    workspace_run(*state, 0, "truncate -s 3M " SCENE "/old_man_act_one_010.bin");
    workspace_run(*state, 0,
                  "mkdir -p cache/riposte; cd cache/riposte; touch -d '31 days ago' cutscene-old "
                  "other; touch -d '29 days ago' cutscene-new");
    workspace_run(*state, 0, build);
    workspace_run(*state, 0, "cd cache/riposte; test ! -e cutscene-old && rm cutscene-new other");
    assert_contains(workspace_run(*state, 0, "cat cache/riposte/*"), "old_man_act_one_010.bin");
    assert_contains(workspace_run(*state, 0, build), "0 files changed");
    workspace_run(*state, 0, "truncate -s 8 " SCENE "/day/hero_act_one_010.bin");
    assert_contains(workspace_run(*state, 1, build), "its data is truncated");
}

// A script stands in for the converter, and counts its runs.
TEST(fbx_is_converted_again_only_when_its_contents_change) {
    deliver_scene(*state);
    const char *build = "./riposte cutscene build " SCENE;
    workspace_run(*state, 0, "cp " PROGRAM_FOLDER "/riposte .; rm " SCENE "/old_man_*");
    workspace_write(*state, SCENE "/old_man_act_one_010.FBX", "{`asset`:{`version`:`2.0`}}");
    assert_contains(workspace_run(*state, 1, build), "needs the program riposte-fbx");
    workspace_write(*state, "riposte-fbx",
                    "#!/bin/sh\necho >> runs; grep -q asset $1 && cp $1 $2 && exit\necho `$1:1:1: "
                    "damaged` >&2; exit 1\n");
    workspace_run(*state, 0, "chmod +x riposte-fbx");
    assert_contains(workspace_run(*state, 0, build), "create generated/old_man_act_one_010.glb");
    workspace_run(*state, 0, "touch " SCENE "/*.FBX");
    workspace_run(*state, 0, build);
    assert_string_equal(workspace_read(*state, "runs"), "\n");
    workspace_write(*state, SCENE "/old_man_act_one_010.FBX", "junk");
    assert_contains(workspace_run(*state, 1, build), "010.FBX:1:1: damaged");
    workspace_write(*state, SCENE "/cuts.csv", "cut,cast\n010,hero\n020,hero\n");
    assert_contains(workspace_run(*state, 0, build), "remove generated/old_man_act_one_010.glb");
}

TEST(the_benchmark_builds_its_cuts) {
    const char *figures = workspace_run(*state, 0, "riposte bench cutscene --quick --json");
    assert_contains(figures, "\"build_files\": 82,");
    assert_contains(figures, "\"camera_files\": 1}");
}

TEST(a_wrong_delivery_is_named_as_the_animator_knows_it) {
    deliver_scene(*state);
    deliver(*state, "camera_act_one_010",
            (delivery){
                0, 48,
                .rest = "`nodes`:[{`camera`:0,`extras`:{`focus_distance`:2e6}}],`cameras`:[{" LENS
                        "}]"});
    assert_contains(
        workspace_run(*state, 1, BUILD),
        "camera_act_one_010.gltf:1:1: this camera's focus_distance is 2e+06 at frame 0");
    deliver(*state, "camera_act_one_010", (delivery){1001, 48, 30, .rest = "`nodes`:[{}]"});
    workspace_write(*state, SCENE "/cuts.csv", "cut\n010\n020\n");
    assert_contains(workspace_run(*state, 1, BUILD),
                    "cuts.csv:3:1: day/2/camera_act_one_020.gltf has 24 keys a second, but "
                    "camera_act_one_010.gltf has 30");
    workspace_write(*state, SCENE "/cuts.csv", "cut,cast\nact_one_010,\n020,hero\n");
    const char *said = workspace_run(
        *state, 1, "mv " SCENE "/hero_act_one_020.gltf " SCENE "/hero_act_one_020_v2.gltf; " BUILD);
    assert_contains(said, "camera_act_one_010.gltf lacks the scene, or else this row must not");
    assert_contains(said, "hero_act_one_020_v2.gltf has more after the cut's name");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSPACE_TEST(a_delivery_becomes_a_master_cuts_and_rules),
        WORKSPACE_TEST(lists_are_read_as_people_and_spreadsheets_write_them),
        WORKSPACE_TEST(japanese_and_western_bytes_are_told_apart),
        WORKSPACE_TEST(every_mistake_is_named_with_its_row_in_one_run),
        WORKSPACE_TEST(a_camera_keeps_its_place_in_the_world_and_its_lens),
        WORKSPACE_TEST(the_rate_comes_from_the_keys_and_the_list),
        WORKSPACE_TEST(a_new_delivery_keeps_every_edit_and_a_new_length_needs_consent),
        WORKSPACE_TEST(check_warns_of_what_a_build_would_change_or_refuse),
        WORKSPACE_TEST(a_cached_motion_is_read_again_once_it_changes),
        WORKSPACE_TEST(fbx_is_converted_again_only_when_its_contents_change),
        WORKSPACE_TEST(the_benchmark_builds_its_cuts),
        WORKSPACE_TEST(a_wrong_delivery_is_named_as_the_animator_knows_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
