// Foot IK and foot locks.
#include "control/dummy.h"

#define FLOOR "{'kind':'floor','size':[100,100]}"
#define FOOT_IK "{'type':'foot_ik'}"
#define FOOT_LOCK "{'type':'foot_lock'}"

// y = 0.4 x
#define SLOPE                                                                    \
    "{'kind':'mesh','vertices':[[-9,-3.6,-9],[9,3.6,-9],[9,3.6,9],[-9,-3.6,9]]," \
    "'triangles':[[0,2,1],[0,3,2]]}"

static const dummy_build plain = {.seed = 4};
static const int frame_rates[] = {20, 60, 144, 1000};

static void lift_left_foot(dummy *actor, float lift) {
    dummy_set_clip(actor, rp_arena_format(&actor->arena,
                                          "{'type':'two_bone','limb':'left_foot',"
                                          "'offset':[0.1,%g,0]}",
                                          ANKLE_HEIGHT + lift));
}

TEST(feet_lie_on_a_slope_whichever_way_the_actor_faces) {
    dummy *actor = dummy_create((dummy_build){.is_mirrored = true}, FOOT_IK);
    dummy_set_level(actor, SLOPE);
    rp_vec3 normal = rp_vec3_normalize((rp_vec3){-0.4F, 1, 0});
    for (int turn = 0; turn < 20; turn++) {
        // A capsule's lowest point floats above a slope.
        float x = (float)turn * 0.113F;
        actor->stance.position = (rp_vec3){x, 0.4F * x + 0.03F, -x};
        actor->stance.facing = (float)turn;
        dummy_frame(actor, 0);
        assert_near(rp_vec3_dot(dummy_world_place(actor, "left_foot"), normal), 0.08, 0.001);
        assert_near(rp_vec3_dot(dummy_world_place(actor, "right_foot"), normal), 0.08, 0.001);
        assert_near(rp_vec3_dot(dummy_world_place(actor, "left_toe"), normal), 0.02, 0.001);
    }
    dummy_destroy(actor);
}

TEST(tilt_has_its_limit) {
    dummy *actor = dummy_create(plain, "{'type':'foot_ik','max_tilt':10}");
    dummy_set_level(actor, SLOPE);
    dummy_frame(actor, 0);
    assert_near(dummy_direction(actor, "left_foot", RP_UP).y, cosf(10 * DEGREES), 1e-4);
    dummy_destroy(actor);
}

TEST(feet_stand_level_on_two_steps_wherever_the_capsule_rides) {
    dummy *actor = dummy_create(plain, FOOT_IK);
    dummy_set_level(actor, FLOOR ",{'kind':'box','at':[1,0,0],'size':[2,0.24,2]}");
    for (int height = 0; height <= 24; height += 4) {
        actor->stance.position.y = (float)height / 100;
        dummy_frame(actor, 0);
        assert_near(dummy_world_place(actor, "left_foot").y, 0.32, 0.001);
        assert_near(dummy_world_place(actor, "left_toe").y, 0.26, 0.001);
        assert_near(dummy_world_place(actor, "right_foot").y, 0.08, 0.001);
        assert_near(dummy_world_place(actor, "hips").y, 0.95, 0.02);
    }
    dummy_destroy(actor);
}

TEST(a_foot_keeps_its_lift_and_ik_fades_in_the_air) {
    dummy *actor = dummy_create(plain, FOOT_IK);
    dummy_set_level(actor, FLOOR);
    lift_left_foot(actor, 0.1F);
    actor->stance.position.y = 0.2F;
    for (int quarters = 0; quarters <= 4; quarters++) {
        actor->stance.footing = (float)quarters / 4;
        dummy_frame(actor, 0);
        assert_near(dummy_place(actor, "left_foot").y, 0.18 - 0.05 * quarters, 1e-4);
        assert_near(dummy_place(actor, "right_foot").y, 0.08 - 0.05 * quarters, 1e-4);
    }
    dummy_destroy(actor);
}

TEST(a_foot_ignores_a_cliff_a_wall_and_a_table) {
    static const char *const levels[] = {
        FLOOR ",{'kind':'box','at':[-1,0,0],'size':[2,3,2]}",
        "{'kind':'floor','at':[0,3,0],'size':[9,9]},{'kind':'box','at':[1,3,0],'size':[2,2,2]}",
        "{'kind':'floor','at':[0,3,0],'size':[9,9]},{'kind':'floor','at':[0,3.8,0],'size':[9,9]}"};
    for (size_t index = 0; index < RP_COUNT_OF(levels); index++) {
        dummy *actor = dummy_create(plain, FOOT_IK);
        dummy_set_level(actor, levels[index]);
        actor->stance.position.y = 3;
        dummy_frame(actor, 0);
        assert_near(dummy_difference(actor->shown, actor->rest), 0, 0.001);
        dummy_destroy(actor);
    }
}

// Steps of 1 mm. Within a cell of 12 cm a foot rises 24 cm, and a knee goes a few times as far.
TEST(nothing_pops_on_stairs_or_off_their_side) {
    dummy *actor = dummy_create(plain, FOOT_IK);
    dummy_set_level(actor, FLOOR ",{'kind':'stairs','at':[0,0,2.5],'size':[2,2.4,5],'steps':10}");
    for (int step = 0; step < 6000; step++) {
        rp_matrix before[DUMMY_BONES];
        memcpy(before, actor->shown, sizeof before);
        float z = (float)step / 1000 - 1;
        actor->stance.position = (rp_vec3){0.6F + z / 12, rp_max(0.48F * (z + 0.25F), 0), z};
        actor->stance.facing = z;
        dummy_frame(actor, 0);
        if (step > 0) {
            assert_near(dummy_difference(actor->shown, before), 0, 0.015);
        }
    }
    dummy_destroy(actor);
}

