// Motion at any frame rate, through the viewer's scene, camera, controls and HUD on a simulated
// link. What is expected is the steady speed that the game's files give.
#include "app/pacer.h"
#include "base/hash.h"
#include "hud/hud.h"
#include "input/controls.h"
#include "poses/puppet.h"
#include "scene/clock.h"

#include <stdatomic.h>

enum { UNEVEN = 0, FINEST = 1000 };

static const int rates[] = {24, 60, 144, 240, UNEVEN};

#define EACH_RATE for (const int *rate = rates; rate < rates + RP_COUNT_OF(rates); rate++)

// The SDK's clocks run up to 5% fast or slow. Another's places come in steps of 1.8 cm, 30 a
// second.
static const double drift = 0.055;
static const double coarseness_speed = 0.018 * 30;

static const table_options game = {
    .define =
        "'tags': ['Shot'],"
        "'attributes': {'Health': {'base': 1000, 'min': 0, 'visibility': 'all'}},"
        "'effects': {'glee': {'duration': 3}},"
        "'weapons': {"
        "  'rifle': {'strike': {'hitscan': {'range': 90, 'look': 'Shot'}, 'damage': 1},"
        "            'trigger': 'automatic', 'interval': 0.05},"
        "  'mortar': {'strike': {'projectile': {'speed': 20, 'seconds': 3, 'look': 'Shot'}},"
        "             'interval': 2, 'recoil': {'up': 9, 'recovery': 6, 'delay': 0}}},"
        "'abilities': {"
        "  'shoot': {'input': 'fire', 'steps': [{'fire': 'right'}]},"
        "  'lob': {'input': 'lob', 'steps': [{'fire': 'left'}]},"
        "  'cheer': {'input': 'cheer', 'cooldown': 3, 'steps': [{'apply': 'glee'}]},"
        "  'nod': {'input': 'nod'}},"
        "'pawns': {'soldier': {'health': 'Health', 'abilities': ['shoot', 'lob', 'cheer', 'nod'],"
        "  'weapons': {'right': ['rifle'], 'left': ['mortar']},"
        "  'hit_boxes': [{'shape': 'box', 'at': [0, 1.5, 0], 'size': [30, 3, 0.4]}]}}"};

typedef struct {
    table *table;
    guest *player, *foe;
    int rate;
    bool has_thread; // that updates the client between frames, as the viewer's does
    uint32_t generator;
    double start, passed;
    uint32_t ticks;
    rp_scene scene;
    rp_camera camera;
    rp_view_controls controls;
} stage;

// From 3 to 45 ms, if it is uneven.
static double frame_length(int rate, uint32_t *generator) {
    float chance = rp_random_fraction(generator);
    return rate == UNEVEN ? 0.003 + 0.042 * chance * chance : 1.0 / rate;
}

static void update_at(stage *at, double passed) {
    for (; at->ticks + 1 < passed * at->table->rate; at->ticks++) {
        table_tick(at->table);
    }
    at->passed = passed;
    assert_int_equal(rp_client_update(at->player->client, at->start + passed), RP_OK);
}

static void begin_frame(stage *at) {
    const double pause_seconds = 0.003;
    double due = at->passed + frame_length(at->rate, &at->generator);
    while (at->has_thread && at->passed + pause_seconds < due) {
        update_at(at, at->passed + pause_seconds);
    }
    update_at(at, due);
    rp_scene_read(&at->scene, at->player->client, at->start + due);
}

static void draw_frame(stage *at) {
    begin_frame(at);
    rp_camera_follow(&at->camera, &at->scene, 1.6F);
    rp_controls_send(&at->controls, &at->camera, &at->scene);
}

static void draw_for(stage *at, double seconds) {
    for (double end = at->passed + seconds; at->passed < end;) {
        draw_frame(at);
    }
}

