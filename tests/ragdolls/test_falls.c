// Ragdolls on the server.
#include "anim/solver_math.h"
#include "character/attitude.h"
#include "ragdolls/yard.h"
#include "sim/damage/fates.h"
#include "sim/ragdolls/simulation.h"

static const float gravity = 20;
static const float radius = 0.4F;
static const float wall_x = 10;
static const uint32_t dummy_bodies = 7;
static const char *const pawns[] = {"dummy", "plain_dummy"};

TEST(a_thrown_ragdoll_flies_as_a_stone_would_at_any_tick_rate) {
    const uint32_t rates[] = {20, 60, 128};
    for (size_t index = 0; index < RP_COUNT_OF(rates) * RP_COUNT_OF(pawns); index++) {
        table *self = yard_open_match(rates[index / 2]);
        rp_actor *actor = yard_spawn(self, pawns[index % 2], (rp_vec3){0});
        yard_throw(self, actor, (rp_vec3){0, 10, -4});
        table_wait(self, 0.5);
        assert_int_equal(fall_of(self, actor)->is_simulated, index % 2 == 0);
        assert_near(hips_of(self, actor).z, -4 * 0.5, 0.15);
        assert_near(hips_of(self, actor).y, 1 + 10 * 0.5 - gravity * 0.5 * 0.5 / 2, 0.2);
        assert_near(feet_of(actor).z, hips_of(self, actor).z, 0.01);
        yard_await(self, actor, RP_FALL_LYING);
        assert_near(hips_of(self, actor).y, 0.25, 0.15);
        assert_near(feet_of(actor).y, 0, 0.01);
        assert_int_equal(rp_physics_body_count(self->world->physics), 0);
        yard_await(self, actor, RP_FALL_NONE);
        table_close(self);
    }
}

// The dummy's knees are hinges from -10 to 130 degrees, and its chest swings by 20 each way.
TEST(joints_keep_to_the_limits_of_the_rig) {
    table *self = yard_open_match(0);
    rp_actor *actor = yard_spawn(self, "dummy", (rp_vec3){0});
    const rp_pawn *pawn = rp_pawn_of(self->game, actor->state);
    rp_physics *physics = rp_physics_create(NULL);
    rp_doll_start start = {.seconds = 1, .velocity = {1, -3, 2}};
    for (uint32_t body = 0; body < dummy_bodies; body++) {
        start.pose.bodies[body].rotation = RP_NO_ROTATION;
    }
    start.earlier = start.pose;
    rp_doll doll;
    assert_true(rp_doll_build(&doll, physics, pawn, &start));
    float most_bent = 0;
    for (uint32_t tick = 0; tick < 120; tick++) {
        rp_physics_step(physics, 60);
        rp_vec3 turns[2];
        for (uint32_t joint = 0; joint < 2; joint++) {
            uint32_t body = joint == 0 ? 1 : 4;
            rp_quat parent = rp_rigid_pose_of(doll.bodies[body - 1]).rotation;
            turns[joint] = rp_quat_to_vector(rp_quat_multiply(
                rp_quat_inverse(parent), rp_rigid_pose_of(doll.bodies[body]).rotation));
            turns[joint] = rp_vec3_scale(turns[joint], 1 / RP_RADIANS_PER_DEGREE);
        }
        assert_near(turns[0].x, 0, 20 + 8);
        assert_near(turns[1].x, 60, 70 + 8);
        assert_near(turns[1].z, 0, 12);
        most_bent = rp_max(most_bent, turns[1].x);
    }
    assert_true(most_bent > 60);
    rp_physics_destroy(physics);
    table_close(self);
}

TEST(the_capsule_is_never_in_or_beyond_a_thin_wall) {
    table *self = yard_open_match(0);
    for (uint32_t trial = 0; trial < 16; trial++) {
        rp_actor *actor = yard_spawn(self, pawns[trial % 2], (rp_vec3){8, 0, 0});
        yard_throw(self, actor, (rp_vec3){4 + 3 * (float)trial, (float)(trial % 5), 1});
        while (fall_of(self, actor)->phase != RP_FALL_NONE) {
            table_tick(self);
            assert_true(feet_of(actor).x < wall_x - radius + 0.01F);
            assert_true(hips_of(self, actor).x < wall_x);
        }
        assert_true(feet_of(actor).x > 8);
        rp_world_remove(self->world, actor);
    }
    table_close(self);
}

