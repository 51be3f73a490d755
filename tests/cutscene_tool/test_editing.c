// The editing commands, through the real program. What they do to time and place is checked by
// evaluating the result in the SDK.
#include "cutscene_tool/delivery.h"
#include "disk/reader.h"
#include "disk/sheet.h"
#include "disk/walk.h"
#include "riposte/client.h"
#include "riposte/cutscenes.h"

#define RULES "game/cutscenes/opening.json"

#define EFFECTS                                                              \
    "{\r\n\t// Ana's\r\n\t`version`: 1, `tracks`: [\r\n"                     \
    "\t\t{`kind`:`effect`,  `frame`:4.0, `cue`:`Cue.Dust`}, /* more? */\r\n" \
    "\t\t{`kind`:`event`, `frame`:30, `do`:{`kind`:`despawn`,`role`:`old_man`}},\r\n]}"
#define LIGHTING                                                                                \
    "{`tracks`: [{`kind`: `light`, `target`: `key`, `strength`: {`keys`: [[0, 1], [40, 3]]}}]," \
    " `version`: 1}"
#define MASTER                                                                            \
    "{`version`: 1, `tracks`: [ // Ben's\n"                                               \
    "{`kind`: `post`, `fade`: {`keys`: [[10, 0], [40, 0.5], [48, 0.25], [68, 0.75]]}},\n" \
    "{`kind`: `effect`, `cue`: `Cue.Rain`, `frames`: 60},\n"                              \
    "{`kind`: `subtitle`, `frame`: 20, `frames`: 30, `text`: {`en`: `Across`}},\n"        \
    "{`kind`: `subtitle`, `frame`: 60, `frames`: 5, `text`: {`en`: `Later`}},\n"          \
    "{`kind`: `event`, `frame`: 50, `do`: {`kind`: `despawn`, `role`: `hero`}}]}\n"

static rp_art *art;

static const char *run(workspace *space, int status, const char *before, const char *command,
                       const char *words, const char *after) {
    return workspace_run(space, status,
                         rp_arena_format(&space->arena, "%s riposte cutscene %s " SCENE " %s %s",
                                         before, command, words, after));
}

// After any edit, a build has nothing to do.
static const char *edit(workspace *space, const char *command, const char *words) {
    const char *output = run(space, 0, "", command, words, "");
    assert_contains(workspace_run(space, 0, BUILD), ": 0 files changed");
    return output;
}

static const char *refuse(workspace *space, const char *command, const char *words) {
    return run(space, 1, "rm -rf before; cp -a game before;", command, words,
               "; status=$?; diff -r before game || exit 9; exit $status");
}

static void polish_scene(workspace *space) {
    deliver_scene(space);
    workspace_write(space, SCENE "/master.json", MASTER);
    workspace_write(space, SCENE "/cuts/010/effects.json", EFFECTS);
    workspace_write(space, SCENE "/cuts/010/lighting.json", LIGHTING);
    workspace_write(
        space, RULES,
        "{\n  `version`: 1, `events`: [{`frame`: 70, `kind`: `despawn`, `role`: `hero`}]\n}");
    workspace_run(space, 0, BUILD);
}

static void assert_file(workspace *space, const char *path, const char *text) {
    assert_string_equal(workspace_read(space, path), workspace_quoted(space, text));
}

static int close_art(void **state) {
    (void)state;
    rp_art_destroy(art);
    return 0;
}

static const rp_cutscene *open_scene(void) {
    rp_files files = {0};
    rp_report report = {0};
    assert_true(rp_disk_read_art(&files, "game", &report));
    rp_art_destroy(art);
    art = rp_art_create(NULL);
    for (const rp_file *file = files.list.items; file < files.list.items + files.list.count;
         file++) {
        rp_art_add(art, file->path, file->bytes, file->size);
    }
    rp_files_release(&files);
    rp_report_release(&report);
    const rp_cutscene *scene = rp_art_open_cutscene(art, "art/cutscenes/opening");
    assert_non_null(scene);
    return scene;
}

static rp_cutscene_frame at(const rp_cutscene *scene, uint32_t frame) {
    rp_cutscene_time time = {
        .size = sizeof time, .seconds = (frame + 1e-4) / scene->rate, .subtitle_language = "en"};
    rp_cutscene_frame result;
    assert_int_equal(rp_cutscene_evaluate(scene, &time, &result), RP_OK);
    return result;
}