// The foe stands 12 m ahead.
static stage *stage_of(table *self, int rate, bool has_thread) {
    stage *at = rp_allocate(1, sizeof *at);
    at->table = self;
    at->player = &self->guests[0];
    at->foe = &self->guests[1];
    at->rate = rate;
    at->has_thread = has_thread;
    at->generator = 1;
    at->camera = rp_camera_start();
    at->camera.pitch = 0;
    server_place(self, server_body(self, at->player), (rp_vec3){0});
    server_place(self, server_body(self, at->foe), (rp_vec3){0, 0, 12});
    at->start = screen_of(self, at->player, 1).start;
    draw_for(at, 1.5);
    rp_controls_bind(&at->controls, &at->scene);
    return at;
}

static stage *stage_open(int rate, bool has_thread) {
    table *self = table_open(&game);
    table_join(self, steady_link(0.1));
    table_join(self, steady_link(0));
    table_settle(self);
    return stage_of(self, rate, has_thread);
}

static void stage_close(stage *at) {
    table_close(at->table);
    free(at);
}

static rp_key key_of(const stage *at, const char *button) {
    return rp_bindings_key(&at->controls.bindings, id_of(at->player, RP_KIND_BUTTON, button));
}

static void send_key(stage *at, rp_key key, bool is_down) {
    SDL_Event event = {.key = {.type = is_down ? SDL_KEYDOWN : SDL_KEYUP,
                               .state = is_down ? SDL_PRESSED : SDL_RELEASED,
                               .keysym.scancode = (SDL_Scancode)key}};
    rp_controls_hear(&at->controls, &event, &at->scene, &at->camera);
}

// A value that changes steadily, and the share of each step by which it may be out.
typedef struct {
    const char *name;
    double (*read)(const stage *at);
    double speed;
    double leeway;
} motion;

static void assert_steady(stage *at, const motion *motions, size_t count, double seconds) {
    double before[8];
    for (double end = at->passed + seconds; at->passed < end;) {
        for (size_t index = 0; index < count; index++) {
            before[index] = motions[index].read(at);
        }
        draw_frame(at);
        for (size_t index = 0; index < count; index++) {
            const motion *each = &motions[index];
            double speed = (each->read(at) - before[index]) / at->scene.frame_seconds;
            if (!(fabs(speed / each->speed - 1) <= each->leeway)) {
                fail_msg("at the rate %d, %s moves at %g and not %g", at->rate, each->name, speed,
                         each->speed);
            }
        }
    }
}

static double own_place(const stage *at) {
    return at->scene.actors[0].position.z;
}

static double foe_place(const stage *at) {
    return at->scene.actors[1].position.z;
}

static double eye_place(const stage *at) {
    return at->camera.eye.z;
}

static double flown_by(const stage *at, const guest *owner) {
    assert_int_equal(at->scene.projectile_count, 2);
    const rp_projectile_info *first = at->scene.projectiles;
    return first[first->owner != rp_client_body(owner->client)].position.x;
}

static double own_shot(const stage *at) {
    return flown_by(at, at->player);
}

static double foe_shot(const stage *at) {
    return flown_by(at, at->foe);
}

TEST(bodies_and_the_camera_move_at_their_speed_in_every_frame) {
    EACH_RATE {
        for (int has_thread = 0; has_thread < 2; has_thread++) {
            stage *at = stage_open(*rate, has_thread);
            send_key(at, SDL_SCANCODE_W, true);
            steer(at->foe, 1, 0);
            draw_for(at, 1);
            double speed = rp_body_of(server_body(at->table, at->foe)->state)->motion.velocity.z;
            const motion motions[] = {
                {"the body", own_place, speed, drift},
                {"the camera", eye_place, speed, drift},
                {"the foe", foe_place, speed, drift + coarseness_speed / speed}};
            assert_true(speed > 3);
            assert_steady(at, motions, RP_COUNT_OF(motions), 1);
            stage_close(at);
        }
    }
}

static double camera_pitch(const stage *at) {
    return asin((double)at->camera.ahead.y);
}

static double weapon_wait(const stage *at) {
    return at->scene.weapons[1].ready_seconds_left;
}

