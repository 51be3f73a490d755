// The foot_lock node. It holds a foot's heading, and the level place of the sole below its ankle,
// which hardly moves as a foot rolls from heel to toe. The height stays the clip's.
#include "anim/control_node.h"

// A foot that moves faster than this is skimming the ground, not standing on it.
static const float max_locking_speed = 0.8F;
static const float least_footing = 0.9F;
static const float max_twist = 0.6F;
static const float max_miss = 0.004F;

typedef struct {
    rp_vec3 left; // these two are in its own frame
    rp_vec3 sole;
    float length; // to its furthest hit bone
    bool moves_hit_bones;
} foot_shape;

typedef struct {
    rp_limbs feet;
    foot_shape shapes[RP_MAX_LIMBS];
    float lift;
    float max_distance;
    float seconds;
} foot_lock;

// A *spot* is a level place in the world, with the heading in y. A *hold* is a difference of two.
typedef struct {
    bool is_known;
    bool is_locked;
    float pause_seconds;
    rp_vec3 last_spot; // the clip's
    rp_vec3 anchor;
    rp_follower hold;
    rp_pin shaped;
    rp_vec3 shaped_sole;
} lock;

static foot_shape shape_of(const rp_node_reader *reader, const rp_limb *leg) {
    rp_vec3 ankle = reader->rest[leg->end].origin;
    foot_shape shape = {.left = rp_rest_direction(reader, leg->end, RP_LEFT),
                        .sole = rp_rest_direction(reader, leg->end, (rp_vec3){.y = -ankle.y}),
                        .moves_hit_bones = rp_moves_hit_bones(reader, leg->upper)};
    rp_ids hit_bones = reader->rig->hit_bones;
    for (uint32_t index = 0; index < hit_bones.count; index++) {
        uint16_t bone = hit_bones.items[index];
        if (rp_is_above(reader->subtrees, leg->end, bone)) {
            shape.length = rp_max(shape.length, rp_vec3_distance(reader->rest[bone].origin, ankle));
        }
    }
    return shape;
}

static void read_foot_lock(const rp_node_reader *reader, void *settings) {
    foot_lock *node = settings;
    node->feet = rp_read_feet(reader);
    node->lift = rp_read_amount(reader, "lift", 0, 10, 0.02F);
    node->max_distance = rp_read_amount(reader, "max_distance", 0, 10, 0.15F);
    node->seconds = rp_read_seconds(reader, 0.15F);
    for (uint32_t foot = 0; foot < node->feet.count; foot++) {
        node->shapes[foot] = shape_of(reader, &node->feet.items[foot]);
    }
}

static rp_vec3 spot_of(rp_control_run *run, const foot_lock *node, uint32_t foot, rp_vec3 sole) {
    const rp_matrix *matrix = rp_puppet_matrix(&run->puppet, node->feet.items[foot].end);
    rp_vec3 left = rp_matrix_direction(matrix, node->shapes[foot].left);
    rp_vec3 spot = rp_run_world_point(run, sole);
    spot.y = run->stance->facing + rp_atan2(-left.z, left.x);
    return spot;
}

static rp_vec3 held_place(const rp_control_run *run, const lock *own, rp_vec3 hold) {
    rp_vec3 sole = rp_vec3_add(own->shaped_sole, rp_run_actor_direction(run, rp_vec3_level(hold)));
    rp_vec3 ankle = rp_vec3_subtract(own->shaped.place, own->shaped_sole);
    return rp_vec3_add(sole, rp_quat_rotate(rp_quat_about(RP_UP, hold.y), ankle));
}

static bool is_grounded(const rp_control_run *run, const foot_lock *node, const lock *own) {
    return run->stance->footing >= least_footing &&
           own->shaped_sole.y - rp_foot_ik_ground(run, own->shaped_sole) <= node->lift;
}