// The first and the last frame of the span that has this cue or text.
static void assert_span(const rp_cutscene *scene, const char *name, uint32_t first, uint32_t last) {
    for (uint32_t frame = 0; frame < scene->frame_count; frame++) {
        rp_cutscene_frame now = at(scene, frame);
        bool is_listed = false;
        for (const rp_cutscene_span *span = now.spans; span < now.spans + now.span_count; span++) {
            is_listed = is_listed || strcmp(span->name, name) == 0 || strcmp(span->text, name) == 0;
        }
        assert_int_equal(is_listed, frame >= first && frame <= last);
    }
}

static void assert_vector(rp_vector vector, double x, double y, double z) {
    assert_near(vector.x, x, 1e-3);
    assert_near(vector.y, y, 1e-3);
    assert_near(vector.z, z, 1e-3);
}

TEST(a_new_scene_is_blocked_out_and_then_gives_way_to_deliveries) {
    workspace_run(*state, 0, NEW_GAME);
    assert_null(strstr(edit(*state, "create", "--rate 24 --level yard"), "warning"));
    assert_string_equal(open_scene()->level, "yard");
    assert_contains(refuse(*state, "create", ""),
                    "assets.csv:1:1: there is a cutscene here already");
    edit(*state, "add-role", "hero --pawn knight");
    edit(*state, "add-cut", "c020 --frames 10");
    edit(*state, "place", "c020 hero --at 1,0,-2 --towards 1,0,-9");
    edit(*state, "place", "c020 HERO --yaw -90");
    edit(*state, "place", "c020 camera --at 0,3,3 --towards 0,0,0");
    assert_file(*state, SCENE "/cuts.csv", "cut,frames,cast,fps\nc010,48,,24\nc020,10,hero,24\n");
    assert_json(RULES, "generated/roles/hero", "{`pawn`:`knight`,`end`:{`at`:[1,0,-2],`yaw`:-90}}");
    const rp_cutscene *scene = open_scene();
    assert_false(at(scene, 47).poses->is_visible);
    assert_vector(at(scene, 48).poses->position, 1, 0, -2);
    assert_near(at(scene, 48).poses->yaw, -M_PI / 2, 1e-3);
    assert_vector(at(scene, 47).camera.eye, 0, 1.2, 6);
    assert_near(cosf(at(scene, 47).camera.yaw), -1, 1e-3);
    assert_near(fabsf(at(scene, 48).camera.pitch), M_PI / 4, 1e-3);

    deliver_camera(*state, "camera_opening_c010", 1, 48);
    deliver_camera(*state, "camera_opening_c015", 1, 7);
    edit(*state, "add-cut", "c015 --before c020");
    assert_vector(at(open_scene(), 47).camera.eye, 0, 0, 1);
    const char *shown = run(*state, 0, "", "show", "", "");
    assert_contains(shown, "opening: 65 frames at 24 a second, 2.71 s");
    assert_contains(shown, "c015      48      54       7     0.29  yes          7  -\n"
                           "c020      55      64      10     0.42  yes          -  hero\n");
    assert_contains(shown, "hero  knight  -");
}

TEST(a_longer_cut_moves_what_follows_and_a_shorter_one_moves_it_back) {
    polish_scene(*state);
    workspace_run(*state, 0, "cp -a game first");
    edit(*state, "set-length", "10 60");
    const rp_cutscene *scene = open_scene();
    assert_int_equal(scene->frame_count, 84);
    assert_int_equal(at(scene, 59).cut, 0);
    assert_vector(at(scene, 59).poses->position, 0, 0, 2);
    assert_vector(at(scene, 83).poses->position, 1, 0, 4);
    assert_near(at(scene, 25).post.fade, 0.25, 1e-3);
    assert_near(at(scene, 70).post.fade, 0.5, 1e-3);
    assert_span(scene, "Cue.Rain", 0, 71);
    assert_span(scene, "Across", 20, 49);
    assert_span(scene, "Later", 72, 76);
    assert_json(RULES, "generated/events/0/frame", "30");
    assert_json(RULES, "generated/events/1/frame", "62");
    assert_json(RULES, "events/0/frame", "82");
    edit(*state, "set-length", "010 48");
    workspace_run(*state, 0, "diff -r first game");
}

