// Fighting through the viewer's own controls and camera, on a simulated link with no window.
#include "debug/debug.h"
#include "hud/hud.h"
#include "input/controls.h"
#include "link/table.h"
#include "scene/figures.h"
#include "scene/marker.h"

#include <stdlib.h>

static const table_options game = {
    .define =
        "'tags': ['Head', 'Shot'],"
        "'attributes': {'Health': {'base': 100, 'min': 0, 'visibility': 'all'}},"
        "'effects': {'vigour': {'duration': 9, 'granted_tags': ['Shot'],"
        "                       'modifiers': [{'attribute': 'Health', 'value': 20}]}},"
        "'weapons': {'rifle': {'strike': {'hitscan': {'range': 90, 'look': 'Shot'}, 'damage': 10},"
        "                      'trigger': 'automatic', 'interval': 0.2,"
        "                      'recoil': {'up': 3, 'delay': 5}}},"
        "'abilities': {"
        "  'shoot': {'input': 'fire', 'steps': [{'fire': 'right'}]},"
        "  'lock': {'input': 'lock', 'steps': [{'lock_on': {'range': 30, 'angle': 90}}]},"
        "  'haunt': {'input': 'haunt', 'steps': [{'leave': 'body'}]},"
        "  'ram': {'input': 'attack'}},"
        "'pawns': {"
        "  'a_soldier': {'health': 'Health', 'weapons': {'right': ['rifle']},"
        "    'abilities': ['shoot', 'lock', 'haunt'], 'hit_boxes': ["
        "      {'shape': 'box', 'at': [0, 0.7, 0], 'size': [0.6, 1.4, 0.4]},"
        "      {'shape': 'sphere', 'at': [0, 1.6, 0], 'radius': 0.15, 'zone': 'Head'}]},"
        "  'wisp': {'movement': 'float', 'solid': false, 'radius': 0.2, 'height': 0.4}}",
    .settings = "'possession': {'spirit': 'wisp'}"};

typedef struct {
    table *table;
    guest *player, *foe;
    size_t heard;
    rp_scene scene;
    rp_camera camera;
    rp_view_controls controls;
    rp_figures figures;
    rp_hit_overlay overlay;
    rp_hud hud;
    rp_picture picture;
} stage;

static void draw_frames(stage *at, int count) {
    while (count-- > 0) {
        table_tick(at->table);
        rp_scene_read(&at->scene, at->player->client,
                      at->scene.now_seconds + 1.0 / at->table->rate);
        for (; at->heard < at->player->events.count; at->heard++) {
            const rp_event *event = &at->player->events.items[at->heard];
            rp_camera_hear(&at->camera, event);
            rp_hud_hear(&at->hud, &at->scene, event);
            if (event->kind == RP_EVENT_HIT_TEST) {
                rp_hit_overlay_hear(&at->overlay, &at->scene, &event->hit_test);
            }
        }
        rp_camera_follow(&at->camera, &at->scene, 1.6F);
        rp_controls_send(&at->controls, &at->camera, &at->scene);
        rp_picture_clear(&at->picture);
        rp_brush brush = {&at->picture, &at->camera};
        rp_figures_draw(&at->figures, &at->scene, &at->camera, &at->picture);
        rp_marker_draw(&at->scene, &brush);
        rp_hit_overlay_draw(&at->overlay, &at->scene, &brush);
    }
}

// The foe stands 12 m ahead and 3 m to the left.
static stage *stage_open(void) {
    stage *at = rp_allocate(1, sizeof *at);
    at->table = table_open(&game);
    at->player = table_join(at->table, steady_link(0.15));
    at->foe = table_join(at->table, steady_link(0));
    table_settle(at->table);
    server_place(at->table, server_body(at->table, at->player), (rp_vec3){0});
    server_place(at->table, server_body(at->table, at->foe), (rp_vec3){3, 0, 12});
    draw_frames(at, 60);
    at->camera.yaw = 0;
    rp_controls_bind(&at->controls, &at->scene);
    return at;
}

static void stage_close(stage *at) {
    table_close(at->table);
    free(at);
}

static rp_key key_of(const stage *at, const char *button) {
    return rp_bindings_key(&at->controls.bindings, id_of(at->player, RP_KIND_BUTTON, button));
}

static void tap_key(stage *at, const char *button) {
    at->controls.is_down[key_of(at, button)] = true;
    draw_frames(at, 1);
    at->controls.is_down[key_of(at, button)] = false;
}

// As a player does: it moves the mouse until the crosshair is on the point.
static void point_at(stage *at, vec3s point) {
    for (int step = 0; step < 30; step++) {
        vec3s way = glms_vec3_normalize(glms_vec3_sub(point, at->camera.eye));
        rp_camera_turn(&at->camera, -glms_vec3_dot(way, at->camera.right),
                       glms_vec3_dot(way, at->camera.up));
        draw_frames(at, 1);
    }
}

