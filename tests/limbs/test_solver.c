// The limbs alone, on hips that go where the test says.
#include "base/hash.h"
#include "destruction/ruin.h"
#include "limbs/yard.h"

#include <stdlib.h>

static const float gravity = 20;
static const float lying_height = 0.15F;

typedef struct {
    table *table;
    rp_arena arena;
    const rp_rig *rig;
    rp_limp_body *limp;
    rp_puppet puppet;
    rp_matrix rest[MOST_BONES];
    rp_matrix bones[MOST_BONES];
    rp_limp_drive drive;
    skeleton shown;
} dummy;

static int open_dummy(void **state) {
    dummy *self = rp_allocate(1, sizeof *self);
    self->table = yard_load();
    self->rig = &self->table->game->rigs[0];
    const rp_skeleton *bones = &self->rig->model->skeleton;
    self->limp = rp_limp_create(&self->arena, self->rig);
    self->puppet = (rp_puppet){.rig = self->rig,
                               .subtrees = rp_subtrees_of(&self->arena, bones),
                               .pose = rp_pose_create(&self->arena, bones),
                               .matrices = self->bones};
    rp_pose_to_model(self->puppet.pose, &self->rig->placement, self->rest);
    table_start(self->table, &(table_options){0});
    *state = self;
    return 0;
}

static int close_dummy(void **state) {
    dummy *self = *state;
    table_close(self->table);
    rp_arena_release(&self->arena);
    free(self);
    return 0;
}

static void show(dummy *self) {
    rp_pose_rest(self->puppet.pose);
    rp_puppet_begin(&self->puppet, false);
    rp_limp_turn_bones(self->limp, &self->puppet, RP_NO_ROTATION);
    rp_puppet_finish(&self->puppet);
    rp_vec3 feet =
        rp_vec3_subtract(rp_limp_hips(self->limp).place, self->rig->ragdoll->bodies[0].from);
    self->shown = skeleton_in_world(self->bones, self->rig->model->skeleton.bone_count,
                                    (rp_placing){feet, RP_NO_ROTATION});
}

static dummy *stand(void **state, rp_vec3 feet) {
    dummy *self = *state;
    rp_vec3 hips = rp_vec3_add(feet, self->rig->ragdoll->bodies[0].from);
    self->drive = (rp_limp_drive){.hips = {hips, RP_NO_ROTATION},
                                  .gravity = gravity,
                                  .level = &self->table->world->ruin->level,
                                  .goal = self->rest,
                                  .has_reflexes = true,
                                  .wound = RP_NONE};
    rp_limp_take_pose(self->limp, self->rest, (rp_placing){feet, RP_NO_ROTATION});
    show(self);
    return self;
}

// Returns the largest step of a bone.
static float advance(dummy *self, float seconds) {
    skeleton before = self->shown;
    rp_limp_advance(self->limp, &self->drive, seconds);
    show(self);
    return largest_step(&before, &self->shown);
}

static void wait(dummy *self, float seconds) {
    for (int frame = 0; frame < rp_round(seconds * 60); frame++) {
        advance(self, 1.0F / 60);
    }
}

static rp_vec3 place_of(const dummy *self, const char *bone) {
    return self->shown.places[bone_named(self->table, bone)];
}

static rp_quat rotation_of(const dummy *self, uint32_t index) {
    const rp_ragdoll_body *body = &self->rig->ragdoll->bodies[index];
    return rp_ragdoll_body_rotation(body, &self->bones[body->bone]);
}

static rp_vec3 point_of(const dummy *self, uint32_t index, float fraction) {
    const rp_ragdoll_body *body = &self->rig->ragdoll->bodies[index];
    rp_vec3 along =
        rp_quat_rotate(rotation_of(self, index), rp_vec3_subtract(body->to, body->from));
    return rp_vec3_along(self->shown.places[body->bone], along, fraction);
}

// How far the limbs' surface goes beyond a plane.
static float depth_beyond(const dummy *self, rp_vec3 normal, float level) {
    float depth = -FLT_MAX;
    for (uint32_t index = 1; index < self->rig->ragdoll->body_count; index++) {
        float height = rp_vec3_dot(point_of(self, index, 1), normal) - level;
        depth = rp_max(depth, self->rig->ragdoll->bodies[index].radius - height);
    }
    return depth;
}