TEST(nothing_beyond_a_shortened_end_is_lost) {
    polish_scene(*state);
    const char *errors = refuse(*state, "set-length", "010 16");
    assert_contains(errors,
                    "master.json:2:46: this key is at frame 40, and frames 16 to 47 would be lost");
    assert_contains(errors, "master.json:4:31: this track is at frame 20");
    assert_contains(errors, "effects.json:5:28: this event is at frame 30");
    const char *warnings = edit(*state, "set-length", "010 16 --pull-in");
    assert_contains(warnings, "warning: this key moves from frame 40 to 15");
    assert_contains(warnings, "lighting.json:1:78: warning: the cut now ends with frame 15");
    assert_file(*state, SCENE "/cuts/010/lighting.json", LIGHTING);
    const rp_cutscene *scene = open_scene();
    assert_vector(at(scene, 15).poses->position, 0, 0, 2 * 15 / 47.0);
    assert_near(at(scene, 15).post.fade, 0.5, 1e-3);
    assert_near(at(scene, 26).post.fade, 0.5, 1e-3);
    assert_span(scene, "Cue.Rain", 0, 27);
    assert_span(scene, "Later", 28, 32);
    assert_json(RULES, "generated/events/0/frame", "15");
    assert_json(RULES, "generated/events/1/frame", "18");
    edit(*state, "set-length", "010 10 --pull-in");
    assert_json(SCENE "/master.json", "tracks/0/fade/keys",
                "[[9,0],[9.5,0.5],[10,0.25],[30,0.75]]");
}

TEST(a_closing_fade_follows_the_end_as_a_tail) {
    deliver_scene(*state);
    workspace_write(*state, SCENE "/master.json",
                    "{`version`: 1, `movie`: `a.mp4`, `tracks`: [{`kind`: `post`, `fade`: {`keys`: "
                    "[[61, 0], [71, 1]]}}]}");
    const char *warnings = run(*state, 0, BUILD " &&", "set-length", "020 30 --dry-run", "");
    assert_contains(warnings, "now holds through 6 new frames");
    assert_contains(warnings, "render it again");
    assert_contains(refuse(*state, "set-length", "020 11 --tail 11"), "the tail must be shorter");
    edit(*state, "set-length", "020 14 --tail 11");
    assert_near(at(open_scene(), 56).post.fade, 0.5, 1e-3);
    edit(*state, "add-cut", "030 --frames 100 --tail 11");
    assert_near(at(open_scene(), 156).post.fade, 0.5, 1e-3);
}

TEST(a_renamed_motion_plays_the_clip_that_it_did) {
    deliver_scene(*state);
    workspace_run(
        *state, 0,
        "sed -i -E "
        "'s/(\"animations\":.)\\{(.*)\\}..$/\\1{\\2},{\"name\":\"hero_act_one_020\",\\2}]}/' " SCENE
        "/hero_act_one_020.gltf && " BUILD);
    assert_contains(edit(*state, "rename", "020 030"), "this clip keeps its name");
    assert_json(SCENE "/cuts/030/characters.json", "tracks/0/clip", "`hero_act_one_020`");
    assert_vector(at(open_scene(), 71).poses->position, 1, 0, 4);
}

TEST(a_new_cut_moves_what_follows) {
    polish_scene(*state);
    edit(*state, "add-cut", "005 --before 010 --frames 100");
    edit(*state, "add-cut", "015 --after 010 --frames 10");
    const rp_cutscene *scene = open_scene();
    assert_string_equal(scene->cuts[2].name, "015");
    assert_int_equal(scene->cuts[3].first_frame, 158);
    assert_span(scene, "Cue.Rain", 100, 169);
    assert_span(scene, "Later", 170, 174);
    assert_near(at(scene, 168).post.fade, 0.5, 1e-3);
    assert_vector(at(scene, 100).camera.eye, 0, 0, 0);
    assert_vector(at(scene, 0).camera.eye, 0, 1.2, -6);
    assert_near(at(scene, 0).camera.yaw, 0, 1e-3);
}

