// The nodes that move the hips over planted feet: stance, balance and lean.
#include "anim/control_node.h"

// Moving the hips straightens a leg up to this part of its length, short of where the knee snaps.
static const float comfortable_stretch = 0.985F;
static const float walking_speed = 1;

typedef struct {
    rp_legs legs;
    rp_vec3 offset;
} stance;

typedef struct {
    rp_legs legs;
    rp_bone_shares masses; // they sum to 1
    rp_vec3 overhang_at_rest;
    float max_shift;
    float seconds;
} balance;

typedef struct {
    rp_legs legs;
    float angle;
    float seconds;
} lean;

void rp_limbs_pin(rp_puppet *puppet, const rp_limbs *limbs, rp_pin *pins) {
    for (uint32_t index = 0; index < limbs->count; index++) {
        uint16_t end = limbs->items[index].end;
        pins[index] = (rp_pin){rp_puppet_place(puppet, end), rp_puppet_rotation(puppet, end)};
    }
}

void rp_limbs_restore(rp_puppet *puppet, const rp_limbs *limbs, const rp_pin *pins) {
    for (uint32_t index = 0; index < limbs->count; index++) {
        const rp_limb *limb = &limbs->items[index];
        rp_limb_move(puppet, limb, pins[index].place,
                     rp_puppet_turn_to(puppet, limb->end, pins[index].rotation));
    }
}

// How far a leg that starts at `root` must come down to reach. Coming down is of little use to one
// that is stretched out sideways, as in a kick or a fall.
static float drop_to_reach(rp_puppet *puppet, const rp_limb *leg, rp_vec3 root, rp_vec3 foot) {
    float length = rp_max(rp_limb_length(puppet, leg), RP_NO_LENGTH);
    float own_span =
        rp_vec3_distance(rp_puppet_place(puppet, leg->upper), rp_puppet_place(puppet, leg->end));
    float span = rp_max(own_span, comfortable_stretch * length);
    rp_vec3 gap = rp_vec3_subtract(root, foot);
    float height = sqrtf(rp_max(span * span - gap.x * gap.x - gap.z * gap.z, 0));
    return rp_max(gap.y - height, 0) * rp_ease_between(height / length, 0.2F, 0.6F);
}

void rp_legs_carry(rp_puppet *puppet, const rp_legs *legs, rp_vec3 shift, rp_quat turn,
                   const rp_pin *pins) {
    rp_vec3 hips = rp_puppet_place(puppet, legs->hips);
    float drop = 0;
    for (uint32_t index = 0; index < legs->feet.count; index++) {
        const rp_limb *leg = &legs->feet.items[index];
        rp_vec3 socket = rp_vec3_subtract(rp_puppet_place(puppet, leg->upper), hips);
        rp_vec3 root = rp_vec3_add(rp_vec3_add(hips, shift), rp_quat_rotate(turn, socket));
        drop = rp_max(drop, drop_to_reach(puppet, leg, root, pins[index].place));
    }
    rp_puppet_shift(puppet, legs->hips, rp_vec3_along(shift, RP_UP, -drop));
    rp_puppet_turn(puppet, legs->hips, turn);
    rp_limbs_restore(puppet, &legs->feet, pins);
}

static void move_hips(rp_puppet *puppet, const rp_legs *legs, rp_vec3 shift, rp_vec3 turn) {
    if (rp_vec3_length(shift) + rp_vec3_length(turn) > RP_NO_LENGTH) {
        rp_pin pins[RP_MAX_LIMBS];
        rp_limbs_pin(puppet, &legs->feet, pins);
        rp_legs_carry(puppet, legs, shift, rp_quat_from_vector(turn), pins);
    }
}

static void read_stance(const rp_node_reader *reader, void *settings) {
    stance *node = settings;
    node->legs = rp_read_legs(reader);
    node->offset = rp_expect_vector(reader->report, rp_value_member(reader->node, "offset"),
                                    (rp_vec3){0, -0.1F, 0});
}

static void apply_stance(rp_control_run *run, const void *settings, const void *state,
                         float weight) {
    (void)state;
    const stance *node = settings;
    move_hips(&run->puppet, &node->legs, rp_vec3_scale(node->offset, weight), (rp_vec3){0});
}

const rp_node_kind rp_stance_node = {
    .type = "stance",
    .shape = {"stance node", RP_NODE_KEYS("hips", "feet", "offset")},
    .settings_bytes = sizeof(stance),
    .read = read_stance,
    .apply = apply_stance,
};

