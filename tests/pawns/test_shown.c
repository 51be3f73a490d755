// What the SDK predicts and shows of each movement model.
#include "base/hash.h"
#include "character/hull.h"
#include "pawns/yard.h"
#include "src/rotation.h"

static const char *const models[] = {"walk", "float", "jet", "climb", "tank", "mech"};

static void assert_same_place(rp_vector shown, rp_vec3 truth, float metres) {
    assert_near(rp_vec3_distance(rp_vec3_of(shown), truth), 0, metres);
}

TEST(every_model_is_predicted_without_a_correction) {
    for (uint32_t model = 0; model < RP_COUNT_OF(models); model++) {
        table *self = yard_open(models[model], model, (table_options){0});
        guest *player = table_join(self, steady_link(0.2));
        table_settle(self);
        table_wait(self, 2);
        uint64_t corrections = stats_of(player).corrections;
        for (uint32_t tick = 0; tick < 30 * self->rate; tick++) {
            play_at_random(player);
            table_tick(self);
        }
        assert_true(server_starts(self, "jump") > 0 && server_starts(self, "dash") > 0);
        assert_int_equal(stats_of(player).corrections, corrections);
        assert_int_equal(shown_actor(player, rp_client_body(player->client)).movement, model);
        table_close(self);
    }
}

TEST(a_turning_body_is_shown_as_the_server_has_it) {
    for (uint32_t model = RP_MOVEMENT_CLIMB; model <= RP_MOVEMENT_MECH; model++) {
        table *self = yard_open(models[model], model, (table_options){0});
        guest *watcher = table_join(self, steady_link(0.1));
        table_settle(self);
        rp_actor *actor = yard_spawn(self, (rp_vec3){3, 5, 3});
        uint32_t seed = model;
        for (int round = 0; round < 10; round++) {
            rp_steering steering = {
                .yaw = (uint16_t)rp_random_bits(&seed), .forward = 127, .right = 40};
            yard_steer(self, actor, steering);
            table_wait(self, 1.5);
            yard_steer(self, actor, (rp_steering){.yaw = steering.yaw});
            table_wait(self, 5);
            rp_actor_info shown = shown_actor(watcher, actor->id);
            rp_quat truth;
            assert_true(rp_body_attitude(self->game, actor->state, &truth));
            assert_near(degrees_apart(rp_shown_rotation(&shown), truth), 0, 0.001);
            assert_same_place(shown.aim_origin, rp_body_aim_origin(self->game, actor->state),
                              0.03F);
        }
        table_close(self);
    }
}

TEST(a_hull_turns_evenly_between_snapshots) {
    table *self = yard_open("tank", 1, (table_options){0});
    guest *watcher = table_join(self, steady_link(0.1));
    table_settle(self);
    rp_actor *actor = yard_spawn(self, (rp_vec3){0, YARD_HEIGHT + 0.1F, 0});
    yard_steer(self, actor, (rp_steering){.right = INT8_MIN});
    table_wait(self, 2);
    for (uint32_t tick = 0; tick < 7 * self->rate; tick++) {
        float before = shown_actor(watcher, actor->id).facing;
        table_tick(self);
        float turn = rp_wrap_angle(shown_actor(watcher, actor->id).facing - before);
        assert_near(turn / RP_RADIANS_PER_DEGREE, 1, 0.25);
    }
    table_close(self);
}

// The server turns hull and turret by a radian, without the player's asking.
TEST(a_correction_of_the_own_rotation_is_smoothed) {
    table *self = yard_open("tank", 1, (table_options){0});
    guest *player = table_join(self, steady_link(0.2));
    table_settle(self);
    rp_actor *tank = server_body(self, player);
    server_place(self, tank, (rp_vec3){0, YARD_HEIGHT + 0.1F, 0});
    table_wait(self, 2);
    float start = shown_actor(player, tank->id).facing;
    rp_hull_of(self->game, tank->state)->heading += 1;
    rp_body_of(tank->state)->steering.yaw += rp_angle_of(1);
    for (uint32_t tick = 0; tick < 2 * self->rate; tick++) {
        rp_actor_info before = shown_actor(player, tank->id);
        table_tick(self);
        rp_actor_info after = shown_actor(player, tank->id);
        // A sixth of what is left fades in a tick.
        assert_near(rp_wrap_angle(after.facing - before.facing), 0, 0.2);
        assert_near(rp_wrap_angle(after.yaw - before.yaw), 0, 0.2);
    }
    assert_near(rp_wrap_angle(shown_actor(player, tank->id).facing - start), 1, 0.01);
    table_close(self);
}