static bool can_hold(rp_control_run *run, const foot_lock *node, uint32_t foot, const lock *own,
                     rp_vec3 hold) {
    const rp_limb *leg = &node->feet.items[foot];
    const foot_shape *shape = &node->shapes[foot];
    rp_vec3 place = held_place(run, own, hold);
    rp_limb_reach reach = rp_limb_solve(&run->puppet, leg, place);
    float distance = rp_vec3_length(rp_vec3_level(hold));
    float stray = rp_max(distance + fabsf(hold.y) * shape->length,
                         rp_vec3_distance(reach.middle, rp_puppet_place(&run->puppet, leg->lower)));
    return distance <= node->max_distance && fabsf(hold.y) <= max_twist &&
           rp_vec3_distance(reach.end, place) <= max_miss &&
           (!shape->moves_hit_bones || stray <= RP_FREE_LEEWAY * run->show->leeway);
}

// A lock that gives way starts to ease back from its last hold, which was within bounds.
static void keep_lock(rp_control_run *run, const foot_lock *node, uint32_t foot, lock *own,
                      rp_vec3 spot) {
    rp_vec3 hold = rp_vec3_subtract(own->anchor, spot);
    hold.y = rp_wrap_angle(hold.y);
    if (!is_grounded(run, node, own)) {
        own->is_locked = false;
    } else if (!can_hold(run, node, foot, own, hold)) {
        own->is_locked = false;
        own->pause_seconds = node->seconds;
    } else {
        own->hold = (rp_follower){.value = hold};
    }
}

static void seek_lock(const rp_control_run *run, const foot_lock *node, lock *own, rp_vec3 spot) {
    float elapsed = run->show->elapsed_seconds;
    rp_follow(&own->hold, (rp_vec3){0}, node->seconds, elapsed);
    float travel = rp_vec3_length(rp_vec3_level(rp_vec3_subtract(spot, own->last_spot)));
    bool is_slow = !own->is_known || travel <= max_locking_speed * elapsed;
    if (own->pause_seconds <= 0 && is_slow && is_grounded(run, node, own)) {
        own->is_locked = true;
        own->anchor = rp_vec3_add(spot, own->hold.value);
    }
    own->pause_seconds = rp_max(own->pause_seconds - elapsed, 0);
}

static void advance_foot_lock(rp_control_run *run, const void *settings, void *state) {
    const foot_lock *node = settings;
    rp_pin pins[RP_MAX_LIMBS];
    rp_limbs_pin(&run->puppet, &node->feet, pins);
    for (uint32_t foot = 0; foot < node->feet.count; foot++) {
        lock *own = (lock *)state + foot;
        const rp_matrix *matrix = rp_puppet_matrix(&run->puppet, node->feet.items[foot].end);
        own->shaped = pins[foot];
        own->shaped_sole = rp_matrix_point(matrix, node->shapes[foot].sole);
        rp_vec3 spot = spot_of(run, node, foot, own->shaped_sole);
        if (own->is_locked) {
            keep_lock(run, node, foot, own, spot);
        }
        if (!own->is_locked) {
            seek_lock(run, node, own, spot);
        }
        own->last_spot = spot;
        own->is_known = true;
    }
}

static void apply_foot_lock(rp_control_run *run, const void *settings, const void *state,
                            float weight) {
    const foot_lock *node = settings;
    rp_puppet *puppet = &run->puppet;
    for (uint32_t foot = 0; foot < node->feet.count; foot++) {
        const lock *own = (const lock *)state + foot;
        const rp_limb *leg = &node->feet.items[foot];
        float restraint = node->shapes[foot].moves_hit_bones ? run->lock_restraint : 1;
        rp_vec3 hold = rp_vec3_scale(own->hold.value, restraint);
        rp_vec3 place =
            rp_vec3_blend(rp_puppet_place(puppet, leg->end), held_place(run, own, hold), weight);
        rp_quat rotation = rp_quat_multiply(rp_quat_about(RP_UP, hold.y), own->shaped.rotation);
        rp_limb_move(puppet, leg, place,
                     rp_quat_part(rp_puppet_turn_to(puppet, leg->end, rotation), weight));
    }
}

const rp_node_kind rp_foot_lock_node = {
    .type = "foot_lock",
    .shape = {"foot_lock node", RP_NODE_KEYS("feet", "lift", "max_distance", "seconds")},
    .settings_bytes = sizeof(foot_lock),
    .state_bytes = sizeof(lock) * RP_MAX_LIMBS,
    RP_NODE_FOR_SHOW(read_foot_lock, advance_foot_lock, apply_foot_lock),
};