TEST(shots_go_to_the_crosshair_in_spite_of_recoil_and_the_kill_is_told) {
    stage *at = stage_open();
    rp_id head = id_of(at->player, RP_KIND_TAG, "Head");
    for (size_t shot = 0; shot < 10; shot++) {
        point_at(at, rp_xyz(3, 1.6F, 12));
        assert_int_equal(at->hud.hits.count, shot);
        assert_int_equal(at->hud.feed.count, 0);
        tap_key(at, "fire");
    }
    draw_frames(at, 25);
    assert_true(at->scene.recoil.y > 0.1);
    for (size_t shot = 0; shot < 10; shot++) {
        assert_int_equal(at->hud.hits.numbers[shot].zone, head);
        assert_near(at->hud.hits.numbers[shot].amount, 10, 0.01);
    }
    assert_true(at->hud.hits.kill_until > at->scene.now_seconds);
    assert_int_equal(at->hud.feed.count, 1);
    assert_true(at->hud.feed.lines[0].is_own && at->hud.feed.lines[0].has_killer);
    assert_int_equal(at->overlay.test_count, 0);
    stage_close(at);
}

TEST(the_overlay_keeps_the_tested_boxes_where_the_runner_was) {
    stage *at = stage_open();
    at->controls.wants_hit_boxes = true;
    point_at(at, rp_xyz(3, 1, 12));
    size_t shown_wires = at->picture.guide_count;
    assert_true(shown_wires >= 12);
    tap_key(at, "fire");
    draw_frames(at, 3);
    assert_true(at->scene.strike_count > 0);
    steer(at->foe, 1, 0);
    draw_frames(at, 60);

    const rp_tested_actor *test = &at->overlay.tests[0];
    assert_int_equal(at->overlay.test_count, 1);
    assert_int_equal(test->box_count, 2);
    assert_ptr_equal(rp_tested_actor_touched(test), &test->boxes[0]);
    assert_near(test->boxes[1].centre.z, 12, 0.03);
    assert_true(at->scene.actors[1].position.z > 14);
    assert_true(at->picture.guide_count > 2 * shown_wires);

    steer(at->foe, 0, 0);
    draw_frames(at, 240);
    assert_int_equal(at->picture.guide_count, shown_wires);
    stage_close(at);
}

TEST(a_body_without_a_rig_is_drawn_as_its_boxes_and_weapon) {
    stage *at = stage_open();
    steer(at->foe, 0, GLM_PI_2f);
    draw_frames(at, 60);
    assert_int_equal(at->picture.block_count, 4);
    const rp_drawn_block *trunk = &at->picture.blocks[3];
    assert_near(glms_vec3_distance(trunk->centre, rp_xyz(3, 0.7F, 12)), 0, 0.03);
    assert_near(glms_vec3_distance(trunk->axes[2], rp_xyz(0.2F, 0, 0)), 0, 0.01);

    at->scene.actors[1].is_stowed = true;
    rp_picture_clear(&at->picture);
    rp_figures_draw(&at->figures, &at->scene, &at->camera, &at->picture);
    assert_int_equal(at->picture.block_count, 2);
    stage_close(at);
}

TEST(a_tap_locks_on_to_a_foe_that_is_not_under_the_crosshair) {
    stage *at = stage_open();
    tap_key(at, "lock");
    draw_frames(at, 60);
    assert_int_equal(at->scene.targeting.lock, rp_client_body(at->foe->client));
    stage_close(at);
}

TEST(the_camera_glides_after_a_spirit) {
    stage *at = stage_open();
    at->camera.pitch = -0.5F;
    draw_frames(at, 60);
    tap_key(at, "haunt");
    for (int frame = 0; frame < 120; frame++) {
        vec3s before = at->camera.eye;
        draw_frames(at, 1);
        assert_near(glms_vec3_distance(before, at->camera.eye), 0, 0.25);
    }
    assert_true(rp_scene_is_spirit(&at->scene, rp_scene_own_body(&at->scene)));
    assert_true(at->camera.boom_metres < 4);
    assert_true(at->picture.sprite_count > 0);
    stage_close(at);
}

TEST(the_buttons_of_the_body_have_the_first_pick_of_keys) {
    stage *at = stage_open();
    assert_int_equal(key_of(at, "fire"), rp_key_named("LMB"));
    assert_int_equal(key_of(at, "attack"), rp_key_named("R"));

    // Alone, this button would get the first free key.
    assert_int_equal(key_of(at, "lock"), rp_key_named("E"));
    at->scene.ability_count = 1;
    at->scene.abilities[0].button = id_of(at->player, RP_KIND_BUTTON, "lock");
    rp_controls_bind(&at->controls, &at->scene);
    assert_int_equal(key_of(at, "lock"), rp_key_named("E"));
    stage_close(at);
}

TEST(the_feed_names_assists_and_leaves_out_the_horde) {
    stage *at = stage_open();
    rp_feed_hear(&at->hud.feed, &at->scene, &(rp_kill_event){.victim = 70, .killer = 71});
    assert_int_equal(at->hud.feed.count, 0);
    rp_feed_hear(&at->hud.feed, &at->scene,
                 &(rp_kill_event){.victim = 70,
                                  .killer = 71,
                                  .assists = {rp_client_player(at->player->client)}});
    assert_true(at->hud.feed.lines[0].is_own);
    assert_int_equal(at->hud.feed.lines[0].assist_count, 1);
    stage_close(at);
}