// The table's top reaches from x = -10.8 to -9.2, and begins 0.7 m up.
TEST(a_ragdoll_that_slides_under_a_table_gets_up_beside_it) {
    table *self = yard_open_match(0);
    rp_actor *actor = yard_spawn(self, "dummy", (rp_vec3){-7.5F, 0, 0});
    yard_throw(self, actor, (rp_vec3){0});
    yard_await(self, actor, RP_FALL_LYING);
    server_place(self, actor, (rp_vec3){-8.5F, 0, 0});
    fall_of(self, actor)->hips = (rp_hips){{0, 0.2F, 0}, rp_quat_about(RP_LEFT, -RP_PI / 2)};
    rp_body_throw(self->game, actor->state, (rp_vec3){-5, 0, 0});
    yard_await(self, actor, RP_FALL_LIMP);
    while (fall_of(self, actor)->phase != RP_FALL_GETTING_UP) {
        table_tick(self);
        assert_capsule_fits(self, actor);
    }
    assert_near(hips_of(self, actor).x, -10, 0.6);
    assert_true(hips_of(self, actor).y < 0.5F);
    assert_near(feet_of(actor).y, 0, 0.01);
    assert_true(rp_vec3_distance(feet_of(actor), hips_of(self, actor)) < 1.4F);
    table_close(self);
}

TEST(a_ragdoll_tumbles_down_stairs_and_stands_on_them) {
    table *self = yard_open_match(0);
    rp_actor *actor = yard_spawn(self, "dummy", (rp_vec3){0, 3, 22.8F});
    yard_throw(self, actor, (rp_vec3){0, 0, -5});
    while (fall_of(self, actor)->phase != RP_FALL_NONE) {
        table_tick(self);
        assert_capsule_fits(self, actor);
    }
    assert_true(feet_of(actor).y < 2);
    assert_true(rp_body_of(actor->state)->motion.is_grounded);
    table_close(self);
}

static const char *get_up_of(const table *self, float pitch, float yaw, float view,
                             float *heading) {
    const float degree = RP_RADIANS_PER_DEGREE;
    rp_quat hips = rp_quat_multiply(rp_quat_about(RP_UP, yaw * degree),
                                    rp_quat_about(RP_LEFT, pitch * degree));
    rp_get_up way = rp_choose_get_up(self->game->rigs, hips, view * degree);
    *heading = rp_wrap_angle(way.heading) / degree;
    return self->game->clips[way.clip].name;
}

// "up_turning" ends 170 degrees to the left of the way that it starts.
TEST(the_way_that_it_lies_and_the_view_choose_the_clip_and_its_facing) {
    table *self = yard_open(0);
    float heading;
    assert_string_equal(get_up_of(self, -90, 40, 50, &heading), "up_back");
    assert_near(heading, 50, 0.1);
    assert_string_equal(get_up_of(self, -90, 40, 110, &heading), "up_back");
    assert_near(heading, 40 + 30, 0.1);
    assert_string_equal(get_up_of(self, -90, 40, -160, &heading), "up_turning");
    assert_near(heading, 200 - 170, 0.1);
    assert_string_equal(get_up_of(self, 90, -100, 0, &heading), "up_front");
    assert_near(heading, -100 + 30, 0.1);
    table_close(self);
}

// A speed that falls evenly to 0 in 0.3 s covers half of what it would have.
TEST(what_is_left_of_its_velocity_becomes_a_slide) {
    table *self = yard_open_match(0);
    rp_actor *actor = yard_spawn(self, "dummy", (rp_vec3){0});
    yard_throw(self, actor, (rp_vec3){0, 0, -12});
    while (rp_body_of(actor->state)->motion.velocity.z < -4) {
        table_tick(self);
    }
    float speed = rp_body_of(actor->state)->motion.velocity.z;
    float start = feet_of(actor).z;
    rp_fall_rest(&self->world->stage, actor);
    table_wait(self, 0.35);
    assert_true(speed < -2);
    assert_near(feet_of(actor).z - start, speed * 0.3 / 2, 0.05);
    table_close(self);
}