// In degrees, and by other arithmetic than the solver's.
static float worst_joint(const dummy *self) {
    float worst = 0;
    for (uint32_t index = 1; index < self->rig->ragdoll->body_count; index++) {
        const rp_ragdoll_body *body = &self->rig->ragdoll->bodies[index];
        const rp_ragdoll_joint *joint = &body->joint;
        rp_quat turn = rp_quat_multiply(rp_quat_inverse(rotation_of(self, body->parent)),
                                        rotation_of(self, index));
        rp_vec3 along = rp_vec3_normalize(rp_vec3_subtract(body->to, body->from));
        rp_vec3 pointer = rp_quat_rotate(turn, joint->is_hinge ? joint->axis : along);
        float swing = acosf(rp_clamp(rp_vec3_dot(pointer, joint->axis), -1, 1));
        worst = rp_max(worst, swing - joint->swing);
        if (joint->is_hinge) {
            float bend = rp_vec3_dot(rp_quat_to_vector(turn), joint->axis);
            worst = rp_max(worst, rp_max(joint->least - bend, bend - joint->most));
        }
    }
    return worst / RP_RADIANS_PER_DEGREE;
}

static void assert_lengths_are_kept(const dummy *self) {
    const rp_skeleton *bones = &self->rig->model->skeleton;
    for (uint32_t bone = 0; bone < bones->bone_count; bone++) {
        uint16_t parent = bones->bones[bone].parent;
        if (parent != RP_NO_BONE) {
            assert_near(rp_vec3_distance(self->bones[bone].origin, self->bones[parent].origin),
                        rp_vec3_distance(self->rest[bone].origin, self->rest[parent].origin), 1e-5);
        }
    }
}

// Over in 0.6 s, like a plank, towards that yaw.
static rp_placing toppled(const dummy *self, rp_vec3 feet, float yaw, float seconds) {
    float part = rp_min(seconds / 0.6F, 1);
    float angle = part * part * RP_PI / 2;
    float height = self->rig->ragdoll->bodies[0].from.y;
    rp_vec3 place = rp_vec3_along(feet, rp_vec3_facing(yaw, 0), height * sinf(angle));
    place.y += lying_height + (height - lying_height) * cosf(angle);
    return (rp_placing){place, rp_quat_about(rp_vec3_facing(yaw + RP_PI / 2, 0), angle)};
}

static void topple(dummy *self, rp_vec3 feet, float yaw, int rate, float seconds) {
    for (int frame = 1; frame <= rp_round(seconds * (float)rate); frame++) {
        self->drive.hips = toppled(self, feet, yaw, (float)frame / (float)rate);
        advance(self, 1 / (float)rate);
    }
}

TEST(limbs_hang_down_from_hips_that_are_held_level) {
    dummy *self = stand(state, (rp_vec3){0, 5, 0});
    for (int frame = 1; frame <= 30; frame++) {
        self->drive.hips.rotation = rp_quat_about(RP_LEFT, (float)frame / 30 * RP_PI / 2);
        advance(self, 1.0F / 60);
    }
    wait(self, 3);

    // An arm is 0.56 m to the wrist, and a leg 0.82 m to the ankle.
    assert_near(place_of(self, "left_upper_arm").y - place_of(self, "left_hand").y, 0.56, 0.08);
    assert_near(place_of(self, "left_thigh").y - place_of(self, "left_foot").y, 0.82, 0.08);
}

TEST(limbs_keep_their_velocity_and_weigh_nothing_in_free_fall) {
    const rp_vec3 start = {0, 30, 0};
    const rp_vec3 velocity = {6, 3, 0};
    dummy *self = stand(state, start);
    rp_limp_take_motion(self->limp, self->rest, self->rest, 1, RP_NO_ROTATION, velocity);
    rp_vec3 hips = self->drive.hips.place;
    rp_vec3 to_head = rp_vec3_subtract(place_of(self, "head"), hips);
    for (int frame = 1; frame <= 12; frame++) {
        float time = (float)frame / 60;
        self->drive.hips.place = rp_vec3_along(hips, velocity, time);
        self->drive.hips.place.y -= gravity * time * time / 2;
        advance(self, 1.0F / 60);
    }
    rp_vec3 expected = rp_vec3_add(self->drive.hips.place, to_head);
    assert_near(rp_vec3_distance(place_of(self, "head"), expected), 0, 0.03);

    // The hips stop, and the rest goes on.
    wait(self, 0.1F);
    assert_true(place_of(self, "head").x > self->drive.hips.place.x + 0.15F);
    assert_true(place_of(self, "left_foot").x > self->drive.hips.place.x + 0.25F);
}

TEST(any_fall_keeps_lengths_and_limits_and_ends_at_rest_on_the_floor) {
    for (int way = 0; way < 12; way++) {
        dummy *self = stand(state, OPEN_FLOOR);
        for (int frame = 1; frame <= 200; frame++) {
            self->drive.hips = toppled(self, OPEN_FLOOR, (float)way * RP_PI / 6, (float)frame / 60);
            advance(self, 1.0F / 60);
            assert_lengths_are_kept(self);
            assert_near(rp_max(depth_beyond(self, RP_UP, 0), 0), 0, 0.025);
            assert_near(worst_joint(self), 0, 15);
        }
        assert_true(rp_limp_is_resting(self->limp));
        assert_near(advance(self, 1.0F / 60), 0, 0);
        assert_near(depth_beyond(self, RP_UP, 0), 0, 0.01);
        assert_near(worst_joint(self), 0, 4);

        // On its side, the head may rest as high as the upper shoulder.
        float breadth =
            rp_vec3_distance(place_of(self, "left_upper_arm"), place_of(self, "right_upper_arm"));
        assert_true(place_of(self, "head").y < (way % 6 == 3 ? breadth + 0.06F : 0.35F));
    }
}

