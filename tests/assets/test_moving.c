// `riposte assets` as a user runs it.
#include "cli/workspace.h"
#include "disk/reader.h"
#include "riposte/client.h"

#include <math.h>
#include <stb_image.h>
#include <stb_image_write.h>
#include <string.h>

#define GAME "{`format`: 1, `name`: `test`}"
#define COPY "riposte assets copy "
#define SUM(folder) "find " folder " -type f -exec cksum {} + | sort"

// A triangle of 1 m in the plane z = 0, with a material and a bone.
#define MODEL(uri)                                                                               \
    "{`asset`: {`version`: `2.0`}, `nodes`: [{`name`: `root`, `mesh`: 0}], `materials`: "        \
    "[{`name`: `stone`}],"                                                                       \
    "`meshes`: [{`primitives`: [{`attributes`: {`POSITION`: 0}, `material`: 0}]}], `buffers`: "  \
    "[{`byteLength`: 36, `uri`: `" uri "`}],"                                                    \
    "`bufferViews`: [{`buffer`: 0, `byteLength`: 36}], `accessors`: [{`bufferView`: 0, "         \
    "`componentType`: 5126, `count`: 3, `type`: `VEC3`},"                                        \
    "{`bufferView`: 0, `componentType`: 5126, `count`: 1, `type`: `SCALAR`}, {`bufferView`: 0, " \
    "`componentType`: 5126, `count`: 1, `type`: `VEC3`}],"                                       \
    "`animations`: [{`samplers`: [{`input`: 1, `output`: 2}], `channels`: [{`sampler`: 0, "      \
    "`target`: {`node`: 0, `path`: `translation`}}]}]}"