TEST(polish_survives_a_reimport_and_a_rename) {
    polish_scene(*state);
    deliver(*state, "../../../../in/take 2", (delivery){1001, 48, .to = {0, 0, 7}});
    workspace_write(*state, SCENE "/cuts/010/notes/todo.txt", "rain");
    edit(*state, "reimport", "010 hero 'in/take 2.gltf'");
    edit(*state, "set-animation", "020 old_man day/hero_act_one_010.gltf --from 1025");
    edit(*state, "set-length", "010 50");
    edit(*state, "rename", "010 'gate #1'");
    assert_string_equal(
        workspace_run(*state, 0, "rm -r in; find game -name '*010*'; grep -rl _010 game; true"),
        "");
    assert_file(*state, SCENE "/cuts/gate #1/effects.json", EFFECTS);
    assert_file(*state, SCENE "/cuts/gate #1/lighting.json", LIGHTING);
    assert_file(*state, SCENE "/cuts/gate #1/notes/todo.txt", "rain");
    const rp_cutscene *scene = open_scene();
    assert_string_equal(scene->cuts->name, "gate #1");
    assert_int_equal(scene->cuts->frame_count, 50);
    assert_vector(at(scene, 47).poses->position, 0, 0, 7);
    assert_near(at(scene, 20).lights->strength, 2, 1e-3);
    assert_vector(at(scene, 50).poses[1].position, 0, 0, 7 * 24 / 47.0);
}

TEST(a_chosen_animation_outlasts_deliveries_until_it_is_cleared) {
    polish_scene(*state);
    deliver(*state, "../../../../in/walk", (delivery){0, 11, .to = {10, 0, 0}});
    edit(*state, "set-animation", "020 hero in/walk.gltf --speed 0.5 --loop");
    assert_contains(edit(*state, "reimport", "020 hero"), "warning: this is kept");
    assert_vector(at(open_scene(), 48 + 22).poses->position, 1, 0, 0);
    deliver(*state, "../../../../in/walk", (delivery){0, 11, .to = {20, 0, 0}});
    assert_contains(refuse(*state, "set-animation", "010 hero in/walk.gltf"),
                    "library/walk.bin:1:1: this differs");
    assert_contains(refuse(*state, "set-animation", "010 hero library/walk.gltf --clip run"),
                    "unknown clip \"run\"");
    edit(*state, "set-animation", "020 hero day/hero_act_one_010.gltf");
    assert_vector(at(open_scene(), 48 + 20).poses->position, 0, 0, 2 * 20 / 47.0);
    edit(*state, "set-animation", "020 hero --clear");
    assert_vector(at(open_scene(), 71).poses->position, 1, 0, 4);
}

TEST(a_camera_of_another_length_needs_leave) {
    polish_scene(*state);
    deliver_camera(*state, "../../../../in/longer", 1001, 52);
    deliver_camera(*state, "../../../../in/longest", 1001, 58);
    assert_contains(refuse(*state, "reimport", "010 camera in/longer.gltf"),
                    "cut 010 is locked at 48 frames, but this camera has 52");
    edit(*state, "reimport", "010 camera in/longer.gltf --accept-length");
    assert_span(open_scene(), "Later", 64, 68);
    edit(*state, "unlock", "010");
    edit(*state, "reimport", "010 camera in/longest.gltf");
    assert_span(open_scene(), "Later", 70, 74);
    edit(*state, "lock", "");
    refuse(*state, "reimport", "010 camera in/longer.gltf");

    // Two cameras at once: one cut is unlocked, and the other's length is set.
    edit(*state, "unlock", "010");
    deliver_camera(*state, "camera_act_one_010", 1001, 60);
    deliver_camera(*state, "day/2/camera_act_one_020", 1001, 30);
    workspace_write(*state, SCENE "/cuts.csv", "cut,frames\n010,60\n020,24\n");
    edit(*state, "set-length", "020 30");
    assert_span(open_scene(), "Later", 72, 76);
}

static void write_list(workspace *space, const char *path, const char *text, const char *encoding) {
    rp_file file = {.bytes = (const uint8_t *)workspace_quoted(space, text), .size = strlen(text)};
    file = rp_file_recode(&space->arena, file, "UTF-8", encoding);
    workspace_write_bytes(space, path, (const char *)file.bytes, file.size);
}

