// Takes the root's travel out of a clip, as a curve for the body to follow.
#include "anim/library.h"

enum { KEYS_IN_SECOND = 60, MAX_ROOT_KEYS = 4096 };

static const rp_vec3 up = {0, 1, 0};
static const float least_turn = 1e-4F;

static rp_matrix root_of(const rp_rig *rig, const rp_pose *pose) {
    rp_transform local = rp_pose_get(pose, rig->root);
    rp_matrix matrix = rp_matrix_of(&local);
    return rp_matrix_multiply(&rig->root_parent, &matrix);
}

static float twist_between(const rp_matrix *first, const rp_matrix *second) {
    rp_quat change = rp_quat_multiply(rp_matrix_decompose(second).rotation,
                                      rp_quat_inverse(rp_matrix_decompose(first).rotation));
    return 2 * rp_atan2(change.y, change.w);
}

static float bounded(float metres) {
    return rp_clamp(rp_finite(metres), -RP_MAX_COORDINATE_METRES, RP_MAX_COORDINATE_METRES);
}

// Hips sway and roll, so only a bone that is a root and nothing else may turn the body.
static void bake_keys(rp_arena *arena, const rp_rig *rig, rp_clip *clip, rp_pose *pose) {
    uint32_t spans = rp_min_u32((uint32_t)(clip->seconds * KEYS_IN_SECOND + 0.99F), MAX_ROOT_KEYS);
    rp_root_key *keys = RP_ARENA_NEW(arena, rp_root_key, spans + 1);
    bool can_turn = rp_rig_role(rig, "root") != RP_NO_BONE;
    rp_pose_sample(pose, clip->keys, 0);
    rp_matrix first = root_of(rig, pose);
    for (uint32_t index = 1; index <= spans; index++) {
        rp_pose_sample(pose, clip->keys, clip->seconds * (float)index / (float)spans);
        rp_matrix root = root_of(rig, pose);
        rp_vec3 offset = rp_vec3_subtract(root.origin, first.origin);
        keys[index].offset =
            (rp_vec3){bounded(offset.x), clip->root_mode == RP_ROOT_FREE ? bounded(offset.y) : 0,
                      bounded(offset.z)};
        float twist = can_turn ? rp_finite(twist_between(&first, &root)) : 0;
        keys[index].yaw = keys[index - 1].yaw + rp_wrap_angle(twist - keys[index - 1].yaw);
    }
    clip->root_keys = keys;
    clip->root_key_count = spans + 1;
}

void rp_bake_root_motion(rp_library *library, const rp_rig *rig, rp_clip *clip) {
    rp_arena *arena = library->compiler->arena;
    rp_pose *pose = rp_pose_create(arena, &rig->model->skeleton);
    if (clip->root_mode != RP_ROOT_IN_PLACE) {
        bake_keys(arena, rig, clip, pose);
    }
    rp_clip_sample(pose, rig, clip, 0);
    clip->first_frame = pose;
}

// Each loop sets off the way that the one before has ended, so they are equal chords of a circle.
static rp_vec3 after_loops(rp_root_key whole, float loops, rp_vec3 within) {
    float sine = rp_sin(whole.yaw / 2);
    if (loops == 0 || fabsf(sine) < least_turn) {
        return rp_vec3_along(within, whole.offset, loops);
    }
    rp_vec3 chord = rp_quat_rotate(rp_quat_about(up, (loops - 1) * whole.yaw / 2), whole.offset);
    chord = rp_vec3_scale(chord, rp_sin(loops * whole.yaw / 2) / sine);
    chord.y = whole.offset.y * loops;
    return rp_vec3_add(chord, rp_quat_rotate(rp_quat_about(up, loops * whole.yaw), within));
}

rp_root_key rp_clip_root(const rp_clip *clip, double position) {
    if (clip->root_key_count == 0) {
        return (rp_root_key){0};
    }
    double share = position / RP_WHOLE_CLIP;
    float loops = clip->loops ? (float)floor(share) : 0;
    uint32_t spans = clip->root_key_count - 1;
    float place = rp_clamp((float)(share - loops), 0, 1) * (float)spans;
    uint32_t index = rp_min_u32((uint32_t)place, spans - 1);
    float fraction = place - (float)index;
    const rp_root_key *keys = clip->root_keys;
    rp_vec3 offset = rp_vec3_blend(keys[index].offset, keys[index + 1].offset, fraction);
    float yaw = keys[index].yaw + (keys[index + 1].yaw - keys[index].yaw) * fraction;
    return (rp_root_key){after_loops(keys[spans], loops, offset), yaw + keys[spans].yaw * loops};
}

void rp_clip_sample(rp_pose *out, const rp_rig *rig, const rp_clip *clip, float seconds) {
    rp_pose_sample(out, clip->keys, seconds);
    if (clip->root_key_count == 0) {
        return;
    }
    rp_root_key root =
        rp_clip_root(clip, rp_clamp(seconds / clip->seconds, 0, 1) * (double)RP_WHOLE_CLIP);
    rp_transform local = rp_pose_get(out, rig->root);
    rp_vec3 place =
        rp_vec3_subtract(rp_matrix_point(&rig->root_parent, local.translation), root.offset);
    if (root.yaw != 0) {
        rp_vec3 axis = rp_vec3_normalize(rp_matrix_direction(&rig->root_parent_inverse, up));
        place = rp_quat_rotate(rp_quat_about(up, -root.yaw), place);
        local.rotation = rp_quat_multiply(rp_quat_about(axis, -root.yaw), local.rotation);
    }
    local.translation = rp_matrix_point(&rig->root_parent_inverse, place);
    rp_pose_set(out, rig->root, &local);
}