static double cooldown_left(const stage *at) {
    return at->scene.abilities[0].cooldown_seconds_left;
}

static double effect_left(const stage *at) {
    rp_effect_info effect;
    assert_int_equal(rp_client_effects(at->player->client, at->scene.actors[0].id, &effect, 1), 1);
    return effect.seconds_left;
}

TEST(projectiles_recoil_and_the_hud_s_timers_run_on_between_ticks) {
    EACH_RATE {
        stage *at = stage_open(*rate, true);
        at->camera.yaw = GLM_PI_2f;
        steer(at->foe, 0, GLM_PI_2f);
        draw_for(at, 0.1);
        tap(at->player, "cheer");
        tap(at->player, "lob");
        tap(at->foe, "lob");
        draw_for(at, 0.6);
        const motion motions[] = {{"its shot", own_shot, 20, drift},
                                  {"the foe's shot", foe_shot, 20, drift},
                                  {"the recoil", camera_pitch, -6 * RP_RADIANS_PER_DEGREE, drift},
                                  {"the weapon's wait", weapon_wait, -1, drift},
                                  {"the cooldown", cooldown_left, -1, drift},
                                  {"the effect's time", effect_left, -1, drift}};
        assert_steady(at, motions, RP_COUNT_OF(motions), 0.6);
        stage_close(at);
    }
}

static double hand_angle(const stage *at, const guest *owner) {
    pose_all(at->player);
    rp_vec3 place =
        posed_place(at->player, rp_client_body(owner->client), bone_named(at->table, "hand"));
    return atan2f(place.x, place.z);
}

static double own_hand(const stage *at) {
    return hand_angle(at, at->player);
}

static double foe_hand(const stage *at) {
    return hand_angle(at, at->foe);
}

// The sweep turns the hand by 2 radians in its second, and has blended in after 0.45 s.
TEST(poses_move_at_the_speed_of_their_clip_in_every_frame) {
    const motion hands[] = {{"its hand", own_hand, 2, drift},
                            {"the foe's hand", foe_hand, 2, drift}};
    EACH_RATE {
        stage *at = stage_of(puppet_open(NULL, 2, steady_link(0.05)), *rate, true);
        for (size_t index = 0; index < 2; index++) {
            guest *sweeper = &at->table->guests[index];
            tap(sweeper, "sweep");
            for (rp_clip_info clip = {.animation = ""};
                 strcmp(clip.animation, "sweep") != 0 || clip.seconds < 0.45F;) {
                assert_true(at->passed < 5);
                draw_frame(at);
                rp_client_clips(at->player->client, rp_client_body(sweeper->client), &clip, 1);
            }
            assert_steady(at, &hands[index], 1, 0.3);
        }
        stage_close(at);
    }
}

// The body rises at 2 m/s, and the foe that the camera is locked on goes by at 6.
static rp_camera camera_after_chase(stage *at, int rate) {
    const double seconds = 0.8;
    rp_camera camera = rp_camera_start();
    camera.target = at->scene.actors[1].id;
    for (double passed = 0, step = 0;; passed += step) {
        at->scene.frame_seconds = (float)step;
        at->scene.anchor = rp_xyz(0, 1.5F + 2 * (float)passed, 0);
        at->scene.actors[1].aim_origin = (rp_vector){6 * (float)passed, 1.5F, 8};
        rp_camera_follow(&camera, &at->scene, 1.6F);
        if (passed > seconds - 1e-9) {
            return camera;
        }
        step = fmin(frame_length(rate, &at->generator), seconds - passed);
    }
}

TEST(the_camera_trails_what_moves_by_as_much_at_any_rate) {
    stage *at = stage_open(60, false);
    rp_camera finest = camera_after_chase(at, FINEST);
    assert_true(finest.yaw > 0.3F && finest.yaw < atan2f(4.8F, 8));
    EACH_RATE {
        rp_camera camera = camera_after_chase(at, *rate);
        assert_near(camera.anchor.y, finest.anchor.y, 0.002);
        assert_near(camera.yaw, finest.yaw, 0.001);
        assert_near(camera.pitch, finest.pitch, 0.001);
    }
    stage_close(at);
}

