#include "secondary/helpers.h"

#include "anim/pose_channels.h"
#include "anim/solver_math.h"

// Beyond this, a twist's share unwinds, so that it is gone when the source has come full circle.
static const float greatest_twist = 1.5F * RP_PI;

// From its rest, in its parent's frame.
static rp_quat turn_of(const rp_outfit *outfit, const rp_helper_source *source,
                       const rp_pose *pose) {
    return rp_quat_multiply(rp_pose_rotation(pose, source->bone),
                            rp_quat_inverse(outfit->bones[source->bone].rest.rotation));
}

// The angle nearest to the earlier one. A joint that is bent right back has none of its own.
static float follow_twist(rp_quat turn, rp_vec3 axis, float earlier) {
    float sine = rp_vec3_dot((rp_vec3){turn.x, turn.y, turn.z}, axis);
    if (!(sine * sine + turn.w * turn.w > 1e-4F)) {
        return earlier;
    }
    float wrapped = rp_wrap_angle(2 * rp_atan2(sine, turn.w));
    float angle = earlier + rp_wrap_angle(wrapped - earlier);
    return fabsf(angle) < 2 * RP_PI ? angle : rp_finite(wrapped);
}

// How far the limb has swung: about the source's axis, or else in any direction.
static float bend_of(const rp_helper_source *source, rp_quat turn) {
    rp_vec3 before = rp_vec3_across(source->along, source->axis);
    rp_vec3 after = rp_quat_rotate(turn, source->along);
    rp_vec3 normal = rp_vec3_cross(before, after);
    bool has_axis = rp_vec3_dot(source->axis, source->axis) > 0;
    return rp_atan2(has_axis ? rp_vec3_dot(normal, source->axis) : rp_vec3_length(normal),
                    rp_vec3_dot(before, after));
}

static rp_vec3 value_at(const rp_helper_curve *curve, float angle, rp_vec3 fallback) {
    rp_vec3 value = curve->count > 0 ? curve->values[0] : fallback;
    for (uint32_t key = 1; key < curve->count && angle > curve->angles[key - 1]; key++) {
        float span = curve->angles[key] - curve->angles[key - 1];
        value = rp_vec3_blend(value, curve->values[key],
                              rp_min((angle - curve->angles[key - 1]) / span, 1));
    }
    return value;
}

static float plate_angle(const rp_outfit *outfit, const rp_helper *helper, const rp_pose *pose) {
    float pressed = 0;
    for (uint32_t index = 0; index < helper->source_count; index++) {
        const rp_helper_source *source = &helper->sources[index];
        pressed = rp_max(bend_of(source, turn_of(outfit, source, pose)) - helper->gap, pressed);
    }
    return rp_min(pressed * helper->share, helper->greatest_angle);
}

void rp_helper_apply(const rp_outfit *outfit, const rp_helper *helper, const rp_pose *pose,
                     float *twist, rp_matrix *local) {
    const rp_helper_source *source = &helper->sources[0];
    rp_transform change = {.rotation = RP_NO_ROTATION, .scale = {1, 1, 1}};
    if (helper->kind == RP_HELPER_TWIST) {
        *twist = follow_twist(turn_of(outfit, source, pose), source->axis, *twist);
        float kept = rp_ease_between(fabsf(*twist), 2 * RP_PI, greatest_twist);
        change.rotation = rp_quat_about(helper->axis, *twist * helper->share * kept);
    } else if (helper->kind == RP_HELPER_BULGE) {
        float angle = bend_of(source, turn_of(outfit, source, pose));
        change.scale = value_at(&helper->scale, angle, change.scale);
        local->origin = rp_vec3_add(local->origin, value_at(&helper->shift, angle, (rp_vec3){0}));
    } else {
        change.rotation = rp_quat_about(helper->axis, plate_angle(outfit, helper, pose));
    }
    rp_matrix matrix = rp_matrix_of(&change);
    *local = rp_matrix_multiply(local, &matrix);
}
