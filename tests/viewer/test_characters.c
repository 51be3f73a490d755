// Characters with a rig, on a real client but with no window.
#include "app/art_folder.h"
#include "app/control_watch.h"
#include "base/box.h"
#include "poses/puppet.h"
#include "programs/lab.h"
#include "scene/close_up.h"
#include "scene/figures.h"
#include "scene/mesh_sides.h"

#include <stdlib.h>
#include <unistd.h>

#define ARENA SOURCE_FOLDER "/server/games/arena"

typedef struct {
    table *table;
    rp_client *client;
    rp_scene scene;
    rp_camera camera;
    rp_figures figures;
    rp_picture picture;
    rp_control_watch watch;
} stage;

static void draw_frames(stage *at, int count) {
    while (count-- > 0) {
        table_tick(at->table);
        rp_scene_read(&at->scene, at->client, at->scene.now_seconds + 1.0 / PUPPET_RATE);
        rp_camera_follow(&at->camera, &at->scene, 1.6F);
        rp_control_watch_update(&at->watch, at->client, &at->scene);
        rp_characters_pose(&at->figures.characters, &at->scene, &at->camera);
        rp_picture_clear(&at->picture);
        rp_figures_draw(&at->figures, &at->scene, &at->camera, &at->picture);
    }
}

static stage *stage_at(table *joined) {
    stage *at = rp_allocate(1, sizeof *at);
    at->table = joined;
    at->client = at->table->guests[0].client;
    at->camera = rp_camera_start();
    assert_true(rp_wardrobe_load(&at->figures.characters.wardrobe, at->client, NULL));
    steer(&at->table->guests[0], 0, GLM_PI_2f);
    draw_frames(at, 60);
    return at;
}

// The player faces +x, where the other puppet stands 10 m away.
static stage *stage_open(const char *control) {
    return stage_at(puppet_open(control, 2, steady_link(0)));
}

static void stage_close(stage *at) {
    rp_wardrobe_release(&at->figures.characters.wardrobe);
    table_close(at->table);
    free(at);
}

static rp_vec3 own_bone(const stage *at, const char *name) {
    return world_place(&at->table->guests[0], rp_client_body(at->client),
                       bone_named(at->table, name));
}

static const rp_mesh *own_mesh(const stage *at) {
    return at->picture.meshes->items[at->picture.characters[0].mesh];
}

// Of the first character, as the vertex shader moves it.
static vec3s drawn_vertex(const stage *at, size_t vertex) {
    const rp_drawn_model *character = &at->picture.characters[0];
    return rp_mesh_place(own_mesh(at), character, at->picture.joints + character->first_joint,
                         vertex);
}

TEST(a_rig_is_drawn_as_its_mesh_and_on_request_its_skeleton) {
    stage *at = stage_open(NULL);
    assert_int_equal(at->picture.character_count, 2);
    assert_int_equal(at->picture.capsule_count, 0);
    assert_int_equal(at->picture.guide_count, 0);

    // At rest the hand is 0.6 m ahead and 0.2 m to the left.
    vec3s hand = drawn_vertex(at, 2);
    assert_near(hand.x, 0.6, 0.01);
    assert_near(hand.y, 1.35, 0.02);
    assert_near(hand.z, -0.215, 0.02);

    at->figures.characters.shows_skeletons = true;
    draw_frames(at, 1);
    assert_int_equal(at->picture.guide_count, 2 * (PUPPET_BONES - 1));
    stage_close(at);
}

TEST(a_character_fades_as_the_camera_nears_it_and_is_then_left_out) {
    stage *at = stage_open(NULL);
    vec3s middle = rp_actor_middle(&at->scene.actors[0]);
    assert_near(at->picture.characters[0].fade, 0, 0);
    float fade = 0;
    for (int centimetres = 200; at->picture.character_count == 2; centimetres -= 5) {
        assert_true(centimetres > 0 && at->picture.characters[0].fade >= fade);
        fade = at->picture.characters[0].fade;
        at->camera.eye = rp_moved(middle, rp_xyz(0, 0, -0.01F), (float)centimetres);
        rp_picture_clear(&at->picture);
        rp_figures_draw(&at->figures, &at->scene, &at->camera, &at->picture);
    }
    assert_near(fade, 1, 0.1);
    stage_close(at);
}