TEST(the_crosshair_s_ticks_stand_at_the_edge_of_the_spread) {
    stage *at = stage_open();
    rp_canvas *canvas = rp_allocate(1, sizeof *canvas);
    canvas->width = 1280;
    canvas->height = 800;
    at->scene.weapons[0].spread = 0.1F;
    vec3s stray = rp_heading(at->camera.yaw, at->camera.pitch + 0.1F);
    rp_camera_follow(&at->camera, &at->scene, 1.6F);
    vec2s place = {0};
    assert_true(rp_hud_place(canvas, &at->camera, rp_moved(at->camera.eye, stray, 9), &place));
    assert_near(rp_crosshair_gap(canvas, &at->scene, &at->camera), 400 - place.y, 0.1);
    free(canvas);
    stage_close(at);
}

static void read_debug(stage *at, rp_debug *debug) {
    rp_debug_read(debug, &at->scene, &at->camera, &(rp_timing){0});
}

TEST(a_slider_lengthens_the_round_trip_and_the_ghost_falls_behind_by_as_much) {
    static rp_debug debug = {.choice = {.ghosts = true, .net = RP_NET_GRAPH_AND_SLIDERS}};
    stage *at = stage_open();
    debug.sliders.impairment = steady_link(0.15);
    at->camera.yaw = GLM_PIf;
    at->controls.is_down[SDL_SCANCODE_W] = true;
    float gaps[2];
    for (size_t index = 0; index < 2; index++) {
        draw_frames(at, 6 * (int)at->table->rate);
        read_debug(at, &debug);
        const rp_ghost_shape *head = &debug.inspection.shapes[1];
        assert_int_equal(debug.inspection.shape_count, 2);
        assert_near(head->centre.y, 1.6, 0.02);
        assert_near(head->radius, 0.15, 1e-6);
        gaps[index] = head->centre.z - at->scene.actors[0].position.z;
        for (int step = 0; step < 10; step++) {
            SDL_Event right = {.key = {.type = SDL_KEYDOWN, .keysym.scancode = SDL_SCANCODE_RIGHT}};
            assert_true(rp_debug_hear(&debug, &right, at->player->client, glms_vec2_zero()));
        }
    }
    assert_near(stats_of(at->player).round_trip_seconds, 0.25, 0.03);
    assert_near((gaps[1] - gaps[0]) / -at->scene.actors[0].velocity.z, 0.1, 0.04);
    stage_close(at);
}

static const char *state_of(const rp_debug *debug, const char *name) {
    for (size_t index = 0; index < debug->state.row_count; index++) {
        if (strcmp(debug->state.rows[index].name, name) == 0) {
            return debug->state.rows[index].value;
        }
    }
    return "no row";
}

TEST(the_state_is_that_of_the_own_body_or_of_the_one_that_is_aimed_at) {
    static rp_debug debug = {.choice.state = true};
    stage *at = stage_open();
    server_apply(at->table, server_body(at->table, at->player), "vigour");
    at->controls.is_down[key_of(at, "fire")] = true;
    draw_frames(at, 30);
    read_debug(at, &debug);
    assert_string_equal(state_of(&debug, "Health"), "120, base 100");
    assert_memory_equal(state_of(&debug, "vigour"), "x1, 8.", 6);
    assert_string_equal(state_of(&debug, "Shot"), "");
    assert_string_equal(state_of(&debug, "shoot"), "");

    at->controls.is_down[key_of(at, "fire")] = false;
    point_at(at, rp_xyz(3, 1, 12));
    read_debug(at, &debug);
    assert_int_equal(debug.state.actor, rp_client_body(at->foe->client));
    assert_string_equal(state_of(&debug, "Health"), "100");
    assert_string_equal(state_of(&debug, "vigour"), "no row");
    stage_close(at);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shots_go_to_the_crosshair_in_spite_of_recoil_and_the_kill_is_told),
        cmocka_unit_test(the_overlay_keeps_the_tested_boxes_where_the_runner_was),
        cmocka_unit_test(a_body_without_a_rig_is_drawn_as_its_boxes_and_weapon),
        cmocka_unit_test(a_tap_locks_on_to_a_foe_that_is_not_under_the_crosshair),
        cmocka_unit_test(the_camera_glides_after_a_spirit),
        cmocka_unit_test(the_buttons_of_the_body_have_the_first_pick_of_keys),
        cmocka_unit_test(the_feed_names_assists_and_leaves_out_the_horde),
        cmocka_unit_test(the_crosshair_s_ticks_stand_at_the_edge_of_the_spread),
        cmocka_unit_test(a_slider_lengthens_the_round_trip_and_the_ghost_falls_behind_by_as_much),
        cmocka_unit_test(the_state_is_that_of_the_own_body_or_of_the_one_that_is_aimed_at)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
