// Runs a control rig's nodes, and holds those for show within their leeway.
#include "anim/control_node.h"

// Rounds of restraint: first of all but the foot locks, then of those too.
enum { SPARING_ROUNDS = 3, ALL_ROUNDS = 6 };

// The part of the leeway that restraint aims for, so that a near miss still lies within it.
static const float full_leeway = 0.96F;
static const float max_push_speed = 100;
static const float max_elapsed_seconds = 60;
static const double max_clock_seconds = 1e12;

struct rp_control_memory {
    void **states; // by node
    rp_pose *shaped_pose;
    rp_matrix *shaped_matrices;
    rp_push pushes[RP_MAX_PUSHES];
    uint32_t push_count;
};

float rp_node_weight(const rp_node *node, const rp_stance *stance) {
    float on = node->on_switch != RP_NO_SWITCH ? stance->switches[node->on_switch] : 1;
    float off = node->off_switch != RP_NO_SWITCH ? stance->switches[node->off_switch] : 0;
    return node->weight * rp_clamp(on, 0, 1) * (1 - rp_clamp(off, 0, 1));
}

// By fields, since an initializer would clear the puppet's flags for bones that are not there.
static void begin_run(rp_control_run *run, const rp_control *control, const rp_rig *rig,
                      const rp_stance *stance, rp_pose *pose, rp_matrix *matrices) {
    run->control = control;
    run->stance = stance;
    run->to_world = rp_quat_about(RP_UP, stance->facing);
    run->show = NULL;
    run->pushes = NULL;
    run->push_count = 0;
    run->restraint = 1;
    run->lock_restraint = 1;
    run->puppet.rig = rig;
    run->puppet.subtrees = control->subtrees;
    run->puppet.pose = pose;
    run->puppet.matrices = matrices;
}

static void apply_node(rp_control_run *run, const rp_node *node, const void *state) {
    float weight = rp_node_weight(node, run->stance);
    if (weight > 0) {
        node->kind->apply(run, node->settings, state, weight);
    }
}

void rp_control_shape(const rp_control *control, const rp_rig *rig, const rp_stance *stance,
                      rp_pose *pose, rp_matrix *matrices) {
    if (control == NULL || control->shaping_count == 0) {
        rp_pose_to_model(pose, &rig->placement, matrices);
        return;
    }
    rp_control_run run;
    begin_run(&run, control, rig, stance, pose, matrices);
    rp_puppet_begin(&run.puppet, false);
    for (uint32_t index = 0; index < control->shaping_count; index++) {
        apply_node(&run, &control->nodes[index], NULL);
    }
    rp_puppet_finish(&run.puppet);
}

static bool has_show(const rp_control *control) {
    return control != NULL && control->node_count > control->shaping_count;
}

rp_control_memory *rp_control_memory_create(rp_arena *arena, const rp_control *control,
                                            const rp_rig *rig) {
    rp_control_memory *memory = RP_ARENA_NEW(arena, rp_control_memory, 1);
    if (!has_show(control)) {
        return memory;
    }
    memory->states = RP_ARENA_NEW(arena, void *, control->node_count);
    for (uint32_t index = control->shaping_count; index < control->node_count; index++) {
        memory->states[index] = rp_arena_take(arena, control->nodes[index].kind->state_bytes);
    }
    memory->shaped_pose = rp_pose_create(arena, &rig->model->skeleton);
    memory->shaped_matrices = RP_ARENA_NEW(arena, rp_matrix, rig->model->skeleton.bone_count);
    return memory;
}

void rp_control_push(rp_control_memory *memory, rp_vec3 place, rp_vec3 impulse) {
    if (!rp_vec3_is_finite(place) || !rp_vec3_is_finite(impulse)) {
        return;
    }
    if (memory->push_count < RP_MAX_PUSHES) {
        memory->pushes[memory->push_count++] = (rp_push){.place = place};
    }
    rp_push *push = &memory->pushes[memory->push_count - 1];
    push->impulse = rp_vec3_at_most(rp_vec3_add(push->impulse, impulse), max_push_speed);
}

