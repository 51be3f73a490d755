// What the SDK shows of weapons and targeting.
#include "base/hash.h"
#include "combat/weapon_arm.h"
#include "game/systems.h"
#include "link/table.h"

#include <stdlib.h>

static const table_options armed = {
    .define =
        "'tags': ['Empty', 'Bang', 'Held', 'Shot'],"
        "'attributes': {'Arrows': {'base': 500}},"
        "'weapons': {"
        "  'rifle': {'strike': {'projectile': {'speed': 50, 'seconds': 0.5, 'look': 'Shot'}},"
        "            'trigger': 'automatic', 'interval': 0.07, 'magazine': 10, 'reserve': 900,"
        "            'reload': {'seconds': 1}, 'spread': {'angle': 1, 'bloom': 0.5, 'delay': 1},"
        "            'recoil': {'up': 2, 'delay': 1}, 'muzzle': {'offset': [-0.3, 0.1, 1]},"
        "            'cues': {'fired': 'Bang'}, 'events': {'empty': 'Empty'}},"
        "  'shotgun': {'strike': {'hitscan': {'range': 9, 'look': 'Shot'}},"
        "              'pellets': 6, 'spread': 5,"
        "              'trigger': 'burst', 'burst': {'shots': 2, 'interval': 0.1}, 'interval': 0.3,"
        "              'magazine': 5, 'reload': {'seconds': 0.2, 'rounds': 1},"
        "              'draw_seconds': 0.5, 'tags': ['Held']},"
        "  'bow': {'strike': {'projectile': {'speed': 30, 'look': 'Shot'}},"
        "          'trigger': 'charge', 'interval': 0.2,"
        "          'charge': {'seconds': 2}, 'reserve': 'Arrows',"
        "          'muzzle': {'offset': [-0.5, 0, 0], 'starts_shots': true}}},"
        "'abilities': {"
        "  'fire': {'input': 'fire', 'steps': [{'fire': 'right'}]},"
        "  'loose': {'input': 'loose', 'steps': [{'fire': 'left'}]},"
        "  'reload': {'input': 'reload', 'triggers': [{'event': 'Empty'}],"
        "             'steps': [{'reload': 'right'}]},"
        "  'swap': {'input': 'swap', 'steps': [{'switch_weapon': 'next'}]},"
        "  'lock': {'input': 'lock', 'steps': [{'lock_on': {'range': 10, 'angle': 90}}]},"
        "  'meteor': {'input': 'meteor', 'steps': [{'target_point':"
        "      {'range': 8, 'radius': 3, 'confirm': 'fire', 'cancel': 'loose'}}]}},"
        "'pawns': {'soldier': {'weapons': {'right': ['rifle', 'shotgun'], 'left': ['bow']},"
        "          'abilities': ['fire', 'loose', 'reload', 'swap', 'lock', 'meteor']}}"};

static guest *join_at(table *self, rp_vec3 place) {
    guest *player = table_join(self, steady_link(0.2));
    table_settle(self);
    server_place(self, server_body(self, player), place);
    steer(player, 0, 0);
    table_wait(self, 0.6);
    return player;
}

static rp_weapon_info weapon_of(const guest *player, size_t index) {
    rp_weapon_info weapons[3];
    assert_int_equal(rp_client_weapons(player->client, weapons, 3), 3);
    return weapons[index];
}

static void assert_at(rp_vector place, rp_vec3 expected) {
    assert_near(rp_vec3_distance((rp_vec3){place.x, place.y, place.z}, expected), 0, 0.02);
}

