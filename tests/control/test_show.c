// The nodes for show, and their leeway, which dummy_frame checks at every frame.
#include "base/hash.h"
#include "control/dummy.h"

#define LOOK_AT "{'type':'look_at','bones':{'neck':0.4,'head':0.6}"
#define REACTION \
    "{'type':'reaction','bones':{'hips':0.4,'spine':0.6,'chest':0.8,'neck':1,'head':1}}"
#define BODY "{'type':'lean'},{'type':'balance'}," REACTION "," LOOK_AT "},{'type':'foot_lock'}"
#define SPLINE "{'type':'spline','from':'tail0','to':'tail6'}"
#define PROP "{'type':'prop','from':'tail0','to':'tail6'}"

static const dummy_build plain = {.seed = 5};
static const dummy_build unbounded = {.seed = 6, .is_never_hit = true};
static const int frame_rates[] = {20, 60, 1000};

TEST(the_head_looks_at_a_point_within_limits) {
    static const float cases[][4] = {{30, 20, 30, 20}, {-100, -60, -70, -40}, {180, 0, 0, 0}};
    dummy *actor = dummy_create(plain, LOOK_AT ",'bias':0}");
    actor->stance.position = (rp_vec3){5, 1, 2};
    actor->stance.facing = 1;
    actor->show.has_gaze = true;
    for (size_t index = 0; index < RP_COUNT_OF(cases); index++) {
        rp_vec3 sight = rp_vec3_facing(1 + cases[index][0] * DEGREES, cases[index][1] * DEGREES);
        actor->show.gaze = rp_vec3_along((rp_vec3){5, 2.6F, 2}, sight, 10);
        dummy_wait(actor, 1, 30);
        assert_at(dummy_direction(actor, "head", RP_FORWARD),
                  rp_vec3_facing(cases[index][2] * DEGREES, cases[index][3] * DEGREES), 0.001);
    }
    dummy_destroy(actor);
}

TEST(the_gaze_wanders_a_little_by_its_seed) {
    dummy *actors[3];
    for (uint32_t index = 0; index < 3; index++) {
        actors[index] = dummy_create(plain, LOOK_AT ",'bias':3}");
        actors[index]->show.seed = index / 2;
    }
    float most_apart = 0;
    for (int frame = 0; frame < 200; frame++) {
        rp_vec3 sights[3];
        for (int index = 0; index < 3; index++) {
            dummy_frame(actors[index], 0.1F);
            sights[index] = dummy_direction(actors[index], "head", RP_FORWARD);
            assert_at(sights[index], RP_FORWARD, 3 * DEGREES);
        }
        assert_at(sights[0], sights[1], 0);
        most_apart = rp_max(most_apart, rp_vec3_distance(sights[0], sights[2]));
    }
    assert_true(most_apart > 2 * DEGREES);
    for (int index = 0; index < 3; index++) {
        dummy_destroy(actors[index]);
    }
}

TEST(the_body_leans_where_it_is_steered) {
    dummy *actor = dummy_create(unbounded, "{'type':'lean','angle':10}");
    actor->stance.facing = 90 * DEGREES;
    actor->show.intent = (rp_vec3){1, 0, 0};
    dummy_wait(actor, 1, 30);
    assert_at(dummy_direction(actor, "chest", RP_UP), rp_vec3_facing(0, 80 * DEGREES), 0.001);
    assert_at(dummy_place(actor, "left_toe"), dummy_rest_place(actor, "left_toe"), 0.001);
    dummy_destroy(actor);
}

// Bowing by 5 degrees puts the head, a third of the mass, 0.5 sin 5 = 4.36 cm forwards.
TEST(the_hips_balance_a_bow_while_standing) {
    dummy *actor = dummy_create(plain, "{'type':'aim','bones':{'spine':1}},{'type':'balance'}");
    actor->stance.aim_pitch = -5 * DEGREES;
    dummy_wait(actor, 1, 30);
    assert_near(dummy_place(actor, "hips").z, -0.0436 / 3, 1e-4);
    assert_at(dummy_place(actor, "left_toe"), dummy_rest_place(actor, "left_toe"), 0.001);
    actor->stance.aim_pitch = -60 * DEGREES;
    dummy_wait(actor, 1, 30);
    assert_near(dummy_place(actor, "hips").z, -0.03, 1e-4);
    actor->show.velocity.z = 3;
    dummy_wait(actor, 1, 30);
    assert_near(dummy_place(actor, "hips").z, 0, 1e-4);
    dummy_destroy(actor);
}