TEST(a_hidden_look_draws_no_body) {
    stage *at = stage_open(NULL);
    const char *pawn = rp_client_name(at->client, at->scene.actors[0].pawn);
    char looks[128];
    snprintf(looks, sizeof looks, "{'pawns': {'%s': 'a'}, 'looks': {'a': {'hidden': true}}}", pawn);
    rp_art *art = rp_art_create(NULL);
    rp_art_add(art, "art/looks.json", with_quotes(at->table, looks), strlen(looks));
    rp_wardrobe_release(&at->figures.characters.wardrobe);
    assert_true(rp_wardrobe_load(&at->figures.characters.wardrobe, at->client, art));
    draw_frames(at, 1);
    assert_int_equal(at->picture.character_count + at->picture.capsule_count, 0);
    assert_null(rp_art_next_problem(art));
    stage_close(at);
    rp_art_destroy(art);
}

TEST(a_cue_from_another_pushes_away_from_it) {
    stage *at = stage_open("{'type': 'reaction', 'bones': {'chest': 1, 'head': 1}, 'pins': []}");
    rp_event blow = {.kind = RP_EVENT_CUE,
                     .cue = {.target = at->scene.actors[0].id,
                             .source = at->scene.actors[1].id,
                             .place = {0, 1.6F, 0}}};
    rp_characters_hear(at->client, &at->scene, &blow);
    draw_frames(at, 6);
    assert_near(own_bone(at, "head").x, -0.03, 0.02);
    stage_close(at);
}

static rp_box drawn_box(const stage *at) {
    rp_box box = RP_NO_BOX;
    for (size_t index = 0; index < own_mesh(at)->vertex_count; index++) {
        vec3s drawn = drawn_vertex(at, index);
        rp_vec3 place = {drawn.x, drawn.y, drawn.z};
        box = rp_box_join(box, (rp_box){place, place});
    }
    return box;
}

TEST(a_ragdoll_is_drawn_lying_on_the_ground) {
    table *sample =
        table_open(&(table_options){.settings = "'match': {'level': 'arena', 'pawn': 'trooper'}"});
    guest *player = table_join(sample, steady_link(0.05));
    table_settle(sample);
    stage *at = stage_at(sample);
    float ground = at->scene.actors[0].position.y;
    assert_true(drawn_box(at).highest.y > ground + 1.7F);

    server_apply(sample, server_body(sample, player), "downed");
    draw_frames(at, 3 * PUPPET_RATE);
    rp_ragdoll_info ragdoll;
    assert_int_equal(rp_client_ragdoll(at->client, rp_client_body(at->client), &ragdoll), RP_OK);
    assert_int_equal(ragdoll.phase, RP_RAGDOLL_LYING);
    rp_box box = drawn_box(at);
    assert_true(box.highest.y < ground + 1);
    assert_true(hypotf(box.highest.x - box.lowest.x, box.highest.z - box.lowest.z) > 1.5F);
    stage_close(at);
}

// Looks other than the sample's come without its faces.
static rp_art *dress(stage *at, const char *looks) {
    rp_art *art = rp_client_art(at->client);
    rp_art_folder_read(art, ARENA, "art");
    if (looks != NULL) {
        assert_int_equal(
            rp_art_add(art, "art/looks.json", with_quotes(at->table, looks), strlen(looks)), RP_OK);
        static const char no_face[] = "{\"version\": 1, \"rigs\": []}";
        rp_art_add(art, "art/faces/humanoid.json", no_face, strlen(no_face));
    }
    assert_true(rp_wardrobe_load(&at->figures.characters.wardrobe, at->client, art));
    draw_frames(at, 1);
    return art;
}

static stage *stage_in(const table_options *options) {
    table *sample = table_open(options);
    sample->keeps_models = true;
    table_join(sample, steady_link(0));
    table_settle(sample);
    return stage_at(sample);
}

static stage *trooper_stage(void) {
    return stage_in(&(table_options){.settings = "'match': {'level': 'arena', 'pawn': 'trooper'}"});
}

static void give_effect(stage *at, const char *effect) {
    server_apply(at->table, server_body(at->table, &at->table->guests[0]), effect);
    draw_frames(at, PUPPET_RATE / 2);
}

static float weight_of(const stage *at, const char *morph) {
    for (size_t index = 0; index < own_mesh(at)->morph_count; index++) {
        if (strcmp(own_mesh(at)->morphs[index].name, morph) == 0) {
            return at->picture.characters[0].morph_weights[index];
        }
    }
    return NAN;
}

static float team_share(const rp_mesh *mesh) {
    size_t count = 0;
    for (size_t index = 0; index < mesh->vertex_count; index++) {
        count += mesh->vertices[index].takes_team_colour;
    }
    return (float)count / (float)mesh->vertex_count;
}

