// The prop node: a chain of particles that swings from its first bone, by position-based dynamics.
#include "anim/control_node.h"

enum { ROUNDS = 2 };

// A step is from one to two of these, whatever the frame rate.
static const float least_step_seconds = 1.0F / 250;
static const float max_simulated_seconds = 0.25F;
static const float max_speed = 100;

typedef struct {
    rp_chain chain;
    float gravity;
    float stiffness;
    float damping;
    bool moves_hit_bones;
} prop;

// Particles have the world's axes but are relative to the first, which keeps them precise.
typedef struct {
    bool is_hung;
    float pending_seconds;
    rp_vec3 anchor;
    rp_vec3 anchor_velocity;
    rp_vec3 points[RP_MAX_CHAIN];
    rp_vec3 velocities[RP_MAX_CHAIN];
} pendulum;

static void read_prop(const rp_node_reader *reader, void *settings) {
    prop *node = settings;
    node->chain = rp_read_chain(reader);
    node->gravity = rp_read_amount(reader, "gravity", -200, 200, 9.8F);
    node->stiffness = rp_read_amount(reader, "stiffness", 0, 5000, 0);
    node->damping = rp_read_amount(reader, "damping", 0, 100, 3);
    node->moves_hit_bones = rp_moves_hit_bones(reader, node->chain.bones[0]);
}

static void step(const prop *node, pendulum *own, const rp_vec3 *posed, float seconds) {
    rp_vec3 moved[RP_MAX_CHAIN] = {0};
    for (uint32_t index = 1; index < node->chain.count; index++) {
        rp_vec3 pull = rp_vec3_subtract(posed[index], own->points[index]);
        rp_vec3 force = rp_vec3_along(rp_vec3_scale(pull, node->stiffness), RP_UP, -node->gravity);
        rp_vec3 velocity = rp_vec3_along(own->velocities[index], force, seconds);
        moved[index] =
            rp_vec3_along(own->points[index], velocity, seconds / (1 + node->damping * seconds));
    }
    for (int round = 0; round < ROUNDS; round++) {
        for (uint32_t index = 1; index < node->chain.count; index++) {
            rp_keep_apart(&moved[index - 1], index > 1 ? 1 : 0, &moved[index], 1,
                          rp_vec3_distance(posed[index - 1], posed[index]));
        }
    }
    for (uint32_t index = 1; index < node->chain.count; index++) {
        rp_vec3 travel = rp_vec3_subtract(moved[index], own->points[index]);
        own->velocities[index] = rp_vec3_at_most(rp_vec3_scale(travel, 1 / seconds), max_speed);
        own->points[index] = moved[index];
    }
}

static void swing(const prop *node, pendulum *own, const rp_vec3 *posed, rp_vec3 anchor) {
    rp_vec3 travel = rp_vec3_subtract(anchor, own->anchor);
    rp_vec3 velocity = rp_vec3_at_most(rp_vec3_scale(travel, 1 / own->pending_seconds), max_speed);
    rp_vec3 jolt = rp_vec3_subtract(own->anchor_velocity, velocity);
    for (uint32_t index = 1; index < node->chain.count; index++) {
        own->velocities[index] = rp_vec3_add(own->velocities[index], jolt);
    }
    float seconds = rp_min(own->pending_seconds, max_simulated_seconds);
    int steps = (int)(seconds / least_step_seconds);
    for (int done = 0; done < steps; done++) {
        step(node, own, posed, seconds / (float)steps);
    }
    own->anchor = anchor;
    own->anchor_velocity = velocity;
    own->pending_seconds = 0;
}

static void advance_prop(rp_control_run *run, const void *settings, void *state) {
    const prop *node = settings;
    pendulum *own = state;
    rp_vec3 first = rp_puppet_place(&run->puppet, node->chain.bones[0]);
    rp_vec3 anchor = rp_run_world_point(run, first);
    rp_vec3 posed[RP_MAX_CHAIN] = {0};
    for (uint32_t index = 1; index < node->chain.count; index++) {
        rp_vec3 place = rp_puppet_place(&run->puppet, node->chain.bones[index]);
        posed[index] = rp_quat_rotate(run->to_world, rp_vec3_subtract(place, first));
    }
    if (!own->is_hung) {
        *own =
            (pendulum){.is_hung = true, .anchor = anchor, .anchor_velocity = run->show->velocity};
        memcpy(own->points, posed, sizeof posed);
        return;
    }
    own->pending_seconds += run->show->elapsed_seconds;
    if (own->pending_seconds >= least_step_seconds) {
        swing(node, own, posed, anchor);
    }
}

static void apply_prop(rp_control_run *run, const void *settings, const void *state, float weight) {
    const prop *node = settings;
    const pendulum *own = state;
    rp_vec3 directions[RP_MAX_CHAIN] = {0};
    for (uint32_t index = 0; index + 1 < node->chain.count; index++) {
        directions[index] = rp_run_actor_direction(
            run, rp_vec3_subtract(own->points[index + 1], own->points[index]));
    }
    rp_chain_point(&run->puppet, &node->chain, directions,
                   weight * (node->moves_hit_bones ? run->restraint : 1));
}

const rp_node_kind rp_prop_node = {
    .type = "prop",
    .shape = {"prop node", RP_NODE_KEYS("from", "to", "gravity", "stiffness", "damping")},
    .settings_bytes = sizeof(prop),
    .state_bytes = sizeof(pendulum),
    RP_NODE_FOR_SHOW(read_prop, advance_prop, apply_prop),
};
