// Root motion, warping and ledges: on the server, and predicted.
#include "character/ledge.h"
#include "link/puppet.h"
#include "sim/boxes/bones.h"
#include "sim/boxes/history.h"

static const uint32_t rates[] = {20, 30, 60, 64, 128};

static void assert_at(const rp_actor *actor, float x, float y, float z) {
    assert_near(place_of(actor).x, x, 0.005);
    assert_near(place_of(actor).y, y, 0.005);
    assert_near(place_of(actor).z, z, 0.005);
}

static void finish(table *self, const rp_actor *actor, const char *ability) {
    for (uint32_t tick = 0; is_active(self, actor, ability); tick++) {
        assert_true(tick < 2 * self->rate);
        table_tick(self);
    }
}

TEST(a_clip_carries_the_body_as_far_at_any_rate_unless_a_wall_is_in_the_way) {
    for (size_t index = 0; index < RP_COUNT_OF(rates); index++) {
        table *self = open_puppets(rates[index]);
        rp_actor *hero = spawn_puppet(self, 0, 0);
        start(self, hero, "hasty", 0);
        finish(self, hero, "hasty");
        assert_at(hero, 0, 0, 1.5F);
        drive(self, hero, 0, 1, 0);
        table_tick(self);
        float x = place_of(hero).x;
        start(self, hero, "dodge", 0);
        finish(self, hero, "dodge");
        assert_near(place_of(hero).x, x - 3, 0.005);
        rp_actor *blocked = spawn_puppet(self, CLIFF_X, 0);
        start(self, blocked, "dodge", 0);
        finish(self, blocked, "dodge");
        assert_near(place_of(blocked).z, 2 - 0.4, 0.01);
        table_close(self);
    }
}

TEST(the_pose_stays_with_the_body_that_its_root_has_moved) {
    table *self = open_puppets(60);
    rp_actor *hero = spawn_puppet(self, 0, 0);
    start(self, hero, "lunge", 0);
    table_wait(self, 0.5);
    assert_null(self->world->history->posers[0]);
    rp_vec3 foot = rp_world_bone(self->world, hero, rp_rig_role(self->game->rigs, "left_foot"));
    assert_near(rp_vec3_distance(foot, (rp_vec3){0.1F, 0, 1}), 0, 0.005);
    table_close(self);
}

// By default a warp ends 1 m short, goes at most 4 m and turns at most 60 degrees.
TEST(a_warp_ends_within_a_centimetre_and_within_its_limits) {
    const float root_of_three = sqrtf(3);
    const struct {
        rp_vec3 target;
        rp_vec3 end;
    } cases[] = {{{3, 0, 4}, {2.4F, 0, 3.2F}},
                 {{0, 0, 1.2F}, {0, 0, 0.2F}},
                 {{0, 0, 9}, {0, 0, 4}},
                 {{-4 * root_of_three / 1.5F, 0, 0}, {-1.5F * root_of_three, 0, 1.5F}}};
    for (size_t index = 0; index < RP_COUNT_OF(rates) * RP_COUNT_OF(cases); index++) {
        table *self = open_puppets(rates[index / RP_COUNT_OF(cases)]);
        rp_vec3 target = cases[index % RP_COUNT_OF(cases)].target;
        rp_vec3 end = cases[index % RP_COUNT_OF(cases)].end;
        rp_actor *hero = spawn_puppet(self, 0, 0);
        start(self, hero, "lunge", spawn_puppet(self, target.x, target.z)->id);
        table_wait(self, 0.5);
        assert_at(hero, end.x, 0, end.z);
        assert_near(server_attribute(self, hero, "Hits"), 1, 0);
        table_close(self);
    }
}

static rp_ledge ledge_from(table *self, float x, float z) {
    return rp_ledge_ahead(&self->world->surroundings, spawn_puppet(self, x, z)->state);
}

TEST(a_ledge_is_a_wall_with_room_on_it) {
    table *self = open_puppets(60);
    rp_ledge fence = ledge_from(self, FENCE_X, 1);
    assert_near(fence.height, 0.9, 0.005);
    assert_near(fence.depth, 0.5, 0.051);
    assert_near(ledge_from(self, WALL_X, 1.5F).height, 2.1, 0.005);
    assert_near(ledge_from(self, WALL_X + 1, 1.5F).depth, 2, 0);
    assert_near(ledge_from(self, FENCE_X + 1, 0.5F).height, 0, 0);
    assert_near(ledge_from(self, CLIFF_X, 1).height, 0, 0);
    assert_near(ledge_from(self, STAIRS_X, 1.5F).height, 0, 0);
    assert_near(ledge_from(self, LOW_ROOF_X, 1).height, 0, 0);
    table_close(self);
}