static void advance_nodes(rp_control_run *run, rp_control_memory *memory) {
    for (uint32_t index = run->control->shaping_count; index < run->control->node_count; index++) {
        const rp_node *node = &run->control->nodes[index];
        bool is_on = rp_node_weight(node, run->stance) > 0;
        if (!is_on || run->show->is_teleported) {
            memset(memory->states[index], 0, node->kind->state_bytes);
        }
        if (is_on) {
            node->kind->advance(run, node->settings, memory->states[index]);
        }
    }
}

static size_t matrix_bytes(const rp_rig *rig) {
    return rig->model->skeleton.bone_count * sizeof(rp_matrix);
}

static void restore_shaped(rp_puppet *puppet, const rp_control_memory *memory) {
    rp_pose_copy(puppet->pose, memory->shaped_pose);
    memcpy(puppet->matrices, memory->shaped_matrices, matrix_bytes(puppet->rig));
}

// Returns how far the furthest hit bone has strayed.
static float apply_show(rp_control_run *run, const rp_control_memory *memory) {
    for (uint32_t index = run->control->shaping_count; index < run->control->node_count; index++) {
        apply_node(run, &run->control->nodes[index], memory->states[index]);
    }
    rp_puppet_finish(&run->puppet);
    rp_ids hit_bones = run->puppet.rig->hit_bones;
    float furthest = 0;
    for (uint32_t index = 0; index < hit_bones.count; index++) {
        uint16_t bone = hit_bones.items[index];
        rp_vec3 gap = rp_vec3_subtract(run->puppet.matrices[bone].origin,
                                       memory->shaped_matrices[bone].origin);
        furthest = rp_max(furthest, rp_vec3_dot(gap, gap));
    }
    return sqrtf(furthest);
}

// Running the nodes again with less weight, unlike blending poses, keeps pinned limbs in place.
// Each round's factor is 1 at the distance that sets the round off, so none of them makes a jump.
static void apply_within_leeway(rp_control_run *run, const rp_control_memory *memory) {
    float free_distance = RP_FREE_LEEWAY * run->show->leeway;
    float limit = full_leeway * run->show->leeway;
    float stray = apply_show(run, memory);
    if (stray > free_distance) {
        float excess = stray - free_distance;
        float room = limit - free_distance;
        run->restraint = (free_distance + room * excess / (room + excess)) / stray;
        restore_shaped(&run->puppet, memory);
        stray = apply_show(run, memory);
    }
    for (int round = 0; round < ALL_ROUNDS && stray > limit; round++) {
        // The knee of a straight leg moves as the square root of what its ends do.
        float factor = (limit / stray) * (limit / stray);
        run->restraint *= factor;
        run->lock_restraint *= round < SPARING_ROUNDS ? 1 : factor;
        restore_shaped(&run->puppet, memory);
        stray = apply_show(run, memory);
    }
    if (stray > run->show->leeway) {
        restore_shaped(&run->puppet, memory);
    }
}

// One NaN would stay in the memory for good.
static rp_show sound_show(const rp_show *show) {
    rp_show sound = *show;
    sound.elapsed_seconds = rp_clamp(rp_finite(show->elapsed_seconds), 0, max_elapsed_seconds);
    sound.seconds = fabs(show->seconds) < max_clock_seconds ? show->seconds : 0;
    sound.has_gaze = show->has_gaze && rp_vec3_is_finite(show->gaze);
    sound.leeway = rp_max(rp_finite(show->leeway), 0);
    return sound;
}

void rp_control_show(const rp_control *control, const rp_rig *rig, const rp_stance *stance,
                     const rp_show *show, rp_control_memory *memory, rp_pose *pose,
                     rp_matrix *matrices) {
    if (!has_show(control)) {
        return;
    }
    rp_show sound = sound_show(show);
    rp_control_run run;
    begin_run(&run, control, rig, stance, pose, matrices);
    run.show = &sound;
    run.pushes = memory->pushes;
    run.push_count = memory->push_count;
    memory->push_count = 0;
    rp_puppet_begin(&run.puppet, true);
    rp_pose_copy(memory->shaped_pose, pose);
    memcpy(memory->shaped_matrices, matrices, matrix_bytes(rig));
    advance_nodes(&run, memory);
    apply_within_leeway(&run, memory);
}