// From the middle of the feet to the centre of mass.
static rp_vec3 overhang_of(const balance *node, const rp_matrix *matrices) {
    const rp_limbs *feet = &node->legs.feet;
    rp_vec3 sum = {0};
    for (uint32_t index = 0; index < node->masses.count; index++) {
        const rp_bone_share *mass = &node->masses.items[index];
        sum = rp_vec3_along(sum, matrices[mass->bone].origin, mass->amount);
    }
    for (uint32_t index = 0; index < feet->count; index++) {
        sum = rp_vec3_along(sum, matrices[feet->items[index].end].origin, -1 / (float)feet->count);
    }
    return rp_vec3_level(sum);
}

static rp_bone_shares read_masses(const rp_node_reader *reader, uint16_t hips) {
    const rp_value *object = rp_value_member(reader->node, "masses");
    rp_bone_shares masses = rp_read_shares(reader, object, 0.001F, 100000);
    if (object == NULL && hips != RP_NO_BONE) {
        uint16_t head = rp_rig_role(reader->rig, "head");
        masses = (rp_bone_shares){{{.bone = hips, .amount = 2}, {.bone = head, .amount = 1}},
                                  head != RP_NO_BONE ? 2 : 1};
    }
    float total = 0;
    for (uint32_t index = 0; index < masses.count; index++) {
        total += masses.items[index].amount;
    }
    for (uint32_t index = 0; index < masses.count; index++) {
        masses.items[index].amount /= total;
    }
    return masses;
}

static void read_balance(const rp_node_reader *reader, void *settings) {
    balance *node = settings;
    node->legs = rp_read_legs(reader);
    node->masses = read_masses(reader, node->legs.hips);
    node->overhang_at_rest = overhang_of(node, reader->rest);
    node->max_shift = rp_read_amount(reader, "max_shift", 0, 10, 0.03F);
    node->seconds = rp_read_seconds(reader, 0.3F);
}

static void advance_balance(rp_control_run *run, const void *settings, void *state) {
    const balance *node = settings;
    float speed = rp_vec3_length(run->show->velocity);
    float standing = run->stance->footing * rp_ease_between(speed, walking_speed, 0);
    rp_vec3 shift =
        rp_vec3_subtract(node->overhang_at_rest, overhang_of(node, run->puppet.matrices));
    rp_follow(state, rp_vec3_scale(rp_vec3_at_most(shift, node->max_shift), standing),
              node->seconds, run->show->elapsed_seconds);
}

static void apply_balance(rp_control_run *run, const void *settings, const void *state,
                          float weight) {
    const balance *node = settings;
    const rp_follower *shift = state;
    move_hips(&run->puppet, &node->legs, rp_vec3_scale(shift->value, weight * run->restraint),
              (rp_vec3){0});
}

const rp_node_kind rp_balance_node = {
    .type = "balance",
    .shape = {"balance node", RP_NODE_KEYS("hips", "feet", "seconds", "masses", "max_shift")},
    .settings_bytes = sizeof(balance),
    .state_bytes = sizeof(rp_follower),
    RP_NODE_FOR_SHOW(read_balance, advance_balance, apply_balance),
};

static void read_lean(const rp_node_reader *reader, void *settings) {
    lean *node = settings;
    node->legs = rp_read_legs(reader);
    node->angle = rp_read_angle(reader, "angle", 45, 3);
    node->seconds = rp_read_seconds(reader, 0.3F);
}

static void advance_lean(rp_control_run *run, const void *settings, void *state) {
    const lean *node = settings;
    rp_follow(state, rp_vec3_scale(run->show->intent, run->stance->footing), node->seconds,
              run->show->elapsed_seconds);
}

static void apply_lean(rp_control_run *run, const void *settings, const void *state, float weight) {
    const lean *node = settings;
    const rp_follower *intent = state;
    rp_vec3 axis = rp_vec3_cross(RP_UP, rp_run_actor_direction(run, intent->value));
    move_hips(&run->puppet, &node->legs, (rp_vec3){0},
              rp_vec3_scale(axis, node->angle * weight * run->restraint));
}

const rp_node_kind rp_lean_node = {
    .type = "lean",
    .shape = {"lean node", RP_NODE_KEYS("hips", "feet", "seconds", "angle")},
    .settings_bytes = sizeof(lean),
    .state_bytes = sizeof(rp_follower),
    RP_NODE_FOR_SHOW(read_lean, advance_lean, apply_lean),
};