static void assert_reaches(table *self, float x, float z, const char *ability) {
    rp_actor *hero = spawn_puppet(self, x, z);
    rp_ledge ledge = rp_ledge_ahead(&self->world->surroundings, hero->state);
    assert_int_equal(start(self, hero, ability, 0), RP_ANSWER_ACTIVATED);
    finish(self, hero, ability);
    assert_near(rp_vec3_distance(place_of(hero), ledge.landing), 0, 0.01);
    assert_true(place_of(hero).z > (x == FENCE_X ? 2.9 : 2.3));
    assert_near(place_of(hero).y, x == FENCE_X ? 0 : 2.1, 0.01);
    assert_string_equal(states_during(self, hero, 1), "idle");
    rp_world_remove(self->world, hero);
}

TEST(a_vault_and_a_climb_end_within_a_centimetre_from_any_distance) {
    for (size_t index = 0; index < RP_COUNT_OF(rates); index++) {
        table *self = open_puppets(rates[index]);
        for (int step = 0; step < 5; step++) {
            assert_reaches(self, FENCE_X, 0.65F + 0.235F * (float)step, "vault");
            assert_reaches(self, WALL_X, 0.65F + 0.235F * (float)step, "climb");
        }
        table_close(self);
    }
}

static guest *join_at(table *self, float x, float z, uint32_t seed) {
    rp_impairment link = bad_link(seed);
    link.loss_up = 0;
    guest *player = table_join(self, link);
    table_settle(self);
    server_place(self, server_body(self, player), (rp_vec3){x, 0, z});
    table_wait(self, 1);
    return player;
}

TEST(a_vault_and_a_climb_predict_without_a_correction) {
    for (int index = 0; index < 2; index++) {
        table *self = open_puppets(60);
        guest *hero = join_at(self, index == 0 ? FENCE_X : WALL_X, -2, 1);
        uint64_t corrections = stats_of(hero).corrections;
        steer(hero, 1, 0.2F);
        table_wait(self, 0.7);
        tap(hero, "jump");
        steer(hero, 0, 0.2F);
        table_wait(self, 2);
        assert_int_equal(server_starts(self, index == 0 ? "vault" : "climb"), 1);
        assert_true(place_of(server_body(self, hero)).z > 2.3);
        assert_int_equal(stats_of(hero).corrections, corrections);
        table_close(self);
    }
}

TEST(a_warp_to_a_moving_target_predicts_without_a_correction) {
    table *self = open_puppets(60);
    guest *hero = join_at(self, -10, -50, 2);
    rp_actor *prey = spawn_puppet(self, -7, -50);
    drive(self, prey, 0.3F, 0, 0);
    table_wait(self, 1.5);
    uint64_t corrections = stats_of(hero).corrections;
    for (int count = 0; count < 10; count++) {
        if (count % 2 == 0) {
            rp_client_activate(hero->client, id_of(hero, RP_KIND_ABILITY, "lunge"), prey->id);
        } else {
            rp_client_set_input(hero->client, &(rp_input){.target = prey->id});
            tap(hero, "lunge");
        }
        table_wait(self, 2.5);
    }
    assert_near(server_attribute(self, server_body(self, hero), "Hits"), 10, 0);
    // Unwarped it would have come 15 m, and its prey has come 39.
    assert_true(rp_vec3_distance(place_of(server_body(self, hero)), place_of(prey)) < 6);
    assert_int_equal(stats_of(hero).corrections, corrections);
    table_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_clip_carries_the_body_as_far_at_any_rate_unless_a_wall_is_in_the_way),
        cmocka_unit_test(the_pose_stays_with_the_body_that_its_root_has_moved),
        cmocka_unit_test(a_warp_ends_within_a_centimetre_and_within_its_limits),
        cmocka_unit_test(a_ledge_is_a_wall_with_room_on_it),
        cmocka_unit_test(a_vault_and_a_climb_end_within_a_centimetre_from_any_distance),
        cmocka_unit_test(a_vault_and_a_climb_predict_without_a_correction),
        cmocka_unit_test(a_warp_to_a_moving_target_predicts_without_a_correction),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
