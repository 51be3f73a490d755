// `riposte anim` and `riposte bench anim`, and models in a game's folder.
#include "cli/workspace.h"

// One triangle, whose corners also serve as the keys of a clip.
static void write_model(workspace *space, const char *path, const char *uri) {
    workspace_write(
        space, path,
        rp_arena_format(
            &space->arena,
            "{`asset`:{`version`:`2.0`},`buffers`:[{`byteLength`:48,`uri`:`%s`}],\n"
            "`bufferViews`:[{`buffer`:0,`byteLength`:48}],`accessors`:["
            "{`bufferView`:0,`componentType`:5126,`count`:3,`type`:`SCALAR`},"
            "{`bufferView`:0,`byteOffset`:12,`componentType`:5126,`count`:3,`type`:`VEC3`}],"
            "`meshes`:[{`primitives`:[{`attributes`:{`POSITION`:1}}]}],"
            "`nodes`:[{`name`:`hand\\u001b`,`mesh`:0},{`name`:`arm`,`children`:[0],`scale`:[2,2,2]}"
            "],"
            "`animations`:[{`name`:`wave`,`samplers`:[{`input`:0,`output`:1}],"
            "`channels`:[{`sampler`:0,`target`:{`node`:0,`path`:`translation`}}]}]}",
            uri));
}

static void write_buffer(workspace *space, const char *path) {
    const float numbers[] = {0, 1, 2.5F, 0, 0, 0, 0, 0, 4, 4, 0, 0};
    workspace_write_bytes(space, path, (const char *)numbers, sizeof numbers);
}

TEST(inspect_lists_bones_and_clips_and_pose_prints_positions) {
    write_model(*state, "art/a.gltf", "a%20b.bin");
    write_buffer(*state, "art/a b.bin");
    const char *listing = workspace_run(*state, 0, "riposte anim inspect art/a.gltf");
    assert_contains(listing, "     1  arm\n     0    hand\\u001b\n");
    assert_contains(listing, "     0     2.500  wave\n");
    assert_string_equal(
        workspace_run(*state, 0, "cd art && riposte anim pose a.gltf --clip 0 --time 0.25"),
        "{\n  \"1\": [0, 0, 0],\n  \"0\": [0, 0, 2]\n}\n");
    assert_contains(workspace_run(*state, 0, "riposte anim pose art/a.gltf --clip wave --time 9"),
                    "\"0\": [8, 0, 0]");
}

TEST(mistakes_in_the_command_are_named) {
    write_model(*state, "a.gltf", "a.bin");
    assert_contains(workspace_run(*state, 1, "riposte anim inspect a.gltf"),
                    "buffers[0].uri: the file \"a.bin\" is missing");
    write_buffer(*state, "a.bin");
    assert_contains(workspace_run(*state, 1, "riposte anim inspect b.gltf"), "b.gltf:1:1: cannot");
    assert_contains(workspace_run(*state, 1, "riposte anim pose a.gltf --clip 1"), "no clip 1");
    assert_contains(workspace_run(*state, 2, "riposte anim pose a.gltf --clip 0 --time 0,5"),
                    "--time needs seconds");
    assert_contains(workspace_run(*state, 2, "riposte anim show a.gltf"), "unknown action");
    assert_contains(workspace_run(*state, 2, "riposte anim"), "inspect");
    assert_contains(workspace_run(*state, 0, "riposte anim --help"), "--time SECONDS");
}

TEST(a_uri_may_reach_within_the_game_and_no_further) {
    write_model(*state, "game/models/keep/a.gltf", "../a.bin");
    write_buffer(*state, "game/models/a.bin");
    assert_contains(workspace_run(*state, 1, "riposte anim inspect game/models/keep/a.gltf"),
                    "\"../a.bin\" leads outside the game folder");
    workspace_write(*state, "game/game.json", "{`format`: 1, `name`: `keep`}");
    workspace_write(*state, "game/levels/keep.json",
                    "{`spawns`:[{}],`shapes`:[{`kind`:`model`,`model`:`models/keep/a.gltf`}]}");
    workspace_run(*state, 0, "riposte anim inspect game/models/keep/a.gltf");
    workspace_run(*state, 0, "riposte check game");
    write_model(*state, "game/models/keep/a.gltf", "../../../a.bin");
    write_buffer(*state, "a.bin");
    assert_contains(workspace_run(*state, 1, "riposte check game"), "outside the game folder");
    assert_contains(workspace_run(*state, 1, "riposte anim inspect game/models/keep/a.gltf"),
                    "outside the game folder");
}

TEST(the_benchmark_poses_64_bones) {
    const char *figures = workspace_run(*state, 0, "riposte bench anim --json");
    assert_contains(figures, "{\"bones\": 64, ");
    assert_contains(figures, "\"pose_us\": ");
    assert_contains(figures, "\"scalar_pose_us\": ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSPACE_TEST(inspect_lists_bones_and_clips_and_pose_prints_positions),
        WORKSPACE_TEST(mistakes_in_the_command_are_named),
        WORKSPACE_TEST(a_uri_may_reach_within_the_game_and_no_further),
        WORKSPACE_TEST(the_benchmark_poses_64_bones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