TEST(a_list_keeps_its_encoding_and_its_style) {
    static const char *const lists[][3] = {
        {"CP932",
         "オープニング\r\nカット,開始,終了,登場,備考\r\n010,0001,0048,hero、old_man,表\r\n,,,,"
         "\r\n020,0049,0072,hero,`一\r\n二`\r\n",
         "オープニング\r\nカット,開始,終了,登場,備考\r\n010,0001,0060,hero、old_man,表\r\n015,0061,"
         "0065,,\r\n,,,,\r\n020,0066,0089,hero、old_man,`一\r\n二`\r\n"},
        {"UTF-16BE",
         "\xef\xbb\xbfWho\tShot\tRange\rhero\t020\t`1049 - 1072`\r`hero, old_man` "
         "\t010\t1001..1048",
         "\xef\xbb\xbfWho\tShot\tRange\rhero, old_man\t020\t`1066 - 1089`\r`hero, old_man` "
         "\t010\t1001..1060\r\t015\t1061..1065"},
        {"CP1252", "Prélude;;\ncut; frames ;hero;old_man\n010; 48,0 f ;x;x\n020;24;x\nTotal;72\n",
         "Prélude;;\ncut; frames ;hero;old_man\n010; 60,0 f ;x;x\n015;5,0 "
         "f;;\n020;24;x;x\nTotal;89\n"},
        {"UTF-8", "cut,in,out\n010,1001,1048\n020,1001,1024\n",
         "cut,in,out\n010,1001,1060\n015,1001,1005\n020,1001,1024\n"}};
    for (size_t index = 0; index < RP_COUNT_OF(lists); index++) {
        workspace_run(*state, 0, "rm -rf game");
        deliver_scene(*state);
        write_list(*state, SCENE "/cuts.csv", lists[index][1], lists[index][0]);
        write_list(*state, "expected", lists[index][2], lists[index][0]);
        run(*state, 0, BUILD " &&", "set-length", "010 60", "");
        run(*state, 0, "", "add-cut", "015 --after 010 --frames 5", "");
        edit(*state, "place", "020 old_man");
        workspace_run(*state, 0, "diff -a expected " SCENE "/cuts.csv");
        if (strcmp(lists[index][0], "CP1252") == 0) {
            assert_contains(refuse(*state, "rename", "020 門"),
                            "cuts.csv:1:1: this list is in CP1252");
        }
    }
    edit(*state, "add-role", "old_man --update --face 'a,b.json' --secondary c.json");
    assert_file(*state, SCENE "/assets.csv",
                "name,type,pawn,face,secondary\nhero,character,knight\nold_man,character,,`a,b."
                "json`,c.json\n");
}

TEST(a_dry_run_writes_nothing_and_shows_what_the_real_run_does) {
    static const char *const commands[][2] = {
        {"create", ""},
        {"add-cut", "030"},
        {"add-role", "door --prop"},
        {"place", "030 door"},
        {"set-length", "010 50"},
        {"unlock", ""},
        {"lock", "020"},
        {"rename", "020 025"},
        {"set-animation", "030 hero day/hero_act_one_010.gltf"},
        {"reimport", "030 old_man day/hero_act_one_010.gltf"}};
    workspace_run(*state, 0, NEW_GAME);
    for (size_t index = 0; index < RP_COUNT_OF(commands); index++) {
        const char *foreseen = run(*state, 0, "rm -rf before; cp -a game before;",
                                   commands[index][0], commands[index][1],
                                   "--dry-run >out 2>&1 && diff -r before game && sed '/^ /d; "
                                   "s/would change/changed/' out");
        assert_string_equal(foreseen, run(*state, 0, "", commands[index][0], commands[index][1],
                                          "&& ! diff -r before game >out"));
        if (index == 0) {
            workspace_run(*state, 0, "rm -r game");
            polish_scene(*state);
        }
    }
}

TEST(a_dry_run_shows_the_lines_of_a_list_in_any_encoding) {
    deliver_scene(*state);
    workspace_run(*state, 0, BUILD);
    workspace_write(*state, "list", "メモ,cut,frames\n表,010,48\n予定,020,24\n");
    for (const char *const *encoding = (const char *const[]){"UTF-16", "CP932", NULL};
         *encoding != NULL; encoding++) {
        const char *save =
            rp_arena_format(&((workspace *)*state)->arena,
                            "iconv -f UTF-8 -t %s list >" SCENE "/cuts.csv;", *encoding);
        assert_contains(run(*state, 0, save, "set-length", "020 30 --dry-run", ""),
                        "3 + 予定,020,30\n");
    }
}

