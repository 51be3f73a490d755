#include "secondary/wearer.h"

#include "anim/solver_math.h"
#include "secondary/helpers.h"

static const float fade_seconds = 0.2F;

static void list_derived(rp_wearer *wearer) {
    wearer->derived_count = 0;
    for (uint32_t bone = 0; bone < wearer->outfit->bone_count; bone++) {
        if (wearer->works[bone] == RP_BONE_DERIVED) {
            wearer->derived[wearer->derived_count++] = (uint16_t)bone;
        }
    }
}

rp_wearer *rp_wearer_create(rp_arena *arena, const rp_outfit *outfit) {
    rp_wearer *wearer = RP_ARENA_NEW(arena, rp_wearer, 1);
    size_t bytes = outfit->bone_count * sizeof(rp_matrix);
    *wearer = (rp_wearer){.outfit = outfit,
                          .works = rp_arena_copy(arena, outfit->works, outfit->bone_count),
                          .derived = RP_ARENA_NEW(arena, uint16_t, outfit->bone_count),
                          .matrices = rp_arena_copy(arena, outfit->rest, bytes),
                          .bases = rp_arena_take(arena, bytes),
                          .is_turned = RP_ARENA_NEW(arena, bool, outfit->bone_count),
                          .twists = RP_ARENA_NEW(arena, float, outfit->helper_count),
                          .swing = rp_swing_create(arena, outfit),
                          .has_cloth = true};
    for (uint32_t bone = 0; bone < outfit->bone_count; bone++) {
        wearer->bases[bone] = rp_matrix_of(&outfit->bones[bone].rest);
    }
    wearer->locals = rp_arena_copy(arena, wearer->bases, bytes);
    list_derived(wearer);
    return wearer;
}

void rp_wearer_reset(rp_wearer *wearer) {
    memset(wearer->twists, 0, wearer->outfit->helper_count * sizeof(float));
    wearer->swing->is_laid_out = false;
}

static void set_base(rp_wearer *wearer, uint16_t bone, rp_transform transform) {
    wearer->bases[bone] = rp_matrix_of(&transform);
    wearer->locals[bone] = wearer->bases[bone];
}

static const rp_matrix *frame_of(const rp_wearer *wearer, uint16_t bone) {
    return bone != RP_NO_BONE ? &wearer->matrices[bone] : &wearer->outfit->placement;
}

static void follow_parent(rp_wearer *wearer, uint16_t bone) {
    wearer->matrices[bone] = rp_matrix_multiply(
        frame_of(wearer, wearer->outfit->bones[bone].parent), &wearer->locals[bone]);
}

void rp_wearer_turn(rp_wearer *wearer, uint16_t bone, rp_quat turn) {
    rp_transform transform = wearer->outfit->bones[bone].rest;
    transform.rotation = rp_quat_multiply(transform.rotation, turn);
    set_base(wearer, bone, transform);
    if (!wearer->is_turned[bone]) {
        wearer->is_turned[bone] = true;
        rp_outfit_rouse(wearer->outfit, bone, wearer->works);
        list_derived(wearer);
    }
}

// All but the physics.
static void animate(rp_wearer *wearer, const rp_pose *pose, const rp_matrix *matrices) {
    const rp_outfit *outfit = wearer->outfit;
    rp_ids derived = {.items = wearer->derived, .count = wearer->derived_count};
    memcpy(wearer->matrices, matrices, outfit->rig_bone_count * sizeof *matrices);
    for (uint32_t index = 0; index < derived.count && derived.items[index] < outfit->rig_bone_count;
         index++) {
        set_base(wearer, derived.items[index], rp_pose_get(pose, derived.items[index]));
    }
    for (uint32_t index = 0; index < outfit->helper_count; index++) {
        uint16_t bone = outfit->helpers[index].bone;
        wearer->locals[bone] = wearer->bases[bone];
    }
    for (uint32_t index = 0; index < outfit->helper_count; index++) {
        const rp_helper *helper = &outfit->helpers[index];
        rp_helper_apply(outfit, helper, pose, &wearer->twists[index],
                        &wearer->locals[helper->bone]);
    }
    for (uint32_t index = 0; index < derived.count; index++) {
        follow_parent(wearer, derived.items[index]);
    }
}

// Its matrix and its child's are still the pose's.
static rp_vec3 wanted_way(const rp_wearer *wearer, uint16_t bone, uint16_t particle, float part) {
    const rp_outfit *outfit = wearer->outfit;
    const rp_swing_way *way = &wearer->swing->ways[particle];
    uint16_t anchor = outfit->anchors.items[outfit->particles[particle].anchor];
    rp_vec3 swung = rp_matrix_direction(&wearer->matrices[anchor],
                                        rp_vec3_blend(way->earlier, way->latest, part));
    if (wearer->weight == 1) {
        return swung;
    }
    rp_bone_point end = outfit->particles[particle].point;
    rp_vec3 posed = rp_vec3_subtract(rp_matrix_point(&wearer->matrices[end.bone], end.offset),
                                     wearer->matrices[bone].origin);
    return rp_quat_rotate(rp_quat_part(rp_quat_between(posed, swung), wearer->weight), posed);
}

