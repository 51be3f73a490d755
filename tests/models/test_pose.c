// Blending and adding, on an arm of two bones whose results can be worked out on paper.
#include "models/draft.h"

static const rp_vec3 x_axis = {1, 0, 0};
static const rp_vec3 z_axis = {0, 0, 1};

static const rp_bone arm_bones[] = {{"upper", 0, RP_NO_BONE, {{0, 1, 0}, {0, 0, 0, 1}, {1, 1, 1}}},
                                    {"lower", 1, 0, {{2, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}}}};

static rp_pose *arm_turned(draft *file, const rp_skeleton *arm, rp_vec3 axis, float degrees) {
    rp_pose *pose = rp_pose_create(&file->arena, arm);
    rp_transform upper = rp_pose_get(pose, 0);
    upper.rotation = rp_quat_about(axis, degrees * RP_RADIANS_PER_DEGREE);
    rp_pose_set(pose, 0, &upper);
    return pose;
}

static rp_vec3 elbow_of(const rp_pose *pose) {
    rp_matrix matrices[2];
    rp_pose_to_model(pose, &RP_IDENTITY, matrices);
    return matrices[1].origin;
}

TEST(a_blend_goes_the_shorter_way_round) {
    draft *file = *state;
    rp_skeleton arm = rp_skeleton_create(&file->arena, arm_bones, 2);
    rp_pose *from = arm_turned(file, &arm, z_axis, 170);
    rp_pose *out = rp_pose_create(&file->arena, &arm);
    rp_pose_blend(out, from, arm_turned(file, &arm, z_axis, -170), 0.5F, NULL);
    assert_at(elbow_of(out), -2, 1, 0);
    rp_pose_blend(out, from, arm_turned(file, &arm, z_axis, 90), 1, NULL);
    assert_at(elbow_of(out), 0, 3, 0);
    rp_pose_copy(from, out);
    rp_pose_rest(out);
    assert_at(elbow_of(from), 0, 3, 0);
    assert_at(elbow_of(out), 2, 1, 0);
}

TEST(a_mask_weighs_each_bone) {
    draft *file = *state;
    rp_skeleton arm = rp_skeleton_create(&file->arena, arm_bones, 2);
    rp_pose *out = rp_pose_create(&file->arena, &arm);
    rp_pose *to = arm_turned(file, &arm, z_axis, 90);
    rp_pose_set(to, 1, &(rp_transform){{6, 0, 0}, RP_NO_ROTATION, {5, 1, 1}});
    rp_pose_blend(out, out, to, 0.5F, rp_mask_create(&file->arena, &arm, (float[]){0, 0.5F}));
    assert_at(elbow_of(out), 3, 1, 0);
    assert_at(rp_pose_get(out, 1).scale, 2, 1, 1);
}

// The base has rolled about x, so the bone's own z is the world's -y.
TEST(adding_turns_a_bone_in_its_own_frame) {
    draft *file = *state;
    rp_skeleton arm = rp_skeleton_create(&file->arena, arm_bones, 2);
    rp_pose *base = arm_turned(file, &arm, x_axis, 90);
    rp_pose *reference = arm_turned(file, &arm, z_axis, 30);
    rp_pose *pose = arm_turned(file, &arm, z_axis, 120);
    rp_pose_set(pose, 1, &(rp_transform){{4, 0, 0}, RP_NO_ROTATION, {1, 1, 1}});
    rp_pose *out = rp_pose_create(&file->arena, &arm);
    rp_pose_add(out, base, pose, reference, 1, NULL);
    assert_at(elbow_of(out), 0, 1, 4);
    rp_pose_add(out, base, pose, reference, 0, NULL);
    assert_at(elbow_of(out), 2, 1, 0);
    rp_pose_add(pose, base, pose, reference, 0.5F, NULL);
    assert_at(elbow_of(pose), 3 * sqrt(0.5), 1, 3 * sqrt(0.5));
}

static const rp_model *load_waving(draft *file, const char *name) {
    DRAFT_FLOATS(file, 1, 0, 2);
    DRAFT_FLOATS(file, 3, 2, 0, 0, 4, 0, 0);
    return draft_load(file,
                      rp_arena_format(&file->arena,
                                      "`nodes`:[{`name`:`%s`}],`animations`:[{`name`:`wave`,"
                                      "`samplers`:[{`input`:0,`output`:1}],`channels`:[{"
                                      "`sampler`:0,`target`:{`node`:0,`path`:`translation`}}]}]",
                                      name));
}

TEST(another_skeleton_is_matched_by_name) {
    draft *file = *state;
    rp_skeleton arm = rp_skeleton_create(&file->arena, arm_bones, 2);
    const rp_keys *keys =
        rp_model_bake(&file->content, load_waving(file, "lower"), 0, &arm, DRAFT_PLACE);
    rp_pose *pose = arm_turned(file, &arm, z_axis, 90);
    rp_pose_sample(pose, keys, 1);
    assert_at(elbow_of(pose), 3, 1, 0);
    rp_pose_sample(pose, keys, NAN);
    assert_true(isfinite(elbow_of(pose).x));
}

TEST(a_bone_that_the_skeleton_lacks_is_named) {
    draft *file = *state;
    rp_skeleton arm = rp_skeleton_create(&file->arena, arm_bones, 2);
    assert_null(rp_model_bake(&file->content, load_waving(file, "tail"), 0, &arm, DRAFT_PLACE));
    assert_string_equal(draft_error(file),
                        "user.json:3:7: animations[0] (\"wave\") of models/test.glb: it moves "
                        "nodes[0] (\"tail\"), but the skeleton has no bone of that name");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DRAFT_TEST(a_blend_goes_the_shorter_way_round),
        DRAFT_TEST(a_mask_weighs_each_bone),
        DRAFT_TEST(adding_turns_a_bone_in_its_own_frame),
        DRAFT_TEST(another_skeleton_is_matched_by_name),
        DRAFT_TEST(a_bone_that_the_skeleton_lacks_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