TEST(no_limb_goes_through_the_torso_however_it_is_shaken) {
    dummy *self = stand(state, (rp_vec3){0, 10, 0});
    uint32_t generator = 1;
    rp_vec3 spin = {0};
    for (int frame = 0; frame < 900; frame++) {
        if (frame % 30 == 0) {
            spin = (rp_vec3){rp_random_fraction(&generator) - 0.5F,
                             rp_random_fraction(&generator) - 0.5F,
                             rp_random_fraction(&generator) - 0.5F};
        }
        self->drive.hips.rotation = rp_quat_normalize(rp_quat_multiply(
            rp_quat_from_vector(rp_vec3_scale(spin, 0.2F)), self->drive.hips.rotation));
        advance(self, 1.0F / 60);
        rp_vec3 chest = rp_vec3_blend(place_of(self, "chest"), place_of(self, "neck"), 0.3F);
        for (const char *const *bone = RP_WORDS("left_hand", "right_hand", "left_forearm",
                                                "right_forearm", "left_shin", "right_shin");
             *bone != NULL; bone++) {
            assert_true(rp_vec3_distance(place_of(self, *bone), chest) > 0.13F);
            assert_true(rp_vec3_distance(place_of(self, *bone), place_of(self, "spine")) > 0.13F);
        }
    }
}

TEST(a_thin_wall_stops_limbs_that_are_thrown_at_it) {
    const float speed = 12;
    dummy *self = stand(state, rp_vec3_add(BEFORE_WALL, (rp_vec3){0, 0.5F, -1}));
    rp_limp_take_motion(self->limp, self->rest, self->rest, 1, RP_NO_ROTATION,
                        (rp_vec3){0, 0, speed});
    float deepest = -1;
    for (int frame = 0; frame < 60; frame++) {
        self->drive.hips.place.z = rp_min(self->drive.hips.place.z + speed / 60, -0.3F);
        advance(self, 1.0F / 60);
        deepest = rp_max(deepest, depth_beyond(self, (rp_vec3){0, 0, -1}, 0));
    }
    assert_near(deepest, 0, 0.03);
}

TEST(a_fall_looks_alike_at_any_frame_rate_and_far_from_the_origin) {
    dummy *self = stand(state, OPEN_FLOOR);
    topple(self, OPEN_FLOOR, RP_PI, 60, 0.5F);
    skeleton expected = self->shown;
    for (int rate = 30; rate <= 144; rate += 114) {
        topple(stand(state, OPEN_FLOOR), OPEN_FLOOR, RP_PI, rate, 0.5F);
        assert_near(largest_step(&self->shown, &expected), 0, 0.05);
    }

    const rp_vec3 far = {2000, 0, 2000};
    stand(state, rp_vec3_add(OPEN_FLOOR, far))->drive.level = NULL;
    topple(self, rp_vec3_add(OPEN_FLOOR, far), RP_PI, 60, 0.5F);
    for (uint32_t bone = 0; bone < expected.count; bone++) {
        expected.places[bone] = rp_vec3_add(expected.places[bone], far);
    }
    assert_near(largest_step(&self->shown, &expected), 0, 0.05);
}

TEST(one_whose_fall_was_missed_lies_at_once) {
    for (uint32_t way = 0; way < 16; way++) {
        dummy *self = stand(state, OPEN_FLOOR);
        self->drive.hips = toppled(self, OPEN_FLOOR, (float)way * RP_PI / 4, 1);
        if (way < 8) {
            rp_limp_lay_out(self->limp, &self->drive, way);
            show(self);
        } else {
            advance(self, 5);
        }
        assert_near(depth_beyond(self, RP_UP, 0), 0, 0.015);
        assert_true(place_of(self, "head").y < 0.35F && place_of(self, "left_foot").y < 0.4F);
        assert_near(advance(self, 1.0F / 60), 0, 0.02);
    }
}