// The shortest turn is two reflections: along the first direction, and along the one halfway.
static void turn_between(rp_matrix *matrix, rp_vec3 from, rp_vec3 to) {
    float from_square = rp_vec3_dot(from, from);
    rp_vec3 halfway = rp_vec3_along(from, to, sqrtf(from_square / rp_vec3_dot(to, to)));
    if (!(rp_vec3_dot(halfway, halfway) > 1e-8F * from_square)) {
        halfway = rp_direction_across(RP_UP, rp_vec3_normalize(from));
    }
    rp_vec3 first = rp_vec3_scale(from, -2 / (from_square + 1e-30F));
    rp_vec3 second = rp_vec3_scale(halfway, -2 / rp_vec3_dot(halfway, halfway));
    rp_vec3 *axes[] = {&matrix->x, &matrix->y, &matrix->z};
    RP_UNROLL_THRICE
    for (size_t index = 0; index < RP_COUNT_OF(axes); index++) {
        rp_vec3 axis = rp_vec3_along(*axes[index], first, rp_vec3_dot(*axes[index], from));
        *axes[index] = rp_vec3_along(axis, second, rp_vec3_dot(axis, halfway));
    }
}

static void aim_bone(rp_wearer *wearer, uint16_t bone, uint16_t particle, float part) {
    rp_vec3 wanted = wanted_way(wearer, bone, particle, part);
    follow_parent(wearer, bone);
    rp_bone_point end = wearer->outfit->particles[particle].point;
    rp_matrix *matrix = &wearer->matrices[bone];
    rp_vec3 offset = end.bone == bone ? end.offset : wearer->locals[end.bone].origin;
    turn_between(matrix, rp_matrix_direction(matrix, offset), wanted);
}

static void hang(rp_wearer *wearer, float part) {
    const rp_outfit *outfit = wearer->outfit;
    for (uint32_t index = 0; wearer->swing->is_laid_out && index < outfit->hanging.count; index++) {
        uint16_t bone = outfit->hanging.items[index];
        if (outfit->aimed_at[bone] != 0) {
            aim_bone(wearer, bone, outfit->aimed_at[bone], part);
        } else {
            follow_parent(wearer, bone);
        }
    }
}

// Cloth that starts from the pose has nothing to fade from.
static void fade(rp_wearer *wearer, float seconds) {
    float change = rp_max(rp_finite(seconds), 0) / fade_seconds;
    wearer->weight = rp_clamp(wearer->weight + (wearer->has_cloth ? change : -change), 0, 1);
    if (!wearer->swing->is_laid_out) {
        wearer->weight = wearer->has_cloth ? 1 : 0;
    }
}

void rp_wearer_advance(rp_wearer *wearer, const rp_pose *pose, const rp_matrix *matrices,
                       const rp_swing_frame *frame) {
    animate(wearer, pose, matrices);
    fade(wearer, frame->seconds);
    if (wearer->weight > 0 && wearer->outfit->strand_count > 0) {
        rp_swing_advance(wearer->swing, wearer->matrices, frame);
    } else {
        wearer->swing->is_laid_out = false;
    }
    hang(wearer, 1 - frame->delay);
}

void rp_wearer_hold(rp_wearer *wearer, const rp_pose *pose, const rp_matrix *matrices, float part) {
    animate(wearer, pose, matrices);
    hang(wearer, part);
}

static rp_matrix carried(const rp_wearer *wearer, const rp_joint *joint) {
    return rp_matrix_multiply(frame_of(wearer, joint->bone), &joint->inverse_bind);
}

rp_matrix rp_wearer_matrix(const rp_wearer *wearer, uint32_t bone) {
    return wearer->works[bone] == RP_BONE_IDLE ? carried(wearer, &wearer->outfit->mounts[bone])
                                               : wearer->matrices[bone];
}

rp_matrix rp_wearer_skinning(const rp_wearer *wearer, uint32_t joint) {
    const rp_outfit *outfit = wearer->outfit;
    bool is_idle = wearer->works[outfit->joints[joint].bone] == RP_BONE_IDLE;
    return carried(wearer, is_idle ? &outfit->mounted_joints[joint] : &outfit->joints[joint]);
}

rp_transform rp_wearer_local(const rp_wearer *wearer, const rp_pose *pose, uint32_t bone) {
    if (wearer->works[bone] != RP_BONE_DERIVED) {
        return wearer->works[bone] == RP_BONE_COPIED ? rp_pose_get(pose, bone)
                                                     : wearer->outfit->bones[bone].rest;
    }
    rp_matrix inverse = rp_matrix_inverse(frame_of(wearer, wearer->outfit->bones[bone].parent));
    rp_matrix local = rp_matrix_multiply(&inverse, &wearer->matrices[bone]);
    return rp_matrix_decompose(&local);
}
