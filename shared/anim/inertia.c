#include "anim/inertia.h"

#include "anim/pose_channels.h"
#include "base/compiler.h"

struct rp_bone_inertia {
    rp_decay decays[RP_POSE_CHANNELS];
    uint32_t bone;
};

// The quintic passes zero if its first speed would cover more than this many offsets in its time.
static const float most_offsets_covered = 2.5F;

// An offset that is small for its speed cannot be stopped in time but by a jolt, which is worse
// than passing zero by a little.
static const float least_part_of_time = 0.25F;

rp_handover rp_handover_create(rp_arena *arena, const rp_skeleton *skeleton) {
    rp_handover handover = {0};
    for (uint32_t step = 0; step < RP_HANDOVER_SAMPLES; step++) {
        handover.from[step] = rp_pose_create(arena, skeleton);
        handover.to[step] = rp_pose_create(arena, skeleton);
    }
    return handover;
}

rp_decay rp_decay_of(rp_vec3 offset, rp_vec3 velocity, float seconds) {
    float square = rp_vec3_dot(offset, offset);
    if (square == 0 && rp_vec3_dot(velocity, velocity) == 0) {
        return (rp_decay){0};
    }
    float closing = -rp_vec3_dot(offset, velocity);
    if (closing * seconds > most_offsets_covered * square) {
        seconds = rp_max(most_offsets_covered * square / closing, least_part_of_time * seconds);
    }
    return (rp_decay){offset, velocity, seconds};
}

float rp_fade(float fraction) {
    float passed = rp_clamp(fraction, 0, 1);
    float left = 1 - passed;
    return left * left * left * (1 + passed * (3 + 6 * passed));
}

rp_vec3 rp_decay_at(const rp_decay *decay, float elapsed_seconds) {
    // A correction that follows another at once samples it from just before its start.
    if (decay->seconds == 0 || !(elapsed_seconds < decay->seconds)) {
        return (rp_vec3){0};
    }
    float passed = elapsed_seconds / decay->seconds;
    float left = 1 - passed;
    float coasting_seconds = left * left * left * (1 + 3 * passed) * elapsed_seconds;
    return rp_vec3_along(rp_vec3_scale(decay->offset, rp_fade(passed)), decay->velocity,
                         coasting_seconds);
}

// A rotation decays as its axis times the tangent of a quarter of its angle. That is nearly
// proportional to the angle, smooth through half a turn, and needs no trigonometry.
static rp_vec3 flatten(rp_quat rotation, float sign) {
    return rp_vec3_scale((rp_vec3){rotation.x, rotation.y, rotation.z},
                         sign / (1 + sign * rotation.w));
}

static rp_quat unflatten(rp_vec3 flat) {
    float scale = 2 / (1 + rp_vec3_dot(flat, flat));
    return (rp_quat){flat.x * scale, flat.y * scale, flat.z * scale, scale - 1};
}

// A rotation has two quaternions. This takes the one on the side of `near`, unless a stepped key
// has put that close to a whole turn.
static rp_vec3 turn_between(rp_quat from, rp_quat to, rp_quat near) {
    rp_quat turn = rp_quat_multiply(from, rp_quat_inverse(to));
    float sign = rp_quat_dot(turn, near) < 0 ? -1 : 1;
    return flatten(turn, sign * turn.w < -0.7F ? -sign : sign);
}

// A change far greater than the next is a stepped key, or the seam of a loop, and no velocity.
static rp_vec3 change_in_step(rp_vec3 start, rp_vec3 next, rp_vec3 last) {
    rp_vec3 first = rp_vec3_subtract(next, start);
    rp_vec3 second = rp_vec3_subtract(last, next);
    return rp_vec3_dot(first, first) > 4 * rp_vec3_dot(second, second) ? second : first;
}

// An offset, and how it differs as each of its two motions moves away from the handover.
typedef struct {
    rp_vec3 start;
    rp_vec3 back[RP_HANDOVER_SAMPLES - 1];
    rp_vec3 forth[RP_HANDOVER_SAMPLES - 1];
} offset_trail;

static rp_decay decay_along(const offset_trail *trail, bool is_from_later, float seconds) {
    rp_vec3 change = rp_vec3_along(change_in_step(trail->start, trail->forth[0], trail->forth[1]),
                                   change_in_step(trail->start, trail->back[0], trail->back[1]),
                                   is_from_later ? 1 : -1);
    return rp_decay_of(trail->start, rp_vec3_scale(change, 1 / RP_HANDOVER_STEP_SECONDS), seconds);
}

