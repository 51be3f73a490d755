// Which clip a body gets up by, and facing where.
#include "character/attitude.h"
#include "ragdoll/falling.h"

// One that has ended up sitting is nearer to lying on its back.
static const float sitting_bias = 0.3F;

bool rp_lies_face_up(rp_quat hips) {
    return rp_rotation_front(hips).y + sitting_bias * rp_rotation_up(hips).y > 0;
}

// The yaw that brings the one rotation nearest to the other.
static float yaw_between(rp_quat from, rp_quat to) {
    rp_quat turn = rp_quat_multiply(to, rp_quat_inverse(from));
    return 2 * rp_atan2(turn.y, turn.w);
}

rp_get_up rp_choose_get_up(const rp_rig *rig, rp_quat hips, float view_yaw) {
    const rp_ragdoll_model *model = rig->ragdoll;
    const rp_get_ups *ways = rp_lies_face_up(hips) ? &model->face_up : &model->face_down;
    rp_get_up best = {0};
    float least_miss = FLT_MAX;
    for (uint32_t index = 0; index < ways->count; index++) {
        uint16_t clip = ways->clips[index];
        float heading = yaw_between(rp_ragdoll_clip_hips(model, clip, 0).rotation, hips);
        float ending = heading + rp_clip_root(&rig->clips[clip], RP_WHOLE_CLIP).yaw;
        float miss = rp_wrap_angle(view_yaw - ending);
        if (fabsf(miss) < least_miss) {
            least_miss = fabsf(miss);
            best = (rp_get_up){clip, heading + rp_clamp(miss, -model->max_turn, model->max_turn)};
        }
    }
    return best;
}
