#include "anim/inertia.h"

enum { TRANSLATION, ROTATION, SCALE, CHANNELS };

struct rp_bone_inertia {
    rp_decay decays[CHANNELS];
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

static float dot(rp_quat first, rp_quat second) {
    return first.x * second.x + first.y * second.y + first.z * second.z + first.w * second.w;
}

// A rotation has two quaternions. This takes the one on the side of `near`, unless a stepped key
// has put that close to a whole turn.
static rp_vec3 turn_between(rp_quat from, rp_quat to, rp_quat near) {
    rp_quat turn = rp_quat_multiply(from, rp_quat_inverse(to));
    float sign = dot(turn, near) < 0 ? -1 : 1;
    return flatten(turn, sign * turn.w < -0.7F ? -sign : sign);
}

// How an offset differs as one of its two motions moves away from the handover.
typedef struct {
    rp_vec3 offsets[CHANNELS][RP_HANDOVER_SAMPLES];
} offset_trail;

static void mark(offset_trail *trail, uint32_t step, const rp_transform *from,
                 const rp_transform *to) {
    rp_quat near = step == 0 ? RP_NO_ROTATION : unflatten(trail->offsets[ROTATION][0]);
    trail->offsets[TRANSLATION][step] = rp_vec3_subtract(from->translation, to->translation);
    trail->offsets[ROTATION][step] = turn_between(from->rotation, to->rotation, near);
    trail->offsets[SCALE][step] = rp_vec3_subtract(from->scale, to->scale);
}

// A change far greater than the next is a stepped key, or the seam of a loop, and no velocity.
static rp_vec3 change_in_step(const rp_vec3 *offsets) {
    rp_vec3 first = rp_vec3_subtract(offsets[1], offsets[0]);
    rp_vec3 second = rp_vec3_subtract(offsets[2], offsets[1]);
    return rp_vec3_dot(first, first) > 4 * rp_vec3_dot(second, second) ? second : first;
}

static rp_bone_inertia measure(const rp_handover *handover, uint32_t bone, float seconds) {
    rp_transform from = rp_pose_get(handover->from[0], bone);
    rp_transform to = rp_pose_get(handover->to[0], bone);
    offset_trail back = {0};
    mark(&back, 0, &from, &to);
    offset_trail forth = back;
    for (uint32_t step = 1; step < RP_HANDOVER_SAMPLES; step++) {
        rp_transform earlier = rp_pose_get(handover->from[step], bone);
        rp_transform later = rp_pose_get(handover->to[step], bone);
        mark(&back, step, &earlier, &to);
        mark(&forth, step, &from, &later);
    }
    rp_bone_inertia inertia = {.bone = bone};
    for (uint32_t channel = 0; channel < CHANNELS; channel++) {
        rp_vec3 change =
            rp_vec3_along(change_in_step(forth.offsets[channel]),
                          change_in_step(back.offsets[channel]), handover->is_from_later ? 1 : -1);
        rp_vec3 velocity = rp_vec3_scale(change, 1 / RP_HANDOVER_STEP_SECONDS);
        inertia.decays[channel] = rp_decay_of(back.offsets[channel][0], velocity, seconds);
    }
    return inertia;
}

rp_inertia rp_inertia_create(rp_arena *arena, const rp_skeleton *skeleton) {
    return (rp_inertia){.offsets = RP_ARENA_NEW(arena, rp_bone_inertia, skeleton->bone_count),
                        .bone_count = skeleton->bone_count};
}

void rp_inertia_start(rp_inertia *inertia, const rp_handover *handover, float seconds) {
    inertia->offset_count = 0;
    inertia->seconds = seconds;
    for (uint32_t bone = 0; bone < inertia->bone_count; bone++) {
        rp_bone_inertia offset = measure(handover, bone, seconds);
        const rp_decay *decays = offset.decays;
        if (decays[TRANSLATION].seconds + decays[ROTATION].seconds + decays[SCALE].seconds > 0) {
            inertia->offsets[inertia->offset_count++] = offset;
        }
    }
}

void rp_inertia_apply(const rp_inertia *inertia, float elapsed_seconds, rp_pose *pose) {
    if (elapsed_seconds >= inertia->seconds) {
        return;
    }
    for (uint32_t index = 0; index < inertia->offset_count; index++) {
        const rp_bone_inertia *offset = &inertia->offsets[index];
        rp_transform transform = rp_pose_get(pose, offset->bone);
        rp_quat turn = unflatten(rp_decay_at(&offset->decays[ROTATION], elapsed_seconds));
        transform.translation = rp_vec3_add(
            transform.translation, rp_decay_at(&offset->decays[TRANSLATION], elapsed_seconds));
        transform.rotation = rp_quat_multiply(turn, transform.rotation);
        transform.scale =
            rp_vec3_add(transform.scale, rp_decay_at(&offset->decays[SCALE], elapsed_seconds));
        rp_pose_set(pose, offset->bone, &transform);
    }
}