TEST(a_rigs_own_model_is_posed_alike_from_the_art_and_from_the_rules) {
    stage *at = trooper_stage();
    rp_box from_rules = drawn_box(at);
    float team = team_share(own_mesh(at));
    rp_art *art = dress(at, "{}");
    assert_non_null(at->figures.characters.wardrobe.costumes[0].links);
    assert_near(rp_vec3_length(rp_vec3_subtract(drawn_box(at).highest, from_rules.highest)), 0,
                0.01);
    assert_near(rp_vec3_length(rp_vec3_subtract(drawn_box(at).lowest, from_rules.lowest)), 0, 0.01);
    assert_true(team > 0 && team < 1);
    assert_near(team_share(own_mesh(at)), team, 0);
    stage_close(at);
    rp_art_destroy(art);
}

#define HEAD "'head': {'model': 'art/models/wardrobe.glb', 'nodes': ['head', 'face_bold', 'cape'], "

TEST(a_look_shows_its_nodes_on_the_rig_and_its_face_follows_play) {
    stage *at = trooper_stage();
    float ground = at->scene.actors[0].position.y;
    rp_art *art = dress(
        at, "{'pawns': {'trooper': 'bare'}, 'looks': {" HEAD
            "'blink': 'blink', 'hurt': 'pain', 'tag_morphs': {'State.Armed': {'sneer': 0.5}}},"
            "'bare': {'extends': 'head', 'without': ['cape'], 'morphs': {'smile': 0.25}}}}");
    assert_null(rp_art_next_problem(art));
    assert_near(drawn_box(at).lowest.y - ground, 1.4, 0.2);
    assert_near(weight_of(at, "smile"), 0.25, 0);
    assert_near(weight_of(at, "sneer"), 0, 0);
    give_effect(at, "armed");
    assert_near(weight_of(at, "sneer"), 0.5, 0);
    int shut_frames = 0;
    for (int frame = 0; frame < 6 * PUPPET_RATE; frame++) {
        draw_frames(at, 1);
        shut_frames += weight_of(at, "blink") == 1;
    }
    assert_in_range(shut_frames, 3, 15);

    assert_near(weight_of(at, "pain"), 0, 0);
    at->figures.figures[0].health += 1;
    draw_frames(at, 12);
    assert_near(weight_of(at, "pain"), 1, 0);
    draw_frames(at, PUPPET_RATE);
    assert_near(weight_of(at, "pain"), 0, 0);
    give_effect(at, "downed");
    draw_frames(at, 3 * PUPPET_RATE);
    assert_true(drawn_box(at).highest.y < ground + 0.8F);
    stage_close(at);
    rp_art_destroy(art);
}

TEST(actors_share_out_a_pawns_looks_and_a_tag_changes_a_look) {
    stage *at = trooper_stage();
    rp_art *art = dress(
        at, "{'pawns': {'trooper': 'a', 'civilian': ['b', 'c']}, 'looks': {"
            "'a': {'tag_looks': {'State.Wounded': 'b', 'State.Armed': 'c'}}, 'b': {}, 'c': {}}}");
    const rp_looks *looks = &at->figures.characters.wardrobe.looks;
    assert_int_equal(rp_looks_choose(looks, at->client, &at->scene.actors[0]), 0);
    give_effect(at, "armed");
    assert_int_equal(rp_looks_choose(looks, at->client, &at->scene.actors[0]), 2);
    rp_actor_info civilian = {.pawn = rp_client_find(at->client, RP_KIND_PAWN, "civilian")};
    int counts[3] = {0};
    for (civilian.id = 1; civilian.id <= 100; civilian.id++) {
        counts[rp_looks_choose(looks, at->client, &civilian)]++;
    }
    assert_int_equal(counts[0], 0);
    assert_in_range(counts[1], 35, 65);
    stage_close(at);
    rp_art_destroy(art);
}

