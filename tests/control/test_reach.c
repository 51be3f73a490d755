// Aiming and inverse kinematics.
#include "control/dummy.h"

static const dummy_build builds[] = {
    {.seed = 1}, {.seed = 2, .is_mirrored = true}, {.seed = 3, .has_straight_legs = true}};

typedef struct {
    const char *keys;
    const char *first;
    const char *last;
    float least_span;
    float most_span;
} reacher;

static const reacher reachers[] = {
    {"'type':'two_bone','limb':'left_hand'", "left_upper_arm", "left_hand", 0.05F, 0.55F},
    {"'type':'fabrik','from':'left_upper_arm','to':'left_hand'", "left_upper_arm", "left_hand",
     0.05F, 0.55F},
    {"'type':'fabrik','from':'left_shoulder','to':'left_hand'", "left_shoulder", "left_hand", 0,
     0.7F},
    {"'type':'fabrik','from':'tail0','to':'tail6'", "tail0", "tail6", 0, 1.2F},
    {"'type':'fabrik','from':'tail0','to':'tail1'", "tail0", "tail1", 0.2F, 0.2F},
    {"'type':'two_bone','limb':['tail0','tail3','tail6']", "tail0", "tail6", 0, 1.2F},
};

static void reach_for(dummy *actor, const reacher *limb, rp_vec3 target) {
    dummy_set_clip(actor, rp_arena_format(&actor->arena, "{%s,'offset':[%.9g,%.9g,%.9g]}",
                                          limb->keys, target.x, target.y, target.z));
    dummy_frame(actor, 0);
}

// It must miss by no more than the target lies outside the shell that the limb can span.
static void check_reach(dummy *actor, const reacher *limb, rp_vec3 offset) {
    rp_vec3 root = dummy_rest_place(actor, limb->first);
    rp_vec3 target = rp_vec3_add(root, offset);
    reach_for(actor, limb, target);
    float distance = rp_vec3_length(offset);
    float shortfall = fabsf(distance - rp_clamp(distance, limb->least_span, limb->most_span));
    assert_near(rp_vec3_distance(dummy_place(actor, limb->last), target), shortfall, 0.001);
    assert_at(dummy_place(actor, limb->first), root, 1e-5);
    assert_at(dummy_direction(actor, limb->last, RP_UP), RP_UP, 1e-4);
}

TEST(ik_gets_as_near_as_the_bones_allow) {
    static const float spans[] = {0, 1e-7F, 0.01F, 0.5F, 0.97F, 0.999F, 1, 1.001F, 1000};
    uint32_t generator = 1;
    for (size_t build = 0; build < RP_COUNT_OF(builds); build++) {
        dummy *actor = dummy_create(builds[build], "");
        for (const reacher *limb = reachers; limb < reachers + RP_COUNT_OF(reachers); limb++) {
            rp_vec3 line = rp_vec3_normalize(rp_vec3_subtract(
                dummy_rest_place(actor, limb->last), dummy_rest_place(actor, limb->first)));
            for (size_t span = 0; span < RP_COUNT_OF(spans); span++) {
                float distance = spans[span] * limb->most_span;
                rp_vec3 aside = rp_vec3_normalize(random_vector(&generator, 1));
                check_reach(actor, limb, rp_vec3_scale(line, distance));
                check_reach(actor, limb, rp_vec3_scale(line, -distance));
                check_reach(actor, limb, rp_vec3_scale(aside, distance));
            }
            for (int trial = 0; trial < 100; trial++) {
                check_reach(actor, limb, random_vector(&generator, limb->most_span * 0.8F));
            }
        }
        dummy_destroy(actor);
    }
}

TEST(ik_leaves_a_limb_alone_at_its_target_and_follows_a_moving_one_without_jumps) {
    dummy *actor = dummy_create(builds[0], "");
    for (const reacher *limb = reachers; limb < reachers + RP_COUNT_OF(reachers); limb++) {
        rp_vec3 start = dummy_rest_place(actor, limb->last);
        rp_vec3 end = rp_vec3_along(dummy_rest_place(actor, limb->first),
                                    (rp_vec3){0.4F, -0.3F, 0.1F}, limb->most_span);
        reach_for(actor, limb, start);
        assert_near(dummy_difference(actor->shown, actor->rest), 0, 0.001);
        for (int step = 1; step <= 500; step++) {
            rp_matrix before[DUMMY_BONES];
            memcpy(before, actor->shown, sizeof before);
            float part = (float)step / 500;
            reach_for(actor, limb, rp_vec3_blend(start, end, part * part));
            assert_near(dummy_difference(actor->shown, before), 0, 0.015);
        }
    }
    dummy_destroy(actor);
}

TEST(a_straight_chain_bows_to_the_same_side_wherever_it_points) {
    dummy *actor = dummy_create(builds[1], "{'type':'aim','bones':{'hips':1}},{'type':'fabrik',"
                                           "'from':'tail0','to':'tail6','target':'hips'}");
    dummy_frame(actor, 0);
    rp_vec3 hips = dummy_place(actor, "hips");
    rp_vec3 bulge = rp_vec3_subtract(dummy_place(actor, "tail3"), hips);
    for (int degrees = -20; degrees <= 20; degrees += 40) {
        actor->stance.aim_yaw = (float)degrees * DEGREES;
        dummy_frame(actor, 0);
        assert_at(dummy_place(actor, "tail3"),
                  rp_vec3_add(hips, dummy_direction(actor, "hips", bulge)), 0.001);
    }
    dummy_destroy(actor);
}