TEST(the_owner_sees_its_shots_before_the_server_has_them) {
    table *self = table_open(&armed);
    guest *player = join_at(self, (rp_vec3){0});
    press(player, "fire");
    table_wait(self, 0.1);
    rp_weapon_info rifle = weapon_of(player, 0);
    assert_int_equal(rifle.weapon, id_of(player, RP_KIND_WEAPON, "rifle"));
    assert_true(rifle.is_held && rifle.mode == RP_FIRES_AUTOMATIC && rifle.magazine == 10);
    assert_int_equal(rifle.ammo, 8);
    assert_near(rifle.spread, 2 * RP_RADIANS_PER_DEGREE, 1e-6);
    assert_near(rifle.recoil_pitch, 4 * RP_RADIANS_PER_DEGREE, 1e-6);
    assert_int_equal(count_flights(player, RP_FLIGHT_LAUNCHED), 2);
    const rp_state *truth = server_body(self, player)->state;
    assert_int_equal(rp_holding_of(self->game, truth, RP_RIGHT_HAND).held->ammo, 10);

    // The tenth shot came 0.63 s after the first.
    table_wait(self, 1);
    release(player, "fire");
    rifle = weapon_of(player, 0);
    assert_true(rifle.is_reloading && rifle.ammo == 0 && rifle.reserve == 900);
    assert_near(rifle.reload_seconds, 1, 0);
    assert_near(rifle.reload_seconds_left, 1.63 - 1.1, 0.04);
    assert_near(rifle.ready_seconds_left, rifle.reload_seconds_left, 0);
    table_wait(self, 1);
    rifle = weapon_of(player, 0);
    assert_true(!rifle.is_reloading && rifle.ammo == 10 && rifle.reserve == 890);
    assert_int_equal(count_flights(player, RP_FLIGHT_LAUNCHED), 10);
    assert_int_equal(count_flights(player, RP_FLIGHT_REVOKED), 0);
    assert_int_equal(count_cues(player, "Bang", RP_CUE_EXECUTED), 10);
    table_close(self);
}

TEST(the_owner_sees_its_charge_and_its_draw) {
    table *self = table_open(&armed);
    guest *player = join_at(self, (rp_vec3){0});
    press(player, "loose");
    tap(player, "swap");
    table_wait(self, 0.4);
    rp_weapon_info shotgun = weapon_of(player, 1);
    rp_weapon_info bow = weapon_of(player, 2);
    assert_false(weapon_of(player, 0).is_held);
    assert_true(shotgun.is_drawing && shotgun.slot == 2 && shotgun.has_infinite_reserve);
    assert_true(bow.is_charging && bow.hand == RP_HAND_LEFT && bow.reserve == 500);
    assert_near(bow.charge, 0.2, 0.02);
    table_close(self);
}

TEST(random_play_with_every_trigger_has_no_corrections) {
    static const uint32_t rates[] = {20, 60, 128};
    for (size_t rate = 0; rate < RP_COUNT_OF(rates); rate++) {
        table_options options = armed;
        options.tick_rate = rates[rate];
        table *self = table_open(&options);
        guest *player = join_at(self, (rp_vec3){0});
        uint64_t before = stats_of(player).corrections;
        for (uint32_t tick = 0; tick < 60 * self->rate; tick++) {
            play_at_random(player);
            table_tick(self);
        }
        stop_playing(player);
        table_wait(self, 3);
        rp_holding right =
            rp_holding_of(self->game, server_body(self, player)->state, RP_RIGHT_HAND);
        assert_true(right.grip->shots > 10);
        assert_int_equal(weapon_of(player, 0).ammo, right.grip->carried[0].ammo);
        assert_int_equal(stats_of(player).corrections, before);
        assert_int_equal(count_flights(player, RP_FLIGHT_REVOKED), 0);
        assert_int_equal(count_cues(player, "Bang", RP_CUE_REVOKED), 0);
        table_close(self);
    }
}

TEST(others_see_what_is_held_and_where_its_muzzle_is) {
    table *self = table_open(&armed);
    guest *player = join_at(self, (rp_vec3){0, 0, 20});
    const guest *watcher = join_at(self, (rp_vec3){0});
    rp_actor_id body = rp_client_body(player->client);
    rp_vector muzzle;
    assert_int_equal(rp_client_muzzle(watcher->client, body, RP_HAND_RIGHT, &muzzle), RP_OK);
    assert_at(muzzle, (rp_vec3){-0.3F, 1.45F, 21});
    assert_int_equal(rp_client_muzzle(watcher->client, body, RP_HAND_LEFT, &muzzle), RP_OK);
    assert_at(muzzle, (rp_vec3){0.5F, 1.35F, 20});
    tap(player, "swap");
    table_wait(self, 0.6);
    assert_int_equal(rp_client_held_weapon(watcher->client, body, RP_HAND_RIGHT),
                     id_of(watcher, RP_KIND_WEAPON, "shotgun"));
    assert_int_equal(rp_client_held_weapon(watcher->client, body, RP_HAND_LEFT),
                     id_of(watcher, RP_KIND_WEAPON, "bow"));
    table_close(self);
}

static void add_json(rp_files *files, const char *path, const char *text) {
    char *json = with_double_quotes(strdup(text));
    rp_files_add(files, path, path, json, strlen(json));
    free(json);
}