static void write_model(workspace *space, const char *game) {
    static const float corners[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    workspace_write(space, rp_arena_format(&space->arena, "%s/models/slab.gltf", game),
                    MODEL("./slab%20data.bin"));
    workspace_write_bytes(space, rp_arena_format(&space->arena, "%s/models/slab data.bin", game),
                          (const char *)corners, sizeof corners);
}

static void write_wound(workspace *space, const char *game, int amount) {
    workspace_write(space, rp_arena_format(&space->arena, "%s/effects/wound.json", game),
                    rp_arena_format(&space->arena,
                                    "{\n`modifiers`: [{`attribute`: `Health`, `op`: `add`, "
                                    "`value`: `-%d * source.Power`}]\n}\n",
                                    amount));
}

static void write_games(workspace *space) {
    static const char *const files[][2] = {
        {"a/game.json", GAME},
        {"b/game.json", GAME},
        {"c/game.json", GAME},
        {"a/tags/all.json", "{`State.Stunned.Down`: `Lies.`, `Cue.Hit`: ``, `Unused`: ``}"},
        {"a/tags/old.ini", "[/Script/"
                           "GameplayTags.GameplayTagsSettings]\n+GameplayTagRedirects=(OldTagName=`"
                           "Dazed`,NewTagName=`State.Stunned.Down`)\n"},
        {"a/attributes/all.json", "{`Health`: {`base`: 9}, `Power`: {`base`: 1}, `Unused`: {}}"},
        {"a/abilities/bases/act.json",
         "{`abstract`: true, `activation_blocked_tags`: [`State.Stunned`, `Dazed`], `steps`: "
         "[{`apply`: `$what`}, {`cue`: `Cue.Hit`}, {`say`: `cry`}]}"},
        {"a/abilities/punch.json", "{`extends`: `act`, `params`: {`what`: `wound`}}"},
        {"a/effects/unused.json", "{}"},
        {"a/lines/cry.json", "{`seconds`: 1}"},
        {"a/pawns/boxer.json", "{`abilities`: [`punch`]}"},
        {"a/art/looks.json", "{`pawns`: {`boxer`: `red`}, `looks`: {`red`: {`extends`: `body`}, "
                             "`body`: {`model`: `models/slab.gltf`}, `unused`: {}}}"},
        {"a/art/materials.json", "{`stone`: {`texture`: `art/stone.png`}, `unused`: {}}"},
        {"a/art/cues.json", "{`templates`: {`thud`: {`sounds`: {`a`: {`file`: `art/thud.wav`}}}}, "
                            "`cues`: {`Cue.Hit`: {`extends`: `thud`}}}"},
        {"a/art/subtitles/de.json", "{`version`: 1, `lines`: {`cry`: `Au`, `unused`: `Nie`}}"},
        {"a/art/voices/de/cry.txt", "Au"},
        {"a/art/stone.png", "stone"},
        {"a/art/thud.wav", "thud"},
        {"a/art/unused.png", ""},
    };
    for (size_t index = 0; index < RP_COUNT_OF(files); index++) {
        workspace_write(space, files[index][0], files[index][1]);
    }
    write_model(space, "a");
    write_wound(space, "a", 1);
}

TEST(an_asset_takes_all_that_it_needs_and_nothing_else) {
    write_games(*state);
    workspace_write(*state, "b/pawns/own.json", "{}");
    workspace_write(*state, "b/art/looks.json", "{\n  // Mine.\n  `looks`: {`own`: {}}\n}\n");
    const char *before = workspace_run(*state, 0, SUM("a b"));
    assert_contains(workspace_run(*state, 0, COPY "a b pawn:boxer --dry-run"),
                    "abilities/punch.json");
    assert_string_equal(workspace_run(*state, 0, SUM("a b")), before);
    workspace_run(*state, 0, COPY "a b pawn:boxer && riposte check b");
    assert_string_equal(
        workspace_run(*state, 0, "cd b && find * -type f | LC_ALL=C sort | tr '\\n' ' '"),
        "abilities/bases/act.json abilities/punch.json art/cues.json art/looks.json "
        "art/materials.json art/stone.png art/subtitles/de.json "
        "art/thud.wav art/voices/de/cry.txt attributes/copied.json effects/wound.json game.json "
        "lines/cry.json models/slab data.bin "
        "models/slab.gltf pawns/boxer.json pawns/own.json revisions.json tags/copied.ini "
        "tags/copied.json ");
    workspace_run(*state, 1, "grep -ri unused b");
    assert_contains(workspace_read(*state, "b/art/looks.json"), "// Mine.");
    assert_contains(workspace_read(*state, "b/game.json"), "\"pawn\": \"own\"");
    assert_contains(workspace_run(*state, 0, COPY "a b pawns/boxer.json"), "0 files changed");
    assert_contains(workspace_run(*state, 1, COPY "a b pawn:boxr"), "did you mean \"pawn:boxer\"");
}

TEST(a_newer_revision_is_only_overwritten_by_force) {
    write_games(*state);
    workspace_run(*state, 0,
                  "cp -r a old && " COPY
                  "a b effect:wound && sed -i 's/$/\\r/' b/effects/wound.json");
    write_wound(*state, "a", 2);
    workspace_run(*state, 0,
                  "touch -d 2001-01-01 a/effects/* && " COPY
                  "a b effect:wound && cmp a/effects/wound.json b/effects/wound.json");
    assert_contains(workspace_run(*state, 1, COPY "old b effect:wound"),
                    "a version that it had earlier");

    write_wound(*state, "b", 3);
    const char *before = workspace_run(*state, 0, SUM("b"));
    assert_contains(workspace_run(*state, 1, COPY "a b pawn:boxer"),
                    "b/effects/wound.json:1:1: effect:wound counts as newer");
    assert_string_equal(workspace_run(*state, 0, SUM("b")), before);
    workspace_run(*state, 0,
                  COPY "a b pawn:boxer --keep-newer && grep -q -e -3 b/effects/wound.json && test "
                       "-e b/pawns/boxer.json");

    // The change may go on to a third game, and back to where it came from.
    workspace_run(*state, 0,
                  COPY "b c effect:wound && " COPY
                       "b a effect:wound && cmp a/effects/wound.json c/effects/wound.json");
    write_wound(*state, "old", 4);
    assert_contains(workspace_run(*state, 1, COPY "old c effect:wound"),
                    "it is revision 2, and the source has revision 1");
    workspace_run(*state, 0,
                  COPY
                  "old c effect:wound --force && cmp old/effects/wound.json c/effects/wound.json");
}

TEST(a_copy_that_would_break_the_target_changes_nothing) {
    write_games(*state);
    workspace_write(*state, "a/effects/bad.json", "{`granted_tags`: [`Nowhere`]}");
    assert_contains(workspace_run(*state, 1, COPY "a b effect:wound effect:bad"),
                    "unknown tag \"Nowhere\"");
    assert_string_equal(workspace_run(*state, 0, "ls -A b"), "game.json\n");
}

TEST(clips_keep_their_rigs_when_a_second_comes) {
    write_games(*state);
    write_model(*state, "b");
    workspace_write(*state, "a/rigs/man.json",
                    "{`model`: `models/slab.gltf`, `packs`: [{`idle`: `walk`}]}");
    workspace_write(*state, "a/clips/walk.json", "{`animation`: 0, `loop`: true}");
    workspace_run(*state, 0,
                  "mkdir b/rigs b/clips && sed s,walk,trot, a/rigs/man.json >b/rigs/dog.json && cp "
                  "a/clips/walk.json b/clips/trot.json");
    workspace_run(*state, 0,
                  COPY "a b clip:walk && riposte check b && grep -q man b/clips/walk.json && grep "
                       "-q dog b/clips/trot.json");
    assert_contains(workspace_run(*state, 0, COPY "a b clip:walk"), "0 files changed");
}

TEST(a_cutscene_takes_its_folder_and_drops_what_has_left_it) {
    write_games(*state);
    workspace_write(*state, "a/cutscenes/duel.json",
                    "{`version`: 1, `generated`: {`frame_rate`: 30, `frames`: 9, `roles`: {`hero`: "
                    "{`pawn`: `boxer`}}}}");
    workspace_write(*state, "a/art/cutscenes/duel/cuts.csv", "cut\n");
    workspace_write(*state, "a/art/cutscenes/duel/old.fbx", "");
    workspace_run(
        *state, 0,
        COPY
        "a b cutscene:duel && test -e b/abilities/punch.json -a -e b/art/cutscenes/duel/old.fbx");
    workspace_run(*state, 0,
                  "rm a/art/cutscenes/duel/old.fbx && touch b/art/cutscenes/duel/own.txt && " COPY
                  "a b cutscene:duel");
    assert_string_equal(workspace_run(*state, 0, "ls b/art/cutscenes/duel"), "cuts.csv\nown.txt\n");
}

static void write_level(workspace *space) {
    enum { WIDTH = 1024, HEIGHT = 64 };
    write_games(space);
    uint8_t *pixels = rp_arena_take(&space->arena, (size_t)WIDTH * HEIGHT);
    for (size_t index = 0; index < (size_t)WIDTH * HEIGHT; index++) {
        pixels[index] = index % WIDTH < WIDTH / 2 ? 0 : 255;
    }
    assert_true(stbi_write_png("a/art/stone.png", WIDTH, HEIGHT, 1, pixels, 0));
    workspace_write(space, "a/materials/wood.json", "{}");
    workspace_write(space, "a/structures/crate.json",
                    "{`material`: `wood`, `parts`: [{`size`: [1, 1, 1]}]}");
    workspace_write(
        space, "a/levels/yard.json",
        "{`spawns`: [{`at`: [0, 0, 0]}], `shapes`: [{`kind`: `floor`, `size`: [100, 100]}, "
        "{`kind`: `group`, `at`: [12, 0, 0], `yaw`: 90, `shapes`: ["
        "{`kind`: `model`, `model`: `models/slab.gltf`, `at`: [0, 0, 1], `scale`: 2}]}],"
        "`structures`: [{`structure`: `crate`, `at`: [15, 0, 2]}, {`structure`: `crate`, `at`: "
        "[-15, 0, 2]}]}");
    workspace_write(space, "a/art/stages/yard.json",
                    "{`props`: [{`model`: `models/slab.gltf`, `at`: [19, 1, 0], `scale`: 3}, "
                    "{`shape`: `ball`, `at`: [0, 1, 0]},"
                    "{`shape`: `box`, `size`: [2, 4, 6], `at`: [15, 2, 0], `yaw`: 90}]}");
}

// The numbers are the lowest x, y and z, and then the highest.
static void assert_part(const rp_art_model *model, uint32_t index, const char *name,
                        const float *expected) {
    const rp_art_part *part = &model->parts[index];
    assert_string_equal(part->node, name);
    for (size_t axis = 0; axis < 3; axis++) {
        float lowest = INFINITY;
        float highest = -INFINITY;
        for (uint32_t vertex = part->first_vertex; vertex < part->first_vertex + part->vertex_count;
             vertex++) {
            rp_vector at = model->vertices[vertex].position;
            const float numbers[] = {at.x, at.y, at.z};
            lowest = fminf(lowest, numbers[axis]);
            highest = fmaxf(highest, numbers[axis]);
        }
        assert_near(lowest, expected[axis], 1e-4);
        assert_near(highest, expected[axis + 3], 1e-4);
    }
}

TEST(an_area_has_what_lies_in_its_box_with_small_textures) {
    write_level(*state);
    workspace_run(*state, 0,
                  "riposte assets export-area a yard out/area.glb --box 10,-1,-5,20,5,5");
    rp_files files = {0};
    assert_true(rp_disk_read_file(&files, "area.glb", "out/area.glb", &(rp_report){0}));
    rp_art *art = rp_art_create(NULL);
    rp_art_add(art, "area.glb", files.list.items->bytes, files.list.items->size);
    const rp_art_model *model = rp_art_open_model(art, "area.glb", NULL);
    assert_non_null(model);
    assert_int_equal(model->part_count, 5);
    assert_part(model, 0, "level", (const float[]){10, 0, -5, 20, 0, 5});
    assert_part(model, 1, "level models/slab.gltf", (const float[]){13, 0, -2, 13, 2, 0});
    assert_part(model, 2, "structure crate", (const float[]){14.5F, 0, 1.5F, 15.5F, 1, 2.5F});
    assert_part(model, 3, "prop models/slab.gltf", (const float[]){19, 1, 0, 22, 4, 0});
    assert_part(model, 4, "prop box", (const float[]){12, 0, -1, 18, 4, 1});

    assert_int_equal(model->image_count, 1);
    const rp_art_image *image = model->materials[model->parts[3].material].colour_texture.image;
    int width = 0;
    int height = 0;
    uint8_t *pixels =
        stbi_load_from_memory(image->bytes, (int)image->size, &width, &height, NULL, 1);
    assert_true(width == 512 && height == 32 && pixels[250] == 0 && pixels[262] == 255);
    stbi_image_free(pixels);
    rp_art_destroy(art);
    rp_files_release(&files);
}

TEST(an_export_says_what_is_wrong) {
    write_level(*state);
    assert_contains(
        workspace_run(*state, 2, "riposte assets export-area a yard a.glb --box 1,1,1,0,2,2"),
        "lowest corner");
    assert_contains(
        workspace_run(*state, 1, "riposte assets export-area a yrd a.glb --box 0,0,0,1,1,1"),
        "\"yard\"");
    assert_contains(
        workspace_run(*state, 1, "riposte assets export-area a yard a.glb --box 0,50,0,1,51,1"),
        "nothing of this level");
    workspace_write(*state, "a/art/stone.png", "junk");
    assert_contains(
        workspace_run(*state, 1,
                      "riposte assets export-area a yard a.glb --box -50,-1,-50,50,9,50"),
        "stone.png:1:1: it is no sound PNG");
    workspace_run(*state, 1, "test -e a.glb");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSPACE_TEST(an_asset_takes_all_that_it_needs_and_nothing_else),
        WORKSPACE_TEST(a_newer_revision_is_only_overwritten_by_force),
        WORKSPACE_TEST(a_copy_that_would_break_the_target_changes_nothing),
        WORKSPACE_TEST(clips_keep_their_rigs_when_a_second_comes),
        WORKSPACE_TEST(a_cutscene_takes_its_folder_and_drops_what_has_left_it),
        WORKSPACE_TEST(an_area_has_what_lies_in_its_box_with_small_textures),
        WORKSPACE_TEST(an_export_says_what_is_wrong),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
