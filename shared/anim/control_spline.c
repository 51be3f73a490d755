// The spline node: a chain that lies along the trail of its first bone.
#include "anim/control_node.h"

// The knots beyond the body's length are for backing up along.
enum { KNOTS_IN_BODY = 48, KNOTS = 96 };

typedef struct {
    rp_chain chain;
    float spacing;
    bool moves_hit_bones;
} spline;

typedef struct {
    rp_vec3 knots[KNOTS]; // in the world, the newest first
    bool is_laid;
    rp_vec3 directions[RP_MAX_CHAIN];
} trail;

static void read_spline(const rp_node_reader *reader, void *settings) {
    spline *node = settings;
    node->chain = rp_read_chain(reader);
    float length = 0;
    for (uint32_t index = 1; index < node->chain.count; index++) {
        length += rp_vec3_distance(reader->rest[node->chain.bones[index - 1]].origin,
                                   reader->rest[node->chain.bones[index]].origin);
    }
    node->spacing = rp_max(length / KNOTS_IN_BODY, 0.002F);
    node->moves_hit_bones = rp_moves_hit_bones(reader, node->chain.bones[0]);
}

static rp_vec3 joint_of(rp_control_run *run, const spline *node, uint32_t index) {
    return rp_run_world_point(run, rp_puppet_place(&run->puppet, node->chain.bones[index]));
}

// Along the body as it is posed, and straight on from its end.
static void lay_trail(rp_control_run *run, const spline *node, trail *path) {
    rp_vec3 place = joint_of(run, node, 0);
    rp_vec3 direction = rp_quat_rotate(run->to_world, (rp_vec3){0, 0, -1});
    uint32_t joint = 1;
    for (int knot = 0; knot < KNOTS; knot++) {
        for (; joint < node->chain.count; joint++) {
            rp_vec3 gap = rp_vec3_subtract(joint_of(run, node, joint), place);
            if (rp_vec3_length(gap) > node->spacing) {
                direction = rp_vec3_normalize(gap);
                break;
            }
        }
        place = rp_vec3_along(place, direction, node->spacing);
        path->knots[knot] = place;
    }
    path->is_laid = true;
}

// A new knot goes on the line from the newest to the head, so the trail does not change by it. A
// head that backs onto the newest knot takes it up again.
static void extend_trail(const spline *node, trail *path, rp_vec3 head) {
    rp_vec3 *knots = path->knots;
    for (int round = 0; round < KNOTS; round++) {
        rp_vec3 gap = rp_vec3_subtract(head, knots[0]);
        rp_vec3 onwards = rp_vec3_subtract(knots[0], knots[1]);
        float distance = rp_vec3_length(gap);
        if (rp_vec3_dot(gap, onwards) < -0.7F * distance * node->spacing ||
            distance < node->spacing / 4) {
            memmove(knots, knots + 1, (KNOTS - 1) * sizeof *knots);
            knots[KNOTS - 1] = rp_vec3_blend(knots[KNOTS - 3], knots[KNOTS - 2], 2);
        } else if (distance > 2 * node->spacing) {
            memmove(knots + 1, knots, (KNOTS - 1) * sizeof *knots);
            knots[0] = rp_vec3_along(knots[1], gap, node->spacing / distance);
        } else {
            return;
        }
    }
}

// On the Catmull-Rom spline through the head and the knots.
static rp_vec3 point_behind(const spline *node, const trail *path, rp_vec3 head, float distance) {
    float lead = rp_vec3_distance(head, path->knots[0]);
    if (distance < lead) {
        return rp_vec3_blend(head, path->knots[0], distance / lead);
    }
    float position = rp_min((distance - lead) / node->spacing, KNOTS - 3);
    int index = (int)position;
    float part = position - (float)index;
    const rp_vec3 *knots = &path->knots[index];
    rp_vec3 chord = rp_vec3_subtract(knots[1], knots[0]);
    rp_vec3 before = index > 0 ? rp_vec3_subtract(knots[0], knots[-1]) : chord;
    rp_vec3 after = rp_vec3_subtract(knots[2], knots[1]);
    rp_vec3 bulge =
        rp_vec3_blend(rp_vec3_subtract(before, chord), rp_vec3_subtract(chord, after), part);
    return rp_vec3_along(rp_vec3_along(knots[0], chord, part), bulge, part * (1 - part) / 2);
}

static void advance_spline(rp_control_run *run, const void *settings, void *state) {
    const spline *node = settings;
    trail *path = state;
    rp_vec3 head = joint_of(run, node, 0);
    if (!path->is_laid || rp_vec3_distance(head, path->knots[0]) > KNOTS * node->spacing) {
        lay_trail(run, node, path);
    }
    extend_trail(node, path, head);
    rp_vec3 place = head;
    float distance = 0;
    for (uint32_t index = 0; index + 1 < node->chain.count; index++) {
        float length =
            rp_vec3_distance(rp_puppet_place(&run->puppet, node->chain.bones[index]),
                             rp_puppet_place(&run->puppet, node->chain.bones[index + 1]));
        distance += length;
        rp_vec3 gap = rp_vec3_subtract(point_behind(node, path, head, distance), place);
        place = rp_vec3_along(place, rp_vec3_normalize(gap), length);
        path->directions[index] = rp_run_actor_direction(run, gap);
    }
}

static void apply_spline(rp_control_run *run, const void *settings, const void *state,
                         float weight) {
    const spline *node = settings;
    const trail *path = state;
    rp_chain_point(&run->puppet, &node->chain, path->directions,
                   weight * (node->moves_hit_bones ? run->restraint : 1));
}

const rp_node_kind rp_spline_node = {
    .type = "spline",
    .shape = {"spline node", RP_NODE_KEYS("from", "to")},
    .settings_bytes = sizeof(spline),
    .state_bytes = sizeof(trail),
    RP_NODE_FOR_SHOW(read_spline, advance_spline, apply_spline),
};