TEST(a_mistake_in_a_look_is_named_and_the_actor_is_still_seen) {
    static const char *const cases[][2] = {
        {"{'pawns': {'troper': 'a'}, 'looks': {'a': {}}}", "the game has no pawn \"troper\""},
        {"{'pawns': {'trooper': 'a'}}", "art/looks.json:1:23: there is no look \"a\""},
        {"{'looks': {'a': {'extends': 'a'}}}", "this extends itself"},
        {"{'pawns': {'trooper': 'a'}, 'looks': {'a': {'model': 'a.glb'}}}",
         "the model \"a.glb\" is missing"},
        {"{'pawns': {'trooper': 'a'}, 'looks': {'a': {'nodes': ['hat']}}}",
         "no mesh in a node \"hat\""},
        {"{'pawns': {'trooper': 'head'}, 'looks': {" HEAD "'hurt': 'ow'}}}",
         "no morph target \"ow\""},
        {"{'pawns': {'trooper': 'head'}, 'looks': {" HEAD "'materials': {'fur': {}}}}}",
         "no material \"fur\""}};
    stage *at = trooper_stage();
    for (size_t index = 0; index < RP_COUNT_OF(cases); index++) {
        rp_art *art = dress(at, cases[index][0]);
        assert_contains(rp_art_next_problem(art), cases[index][1]);
        assert_true(drawn_box(at).highest.y > at->scene.actors[0].position.y + 1.5F);
        rp_art_destroy(art);
    }
    stage_close(at);
}

static uint32_t indices_at(const rp_mesh *mesh, size_t level) {
    uint32_t count = 0;
    for (size_t batch = 0; batch < mesh->batch_count; batch++) {
        count += mesh->batches[batch].levels[level].count;
    }
    return count;
}

TEST(every_look_of_the_sample_is_sound_and_light_from_afar) {
    stage *at = stage_in(&(table_options){.folder = ARENA});
    rp_art *art = dress(at, NULL);
    rp_wardrobe *wardrobe = &at->figures.characters.wardrobe;
    assert_true(wardrobe->looks.pawn_count > 0);
    rp_actor_info actor = at->scene.actors[0];
    for (size_t pawn = 0; pawn < wardrobe->looks.pawn_count; pawn++) {
        actor.pawn = wardrobe->looks.pawns[pawn].subject;
        if (wardrobe->looks.looks[rp_looks_choose(&wardrobe->looks, at->client, &actor)]
                .is_hidden) {
            continue;
        }
        const rp_mesh *mesh =
            wardrobe->meshes.items[rp_wardrobe_dress(wardrobe, at->client, &actor)->mesh];
        assert_in_range(mesh->batch_count, 1, 12);
        assert_in_range(mesh->joint_count, 1, RP_PICTURE_JOINTS / RP_SCENE_ACTORS);
        // No look keeps over 750 triangles. One of under 500, as the insects are, need not halve.
        uint32_t whole = indices_at(mesh, 0);
        uint32_t most = whole < 3 * 500 ? whole : rp_min_u32(whole / 2, 3 * 750);
        assert_in_range(indices_at(mesh, RP_MESH_LEVELS - 2), 60, most);
        assert_in_range(mesh->silhouette.count, 60, most);
    }
    assert_null(rp_art_next_problem(art));
    stage_close(at);
    rp_art_destroy(art);
}

static vec3s outfit_bone(const stage *at, const char *name, size_t column) {
    const rp_costume *costume = &at->figures.characters.wardrobe.costumes[0];
    rp_matrix4 pose[256];
    rp_client_model_pose(at->client, rp_client_body(at->client), pose, RP_COUNT_OF(pose));
    size_t index = 0;
    while (strcmp(costume->bones[index].name, name) != 0) {
        assert_true(++index < costume->bone_count);
    }
    return glms_vec3(rp_matrix_from_sdk(&pose[index]).col[column]);
}

TEST(the_samples_knight_speaks_glances_and_blinks_in_close_up_and_the_wind_lifts_its_cape) {
    stage *at = stage_in(&(table_options){.folder = ARENA});
    rp_art *art = dress(at, NULL);
    assert_near(weight_of(at, "jaw_open"), 0, 0);
    tap(&at->table->guests[0], "talk");
    float most_jaw = 0;
    float most_blink = 0;
    float most_glance = 0;
    for (int frame = 0; frame < 11 * PUPPET_RATE; frame++) {
        draw_frames(at, 1);
        most_jaw = fmaxf(most_jaw, weight_of(at, "jaw_open"));
        most_blink = fmaxf(most_blink, weight_of(at, "blink"));
        most_glance = fmaxf(most_glance, glms_vec3_distance(outfit_bone(at, "left_eye", 2),
                                                            outfit_bone(at, "head", 2)));
    }
    assert_true(most_jaw > 0.4F && most_blink > 0.45F && most_glance > 0.02F);
    assert_near(weight_of(at, "jaw_open"), 0, 0);

    vec3s hem = outfit_bone(at, "cape_b_3", 3);
    vec3s gale = rp_turned(at->scene.actors[0].rotation, rp_xyz(0, 0, -15));
    rp_client_set_wind(at->client, &(rp_wind){.velocity = rp_to_sdk(gale)});
    draw_frames(at, PUPPET_RATE);
    assert_true(outfit_bone(at, "cape_b_3", 3).z < hem.z - 0.1F);

    rp_close_up_hold(&at->camera, &at->scene, &at->scene.actors[0], 1);
    rp_picture_clear(&at->picture);
    rp_figures_draw(&at->figures, &at->scene, &at->camera, &at->picture);
    assert_int_equal(at->picture.character_count, 1);
    assert_near(at->picture.characters[0].fade, 0, 0);
    vec3s eye = rp_turned(at->scene.actors[0].rotation, outfit_bone(at, "left_eye", 3));
    vec2s place;
    assert_true(rp_camera_project(
        &at->camera, glms_vec3_add(rp_from_sdk(at->scene.actors[0].position), eye), &place));
    assert_near(glms_vec2_distance(place, (vec2s){{0.5F, 0.5F}}), 0, 0.2);
    assert_null(rp_art_next_problem(art));
    stage_close(at);
    rp_art_destroy(art);
}

