// What the kinds of control node are made of, and what they share.
#ifndef RP_ANIM_CONTROL_NODE_H
#define RP_ANIM_CONTROL_NODE_H

#include "anim/control.h"
#include "anim/solver.h"
#include "base/display.h"

enum { RP_MAX_LIMBS = 8, RP_MAX_PUSHES = 8, RP_NO_SWITCH = RP_MAX_SWITCHES };

// Up to this part of the leeway, nodes for show act in full.
#define RP_FREE_LEEWAY 0.7F

typedef struct rp_node_kind rp_node_kind;

typedef struct {
    const rp_node_kind *kind;
    const void *settings;
    float weight;
    uint32_t on_switch;
    uint32_t off_switch;
} rp_node;

struct rp_control {
    const rp_node *nodes; // those that shape come first
    uint32_t shaping_count;
    uint32_t node_count;
    const rp_subtree *subtrees;
    const rp_node *foot_ik; // the last one, or NULL
};

typedef struct {
    rp_vec3 place;
    rp_vec3 impulse;
} rp_push;

// One call of rp_control_shape or rp_control_show.
typedef struct {
    const rp_control *control;
    const rp_stance *stance;
    rp_quat to_world;

    const rp_show *show;
    const rp_push *pushes;
    uint32_t push_count;
    float restraint;      // how much of their effect on hit bones the leeway allows to nodes
    float lock_restraint; // the same for foot locks, which give way last

    rp_puppet puppet;
} rp_control_run;

typedef struct {
    rp_control_compiler *compiler;
    rp_report *report;
    const rp_rig *rig;
    const rp_subtree *subtrees;
    const rp_matrix *rest; // each bone in actor space
    const rp_value *node;
} rp_node_reader;

struct rp_node_kind {
    const char *type;
    rp_shape shape;
    size_t settings_bytes;
    size_t state_bytes;
    bool is_for_show;

    // The settings start as zeros. A node is dropped if this reports an error.
    void (*read)(const rp_node_reader *reader, void *settings);

    // Only in nodes for show. It sees the pose that is hit, and must not move it. The state is
    // zeros at first, after a teleport and after a time without weight.
    void (*advance)(rp_control_run *run, const void *settings, void *state);

    // May be called again for the same frame, with more restraint.
    void (*apply)(rp_control_run *run, const void *settings, const void *state, float weight);
};

// A build without display extras never runs such a node, and reads only the keys that all have.
#define RP_NODE_FOR_SHOW(to_read, to_advance, to_apply)             \
    .is_for_show = true, .read = RP_HAS_DISPLAY ? (to_read) : NULL, \
    .advance = RP_HAS_DISPLAY ? (to_advance) : NULL, .apply = RP_HAS_DISPLAY ? (to_apply) : NULL

#define RP_NODE_KEYS(...) RP_WORDS("type", "weight", "tag", "unless", __VA_ARGS__)

extern const rp_node_kind rp_aim_node;
extern const rp_node_kind rp_point_node;
extern const rp_node_kind rp_stance_node;
extern const rp_node_kind rp_two_bone_node;
extern const rp_node_kind rp_fabrik_node;
extern const rp_node_kind rp_foot_ik_node;
extern const rp_node_kind rp_look_at_node;
extern const rp_node_kind rp_foot_lock_node;
extern const rp_node_kind rp_balance_node;
extern const rp_node_kind rp_lean_node;
extern const rp_node_kind rp_reaction_node;
extern const rp_node_kind rp_spline_node;
extern const rp_node_kind rp_prop_node;

float rp_node_weight(const rp_node *node, const rp_stance *stance);

static inline rp_vec3 rp_run_world_point(const rp_control_run *run, rp_vec3 point) {
    return rp_vec3_add(run->stance->position, rp_quat_rotate(run->to_world, point));
}

static inline rp_vec3 rp_run_actor_direction(const rp_control_run *run, rp_vec3 direction) {
    return rp_quat_rotate(rp_quat_inverse(run->to_world), direction);
}

static inline rp_vec3 rp_run_actor_point(const rp_control_run *run, rp_vec3 point) {
    return rp_run_actor_direction(run, rp_vec3_subtract(point, run->stance->position));
}

typedef struct {
    uint16_t bone;
    float amount;
    bool moves_hit_bones; // when it turns
} rp_bone_share;

// Ancestors first.
typedef struct {
    rp_bone_share items[RP_MAX_CHAIN];
    uint32_t count;
} rp_bone_shares;

typedef struct {
    rp_limb items[RP_MAX_LIMBS];
    uint32_t count;
} rp_limbs;

typedef struct {
    uint16_t hips;
    rp_limbs feet;
} rp_legs;

// Readers of the node's keys. After an error they give RP_NO_BONE, false or fewer entries.
float rp_read_amount(const rp_node_reader *reader, const char *key, float minimum, float maximum,
                     float fallback);
float rp_read_angle(const rp_node_reader *reader, const char *key, float maximum, float fallback);
float rp_read_seconds(const rp_node_reader *reader, float fallback);
bool rp_read_limb(const rp_node_reader *reader, const rp_value *value, rp_limb *limb);
rp_limbs rp_read_limbs(const rp_node_reader *reader, const rp_value *list);
rp_limbs rp_read_feet(const rp_node_reader *reader);
rp_legs rp_read_legs(const rp_node_reader *reader);
rp_chain rp_read_chain(const rp_node_reader *reader);
rp_bone_shares rp_read_shares(const rp_node_reader *reader, const rp_value *object, float minimum,
                              float maximum);

// False, and no error, if the bone is RP_NO_BONE or has no grandparent.
bool rp_limb_ending_at(const rp_node_reader *reader, uint16_t end, rp_limb *limb);

// From actor space at rest to a bone's frame.
rp_vec3 rp_rest_direction(const rp_node_reader *reader, uint16_t bone, rp_vec3 direction);

bool rp_moves_hit_bones(const rp_node_reader *reader, uint16_t bone);

// Where a limb's end is to be, and how it is to be turned.
typedef struct {
    rp_vec3 place;
    rp_quat rotation;
} rp_pin;

void rp_limbs_pin(rp_puppet *puppet, const rp_limbs *limbs, rp_pin *pins);
void rp_limbs_restore(rp_puppet *puppet, const rp_limbs *limbs, const rp_pin *pins);

// Moves the hips, lowers them further if a foot could not reach its pin, and brings the feet there.
void rp_legs_carry(rp_puppet *puppet, const rp_legs *legs, rp_vec3 shift, rp_quat turn,
                   const rp_pin *pins);

// The height at which foot IK has the ground below a point. Both are in actor space.
float rp_foot_ik_ground(const rp_control_run *run, rp_vec3 point);

#endif
