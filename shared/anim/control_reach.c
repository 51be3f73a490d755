// The nodes that bring a bone to a target: two_bone and fabrik.
#include "anim/control_node.h"

typedef struct {
    uint16_t frame; // RP_NO_BONE for actor space
    rp_vec3 offset;
    bool has_rotation;
    rp_quat rotation;
} target;

typedef struct {
    target target;
    rp_limb limb;
} two_bone;

typedef struct {
    target target;
    rp_chain chain;
} fabrik;

static rp_quat read_rotation(rp_report *report, const rp_value *list) {
    if (list->kind != RP_VALUE_LIST || list->count != 4) {
        rp_report_error(report, list->place, "\"rotation\" must be [x, y, z, w]");
        return RP_NO_ROTATION;
    }
    float parts[4] = {0};
    float square = 0;
    uint32_t count = 0;
    RP_EACH_VALUE (entry, list) {
        parts[count] = rp_expect_number(report, entry, -1, 1, 1);
        square += parts[count] * parts[count];
        count++;
    }
    if (square < 1e-6F) {
        rp_report_error(report, list->place, "\"rotation\" must not be all zeros");
    }
    return rp_quat_normalize((rp_quat){parts[0], parts[1], parts[2], parts[3]});
}

// `first` is the topmost bone that the node turns, or RP_NO_BONE after an error.
static target read_target(const rp_node_reader *reader, uint16_t first) {
    const rp_value *frame = rp_value_member(reader->node, "target");
    const rp_value *rotation = rp_value_member(reader->node, "rotation");
    target goal = {.frame = rp_rig_bone(reader->rig, frame, reader->report),
                   .has_rotation = rotation != NULL};
    goal.offset =
        rp_expect_vector(reader->report, rp_value_member(reader->node, "offset"), (rp_vec3){0});
    if (rotation != NULL) {
        goal.rotation = read_rotation(reader->report, rotation);
    }
    if (frame != NULL && goal.frame != RP_NO_BONE && first != RP_NO_BONE &&
        (goal.frame == first || rp_is_above(reader->subtrees, first, goal.frame))) {
        rp_report_error(reader->report, frame->place,
                        "the target \"%s\" moves with the bones that reach for it", frame->text);
    }
    return goal;
}

// Where the end bone is to go, and how it is to turn on the way.
static rp_pin goal_of(rp_puppet *puppet, const target *goal, uint16_t end, float weight) {
    rp_matrix frame =
        goal->frame != RP_NO_BONE ? *rp_puppet_matrix(puppet, goal->frame) : RP_IDENTITY;
    rp_matrix unscaled = {rp_vec3_normalize(frame.x), rp_vec3_normalize(frame.y),
                          rp_vec3_normalize(frame.z), frame.origin};
    rp_pin pin = {rp_vec3_blend(rp_puppet_place(puppet, end),
                                rp_matrix_point(&unscaled, goal->offset), weight),
                  RP_NO_ROTATION};
    if (goal->has_rotation) {
        rp_matrix turned = rp_matrix_of(&(rp_transform){{0, 0, 0}, goal->rotation, {1, 1, 1}});
        rp_matrix wanted = rp_matrix_multiply(&unscaled, &turned);
        rp_quat turn = rp_puppet_turn_to(puppet, end, rp_matrix_decompose(&wanted).rotation);
        pin.rotation = rp_quat_part(turn, weight);
    }
    return pin;
}

static void read_two_bone(const rp_node_reader *reader, void *settings) {
    two_bone *node = settings;
    const rp_value *limb = rp_expect_member(reader->report, reader->node, "limb");
    const rp_value *bend = rp_value_member(reader->node, "bend");
    bool has_limb = rp_read_limb(reader, limb, &node->limb);
    node->target = read_target(reader, has_limb ? node->limb.upper : RP_NO_BONE);
    rp_vec3 side = rp_expect_vector(reader->report, bend, RP_FORWARD);
    if (bend != NULL && rp_vec3_length(side) < RP_NO_LENGTH) {
        rp_report_error(reader->report, bend->place, "\"bend\" must not be all zeros");
    } else if (bend != NULL && has_limb) {
        node->limb.bend = rp_rest_direction(reader, node->limb.upper, rp_vec3_normalize(side));
    }
}

static void apply_two_bone(rp_control_run *run, const void *settings, const void *state,
                           float weight) {
    (void)state;
    const two_bone *node = settings;
    rp_pin goal = goal_of(&run->puppet, &node->target, node->limb.end, weight);
    rp_limb_move(&run->puppet, &node->limb, goal.place, goal.rotation);
}

const rp_node_kind rp_two_bone_node = {
    .type = "two_bone",
    .shape = {"two_bone node", RP_NODE_KEYS("limb", "bend", "target", "offset", "rotation")},
    .settings_bytes = sizeof(two_bone),
    .read = read_two_bone,
    .apply = apply_two_bone,
};

static void read_fabrik(const rp_node_reader *reader, void *settings) {
    fabrik *node = settings;
    node->chain = rp_read_chain(reader);
    node->target = read_target(reader, node->chain.count > 0 ? node->chain.bones[0] : RP_NO_BONE);
}

static void apply_fabrik(rp_control_run *run, const void *settings, const void *state,
                         float weight) {
    (void)state;
    const fabrik *node = settings;
    uint16_t end = node->chain.bones[node->chain.count - 1];
    rp_pin goal = goal_of(&run->puppet, &node->target, end, weight);
    rp_chain_move(&run->puppet, &node->chain, goal.place, goal.rotation);
}

const rp_node_kind rp_fabrik_node = {
    .type = "fabrik",
    .shape = {"fabrik node", RP_NODE_KEYS("from", "to", "target", "offset", "rotation")},
    .settings_bytes = sizeof(fabrik),
    .read = read_fabrik,
    .apply = apply_fabrik,
};
