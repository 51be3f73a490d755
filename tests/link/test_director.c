// The camera director, with real clients on the simulated link.
#include "base/scalar.h"
#include "link/table.h"
#include "riposte/director.h"

#include <stdlib.h>

// A wall stands 1.5 m to the left of the spawn, which faces +z.
static const table_options game = {
    .define =
        "'tags': ['Aiming', 'Whirling', 'Finish', 'Bullet'],"
        "'levels': {'yard': {'spawns': [{'at': [0, 0, 0]}], 'shapes': ["
        "  {'kind': 'floor', 'size': [90, 90]},"
        "  {'kind': 'box', 'at': [2, 0, 0], 'size': [1, 6, 8]}]}},"
        "'effects': {'named': {'duration': 0.2, 'cues': ['Finish']}},"
        "'abilities': {"
        "  'aim': {'input': 'aim', 'activation_owned_tags': ['Aiming'], 'steps': [{'wait': 0.6}]},"
        "  'whirl': {'input': 'whirl', 'activation_owned_tags': ['Whirling'], 'steps': [{'wait': "
        "1}]},"
        "  'finish': {'input': 'finish', 'steps': [{'cue': 'Finish'}]},"
        "  'name': {'input': 'name', 'steps': [{'target_sphere': {'range': 9, 'effects': "
        "['named']}}]},"
        "  'shoot': {'input': 'shoot', 'steps': [{'strike': {"
        "    'projectile': {'speed': 10, 'seconds': 1, 'look': 'Bullet'}}}]}},"
        "'pawns': {'hero': {'abilities': ['aim', 'whirl', 'finish', 'name', 'shoot']}}"};

static const rp_director_view play = {.eye = {0, 2, -4}, .field_of_view = 1};
static const float degree = RP_PI / 180;

typedef struct {
    table *table;
    guest *player;
    rp_art *art;
    rp_director *director;
    size_t heard;
    rp_director_view own; // the frontend's
    rp_director_view shown;
    float longest_step; // of the eye, from one frame to the next
    float nearest;      // to the body's axis
    int cuts;
    int frames_in_play;
} film;

static void roll(film *at, double seconds) {
    for (int frame = 0; frame < (int)(seconds * at->table->rate + 0.5); frame++) {
        table_tick(at->table);
        for (; at->heard < at->player->events.count; at->heard++) {
            rp_director_hear(at->director, &at->player->events.items[at->heard]);
        }
        rp_vector last = at->shown.eye;
        assert_int_equal(rp_director_update(at->director, rp_client_body(at->player->client),
                                            1.0F / (float)at->table->rate, &at->own, &at->shown),
                         RP_OK);
        rp_vector eye = at->shown.eye;
        float step = hypotf(hypotf(eye.x - last.x, eye.y - last.y), eye.z - last.z);
        at->longest_step = fmaxf(at->longest_step, step);
        at->nearest = fminf(at->nearest, hypotf(eye.x, eye.z));
        at->cuts += at->shown.has_cut;
        at->frames_in_play += at->shown.scene == NULL;
    }
}

static film open_film(const char *scenes) {
    film at = {.table = table_open(&game),
               .art = rp_art_create(NULL),
               .own = play,
               .shown = play,
               .nearest = INFINITY};
    at.player = table_join(at.table, steady_link(0.1));
    table_settle(at.table);
    char *text = with_double_quotes(strdup(scenes));
    rp_art_add(at.art, "art/cameras.json", text, strlen(text));
    free(text);
    at.director = rp_director_create(at.player->client, at.art, "art/cameras.json");
    roll(&at, 0.1);
    at.frames_in_play = 0;
    return at;
}

static void close_film(film *at) {
    assert_null(rp_art_next_problem(at->art));
    rp_director_destroy(at->director);
    rp_art_destroy(at->art);
    table_close(at->table);
}

static void assert_eye(const film *at, float x, float y, float z) {
    assert_float_equal(at->shown.eye.x, x, 0.03);
    assert_float_equal(at->shown.eye.y, y, 0.03);
    assert_float_equal(at->shown.eye.z, z, 0.03);
}

static void a_zoom_keeps_the_aim_and_blends_both_ways(void **state) {
    (void)state;
    film at = open_film(
        "{'zoom': {'while': 'Aiming', 'blend': 0.4, 'shots': [{'from': 'play', 'fov': 20}]}}");
    tap(at.player, "aim");
    roll(&at, 0.22);
    assert_float_equal(at.shown.field_of_view, (1 + 20 * degree) / 2, 0.06);
    roll(&at, 0.3);
    assert_float_equal(at.shown.field_of_view, 20 * degree, 1e-5);
    assert_true(at.shown.keeps_aim);
    roll(&at, 0.5);
    assert_true(at.shown.field_of_view == 1 && at.shown.scene == NULL);
    assert_true(at.longest_step == 0 && at.cuts == 0);
    close_film(&at);
}