TEST(a_refused_edit_leaves_the_folder_as_it_was) {
    static const char *const cases[][3] = {
        {"rename", "010 ../../out", "cannot name a cut"},
        {"rename", "010 20", "cuts.csv:3:1: there is a cut 020 already"},
        {"rename", "010 090", "hero_act_one_090.fbx:1:1: this file belongs to a cut 090 already"},
        {"rename", "010 old", "cuts/old/effects.json:1:1: this file belongs"},
        {"rename", "011 012", "unknown cut \"011\"; did you mean \"010\"?"},
        {"add-cut", "Total", "cannot name a cut"},
        {"add-role", "'Old Man'", "assets.csv:3:1: there is a role old_man already"},
        {"add-role", "cam", "names the camera"},
        {"place", "010 hera", "unknown role \"hera\"; did you mean \"hero\"?"},
        {"set-length", "010 999999", "over an hour"},
        {"set-animation", "010 hero --clear", "no animation has been set"},
        {"reimport", "020 old_man", "there is no old_man_act_one_020.glb"},
        {"reimport", "020 hero absent.glb", "absent.glb:1:1: there is no such file"},
        {"reimport", "020 hero broken.glb", "cannot be used"}};
    polish_scene(*state);
    workspace_write(*state, "broken.glb", "glTF");
    workspace_write(*state, SCENE "/hero_act_one_090.fbx", "");
    workspace_write(*state, SCENE "/cuts/old/effects.json", "{}");
    for (size_t index = 0; index < RP_COUNT_OF(cases); index++) {
        assert_contains(refuse(*state, cases[index][0], cases[index][1]), cases[index][2]);
    }
    assert_contains(run(*state, 2, "", "place", "010 hero --at 1,2", ""),
                    "--at takes three numbers");

    // Midway: first in the build that follows the renaming, and then on the disk.
    workspace_run(*state, 0, "mv " SCENE "/hero_act_one_020.bin kept");
    assert_contains(refuse(*state, "rename", "010 005"), "hero_act_one_020");
    workspace_run(*state, 0, "mv kept " SCENE "/hero_act_one_020.bin; touch " SCENE "/cuts/005");
    assert_contains(refuse(*state, "rename", "010 005"), "nothing was changed");
}

TEST(a_cut_moves_with_what_is_in_its_frames) {
    polish_scene(*state);
    const char *ranges =
        "notes;cut;in;out;cast\r\n`a;\nb`;010;1;48;hero old_man\r\n;020;49;72;hero";
    workspace_write(*state, SCENE "/cuts.csv", ranges);
    workspace_run(*state, 0,
                  "cp -a game first; sed -i 's/\"frames\": 30/\"frames\": 20/' "
                  "first/art/*/*/master.json " SCENE "/master.json");
    const char *warnings = edit(*state, "move-cut", "20 --before 10");
    assert_contains(warnings,
                    "master.json:2:35: warning: this curve runs through cuts that change");
    assert_contains(warnings, "master.json:3:1: warning: this track runs through cuts that change");
    assert_file(*state, SCENE "/cuts.csv",
                "notes;cut;in;out;cast\r\n;020;1;24;hero\r\n`a;\nb`;010;25;72;hero old_man");
    const rp_cutscene *scene = open_scene();
    assert_vector(at(scene, 23).poses->position, 1, 0, 4);
    assert_span(scene, "Cue.Rain", 0, 59);
    assert_span(scene, "Across", 44, 63);
    assert_span(scene, "Later", 12, 16);
    assert_json(RULES, "generated/events/0/frame", "2");
    assert_json(RULES, "generated/events/1/frame", "54");
    assert_json(RULES, "events/0/frame", "22");
    edit(*state, "move-cut", "020 --after 010");
    assert_file(*state, SCENE "/cuts.csv", ranges);
    workspace_run(*state, 0, "diff -r -x master.json first game");
    assert_span(open_scene(), "Later", 60, 64);
}

TEST(polish_follows_its_cuts_through_a_new_list) {
    deliver_scene(*state);
    deliver_camera(*state, "camera_act_one_005", 1, 10);
    deliver_camera(*state, "camera_act_one_030", 1, 7);
    workspace_write(
        *state, SCENE "/master.json",
        "{`version`: 1, `tracks`: [{`kind`: `post`, `fade`: {`keys`: [[50, 0], [71, 1]]}},"
        "{`kind`: `effect`, `cue`: `Cue.Rain`, `frame`: 40, `frames`: 20}]}");
    workspace_write(*state, RULES,
                    "{`version`: 1, `events`: [{`frame`: 70, `kind`: `despawn`, `role`: `hero`}]}");
    workspace_run(*state, 0, BUILD);
    static const char *const lists[][3] = {
        {"cut\n005\n010\n020\n030\n", "[[60,0],[81,1]]", "80"},
        {"cut\n030\n020\n005\n", "[[9,0],[30,1]]", "29"},
        {"cut\n020\n010\n", "[[2,0],[23,1]]", "22"},
    };
    for (size_t index = 0; index < RP_COUNT_OF(lists); index++) {
        workspace_write(*state, SCENE "/cuts.csv", lists[index][0]);
        workspace_run(*state, 0, BUILD);
        assert_json(SCENE "/master.json", "tracks/0/fade/keys", lists[index][1]);
        assert_json(RULES, "events/0/frame", lists[index][2]);
    }
}