static void add_gunner(rp_files *files) {
    add_json(files, "weapons/test_visor.json",
             "{'strike': {'hitscan': {'range': 9}}, 'interval': 1, 'muzzle': {'bone': 'head'}}");
    add_json(files, "pawns/test_gunner.json",
             "{'rig': 'humanoid', 'weapons': {'right': ['test_visor']}}");
}

TEST(a_muzzle_on_a_bone_follows_the_pose) {
    table *self = table_open(&(table_options){.add_files = add_gunner});
    guest *player = table_join(self, steady_link(0.05));
    table_settle(self);
    rp_client *client = player->client;
    rp_client_send(client, id_of(player, RP_KIND_MESSAGE, "choose_hero"), "test_gunner", 11);
    table_wait(self, 0.5);
    steer(player, 0, RP_PI / 2);
    table_wait(self, 2);
    rp_actor_info body = shown_actor(player, rp_client_body(client));
    rp_vector muzzle;
    assert_int_equal(rp_client_muzzle(client, body.id, RP_HAND_RIGHT, &muzzle), RP_OK);
    assert_near(muzzle.y, body.aim_origin.y, 0);

    rp_client_pose(client, &(rp_posing_options){.size = sizeof(rp_posing_options)}, NULL);
    rp_matrix4 matrices[RP_MAX_BONES];
    rp_client_model_pose(client, body.id, matrices, RP_MAX_BONES);
    const rp_rig *rig = rp_pawn_of(self->game, server_body(self, player)->state)->rig;
    const float *head = matrices[rp_rig_role(rig, "head")].values + 12;
    float sine = sinf(body.facing);
    float cosine = cosf(body.facing);
    assert_int_equal(rp_client_muzzle(client, body.id, RP_HAND_RIGHT, &muzzle), RP_OK);
    assert_at(muzzle, (rp_vec3){body.position.x + head[0] * cosine + head[2] * sine,
                                body.position.y + head[1],
                                body.position.z - head[0] * sine + head[2] * cosine});
    assert_true(fabsf(muzzle.y - body.aim_origin.y) > 0.05F);
    assert_int_equal(rp_client_muzzle(client, body.id, RP_HAND_LEFT, &muzzle), RP_ERROR_ARGUMENT);
    assert_contains(rp_client_error(client), "the left hand");
    table_close(self);
}

static rp_targeting_info targeting_of(const guest *player) {
    rp_targeting_info info;
    assert_int_equal(rp_client_targeting(player->client, &info), RP_OK);
    return info;
}

TEST(the_picked_target_is_accepted_and_its_lock_is_predicted_to_the_end) {
    table *self = table_open(&armed);
    guest *central = join_at(self, (rp_vec3){1, 0, 8});
    join_at(self, (rp_vec3){-2, 0, 3});
    join_at(self, (rp_vec3){0, 0, 12});
    guest *player = join_at(self, (rp_vec3){0});
    uint64_t before = stats_of(player).corrections;
    rp_actor_id picked =
        rp_client_pick_target(player->client, id_of(player, RP_KIND_ABILITY, "lock"));
    assert_int_equal(picked, rp_client_body(central->client));
    rp_client_set_input(player->client, &(rp_input){.target = picked});
    tap(player, "lock");
    table_wait(self, 0.05);
    assert_int_equal(targeting_of(player).lock, picked);
    rp_client_set_input(player->client, &(rp_input){.yaw = RP_PI});
    table_wait(self, 1);
    assert_int_equal(targeting_of(player).lock, picked);
    assert_int_equal(rp_client_pick_target(player->client, id_of(player, RP_KIND_ABILITY, "lock")),
                     0);
    steer(central, 1, RP_PI / 2);
    table_wait(self, 3);
    assert_int_equal(targeting_of(player).lock, 0);
    assert_int_equal(stats_of(player).corrections, before);
    table_close(self);
}

TEST(the_point_being_chosen_follows_the_aim) {
    table *self = table_open(&armed);
    guest *player = join_at(self, (rp_vec3){0});
    assert_false(targeting_of(player).has_point);
    tap(player, "meteor");
    table_wait(self, 0.05);
    rp_client_set_input(player->client, &(rp_input){.yaw = RP_PI / 2});
    rp_targeting_info info = targeting_of(player);
    assert_int_equal(info.choosing, id_of(player, RP_KIND_ABILITY, "meteor"));
    assert_int_equal(info.confirm, id_of(player, RP_KIND_BUTTON, "fire"));
    assert_int_equal(info.cancel, id_of(player, RP_KIND_BUTTON, "loose"));
    assert_true(info.has_point && info.radius == 3);
    assert_at(info.point, (rp_vec3){8, 0.05F, 0});
    tap(player, "fire");
    table_wait(self, 0.05);
    rp_client_set_input(player->client, &(rp_input){0});
    info = targeting_of(player);
    assert_true(info.choosing == 0 && info.has_point);
    assert_at(info.point, (rp_vec3){8, 0.05F, 0});
    assert_int_equal(weapon_of(player, 0).ammo, 10);
    table_close(self);
}