// An input is only ever where the aim is wanted, so no client can send one that does better.
TEST(no_input_turns_a_turret_faster_or_further) {
    table *self = yard_open("tank", 1, (table_options){0});
    guest *player = table_join(self, steady_link(0.2));
    table_settle(self);
    rp_actor *tank = server_body(self, player);
    server_place(self, tank, (rp_vec3){0, YARD_HEIGHT + 0.1F, 0});
    table_wait(self, 2);
    uint32_t seed = 1;
    for (uint32_t tick = 0; tick < 20 * self->rate; tick++) {
        rp_input input = {.yaw = rp_random_fraction(&seed) * 7, .pitch = tick % 400 < 200 ? 2 : -2};
        rp_client_set_input(player->client, &input);
        rp_steering before = rp_body_of(tank->state)->steering;
        table_tick(self);
        rp_steering after = rp_body_of(tank->state)->steering;
        const double degree = RP_FULL_TURN / 360.0;
        assert_near((int16_t)(after.yaw - before.yaw), 0, 1.5 * degree + 2);
        assert_near(after.pitch - before.pitch, 0, 0.75 * degree + 2);
        assert_near(after.pitch, 17.5 * degree, 27.5 * degree + 2);
    }
    table_close(self);
}

TEST(a_player_is_shown_where_its_turret_points) {
    table *self = yard_open("tank", 1, (table_options){0});
    guest *player = table_join(self, steady_link(0.2));
    table_settle(self);
    server_place(self, server_body(self, player), (rp_vec3){0, YARD_HEIGHT + 0.1F, 0});
    steer(player, 0, 0);
    table_wait(self, 3);
    steer(player, 0, 3);
    table_wait(self, 1);
    rp_actor_info shown = shown_actor(player, rp_client_body(player->client));
    assert_near(shown.yaw, RP_PI / 2, 0.06);
    assert_near(shown.facing, RP_PI / 2, 1e-4);
    assert_near(shown.weight, 9000, 0);
    assert_same_place(shown.aim_origin, (rp_vec3){0.25F, YARD_HEIGHT + 1.5F, 0}, 0.01F);
    table_close(self);
}

TEST(a_stowed_body_is_shown_so_and_stays_put) {
    table *self = yard_open("climb", 1, (table_options){0});
    guest *watcher = table_join(self, steady_link(0.1));
    table_settle(self);
    rp_actor *actor = yard_spawn(self, (rp_vec3){3, 6, 3});
    rp_body_of(actor->state)->is_stowed = true;
    table_wait(self, 1);
    assert_true(shown_actor(watcher, actor->id).is_stowed);
    assert_near(shown_actor(watcher, actor->id).position.y, 6, 0.02);
    rp_body_of(actor->state)->is_stowed = false;
    table_wait(self, 1);
    assert_false(shown_actor(watcher, actor->id).is_stowed);
    table_close(self);
}

// The spawn point faces +x, and the player's input +z.
TEST(a_new_body_enters_with_the_yaw_of_its_spawn_point) {
    table *self = yard_open("walk", 1, (table_options){0});
    guest *player = table_join(self, steady_link(0.2));
    table_settle(self);
    for (int life = 0; life < 4; life++) {
        rp_actor_id before = rp_client_body(player->client);
        server_place(self, server_body(self, player), (rp_vec3){100, -100, 0});
        for (int tick = 0;
             tick < 600 && last_event(player, RP_EVENT_ACTOR_ENTERED)->actor.id == before; tick++) {
            steer(player, 0, 0);
            table_tick(self);
        }
        const rp_actor_info *entered = &last_event(player, RP_EVENT_ACTOR_ENTERED)->actor;
        assert_true(entered->is_own && entered->id != before);
        assert_near(entered->yaw, RP_PI / 2, 1e-3);
        table_wait(self, 1.0 + life / 60.0);
    }
    table_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_model_is_predicted_without_a_correction),
        cmocka_unit_test(a_turning_body_is_shown_as_the_server_has_it),
        cmocka_unit_test(a_hull_turns_evenly_between_snapshots),
        cmocka_unit_test(a_correction_of_the_own_rotation_is_smoothed),
        cmocka_unit_test(no_input_turns_a_turret_faster_or_further),
        cmocka_unit_test(a_player_is_shown_where_its_turret_points),
        cmocka_unit_test(a_stowed_body_is_shown_so_and_stays_put),
        cmocka_unit_test(a_new_body_enters_with_the_yaw_of_its_spawn_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