TEST(a_cut_is_removed_once_the_master_has_nothing_in_it) {
    polish_scene(*state);
    const char *errors = refuse(*state, "remove-cut", "020");
    assert_contains(errors,
                    "master.json:5:31: this track is at frame 60, in cut 020, which would go");
    assert_contains(errors, "\n" RULES ":2:");
    workspace_run(*state, 0, "sed -i '/fade/d; /Across/d' " SCENE "/master.json");
    assert_contains(edit(*state, "remove-cut", "010"), "its folder is kept");
    assert_file(*state, SCENE "/cuts.csv", "cut,frames,cast\n020,24,hero\n");
    assert_file(*state, SCENE "/cuts/010/effects.json", EFFECTS);
    const rp_cutscene *scene = open_scene();
    assert_int_equal(scene->frame_count, 24);
    assert_span(scene, "Cue.Rain", 0, 11);
    assert_span(scene, "Later", 12, 16);
    assert_json(RULES, "events/0/frame", "22");
    assert_contains(refuse(*state, "remove-cut", "020"), "is the only one");
}

TEST(a_role_leaves_every_cast_and_takes_its_tracks_only_when_told) {
    polish_scene(*state);
    workspace_write(*state, SCENE "/cuts.csv", "cut,cast\n010,`Old Man, hero`\n020,hero\n");
    edit(*state, "place", "020 old_man --at 1,0,0");
    const char *errors = refuse(*state, "remove-role", "old_man");
    assert_contains(errors, "010/effects.json:5:3: this track needs old_man");
    assert_contains(errors, "020/characters.json");
    edit(*state, "remove-role", "old_man --with-tracks");
    assert_file(*state, SCENE "/assets.csv", "name,type,pawn\nhero,character,knight\n");
    assert_file(*state, SCENE "/cuts.csv", "cut,cast\n010,`hero`\n020,`hero`\n");
    assert_json(SCENE "/cuts/010/effects.json", "tracks",
                "[{`kind`:`effect`,`frame`:4,`cue`:`Cue.Dust`}]");
    assert_int_equal(open_scene()->role_count, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSPACE_TEST(a_new_scene_is_blocked_out_and_then_gives_way_to_deliveries),
        WORKSPACE_TEST(a_longer_cut_moves_what_follows_and_a_shorter_one_moves_it_back),
        WORKSPACE_TEST(nothing_beyond_a_shortened_end_is_lost),
        WORKSPACE_TEST(a_closing_fade_follows_the_end_as_a_tail),
        WORKSPACE_TEST(a_renamed_motion_plays_the_clip_that_it_did),
        WORKSPACE_TEST(a_new_cut_moves_what_follows),
        WORKSPACE_TEST(polish_survives_a_reimport_and_a_rename),
        WORKSPACE_TEST(a_chosen_animation_outlasts_deliveries_until_it_is_cleared),
        WORKSPACE_TEST(a_camera_of_another_length_needs_leave),
        WORKSPACE_TEST(a_list_keeps_its_encoding_and_its_style),
        WORKSPACE_TEST(a_dry_run_writes_nothing_and_shows_what_the_real_run_does),
        WORKSPACE_TEST(a_dry_run_shows_the_lines_of_a_list_in_any_encoding),
        WORKSPACE_TEST(a_refused_edit_leaves_the_folder_as_it_was),
        WORKSPACE_TEST(a_cut_moves_with_what_is_in_its_frames),
        WORKSPACE_TEST(polish_follows_its_cuts_through_a_new_list),
        WORKSPACE_TEST(a_cut_is_removed_once_the_master_has_nothing_in_it),
        WORKSPACE_TEST(a_role_leaves_every_cast_and_takes_its_tracks_only_when_told),
    };
    return cmocka_run_group_tests(tests, NULL, close_art);
}
