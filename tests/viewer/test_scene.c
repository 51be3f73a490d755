// The camera and the ability bar, on a real client but with no window.
#include "hud/hud.h"
#include "scene/aim.h"
#include "viewer/watcher.h"

typedef struct {
    rp_client *client;
    rp_scene scene;
    rp_camera camera;
} stage;

// A corridor 3 m wide and high, closed at both ends, with the player against one wall.
static stage *enter_corridor(test_lab *lab) {
    lab_write(lab, "game/game.json", "{`format`: 1, `name`: `g`, `match`: {`level`: `corridor`}}");
    lab_write(lab, "game/levels/corridor.json",
              "{`spawns`: [{`at`: [-1, 0, 0]}], `shapes`: [{`kind`: `box`, `size`: [3, 3, 30]}]}");
    lab_serve(lab, WORDS("game"));
    stage *made = RP_ARENA_NEW(&lab->arena, stage, 1);
    made->client = watcher_join(lab);
    made->camera = rp_camera_start();
    rp_scene_read(&made->scene, made->client, 1);
    return made;
}

TEST_IN_LAB(the_camera_stays_inside_the_walls) {
    stage *at = enter_corridor(lab);
    at->scene.frame_seconds = 1;
    float longest = 0;
    for (int turn = 0; turn < 2000; turn++) {
        rp_camera_turn(&at->camera, 0.37F, turn % 100 < 50 ? 0.06F : -0.06F);
        rp_camera_follow(&at->camera, &at->scene, 1.6F);
        assert_near(at->camera.eye.x, 0, 1.3);
        assert_near(at->camera.eye.y, 1.5, 1.3);
        longest = fmaxf(longest, at->camera.boom_metres);
    }
    assert_true(longest > 4);
    rp_client_destroy(at->client);
}

static void assert_aims_at_the_crosshair(const stage *at, float plane_z) {
    rp_input input = rp_aim_input(&at->camera, &at->scene, 1, 0);
    const rp_actor_info *body = rp_scene_own_body(&at->scene);
    vec3s shot = rp_heading(input.yaw, input.pitch);
    vec3s muzzle = rp_raised(rp_from_sdk(body->position), body->aim_height);
    vec2s place = {0};
    assert_true(rp_camera_project(&at->camera,
                                  rp_moved(muzzle, shot, (plane_z - muzzle.z) / shot.z), &place));
    assert_near(place.x, 0.5, 0.001);
    assert_near(place.y, 0.5, 0.001);

    // The camera faces +z, and forward must stay that way however the body turns.
    assert_near(input.forward * sinf(input.yaw) - input.right * cosf(input.yaw), 0, 1e-5);
    assert_near(input.forward * cosf(input.yaw) + input.right * sinf(input.yaw), 1, 1e-5);
}

TEST_IN_LAB(shots_go_to_the_wall_under_the_crosshair) {
    stage *at = enter_corridor(lab);
    at->camera.pitch = -0.1F;
    rp_camera_follow(&at->camera, &at->scene, 1.6F);
    assert_aims_at_the_crosshair(at, 15);
    rp_client_destroy(at->client);
}

static rp_actor_id target_of(const stage *at) {
    return rp_aim_input(&at->camera, &at->scene, 0, 0).target;
}

TEST_IN_LAB(the_nearest_living_foe_ahead_is_the_target_when_the_crosshair_has_none) {
    stage *at = enter_corridor(lab);
    rp_camera_follow(&at->camera, &at->scene, 1.6F);
    rp_actor_info *actors = at->scene.actors;
    actors[1] = (rp_actor_info){.id = 71, .position = {0, 0, 3}, .team = 2};
    actors[2] = (rp_actor_info){.id = 72, .position = {0, 0, 2}};
    actors[3] = (rp_actor_info){.id = 73, .position = {0, 0, 0.5F}};
    actors[4] = (rp_actor_info){.id = 74, .position = {0, 0, 6}};
    at->scene.actor_count = 5;
    assert_int_equal(target_of(at), 72);
    actors[2].is_dead = true;
    assert_int_equal(target_of(at), 71);
    actors[0].team = 2;
    assert_int_equal(target_of(at), 0);
    rp_client_destroy(at->client);
}

static const char *shown_for(const rp_client *client, const char *button) {
    rp_ability_info abilities[8];
    size_t count = rp_client_abilities(client, abilities, 8);
    rp_id id = rp_client_find(client, RP_KIND_BUTTON, button);
    return rp_client_name(client, rp_ability_bar_choose(client, id, abilities, count)->ability);
}

TEST_IN_LAB(a_button_shows_what_it_would_start_or_else_its_everyday_use) {
    lab_write(lab, "game/abilities/a.json", "{`input`: `x`}");
    lab_write(lab, "game/abilities/b.json", "{`input`: `x`, `priority`: 1}");
    lab_write(lab, "game/abilities/c.json", "{`input`: `x`, `priority`: 2, `activate_if`: 0}");
    lab_write(lab, "game/abilities/d.json", "{`input`: `y`, `priority`: 1, `activate_if`: 0}");
    lab_write(lab, "game/abilities/e.json", "{`input`: `y`, `activate_if`: 0}");
    stage *at = enter_corridor(lab);
    assert_string_equal(shown_for(at->client, "x"), "b");
    assert_string_equal(shown_for(at->client, "y"), "e");
    rp_client_destroy(at->client);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LAB_TEST(the_camera_stays_inside_the_walls),
        LAB_TEST(shots_go_to_the_wall_under_the_crosshair),
        LAB_TEST(the_nearest_living_foe_ahead_is_the_target_when_the_crosshair_has_none),
        LAB_TEST(a_button_shows_what_it_would_start_or_else_its_everyday_use)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
