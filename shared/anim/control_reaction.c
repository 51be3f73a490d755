// The reaction node. Springs say where each bone would go, and a position-based pass makes that fit
// the bones' lengths and the pinned limbs.
#include "anim/control_node.h"

enum { ROUNDS = 4, NO_PARTICLE = RP_MAX_CHAIN };

static const float still_metres = 1e-5F;

typedef struct {
    rp_bone_shares particles; // with their give
    uint8_t parents[RP_MAX_CHAIN];
    rp_limbs pins;
    uint8_t carriers[RP_MAX_LIMBS]; // the particle that each pinned limb hangs from
    float radius;
    float seconds;
} reaction;

typedef struct {
    rp_vec3 starts[RP_MAX_CHAIN];
    rp_vec3 points[RP_MAX_CHAIN];
    rp_pin pins[RP_MAX_LIMBS];
} swarm;

static uint8_t particle_above(const rp_node_reader *reader, const reaction *node, uint16_t bone) {
    for (uint32_t index = node->particles.count; index-- > 0;) {
        if (rp_is_above(reader->subtrees, node->particles.items[index].bone, bone)) {
            return (uint8_t)index;
        }
    }
    return NO_PARTICLE;
}

static rp_limbs read_pins(const rp_node_reader *reader) {
    const rp_value *list = rp_value_member(reader->node, "pins");
    if (list != NULL) {
        return rp_read_limbs(reader, list);
    }
    rp_limbs pins = {0};
    const char *const *role = RP_WORDS("left_foot", "right_foot", "left_hand", "right_hand");
    for (; *role != NULL; role++) {
        pins.count +=
            rp_limb_ending_at(reader, rp_rig_role(reader->rig, *role), &pins.items[pins.count]);
    }
    return pins;
}

// Any other bone would come away from its parent.
static bool can_shift(const rp_rig *rig, uint16_t bone) {
    return bone == rp_rig_role(rig, "hips") || bone == rp_rig_role(rig, "root") ||
           rig->model->skeleton.bones[bone].parent == RP_NO_BONE;
}

static void read_reaction(const rp_node_reader *reader, void *settings) {
    reaction *node = settings;
    node->particles =
        rp_read_shares(reader, rp_expect_member(reader->report, reader->node, "bones"), 0, 1);
    node->pins = read_pins(reader);
    node->radius = rp_read_amount(reader, "radius", 0.01F, 100, 0.4F);
    node->seconds = rp_read_seconds(reader, 0.5F);
    for (uint32_t index = 0; index < node->particles.count; index++) {
        rp_bone_share *particle = &node->particles.items[index];
        node->parents[index] = particle_above(reader, node, particle->bone);
        if (node->parents[index] == NO_PARTICLE && !can_shift(reader->rig, particle->bone)) {
            particle->amount = 0;
        }
    }
    for (uint32_t index = 0; index < node->pins.count; index++) {
        node->carriers[index] = particle_above(reader, node, node->pins.items[index].upper);
    }
}

static void advance_reaction(rp_control_run *run, const void *settings, void *state) {
    const reaction *node = settings;
    for (uint32_t index = 0; index < node->particles.count; index++) {
        const rp_bone_share *particle = &node->particles.items[index];
        rp_follower *spring = (rp_follower *)state + index;
        for (const rp_push *push = run->pushes; push < run->pushes + run->push_count; push++) {
            rp_vec3 place = rp_run_world_point(run, rp_puppet_place(&run->puppet, particle->bone));
            float radii = rp_vec3_distance(place, push->place) / node->radius;
            spring->velocity = rp_vec3_along(spring->velocity, push->impulse,
                                             particle->amount / (1 + radii * radii));
        }
        rp_follow(spring, (rp_vec3){0}, node->seconds, run->show->elapsed_seconds);
    }
}

static void keep_lengths(const reaction *node, swarm *body) {
    const rp_bone_share *particles = node->particles.items;
    for (uint32_t index = 0; index < node->particles.count; index++) {
        uint8_t parent = node->parents[index];
        if (parent != NO_PARTICLE) {
            rp_keep_apart(&body->points[parent], particles[parent].amount, &body->points[index],
                          particles[index].amount,
                          rp_vec3_distance(body->starts[parent], body->starts[index]));
        }
    }
}

// The nearest to that shift of a limb's socket from which it can reach its pin.
static rp_vec3 within_reach(rp_puppet *puppet, const rp_limb *limb, rp_vec3 pin, rp_vec3 shift) {
    rp_vec3 to_pin = rp_vec3_subtract(pin, rp_puppet_place(puppet, limb->upper));
    rp_vec3 span = rp_vec3_at_most(rp_vec3_subtract(shift, to_pin), rp_limb_length(puppet, limb));
    return rp_vec3_add(to_pin, span);
}