static offset_trail trail_of_vector(const rp_handover *handover, uint32_t bone,
                                    rp_pose_channel channel) {
    rp_vec3 from = rp_pose_vector(handover->from[0], bone, channel);
    rp_vec3 to = rp_pose_vector(handover->to[0], bone, channel);
    offset_trail trail = {.start = rp_vec3_subtract(from, to)};
    for (uint32_t step = 1; step < RP_HANDOVER_SAMPLES; step++) {
        trail.back[step - 1] =
            rp_vec3_subtract(rp_pose_vector(handover->from[step], bone, channel), to);
        trail.forth[step - 1] =
            rp_vec3_subtract(from, rp_pose_vector(handover->to[step], bone, channel));
    }
    return trail;
}

static offset_trail trail_of_rotation(const rp_handover *handover, uint32_t bone) {
    rp_quat from = rp_pose_rotation(handover->from[0], bone);
    rp_quat to = rp_pose_rotation(handover->to[0], bone);
    offset_trail trail = {.start = turn_between(from, to, RP_NO_ROTATION)};
    rp_quat near = unflatten(trail.start);
    for (uint32_t step = 1; step < RP_HANDOVER_SAMPLES; step++) {
        trail.back[step - 1] = turn_between(rp_pose_rotation(handover->from[step], bone), to, near);
        trail.forth[step - 1] =
            turn_between(from, rp_pose_rotation(handover->to[step], bone), near);
    }
    return trail;
}

// Most bones only turn, and many do not even that. A bit for each bone of a block that does change.
static uint32_t bones_that_change(const rp_handover *handover, uint32_t block,
                                  rp_pose_channel channel) {
    const rp_pose *first = handover->from[0];
    uint32_t bones = rp_pose_differences(first, handover->to[0], block, channel);
    for (uint32_t step = 1; step < RP_HANDOVER_SAMPLES; step++) {
        bones |= rp_pose_differences(first, handover->from[step], block, channel) |
                 rp_pose_differences(first, handover->to[step], block, channel);
    }
    return bones;
}

static void measure_block(rp_inertia *inertia, const rp_handover *handover, uint32_t block) {
    uint32_t changing[RP_POSE_CHANNELS];
    uint32_t bones = 0;
    for (rp_pose_channel channel = 0; channel < RP_POSE_CHANNELS; channel++) {
        changing[channel] = bones_that_change(handover, block, channel);
        bones |= changing[channel];
    }
    for (; bones != 0; bones &= bones - 1) {
        uint32_t lane = rp_lowest_bit(bones);
        rp_bone_inertia offset = {.bone = block * RP_LANES + lane};
        float seconds = 0;
        for (rp_pose_channel channel = 0; channel < RP_POSE_CHANNELS; channel++) {
            if ((changing[channel] >> lane & 1) != 0) {
                offset_trail trail = channel == RP_POSE_ROTATION
                                         ? trail_of_rotation(handover, offset.bone)
                                         : trail_of_vector(handover, offset.bone, channel);
                offset.decays[channel] =
                    decay_along(&trail, handover->is_from_later, inertia->seconds);
                seconds += offset.decays[channel].seconds;
            }
        }
        if (seconds > 0 && offset.bone < inertia->bone_count) {
            inertia->offsets[inertia->offset_count++] = offset;
        }
    }
}

rp_inertia rp_inertia_create(rp_arena *arena, const rp_skeleton *skeleton) {
    return (rp_inertia){.offsets = RP_ARENA_NEW(arena, rp_bone_inertia, skeleton->bone_count),
                        .bone_count = skeleton->bone_count};
}

void rp_inertia_start(rp_inertia *inertia, const rp_handover *handover, float seconds) {
    inertia->offset_count = 0;
    inertia->seconds = seconds;
    for (uint32_t block = 0; block * RP_LANES < inertia->bone_count; block++) {
        measure_block(inertia, handover, block);
    }
}

void rp_inertia_apply(const rp_inertia *inertia, float elapsed_seconds, rp_pose *pose) {
    if (elapsed_seconds >= inertia->seconds) {
        return;
    }
    for (uint32_t index = 0; index < inertia->offset_count; index++) {
        const rp_bone_inertia *offset = &inertia->offsets[index];
        rp_transform transform = rp_pose_get(pose, offset->bone);
        rp_quat turn = unflatten(rp_decay_at(&offset->decays[RP_POSE_ROTATION], elapsed_seconds));
        transform.translation =
            rp_vec3_add(transform.translation,
                        rp_decay_at(&offset->decays[RP_POSE_TRANSLATION], elapsed_seconds));
        transform.rotation = rp_quat_multiply(turn, transform.rotation);
        transform.scale = rp_vec3_add(transform.scale,
                                      rp_decay_at(&offset->decays[RP_POSE_SCALE], elapsed_seconds));
        rp_pose_set(pose, offset->bone, &transform);
    }
}