TEST(those_over_the_cap_fall_by_the_simple_rule_and_all_get_up) {
    enum { COUNT = RP_MAX_SIMULATED_RAGDOLLS + 4 };
    table *self = yard_open_match(0);
    rp_actor *actors[COUNT];
    for (uint32_t index = 0; index < COUNT; index++) {
        actors[index] = yard_spawn(self, "dummy", (rp_vec3){2 * (float)index - 20, 0, -15});
        yard_throw(self, actors[index], (rp_vec3){0, 3, -3});
    }
    table_wait(self, 0.3);
    assert_int_equal(rp_physics_body_count(self->world->physics),
                     RP_MAX_SIMULATED_RAGDOLLS * dummy_bodies);
    assert_false(fall_of(self, actors[COUNT - 1])->is_simulated);
    assert_true(rp_rotation_up(fall_of(self, actors[COUNT - 1])->hips.rotation).z < -0.5F);
    rp_world_remove(self->world, actors[0]);
    table_tick(self);
    assert_true(fall_of(self, actors[RP_MAX_SIMULATED_RAGDOLLS])->is_simulated);
    for (uint32_t index = 1; index < COUNT; index++) {
        yard_await(self, actors[index], RP_FALL_NONE);
    }
    assert_int_equal(rp_physics_body_count(self->world->physics), 0);
    table_close(self);
}

TEST(a_ragdoll_that_is_kept_moving_rests_at_the_longest_time) {
    table *self = yard_open_match(0);
    rp_actor *actor = yard_spawn(self, "dummy", (rp_vec3){0});
    yard_throw(self, actor, (rp_vec3){0});
    uint32_t ticks = 0;
    for (; fall_of(self, actor)->phase == RP_FALL_LIMP; ticks++) {
        rp_body_throw(self->game, actor->state, (rp_vec3){0, 0, -2});
        table_tick(self);
    }
    assert_int_equal(ticks, 5 * self->rate);
    table_close(self);
}

TEST(a_new_match_and_a_respawn_leave_no_bodies_behind) {
    table *self = yard_open_match(0);
    rp_actor_id first_life = server_body(self, self->guests)->id;
    rp_fate_kill(self->world, server_body(self, self->guests));
    table_wait(self, 0.3);
    assert_int_equal(rp_physics_body_count(self->world->physics), dummy_bodies);
    table_wait(self, 0.5);
    rp_actor *actor = server_body(self, self->guests);
    assert_int_not_equal(actor->id, first_life);
    assert_int_equal(fall_of(self, actor)->phase, RP_FALL_NONE);
    assert_int_equal(rp_physics_body_count(self->world->physics), 0);
    yard_throw(self, actor, (rp_vec3){0, 5, 0});
    table_tick(self);
    rp_world_begin_match(self->world);
    assert_int_equal(rp_physics_body_count(self->world->physics), 0);
    table_close(self);
}

static uint64_t hash_of_brawl(void) {
    table *self = yard_open_match(0);
    for (uint32_t index = 0; index < 6; index++) {
        yard_throw(self, yard_spawn(self, "dummy", (rp_vec3){7, 0, (float)index}),
                   (rp_vec3){2 * (float)index, 4, -1});
    }
    table_wait(self, 1);
    uint64_t hash = rp_world_hash(self->world);
    table_close(self);
    return hash;
}

TEST(the_same_falls_give_the_same_hash) {
    uint64_t first = hash_of_brawl();
    table *other = yard_open_match(0);
    assert_true(hash_of_brawl() == first);
    table_close(other);
}

TEST(the_samples_arena_has_no_physics_until_a_trooper_comes) {
    table *self = table_open(&(table_options){0});
    table_join(self, steady_link(0.02));
    table_settle(self);
    assert_null(self->world->physics);
    assert_null(self->world->ragdolls);
    rp_actor *trooper = yard_spawn(self, "trooper", feet_of(server_body(self, self->guests)));
    yard_throw(self, trooper, (rp_vec3){0, 3, 0});
    table_wait(self, 0.2);
    assert_true(fall_of(self, trooper)->is_simulated);
    table_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thrown_ragdoll_flies_as_a_stone_would_at_any_tick_rate),
        cmocka_unit_test(joints_keep_to_the_limits_of_the_rig),
        cmocka_unit_test(the_capsule_is_never_in_or_beyond_a_thin_wall),
        cmocka_unit_test(a_ragdoll_that_slides_under_a_table_gets_up_beside_it),
        cmocka_unit_test(a_ragdoll_tumbles_down_stairs_and_stands_on_them),
        cmocka_unit_test(the_way_that_it_lies_and_the_view_choose_the_clip_and_its_facing),
        cmocka_unit_test(what_is_left_of_its_velocity_becomes_a_slide),
        cmocka_unit_test(those_over_the_cap_fall_by_the_simple_rule_and_all_get_up),
        cmocka_unit_test(a_ragdoll_that_is_kept_moving_rests_at_the_longest_time),
        cmocka_unit_test(a_new_match_and_a_respawn_leave_no_bodies_behind),
        cmocka_unit_test(the_same_falls_give_the_same_hash),
        cmocka_unit_test(the_samples_arena_has_no_physics_until_a_trooper_comes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