static void check_reaction(dummy_build build, rp_vec3 impulse) {
    dummy *actor = dummy_create(build, REACTION);
    rp_control_push(actor->memory, dummy_rest_place(actor, "chest"), impulse);
    float furthest = 0;
    for (int frame = 0; frame < 90; frame++) {
        dummy_frame(actor, 1.0F / 60);
        for (const char *const *end = RP_WORDS("left_hand", "right_hand", "left_toe", "right_foot");
             *end != NULL; end++) {
            assert_at(dummy_place(actor, *end), dummy_rest_place(actor, *end), 0.001);
        }
        rp_vec3 gap =
            rp_vec3_subtract(dummy_place(actor, "chest"), dummy_rest_place(actor, "chest"));
        furthest = rp_max(furthest, rp_vec3_dot(gap, rp_vec3_normalize(impulse)));
    }
    assert_true(furthest > 0.02F);
    assert_near(dummy_difference(actor->shown, actor->rest), 0, 1e-4);
    dummy_destroy(actor);
}

TEST(a_blow_moves_the_trunk_its_way_and_not_the_hands_or_feet) {
    check_reaction(plain, (rp_vec3){0, 0, -2});
    check_reaction((dummy_build){.is_mirrored = true}, (rp_vec3){30, 0, 0});
    check_reaction(unbounded, (rp_vec3){3, 0, 3});
}

// Frames of 1 ms. What goes fastest is a knee as its leg leaves full stretch.
TEST(the_leeway_is_kept_without_jumps_however_hard_the_blow) {
    static const float speeds[] = {1, 4, 20};
    for (uint32_t trial = 0; trial < 18; trial++) {
        dummy *actor = dummy_create((dummy_build){.has_straight_legs = trial % 2 == 1}, BODY);
        uint32_t generator = trial;
        actor->show.intent = random_vector(&generator, 0.5F);
        rp_vec3 direction = rp_vec3_normalize(random_vector(&generator, 1));
        rp_control_push(actor->memory, RP_UP, rp_vec3_scale(direction, speeds[trial % 3]));
        dummy_frame(actor, 0.02F);
        for (int frame = 0; frame < 800; frame++) {
            rp_matrix before[DUMMY_BONES];
            memcpy(before, actor->shown, sizeof before);
            dummy_frame(actor, 0.001F);
            for (uint32_t index = 0; index < actor->rig.hit_bones.count; index++) {
                uint16_t bone = actor->rig.hit_bones.items[index];
                assert_at(actor->shown[bone].origin, before[bone].origin, 0.006);
            }
        }
        dummy_destroy(actor);
    }
}

TEST(the_frame_rate_does_not_change_the_motion) {
    dummy *actors[RP_COUNT_OF(frame_rates)];
    for (size_t rate = 0; rate < RP_COUNT_OF(frame_rates); rate++) {
        dummy *actor = actors[rate] = dummy_create(plain, LOOK_AT "},{'type':'lean'}," REACTION);
        actor->show.intent = RP_LEFT;
        actor->show.has_gaze = true;
        actor->show.gaze = (rp_vec3){3, 3, 3};
        rp_control_push(actor->memory, RP_UP, (rp_vec3){0, 0, 1});
        dummy_wait(actor, 0.15F, frame_rates[rate]);
        assert_true(dummy_difference(actor->shown, actor->rest) > 0.02F);
        assert_near(dummy_difference(actor->shown, actors[0]->shown), 0, 2e-4);
    }
    for (size_t rate = 0; rate < RP_COUNT_OF(frame_rates); rate++) {
        dummy_destroy(actors[rate]);
    }
}

TEST(a_long_body_follows_its_head_round_a_circle_and_backs_up) {
    for (size_t rate = 0; rate < RP_COUNT_OF(frame_rates); rate++) {
        dummy *actor = dummy_create(plain, SPLINE);
        dummy_frame(actor, 0);
        assert_near(dummy_difference(actor->shown, actor->rest), 0, 0.001);
        for (int frame = 0; frame <= 5 * frame_rates[rate]; frame++) {
            float seconds = (float)frame / (float)frame_rates[rate];
            float angle = seconds < 4.5F ? seconds : 9 - seconds;
            actor->stance.position = rp_vec3_facing(angle, 0);
            actor->stance.facing = angle + 90 * DEGREES;
            actor->show.is_teleported = frame == 0;
            dummy_frame(actor, 1 / (float)frame_rates[rate]);
            for (const char *const *bone = RP_WORDS("tail1", "tail3", "tail6");
                 seconds > 2 && *bone != NULL; bone++) {
                rp_vec3 place = rp_vec3_level(dummy_world_place(actor, *bone));
                assert_near(rp_vec3_length(place), sqrt(1 + 0.1 * 0.1), 0.005);
            }
        }
        dummy_destroy(actor);
    }
}