TEST(wrong_arguments_are_refused) {
    table *self = table_open(&armed);
    const guest *player = join_at(self, (rp_vec3){0});
    rp_client *client = player->client;
    rp_client *idle = rp_client_create(&(rp_client_options){.size = sizeof(rp_client_options)});
    rp_actor_id body = rp_client_body(client);
    rp_vector place;
    rp_targeting_info info;
    const rp_client *const gameless[] = {NULL, idle};
    for (size_t index = 0; index < RP_COUNT_OF(gameless); index++) {
        assert_int_equal(rp_client_weapons(gameless[index], NULL, 0), 0);
        assert_int_equal(rp_client_held_weapon(gameless[index], body, RP_HAND_RIGHT), 0);
        assert_int_not_equal(rp_client_muzzle(gameless[index], body, RP_HAND_RIGHT, &place), RP_OK);
        assert_int_equal(rp_client_pick_target(gameless[index], 1), 0);
        assert_int_not_equal(rp_client_targeting(gameless[index], &info), RP_OK);
    }
    assert_int_equal(rp_client_weapons(client, NULL, 0), 3);
    assert_int_equal(rp_client_weapons(client, NULL, 1), 0);
    assert_int_equal(rp_client_held_weapon(client, body, (rp_hand)2), 0);
    assert_int_equal(rp_client_held_weapon(client, 0, RP_HAND_RIGHT), 0);
    assert_int_equal(rp_client_muzzle(client, body, RP_HAND_RIGHT, NULL), RP_ERROR_ARGUMENT);
    assert_int_equal(rp_client_muzzle(client, 77, RP_HAND_RIGHT, &place), RP_ERROR_NO_SUCH_ACTOR);
    assert_int_equal(rp_client_targeting(client, NULL), RP_ERROR_ARGUMENT);
    assert_int_equal(rp_client_pick_target(client, id_of(player, RP_KIND_ABILITY, "fire")), 0);
    assert_contains(rp_client_error(client), "\"fire\" has no step that picks a target");
    rp_client_destroy(idle);
    table_close(self);
}

// A client runs whatever state passes this test, so one that passes must be safe to run.
TEST(a_spoilt_state_is_refused_or_can_be_run) {
    table *self = table_open(&armed);
    guest *player = join_at(self, (rp_vec3){0});
    press(player, "fire");
    press(player, "loose");
    table_wait(self, 0.4);
    rp_actor *body = server_body(self, player);
    rp_state *saved = NULL;
    rp_state_copy(&self->world->pool, &saved, body->state);
    const rp_pawn *pawn = self->game->pawns;
    uint32_t first = pawn->part_starts[RP_SYSTEM_TARGETING];
    uint32_t generator = 1;
    uint32_t refused = 0;
    for (uint32_t round = 0; round < 2000; round++) {
        rp_actor_restore(&self->world->stage, body, saved);
        uint32_t *words = (uint32_t *)rp_body_of(body->state);
        for (int count = 0; count < 2; count++) {
            uint32_t bits = rp_random_bits(&generator) >> rp_random_below(&generator, 32);
            words[first + rp_random_below(&generator, pawn->body_words - first)] = bits;
        }
        if (rp_character_is_sound(body->state, self->game)) {
            rp_world_tick(self->world);
        } else {
            refused++;
        }
    }
    assert_in_range(refused, 100, 1900);
    rp_actor_restore(&self->world->stage, body, saved);
    table_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_owner_sees_its_shots_before_the_server_has_them),
        cmocka_unit_test(the_owner_sees_its_charge_and_its_draw),
        cmocka_unit_test(random_play_with_every_trigger_has_no_corrections),
        cmocka_unit_test(others_see_what_is_held_and_where_its_muzzle_is),
        cmocka_unit_test(a_muzzle_on_a_bone_follows_the_pose),
        cmocka_unit_test(the_picked_target_is_accepted_and_its_lock_is_predicted_to_the_end),
        cmocka_unit_test(the_point_being_chosen_follows_the_aim),
        cmocka_unit_test(wrong_arguments_are_refused),
        cmocka_unit_test(a_spoilt_state_is_refused_or_can_be_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