TEST(a_sheet_keeps_its_back_and_a_closed_shape_does_not_unless_it_is_inside_out) {
    static const vec3s places[] = {{{0, 0, 0}}, {{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}},
                                   {{5, 0, 0}}, {{6, 0, 0}}, {{5, 1, 0}}};
    uint32_t indices[] = {4, 5, 6, 0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
    const uint32_t sorted[] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3, 4, 5, 6};
    uint32_t inside_out[] = {0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2};
    rp_mesh_vertex vertices[7] = {0};
    rp_mesh mesh = {.vertices = vertices, .vertex_count = 7, .indices = indices};
    mesh.materials[0].is_double_sided = true;
    assert_int_equal(rp_mesh_sort_by_sides(&mesh, (rp_span){0, 15}, places, sizeof *places), 12);
    assert_memory_equal(indices, sorted, sizeof sorted);
    mesh.indices = inside_out;
    assert_int_equal(rp_mesh_sort_by_sides(&mesh, (rp_span){0, 12}, places, sizeof *places), 0);
}

TEST_IN_LAB(a_watched_control_rig_follows_its_file) {
    stage *at = stage_open(NULL);
    lab_write(lab, "live.json", "{`nodes`: [{`type`: `stance`, `offset`: [0, -0.2, 0]}]}");
    assert_true(rp_control_watch_start(&at->watch, "live.json"));
    draw_frames(at, 1);
    assert_near(own_bone(at, "hips").y, 0.75, 0.02);

    lab_write(lab, "live.json", "{`nodes`: [\n  {`type`: `stanse`}]}");
    draw_frames(at, 1);
    assert_contains(at->watch.error, "live.json:2:12: ");
    assert_int_equal(unlink("live.json"), 0);
    draw_frames(at, 1);
    assert_contains(at->watch.error, "live.json: No such file");
    assert_near(own_bone(at, "hips").y, 0.75, 0.02);

    lab_write(lab, "live.json", "{`nodes`: []}");
    draw_frames(at, 1);
    assert_string_equal(at->watch.error, "");
    assert_near(own_bone(at, "hips").y, 0.95, 0.02);
    stage_close(at);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rig_is_drawn_as_its_mesh_and_on_request_its_skeleton),
        cmocka_unit_test(a_character_fades_as_the_camera_nears_it_and_is_then_left_out),
        cmocka_unit_test(a_hidden_look_draws_no_body),
        cmocka_unit_test(a_cue_from_another_pushes_away_from_it),
        cmocka_unit_test(a_ragdoll_is_drawn_lying_on_the_ground),
        cmocka_unit_test(a_rigs_own_model_is_posed_alike_from_the_art_and_from_the_rules),
        cmocka_unit_test(a_look_shows_its_nodes_on_the_rig_and_its_face_follows_play),
        cmocka_unit_test(actors_share_out_a_pawns_looks_and_a_tag_changes_a_look),
        cmocka_unit_test(a_mistake_in_a_look_is_named_and_the_actor_is_still_seen),
        cmocka_unit_test(
            the_samples_knight_speaks_glances_and_blinks_in_close_up_and_the_wind_lifts_its_cape),
        cmocka_unit_test(every_look_of_the_sample_is_sound_and_light_from_afar),
        cmocka_unit_test(
            a_sheet_keeps_its_back_and_a_closed_shape_does_not_unless_it_is_inside_out),
        LAB_TEST(a_watched_control_rig_follows_its_file)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