// Let go from level, a pendulum takes 1.854 sqrt(length / g) to reach the bottom: 0.5 s here.
TEST(a_prop_swings_as_a_pendulum) {
    for (size_t rate = 0; rate < RP_COUNT_OF(frame_rates); rate++) {
        dummy *actor = dummy_create(
            plain, "{'type':'prop','from':'tail0','to':'tail1','damping':0,'gravity':2.75}");
        dummy_frame(actor, 0);
        dummy_wait(actor, 0.5F, frame_rates[rate]);
        assert_at(dummy_place(actor, "tail1"), ((rp_vec3){0, 0.75F, -0.1F}), 0.006);
        dummy_destroy(actor);
    }
}

TEST(a_prop_hangs_down_and_trails_when_its_bearer_speeds_up) {
    for (size_t rate = 0; rate < RP_COUNT_OF(frame_rates); rate++) {
        dummy *actor = dummy_create(plain, PROP);
        actor->stance.facing = 90 * DEGREES;
        dummy_wait(actor, 6, frame_rates[rate]);
        assert_at(dummy_place(actor, "tail6"), ((rp_vec3){0, -0.25F, -0.1F}), 0.005);
        for (int frame = 1; frame <= 4 * frame_rates[rate]; frame++) {
            float seconds = (float)frame / (float)frame_rates[rate];
            actor->stance.position.x = 0.98F * seconds * seconds / 2;
            dummy_frame(actor, 1 / (float)frame_rates[rate]);
        }
        assert_near(dummy_place(actor, "tail6").z, -0.1 - 1.2 * sin(atan(0.1)), 0.015);
        dummy_destroy(actor);
    }
}

TEST(wild_input_leaves_a_sound_pose) {
    static const float times[] = {0, 1e-9F, 0.001F, 0.016F, 0.3F, 1e9F, -1, NAN};
    static const float leeways[] = {LEEWAY, LEEWAY, 0.001F, 0};
    dummy *actor = dummy_create(
        (dummy_build){.has_straight_legs = true},
        "{'type':'foot_ik'},{'type':'prop','from':'left_upper_arm','to':'left_hand'}," BODY
        "," SPLINE "," PROP);
    dummy_set_level(actor, "{'kind':'stairs','size':[4,2,4],'steps':8}");
    uint32_t generator = 9;
    for (int frame = 0; frame < 3000; frame++) {
        float reach = frame % 100 == 0 ? 3000 : 2;
        if (frame % 7 == 0 || reach > 2) {
            actor->stance.position = random_vector(&generator, reach);
            actor->stance.facing = random_vector(&generator, 9).x;
            rp_control_push(actor->memory, actor->stance.position, random_vector(&generator, 1e9F));
        }
        rp_control_push(actor->memory, RP_UP, (rp_vec3){.x = frame % 2 == 0 ? NAN : INFINITY});
        actor->show.has_gaze = true;
        actor->show.gaze = frame % 5 == 0 ? (rp_vec3){.y = NAN} : random_vector(&generator, reach);
        actor->show.intent = random_vector(&generator, 0.5F);
        actor->show.leeway = leeways[rp_random_below(&generator, RP_COUNT_OF(leeways))];
        dummy_frame(actor, times[rp_random_below(&generator, RP_COUNT_OF(times))]);
    }
    dummy_destroy(actor);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_head_looks_at_a_point_within_limits),
        cmocka_unit_test(the_gaze_wanders_a_little_by_its_seed),
        cmocka_unit_test(the_body_leans_where_it_is_steered),
        cmocka_unit_test(the_hips_balance_a_bow_while_standing),
        cmocka_unit_test(a_blow_moves_the_trunk_its_way_and_not_the_hands_or_feet),
        cmocka_unit_test(the_leeway_is_kept_without_jumps_however_hard_the_blow),
        cmocka_unit_test(the_frame_rate_does_not_change_the_motion),
        cmocka_unit_test(a_long_body_follows_its_head_round_a_circle_and_backs_up),
        cmocka_unit_test(a_prop_swings_as_a_pendulum),
        cmocka_unit_test(a_prop_hangs_down_and_trails_when_its_bearer_speeds_up),
        cmocka_unit_test(wild_input_leaves_a_sound_pose),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
