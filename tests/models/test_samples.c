// Files from other tools, against poses that another engine computed.
#include "disk/reader.h"
#include "disk/walk.h"
#include "models/draft.h"
#include "support/samples.h"

#include <stdlib.h>

static double number_in(const rp_value *object, const char *key) {
    return rp_value_member(object, key)->number;
}

// Moves on past the three numbers.
static rp_vec3 take_vector(const rp_value **entry) {
    const rp_value *x = *entry;
    *entry = x->next->next->next;
    return (rp_vec3){(float)x->number, (float)x->next->number, (float)x->next->next->number};
}

static void assert_axes(const rp_matrix *matrix, const rp_value *entry) {
    const rp_vec3 axes[] = {matrix->x, matrix->y, matrix->z};
    for (int axis = 0; axis < 3; axis++) {
        rp_vec3 expected = take_vector(&entry);
        assert_near(rp_vec3_distance(axes[axis], expected), 0,
                    1e-3 * rp_vec3_length(expected) + 1e-6);
    }
}

static void assert_sample(const rp_skeleton *skeleton, const rp_matrix *matrices,
                          const rp_value *reference, const rp_value *sample) {
    const rp_value *position = rp_value_member(sample, "positions")->first;
    const rp_value *axes = rp_value_first(rp_value_member(sample, "axes"));
    RP_EACH_VALUE (node, rp_value_member(reference, "nodes")) {
        uint32_t bone = 0;
        while (skeleton->bones[bone].node != number_in(node, "index")) {
            bone++;
            assert_true(bone < skeleton->bone_count);
        }
        const rp_value *entry = position->first;
        assert_near(rp_vec3_distance(matrices[bone].origin, take_vector(&entry)), 0,
                    1e-4 * number_in(reference, "size"));
        position = position->next;
        if (axes != NULL) {
            assert_axes(&matrices[bone], axes->first);
            axes = axes->next;
        }
    }
}

static void assert_agrees(draft *file, const rp_value *reference) {
    const char *path = rp_value_member(reference, "file")->text;
    const rp_model *model = rp_model_load(&file->content, path, DRAFT_PLACE);
    assert_non_null(model);
    const rp_skeleton *skeleton = &model->skeleton;
    rp_pose *pose = rp_pose_create(&file->arena, skeleton);
    rp_matrix *matrices = RP_ARENA_NEW(&file->arena, rp_matrix, skeleton->bone_count);
    RP_EACH_VALUE (clip, rp_value_member(reference, "clips")) {
        uint32_t index = (uint32_t)number_in(clip, "index");
        const rp_keys *keys = rp_model_bake(&file->content, model, index, skeleton, DRAFT_PLACE);
        assert_near(model->animations[index].seconds, number_in(clip, "duration"), 1e-5);
        RP_EACH_VALUE (sample, rp_value_member(clip, "samples")) {
            rp_pose_sample(pose, keys, (float)number_in(sample, "time"));
            rp_pose_to_model(pose, &RP_IDENTITY, matrices);
            assert_sample(skeleton, matrices, reference, sample);
        }
    }
}

TEST(outside_samples_agree_with_their_reference_poses) {
    draft *file = *state;
    const char *folder = sample_path(&file->arena, "gltf");
    rp_paths names = {0};
    rp_disk_list(&file->arena, folder, &names, &file->report);
    for (uint32_t index = 0; index < names.count; index++) {
        rp_disk_read_file(&file->files, names.items[index],
                          rp_path_join(&file->arena, folder, names.items[index]), &file->report);
    }
    free((void *)names.items);
    uint32_t compared = 0;
    for (uint32_t index = 0; index < file->files.list.count; index++) {
        const rp_file *next = &file->files.list.items[index];
        if (strstr(next->path, ".poses.json") != NULL) {
            assert_agrees(file, rp_content_json(&file->content, next));
            compared++;
        } else if (strstr(next->path, ".gl") != NULL) {
            assert_non_null(rp_model_load(&file->content, next->path, DRAFT_PLACE));
        }
    }
    assert_true(compared > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DRAFT_TEST(outside_samples_agree_with_their_reference_poses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
