// The foot_ik node.
//
// A foot on the ground hardly moves, so it can follow every step. A lifted foot and the hips move
// fast, so they follow a coarser survey, in which stairs are a slope.
#include "anim/control_node.h"
#include "anim/control_terrain.h"

static const float coarse_cells = 4;

// A foot goes over from one survey to the other between these lifts, as parts of the leg's length.
static const float planted_lift = 0.01F;
static const float swinging_lift = 0.06F;

typedef struct {
    rp_legs legs;
    float rest_heights[RP_MAX_LIMBS];
    float max_rise;
    float max_drop;
    float max_gradient;
    float cell;
} foot_ik;

static void read_foot_ik(const rp_node_reader *reader, void *settings) {
    foot_ik *node = settings;
    node->legs = rp_read_legs(reader);
    node->max_rise = rp_read_amount(reader, "max_rise", 0.01F, 10, 0.4F);
    node->max_drop = rp_read_amount(reader, "max_drop", 0.01F, 10, 0.4F);
    node->cell = rp_read_amount(reader, "radius", 0.02F, 10, 0.12F);
    float max_tilt = rp_read_angle(reader, "max_tilt", 45, 35);
    node->max_gradient = rp_sin(max_tilt) / rp_cos(max_tilt);
    for (uint32_t index = 0; index < node->legs.feet.count; index++) {
        node->rest_heights[index] = reader->rest[node->legs.feet.items[index].end].origin.y;
    }
}

static rp_terrain terrain_of(const rp_control_run *run, const foot_ik *node, float cells) {
    return (rp_terrain){run->stance, node->max_rise, node->max_drop, cells * node->cell};
}

// Puts a foot's pin on the ground, and returns the height that the hips should follow for it.
static float ground_foot(rp_control_run *run, const foot_ik *node, uint32_t foot, float weight,
                         rp_pin *pin) {
    rp_terrain coarse = terrain_of(run, node, coarse_cells);
    rp_vec3 place = rp_run_world_point(run, pin->place);
    float slope_height = rp_terrain_height(&coarse, place);
    float length = rp_limb_length(&run->puppet, &node->legs.feet.items[foot]);
    float lift = (pin->place.y - node->rest_heights[foot]) / rp_max(length, RP_NO_LENGTH);
    float contact = rp_ease_between(lift, swinging_lift, planted_lift);
    float height = slope_height;
    if (contact > 0) {
        rp_terrain fine = terrain_of(run, node, 1);
        rp_footing footing = rp_terrain_footing(&fine, place);
        rp_vec3 gradient = rp_vec3_at_most(footing.gradient, node->max_gradient);
        rp_vec3 normal =
            rp_vec3_along(RP_UP, rp_run_actor_direction(run, gradient), -contact * weight);
        // The ankle keeps its distance from the sole, which is along the normal.
        float ankle_rise = node->rest_heights[foot] * (rp_vec3_length(normal) - 1);
        height += contact * (footing.height - height) + ankle_rise;
        pin->rotation = rp_quat_multiply(rp_quat_between(RP_UP, normal), pin->rotation);
    }
    pin->place.y += weight * height;
    return weight * slope_height;
}

static void apply_foot_ik(rp_control_run *run, const void *settings, const void *state,
                          float weight) {
    (void)state;
    const foot_ik *node = settings;
    weight *= run->stance->footing;
    if (weight <= 0) {
        return;
    }
    rp_pin pins[RP_MAX_LIMBS];
    rp_limbs_pin(&run->puppet, &node->legs.feet, pins);
    float lowest = node->max_rise;
    for (uint32_t foot = 0; foot < node->legs.feet.count; foot++) {
        lowest = rp_min(lowest, ground_foot(run, node, foot, weight, &pins[foot]));
    }
    rp_legs_carry(&run->puppet, &node->legs, (rp_vec3){.y = lowest}, RP_NO_ROTATION, pins);
}

float rp_foot_ik_ground(const rp_control_run *run, rp_vec3 point) {
    const rp_node *node = run->control->foot_ik;
    if (node == NULL) {
        return 0;
    }
    rp_terrain fine = terrain_of(run, node->settings, 1);
    rp_vec3 place = rp_run_world_point(run, point);
    return rp_node_weight(node, run->stance) * run->stance->footing *
           rp_terrain_height(&fine, place);
}

const rp_node_kind rp_foot_ik_node = {
    .type = "foot_ik",
    .shape = {"foot_ik node",
              RP_NODE_KEYS("hips", "feet", "max_rise", "max_drop", "max_tilt", "radius")},
    .settings_bytes = sizeof(foot_ik),
    .read = read_foot_ik,
    .apply = apply_foot_ik,
};