TEST(a_second_hand_holds_on_while_the_first_aims) {
    for (size_t build = 0; build < RP_COUNT_OF(builds); build++) {
        dummy *actor = dummy_create(builds[build],
                                    "{'type':'aim','bones':{'chest':0.7,'right_upper_arm':0.3}},"
                                    "{'type':'two_bone','limb':'left_hand','target':'right_hand',"
                                    "'offset':[0,0.1,0],'rotation':[1,0,0,0]}");
        for (int degrees = -60; degrees <= 60; degrees += 10) {
            actor->stance.aim_pitch = (float)degrees * DEGREES;
            dummy_frame(actor, 0);
            const rp_matrix *right = &actor->shown[dummy_bone(actor, "right_hand")];
            const rp_matrix *left = &actor->shown[dummy_bone(actor, "left_hand")];
            assert_at(left->origin, rp_vec3_along(right->origin, rp_vec3_normalize(right->y), 0.1F),
                      0.001);
            assert_at(left->x, right->x, 1e-6);
            assert_at(left->y, rp_vec3_scale(right->y, -1), 1e-6);
        }
        dummy_destroy(actor);
    }
}

TEST(a_stance_lowers_the_hips_over_planted_feet_as_its_tags_say) {
    for (size_t build = 0; build < RP_COUNT_OF(builds); build++) {
        dummy *actor = dummy_create(builds[build], "{'type':'stance','tag':'T4','unless':'T2'}");
        static const float cases[][3] = {{0, 0, 0}, {0.5F, 0, 0.05F}, {1, 1, 0}, {1, 0, 0.1F}};
        for (size_t index = 0; index < RP_COUNT_OF(cases); index++) {
            actor->stance.switches[0] = cases[index][0];
            actor->stance.switches[1] = cases[index][1];
            dummy_frame(actor, 0);
            assert_near(dummy_place(actor, "hips").y, 0.95 - cases[index][2], 1e-5);
            assert_at(dummy_place(actor, "left_foot"), dummy_rest_place(actor, "left_foot"), 1e-4);
            assert_at(dummy_place(actor, "right_toe"), dummy_rest_place(actor, "right_toe"), 1e-4);
        }
        assert_true(dummy_place(actor, "left_shin").z > 0.15F);
        dummy_destroy(actor);
    }
}

TEST(bend_says_where_a_straight_limb_goes) {
    dummy *actor = dummy_create(builds[2], "{'type':'two_bone','limb':'left_foot',"
                                           "'offset':[0.1,0.3,0],'bend':[1,0,0]}");
    dummy_frame(actor, 0);
    assert_true(dummy_place(actor, "left_shin").x > 0.3F);
    dummy_destroy(actor);
}

#define AIM "{'type':'aim','bones':{'chest':0.5,'spine':0.25,'head':0.25},'pitch':[-30,50]}"

TEST(aim_is_spread_over_bones_within_limits) {
    static const float cases[][4] = {{20, 40, 20, 40}, {-100, 80, -70, 50}, {0, -80, 0, -30}};
    for (size_t build = 0; build < RP_COUNT_OF(builds); build++) {
        dummy *actor = dummy_create(builds[build], AIM);
        actor->stance.facing = 3;
        for (size_t index = 0; index < RP_COUNT_OF(cases); index++) {
            actor->stance.aim_yaw = rp_wrap_angle(3 + cases[index][0] * DEGREES);
            actor->stance.aim_pitch = cases[index][1] * DEGREES;
            dummy_frame(actor, 0);
            assert_at(dummy_direction(actor, "head", RP_FORWARD),
                      rp_vec3_facing(cases[index][2] * DEGREES, cases[index][3] * DEGREES), 1e-4);
        }
        assert_at(dummy_direction(actor, "chest", RP_FORWARD), rp_vec3_facing(0, -22.5F * DEGREES),
                  1e-4);
        dummy_destroy(actor);
    }
}

TEST(aim_has_no_jump_all_the_way_round) {
    dummy *actor = dummy_create(builds[0], AIM);
    dummy_frame(actor, 0);
    for (int degrees = 1; degrees <= 720; degrees++) {
        rp_vec3 before = dummy_direction(actor, "head", RP_FORWARD);
        actor->stance.aim_yaw = (float)degrees * DEGREES;
        dummy_frame(actor, 0);
        assert_at(dummy_direction(actor, "head", RP_FORWARD), before, 2 * DEGREES);
    }
    dummy_destroy(actor);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ik_gets_as_near_as_the_bones_allow),
        cmocka_unit_test(
            ik_leaves_a_limb_alone_at_its_target_and_follows_a_moving_one_without_jumps),
        cmocka_unit_test(a_straight_chain_bows_to_the_same_side_wherever_it_points),
        cmocka_unit_test(a_second_hand_holds_on_while_the_first_aims),
        cmocka_unit_test(a_stance_lowers_the_hips_over_planted_feet_as_its_tags_say),
        cmocka_unit_test(bend_says_where_a_straight_limb_goes),
        cmocka_unit_test(aim_is_spread_over_bones_within_limits),
        cmocka_unit_test(aim_has_no_jump_all_the_way_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