// The player has lost half its health, and has hit the foe.
static rp_canvas *hud_after_blows(stage *at, int rate, double seconds, rp_font *font) {
    rp_scene *scene = &at->scene;
    rp_canvas *canvas = rp_allocate(1, sizeof *canvas);
    rp_hud *hud = rp_allocate(1, sizeof *hud);
    rp_event hit = {.kind = RP_EVENT_HIT,
                    .hit = {.attacker = scene->actors[0].id,
                            .victim = scene->actors[1].id,
                            .outcome = RP_HIT_HURT,
                            .amount = 25,
                            .place = {0, 1.5F, 12}}};
    canvas->font = font;
    for (double passed = 0, step = 0;; passed += step) {
        scene->now_seconds = 100 + passed;
        scene->frame_seconds = (float)step;
        scene->actors[0].health = passed > 0 ? 500 : 1000;
        if (passed == 0) {
            rp_hud_hear(hud, scene, &hit);
        }
        rp_canvas_begin(canvas, 1.6F);
        rp_hud_draw(hud, canvas, scene, &at->camera, &at->controls.bindings);
        if (passed > seconds - 1e-9) {
            free(hud);
            return canvas;
        }
        step = passed == 0 ? 1e-4 : fmin(frame_length(rate, &at->generator), seconds - passed);
    }
}

static float largest_difference(const rp_canvas *first, const rp_canvas *second) {
    float largest = first->quad_count == second->quad_count ? 0 : INFINITY;
    for (size_t index = 0; index < first->quad_count; index++) {
        const rp_quad *one = &first->quads[index];
        const rp_quad *other = &second->quads[index];
        largest =
            fmaxf(largest, fabsf(one->box.x - other->box.x) + fabsf(one->box.y - other->box.y) +
                               fabsf(one->box.width - other->box.width) +
                               100 * fabsf(one->colour.alpha - other->colour.alpha));
    }
    return largest;
}

TEST(the_hud_looks_the_same_after_the_same_time_at_any_rate) {
    stage *at = stage_open(60, false);
    rp_font *font = rp_font_create((const char *[]){NULL});
    rp_canvas *finest = hud_after_blows(at, FINEST, 0.7, font);
    rp_canvas *earlier = hud_after_blows(at, FINEST, 0.6, font);
    assert_true(largest_difference(finest, earlier) > 2);
    EACH_RATE {
        rp_canvas *canvas = hud_after_blows(at, *rate, 0.7, font);
        assert_near(largest_difference(canvas, finest), 0, 0.5);
        free(canvas);
    }
    free(earlier);
    free(finest);
    rp_font_destroy(font);
    stage_close(at);
}

TEST(a_press_that_is_shorter_than_a_frame_reaches_the_server_once) {
    EACH_RATE {
        stage *at = stage_open(*rate, true);
        assert_in_range(key_of(at, "nod"), 1, SDL_NUM_SCANCODES - 1);
        for (int count = 0; count < 12; count++) {
            send_key(at, key_of(at, "nod"), true);
            send_key(at, key_of(at, "nod"), false);
            draw_for(at, 0.04);
        }
        draw_for(at, 0.5);
        assert_int_equal(server_starts(at->table, "nod"), 12);
        stage_close(at);
    }
}