TEST(a_locked_foot_holds_while_the_body_drifts_turns_leans_and_reels) {
    for (size_t rate = 0; rate < RP_COUNT_OF(frame_rates); rate++) {
        dummy *actor = dummy_create(plain, FOOT_IK ",{'type':'lean','angle':10},{'type':'reaction',"
                                                   "'bones':{'hips':0.5,'chest':1}}," FOOT_LOCK);
        dummy_set_level(actor, SLOPE);
        dummy_frame(actor, 0);
        rp_vec3 ankle = dummy_world_place(actor, "left_foot");
        rp_vec3 toe = dummy_world_place(actor, "right_toe");
        actor->show.intent = RP_FORWARD;
        rp_control_push(actor->memory, RP_UP, (rp_vec3){6, 0, 0});
        for (int frame = 1; frame <= frame_rates[rate]; frame++) {
            float part = (float)frame / (float)frame_rates[rate];
            actor->stance.position.z = 0.018F * part;
            actor->stance.facing = 0.05F * part;
            dummy_frame(actor, 1 / (float)frame_rates[rate]);
            assert_at(dummy_world_place(actor, "left_foot"), ankle, 0.003);
            assert_at(dummy_world_place(actor, "right_toe"), toe, 0.003);
        }
        dummy_destroy(actor);
    }
}

// The clip tips the foot back by 0.2 about its heel, which is on the ground 6 cm behind the ankle.
TEST(a_lock_lets_a_foot_roll_on_its_heel) {
    dummy *actor = dummy_create(plain, FOOT_LOCK);
    dummy_frame(actor, 0);
    actor->stance.aim_pitch = 0.2F;
    dummy_set_clip(actor, rp_arena_format(&actor->arena,
                                          "{'type':'aim','bones':{'left_foot':1}},"
                                          "{'type':'two_bone','limb':'left_foot',"
                                          "'offset':[0.1,%g,%g]}",
                                          0.06 * sin(0.2) + 0.08 * cos(0.2),
                                          0.06 * cos(0.2) - 0.08 * sin(0.2) - 0.06));
    dummy_frame(actor, 0.05F);
    rp_vec3 to_heel = dummy_direction(actor, "left_foot", (rp_vec3){0, -0.08F, -0.06F});
    assert_at(rp_vec3_add(dummy_place(actor, "left_foot"), to_heel), ((rp_vec3){0.1F, 0, -0.06F}),
              0.002);
    dummy_destroy(actor);
}

TEST(a_lock_gives_way_smoothly_when_the_leeway_is_used_up) {
    for (size_t rate = 0; rate < RP_COUNT_OF(frame_rates); rate++) {
        dummy *actor = dummy_create(plain, FOOT_LOCK);
        float seconds = 1 / (float)frame_rates[rate];
        int still_frames = 0;
        dummy_frame(actor, 0);
        for (int frame = 0; frame < 2 * frame_rates[rate]; frame++) {
            rp_vec3 before = dummy_world_place(actor, "left_foot");
            actor->stance.position.x += 0.2F * seconds;
            dummy_frame(actor, seconds);
            rp_vec3 after = dummy_world_place(actor, "left_foot");
            assert_at(after, before, 0.8F * seconds);
            still_frames += rp_vec3_distance(after, before) < 0.01F * seconds;
        }
        assert_true(still_frames > frame_rates[rate] / 2);
        dummy_destroy(actor);
    }
}

TEST(a_lock_ends_on_a_lift_a_jump_or_a_teleport) {
    for (int cause = 0; cause < 3; cause++) {
        dummy *actor = dummy_create((dummy_build){.is_never_hit = true}, FOOT_LOCK);
        dummy_frame(actor, 0);
        actor->stance.position.x = 0.1F;
        dummy_wait(actor, 1, 60);
        assert_near(dummy_place(actor, "left_foot").x, 0, 0.001);
        lift_left_foot(actor, cause == 0 ? 0.05F : 0);
        actor->stance.footing = cause == 1 ? 0 : 1;
        actor->show.is_teleported = cause == 2;
        dummy_frame(actor, 0.002F);
        assert_near(dummy_place(actor, "left_foot").x, cause == 2 ? 0.1 : 0, 0.001);
        dummy_wait(actor, 0.3F, 60);
        assert_near(dummy_place(actor, "left_foot").x, 0.1, 0.001);
        dummy_destroy(actor);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(feet_lie_on_a_slope_whichever_way_the_actor_faces),
        cmocka_unit_test(tilt_has_its_limit),
        cmocka_unit_test(feet_stand_level_on_two_steps_wherever_the_capsule_rides),
        cmocka_unit_test(a_foot_keeps_its_lift_and_ik_fades_in_the_air),
        cmocka_unit_test(a_foot_ignores_a_cliff_a_wall_and_a_table),
        cmocka_unit_test(nothing_pops_on_stairs_or_off_their_side),
        cmocka_unit_test(a_locked_foot_holds_while_the_body_drifts_turns_leans_and_reels),
        cmocka_unit_test(a_lock_lets_a_foot_roll_on_its_heel),
        cmocka_unit_test(a_lock_gives_way_smoothly_when_the_leeway_is_used_up),
        cmocka_unit_test(a_lock_ends_on_a_lift_a_jump_or_a_teleport),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