static void keep_pins_in_reach(rp_puppet *puppet, const reaction *node, swarm *body) {
    for (uint32_t index = 0; index < node->pins.count; index++) {
        uint8_t carrier = node->carriers[index];
        if (carrier != NO_PARTICLE && node->particles.items[carrier].amount > 0) {
            rp_vec3 shift = rp_vec3_subtract(body->points[carrier], body->starts[carrier]);
            shift = within_reach(puppet, &node->pins.items[index], body->pins[index].place, shift);
            body->points[carrier] = rp_vec3_add(body->starts[carrier], shift);
        }
    }
}

// The turn that best brings a particle's children to their points: for one child, exactly.
static rp_quat turn_to_children(rp_puppet *puppet, const reaction *node, const swarm *body,
                                uint32_t parent) {
    rp_vec3 axis = {0};
    float agreement = 0;
    for (uint32_t index = parent + 1; index < node->particles.count; index++) {
        if (node->parents[index] == parent) {
            rp_vec3 pivot = rp_puppet_place(puppet, node->particles.items[parent].bone);
            rp_vec3 own =
                rp_vec3_subtract(rp_puppet_place(puppet, node->particles.items[index].bone), pivot);
            rp_vec3 wanted = rp_vec3_subtract(body->points[index], pivot);
            axis = rp_vec3_add(axis, rp_vec3_cross(own, wanted));
            agreement += rp_vec3_length(own) * rp_vec3_length(wanted) + rp_vec3_dot(own, wanted);
        }
    }
    return rp_quat_normalize((rp_quat){axis.x, axis.y, axis.z, agreement});
}

static void follow_points(rp_puppet *puppet, const reaction *node, const swarm *body) {
    for (uint32_t index = 0; index < node->particles.count; index++) {
        uint16_t bone = node->particles.items[index].bone;
        if (node->parents[index] == NO_PARTICLE) {
            rp_puppet_shift(puppet, bone,
                            rp_vec3_subtract(body->points[index], body->starts[index]));
        }
        rp_puppet_turn(puppet, bone, turn_to_children(puppet, node, body, index));
    }
}

// The particles do not know how their bones' turning moves the sockets of limbs. The whole body
// makes up what that leaves a limb short by.
static void close_gaps(rp_puppet *puppet, const reaction *node, const swarm *body) {
    const rp_bone_share *top = &node->particles.items[0];
    if (node->pins.count == 0 || top->amount == 0) {
        return;
    }
    rp_vec3 shift = {0};
    for (uint32_t turn = 0; turn < ROUNDS * node->pins.count; turn++) {
        uint32_t index = turn % node->pins.count;
        const rp_limb *limb = &node->pins.items[index];
        if (rp_is_above(puppet->subtrees, top->bone, limb->upper)) {
            shift = within_reach(puppet, limb, body->pins[index].place, shift);
        }
    }
    rp_puppet_shift(puppet, top->bone, shift);
}

// The leeway scales what the springs ask for; but from beyond the bones' lengths, less of it would
// give no less of a bend. So a spring's pull levels off at `radius`.
static rp_vec3 pull_of(const reaction *node, const rp_follower *spring) {
    float radii = rp_vec3_length(spring->value) / node->radius;
    return rp_vec3_scale(spring->value, 1 / sqrtf(1 + radii * radii));
}

static bool is_still(const reaction *node, const rp_follower *springs) {
    for (uint32_t index = 0; index < node->particles.count; index++) {
        if (rp_vec3_length(springs[index].value) > still_metres) {
            return false;
        }
    }
    return true;
}

static void apply_reaction(rp_control_run *run, const void *settings, const void *state,
                           float weight) {
    const reaction *node = settings;
    const rp_follower *springs = state;
    if (is_still(node, springs)) {
        return;
    }
    swarm body = {0};
    rp_limbs_pin(&run->puppet, &node->pins, body.pins);
    for (uint32_t index = 0; index < node->particles.count; index++) {
        rp_vec3 pull = rp_run_actor_direction(run, pull_of(node, &springs[index]));
        body.starts[index] = rp_puppet_place(&run->puppet, node->particles.items[index].bone);
        body.points[index] = rp_vec3_along(body.starts[index], pull, weight * run->restraint);
    }
    for (int round = 0; round < ROUNDS; round++) {
        keep_lengths(node, &body);
        keep_pins_in_reach(&run->puppet, node, &body);
    }
    follow_points(&run->puppet, node, &body);
    close_gaps(&run->puppet, node, &body);
    rp_limbs_restore(&run->puppet, &node->pins, body.pins);
}

const rp_node_kind rp_reaction_node = {
    .type = "reaction",
    .shape = {"reaction node", RP_NODE_KEYS("bones", "pins", "radius", "seconds")},
    .settings_bytes = sizeof(reaction),
    .state_bytes = sizeof(rp_follower) * RP_MAX_CHAIN,
    RP_NODE_FOR_SHOW(read_reaction, advance_reaction, apply_reaction),
};