// At 24 frames a second the foe moves 20 cm from one frame to the next, with ticks in between.
TEST(every_shot_of_a_burst_is_tested_against_a_moment_that_was_drawn) {
    EACH_RATE {
        stage *at = stage_open(*rate, true);
        RP_LIST(float) drawn = {0};
        at->controls.wants_hit_boxes = true;
        steer(at->foe, 1, 0);
        draw_for(at, 0.6);
        at->controls.is_down[key_of(at, "fire")] = true;
        for (double end = at->passed + 1.5; at->passed < end;) {
            draw_frame(at);
            *RP_LIST_PUSH(drawn) = (float)foe_place(at);
        }
        for (uint32_t index = 0; index < at->player->events.count; index++) {
            const rp_event *event = &at->player->events.items[index];
            float nearest = event->kind == RP_EVENT_HIT_TEST ? INFINITY : 0;
            for (uint32_t frame = 0; frame < drawn.count && nearest > 0; frame++) {
                nearest = fminf(nearest, fabsf(drawn.items[frame] - event->hit_test.box.centre.z));
            }
            assert_near(nearest, 0, 0.025);
        }
        assert_true(count_events(at->player, RP_EVENT_HIT_TEST) > 15);
        free(drawn.items);
        stage_close(at);
    }
}

TEST(the_pacer_keeps_to_its_steps_and_does_not_hurry_after_a_hitch) {
    rp_pacer pacer = {0};
    uint32_t generator = 1;
    double began = rp_pacer_next(&pacer, 144, 50);
    for (int frame = 1; frame <= 1440; frame++) {
        double now = began + 1.2 / 144 * rp_random_fraction(&generator);
        began = rp_pacer_next(&pacer, 144, now);
        assert_near(began, 50 + frame / 144.0, 1e-9);
    }
    assert_near(rp_pacer_next(&pacer, 144, 61), 61, 0);
    assert_near(rp_pacer_next(&pacer, 144, 61.001), 61 + 1.0 / 144, 1e-9);

    pacer.due_seconds = rp_now_seconds();
    began = pacer.due_seconds;
    rp_pacer_wait(&pacer, 200);
    assert_true(rp_now_seconds() >= began + 0.005);
}

typedef struct {
    SDL_sem *arrivals[3];
    atomic_int runs[3];
} meeting;

// None returns until all three are running.
static void meet(void *work, uint32_t index) {
    meeting *place = work;
    SDL_SemPost(place->arrivals[(index + 1) % 3]);
    SDL_SemPost(place->arrivals[(index + 2) % 3]);
    bool have_come = SDL_SemWaitTimeout(place->arrivals[index], 20000) == 0;
    have_come &= SDL_SemWaitTimeout(place->arrivals[index], 20000) == 0;
    place->runs[index] += have_come;
}

TEST(the_pool_runs_each_task_once_and_side_by_side) {
    meeting place = {
        .arrivals = {SDL_CreateSemaphore(0), SDL_CreateSemaphore(0), SDL_CreateSemaphore(0)}};
    rp_workers *workers = rp_workers_create(3);
    rp_posing_options options = {0};
    rp_workers_lend(workers, &options);
    assert_int_equal(options.threads, 3);
    for (int round = 1; round <= 20; round++) {
        options.parallel_for(options.context, 3, meet, &place);
        assert_true(place.runs[0] == round && place.runs[1] == round && place.runs[2] == round);
    }
    rp_workers_destroy(workers);
    for (int index = 0; index < 3; index++) {
        SDL_DestroySemaphore(place.arrivals[index]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bodies_and_the_camera_move_at_their_speed_in_every_frame),
        cmocka_unit_test(projectiles_recoil_and_the_hud_s_timers_run_on_between_ticks),
        cmocka_unit_test(poses_move_at_the_speed_of_their_clip_in_every_frame),
        cmocka_unit_test(the_camera_trails_what_moves_by_as_much_at_any_rate),
        cmocka_unit_test(the_hud_looks_the_same_after_the_same_time_at_any_rate),
        cmocka_unit_test(a_press_that_is_shorter_than_a_frame_reaches_the_server_once),
        cmocka_unit_test(every_shot_of_a_burst_is_tested_against_a_moment_that_was_drawn),
        cmocka_unit_test(the_pacer_keeps_to_its_steps_and_does_not_hurry_after_a_hitch),
        cmocka_unit_test(the_pool_runs_each_task_once_and_side_by_side)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