TEST(limbs_lie_on_a_structure_and_fall_when_it_is_broken) {
    dummy *self = stand(state, UNDER_TABLE);
    self->drive.hips = (rp_placing){rp_vec3_add(UNDER_TABLE, (rp_vec3){0, 0.4F + lying_height, 0}),
                                    rp_quat_about(RP_LEFT, RP_PI / 2)};
    rp_limp_lay_out(self->limp, &self->drive, 1);
    wait(self, 3);
    assert_true(rp_limp_is_resting(self->limp));
    assert_true(place_of(self, "left_hand").y > 0.4F);

    rp_ruin *ruin = self->table->world->ruin;
    assert_true(rp_ruin_break(ruin, (rp_break){RP_BREAK_PART, 0, 0}));
    rp_ruin_sort_out(ruin);
    wait(self, 1.5F);
    assert_true(place_of(self, "left_hand").y < 0.25F);
    rp_ruin_mend(ruin);
}

TEST(a_push_stirs_limbs_that_are_at_rest) {
    dummy *self = stand(state, OPEN_FLOOR);
    topple(self, OPEN_FLOOR, RP_PI, 60, 3.5F);
    rp_vec3 hand = place_of(self, "left_hand");
    rp_limp_push(self->limp, hand, (rp_vec3){0, 4, 0});
    wait(self, 0.1F);
    assert_true(place_of(self, "left_hand").y > hand.y + 0.1F);
}

TEST(strength_holds_the_pose_of_the_clip_until_it_fades) {
    float sags[3];
    for (int trial = 0; trial < 3; trial++) {
        dummy *self = stand(state, (rp_vec3){0, 5, 0});
        self->drive.strength = 1 - (float)trial / 2;
        self->drive.hips.rotation = rp_quat_about(RP_LEFT, 0.3F);
        rp_vec3 arm = rp_vec3_subtract(place_of(self, "head"), self->drive.hips.place);
        wait(self, 1.5F);
        rp_vec3 held =
            rp_vec3_add(self->drive.hips.place, rp_quat_rotate(self->drive.hips.rotation, arm));
        sags[trial] = rp_vec3_distance(place_of(self, "head"), held);
    }
    assert_true(sags[0] < 0.03F && sags[0] < sags[1] && sags[2] > 0.25F);
}

static uint16_t body_on(const dummy *self, const char *bone) {
    uint16_t index = 0;
    while (self->rig->ragdoll->bodies[index].bone != bone_named(self->table, bone)) {
        index++;
    }
    return index;
}

TEST(a_hand_goes_to_the_wound) {
    static const char *const cases[][2] = {{"spine", "left_forearm"},
                                           {"chest", "left_forearm"},
                                           {"head", "left_forearm"},
                                           {"left_forearm", "right_forearm"}};
    for (size_t index = 0; index < RP_COUNT_OF(cases); index++) {
        dummy *self = stand(state, (rp_vec3){0, 5, 0});
        self->drive.strength = 0.7F;
        self->drive.wound = body_on(self, cases[index][0]);
        wait(self, 0.7F);
        rp_vec3 hand = point_of(self, body_on(self, cases[index][1]), 1);
        float distance = rp_vec3_distance(hand, point_of(self, self->drive.wound, 0.5F));
        assert_near(distance - self->rig->ragdoll->bodies[self->drive.wound].radius, 0, 0.15);
    }
}

TEST(arms_reach_for_the_ground_only_with_strength) {
    float drops[2];
    for (int trial = 0; trial < 2; trial++) {
        dummy *self = stand(state, OPEN_FLOOR);
        self->drive.strength = trial == 0 ? 0.5F : 0;
        topple(self, OPEN_FLOOR, 0, 60, 0.53F);
        drops[trial] = place_of(self, "left_hand").z - place_of(self, "left_upper_arm").z;
    }

    // The body falls towards +z. Slack arms trail, and the others are ahead of their shoulders.
    assert_true(drops[0] > -0.1F && drops[0] > drops[1] + 0.15F);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(limbs_hang_down_from_hips_that_are_held_level),
        cmocka_unit_test(limbs_keep_their_velocity_and_weigh_nothing_in_free_fall),
        cmocka_unit_test(any_fall_keeps_lengths_and_limits_and_ends_at_rest_on_the_floor),
        cmocka_unit_test(no_limb_goes_through_the_torso_however_it_is_shaken),
        cmocka_unit_test(a_thin_wall_stops_limbs_that_are_thrown_at_it),
        cmocka_unit_test(a_fall_looks_alike_at_any_frame_rate_and_far_from_the_origin),
        cmocka_unit_test(one_whose_fall_was_missed_lies_at_once),
        cmocka_unit_test(limbs_lie_on_a_structure_and_fall_when_it_is_broken),
        cmocka_unit_test(a_push_stirs_limbs_that_are_at_rest),
        cmocka_unit_test(strength_holds_the_pose_of_the_clip_until_it_fades),
        cmocka_unit_test(a_hand_goes_to_the_wound),
        cmocka_unit_test(arms_reach_for_the_ground_only_with_strength)};
    return cmocka_run_group_tests(tests, open_dummy, close_dummy);
}