static void the_open_side_is_chosen_and_a_lone_shot_stops_short_of_the_wall(void **state) {
    (void)state;
    film at = open_film("{'free': {'cue': 'Finish', 'seconds': 0.3, 'blend': 0, 'back': 0,"
                        "          'shots': [{'at': [3, 1.3, 0], 'mirror': true}]},"
                        " 'bound': {'while': 'Aiming', 'shots': [{'at': [3, 1.3, 0]}]}}");
    tap(at.player, "finish");
    roll(&at, 0.1);
    assert_eye(&at, -3, 1.3F, 0);
    assert_float_equal(at.shown.yaw, 90 * degree, 0.01);
    roll(&at, 0.3);
    assert_eye(&at, 0, 2, -4);
    assert_int_equal(at.cuts, 2);

    tap(at.player, "aim");
    for (int frame = 0; frame < 30; frame++) {
        roll(&at, 1.0 / 60);
        assert_true(at.shown.eye.x < 1.251F);
    }
    assert_eye(&at, 1.5F - 0.25F, 1.3F, 0);
    close_film(&at);
}

// Over the right shoulder of a body at the origin: 4 m behind a pivot that is 2 m up.
static rp_director_view orbiting(float yaw, float pitch) {
    rp_vec3 pivot = {-0.8F * cosf(yaw), 2, 0.8F * sinf(yaw)};
    rp_vec3 eye = rp_vec3_along(pivot, rp_vec3_facing(yaw, pitch), -4);
    return (rp_director_view){
        .eye = {eye.x, eye.y, eye.z}, .yaw = yaw, .pitch = pitch, .field_of_view = 1};
}

// Returns in how many frames it was asked to turn.
static int obey_turns(film *at, rp_director_view *own, int frames) {
    int turns = 0;
    while (frames-- > 0) {
        at->own = *own;
        roll(at, 1.0 / at->table->rate);
        *own = orbiting(own->yaw + at->shown.turn_yaw, own->pitch + at->shown.turn_pitch);
        turns += at->shown.turn_yaw != 0;
    }
    return turns;
}

static void a_scene_turns_the_frontends_camera_to_whom_it_faces(void **state) {
    (void)state;
    film at = open_film("{'ring': {'while': 'Whirling', 'faces': 'Finish', 'turn_seconds': 0.25,"
                        "          'shots': [{'from': 'play'}]}}");
    guest *foe = table_join(at.table, steady_link(0.02));
    table_settle(at.table);
    server_place(at.table, server_body(at.table, at.player), (rp_vec3){0, 0, 0});
    server_place(at.table, server_body(at.table, foe), (rp_vec3){-2, 0, -3});
    rp_director_view own = orbiting(0, 0.3F);
    tap(at.player, "name");
    assert_int_equal(obey_turns(&at, &own, 60), 0);

    tap(at.player, "whirl");
    tap(at.player, "name");
    assert_in_range(obey_turns(&at, &own, 60), 14, 16);
    rp_actor_info faced;
    rp_client_actor(at.player->client, rp_client_body(foe->client), &faced);
    rp_vec3 sight = {-2 - own.eye.x, 0.72F * faced.height - own.eye.y, -3 - own.eye.z};
    rp_vec3 miss = rp_vec3_cross(sight, rp_vec3_facing(own.yaw, own.pitch));
    assert_true(rp_vec3_length(miss) < 0.03F && cosf(own.yaw) < 0);
    close_film(&at);
}

static void it_cuts_away_when_someone_steps_into_the_view(void **state) {
    (void)state;
    film at = open_film("{'duel': {'cue': 'Finish', 'seconds': 9, 'blend': 0, 'shots': ["
                        "  {'at': [-4, 1.3, 0]}, {'at': [0, 1.3, 3], 'weight': 0.5}]}}");
    guest *foe = table_join(at.table, steady_link(0.02));
    guest *passer = table_join(at.table, steady_link(0.02));
    table_settle(at.table);
    server_place(at.table, server_body(at.table, at.player), (rp_vec3){0, 0, 0});
    server_place(at.table, server_body(at.table, foe), (rp_vec3){0, 0, -1.5F});
    server_place(at.table, server_body(at.table, passer), (rp_vec3){-9, 0, 9});
    roll(&at, 1);
    tap(at.player, "finish");
    roll(&at, 0.5);
    assert_eye(&at, -4, 1.3F, 0);
    server_place(at.table, server_body(at.table, passer), (rp_vec3){-3, 0, 0});
    roll(&at, 0.8);
    assert_eye(&at, 0, 1.3F, 3);
    close_film(&at);
}

static void a_scene_stays_with_the_other_that_it_began_with(void **state) {
    (void)state;
    film at = open_film("{'duel': {'cue': 'Finish', 'seconds': 9, 'blend': 0, 'shots': ["
                        "  {'from': 'other', 'at': [-3, 1, 0], 'subject': 'other'}]}}");
    guest *foe = table_join(at.table, steady_link(0.02));
    guest *passer = table_join(at.table, steady_link(0.02));
    table_settle(at.table);
    server_place(at.table, server_body(at.table, at.player), (rp_vec3){0, 0, 0});
    server_place(at.table, server_body(at.table, foe), (rp_vec3){0, 0, 5});
    server_place(at.table, server_body(at.table, passer), (rp_vec3){0, 0, -9});
    roll(&at, 1);
    tap(at.player, "finish");
    roll(&at, 0.5);
    server_place(at.table, server_body(at.table, passer), (rp_vec3){0, 0, -2});
    roll(&at, 0.8);
    assert_eye(&at, -3, 1, 5);
    close_film(&at);
}

static void it_rides_a_bullet_and_lingers_where_that_ends(void **state) {
    (void)state;
    film at = open_film(
        "{'ride': {'projectile': 'Bullet', 'blend': 0, 'back': 0, 'linger': 0.5, 'shots': ["
        "  {'from': 'projectile', 'at': [0, 0, -1], 'subject': 'projectile'}]}}");
    tap(at.player, "shoot");
    roll(&at, 0.5);
    rp_projectile_info bullet;
    assert_int_equal(rp_client_projectiles(at.player->client, &bullet, 1), 1);
    assert_eye(&at, bullet.position.x, bullet.position.y, bullet.position.z - 1);
    roll(&at, 0.85);
    assert_string_equal(at.shown.scene, "ride");
    assert_in_range(at.shown.eye.z, 8, 10);
    roll(&at, 0.5);
    assert_eye(&at, 0, 2, -4);
    close_film(&at);
}

// The longest move is half a circle of at most 4 m in 0.4 s, at 1.5 times its mean speed.
static void one_scene_leads_into_the_next_without_a_break(void **state) {
    (void)state;
    film at =
        open_film("{'first': {'while': 'Aiming', 'blend': 0.4, 'linger': 0.3, 'shots': [{'at': "
                  "[-0.1, 1.5, 3]}]},"
                  " 'second': {'while': 'Whirling', 'blend': 0.4, 'shots': [{'at': [-3, 1, 0]}]}}");
    tap(at.player, "aim");
    roll(&at, 0.1);
    at.frames_in_play = 0;
    roll(&at, 0.7);
    tap(at.player, "whirl");
    roll(&at, 0.8);
    assert_string_equal(at.shown.scene, "second");
    assert_eye(&at, -3, 1, 0);
    assert_true(at.cuts == 0 && at.frames_in_play == 0);
    assert_true(at.longest_step < 1.5F * 4 * RP_PI / 0.4F / 60);
    assert_true(at.nearest > 2.9F);
    close_film(&at);
}

static void mistakes_are_named_and_the_rest_plays(void **state) {
    (void)state;
    film at =
        open_film("{'typo': {'while': 'Aimng', 'shots': [{}]},\n"
                  "'odd': {'cue': 'Finish', 'shots': [{'from': 'projectile', 'at': [0, 1, 2]}]}}");
    const char *problem = rp_art_next_problem(at.art);
    assert_non_null(strstr(problem, "art/cameras.json:1:20: "));
    assert_non_null(strstr(problem, "Aiming"));
    assert_non_null(strstr(rp_art_next_problem(at.art), "art/cameras.json:2:45: "));
    tap(at.player, "finish");
    roll(&at, 0.5);
    assert_string_equal(at.shown.scene, "odd");
    assert_int_equal(rp_director_update(at.director, 1, NAN, &play, &at.shown), RP_ERROR_ARGUMENT);
    close_film(&at);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_zoom_keeps_the_aim_and_blends_both_ways),
        cmocka_unit_test(the_open_side_is_chosen_and_a_lone_shot_stops_short_of_the_wall),
        cmocka_unit_test(a_scene_turns_the_frontends_camera_to_whom_it_faces),
        cmocka_unit_test(it_cuts_away_when_someone_steps_into_the_view),
        cmocka_unit_test(a_scene_stays_with_the_other_that_it_began_with),
        cmocka_unit_test(it_rides_a_bullet_and_lingers_where_that_ends),
        cmocka_unit_test(one_scene_leads_into_the_next_without_a_break),
        cmocka_unit_test(mistakes_are_named_and_the_rest_plays)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
