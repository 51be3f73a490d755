// The nodes that turn a group of bones towards something: aim, point and look_at.
#include "anim/control_node.h"
#include "base/hash.h"

static const float max_pitch_degrees = 90;
static const float max_yaw_degrees = 180;
static const double seconds_between_glances = 1.7;

typedef struct {
    float least;
    float most;
} limits;

typedef struct {
    rp_bone_shares bones;
    limits pitch;
    limits yaw;
} group;

typedef struct {
    group group;
    uint16_t tip;
    rp_vec3 axis; // in the tip's frame
} pointer;

typedef struct {
    group group;
    rp_vec3 forward; // in the frame of the bone that looks
    float bias;
    float seconds;
} look_at;

typedef struct {
    rp_follower angles; // x is the pitch and y the yaw
    rp_vec3 turn;
} gaze;

static limits read_limits(const rp_node_reader *reader, const char *key, float maximum,
                          float fallback) {
    const rp_value *pair = rp_value_member(reader->node, key);
    limits degrees = {-fallback, fallback};
    if (rp_value_is(pair, RP_VALUE_LIST) && pair->count == 2) {
        degrees.least = rp_expect_number(reader->report, pair->first, -maximum, 0, 0);
        degrees.most = rp_expect_number(reader->report, pair->last, 0, maximum, 0);
    } else if (pair != NULL) {
        rp_report_error(reader->report, pair->place, "\"%s\" must be [least, most]", key);
    }
    return (limits){degrees.least * RP_RADIANS_PER_DEGREE, degrees.most * RP_RADIANS_PER_DEGREE};
}

static void read_group(const rp_node_reader *reader, group *bones, float pitch_degrees) {
    bones->bones =
        rp_read_shares(reader, rp_expect_member(reader->report, reader->node, "bones"), -1, 1);
    bones->pitch = read_limits(reader, "pitch", max_pitch_degrees, pitch_degrees);
    bones->yaw = read_limits(reader, "yaw", max_yaw_degrees, 70);
}

static float within(float angle, limits range) {
    return rp_clamp(angle, range.least, range.most);
}

// Straight behind, the two limits would meet in a jump, so the yaw fades out on the way there.
// A turret, which goes all the way round, has no such jump.
static float yaw_within(float yaw, limits range) {
    const float nearly_behind = 0.99F * RP_PI;
    yaw = rp_wrap_angle(yaw);
    if (range.least < -nearly_behind && range.most > nearly_behind) {
        return yaw;
    }
    float limit = rp_clamp(yaw < 0 ? -range.least : range.most, RP_PI * 2 / 3, nearly_behind);
    return within(yaw, range) * rp_ease_between(fabsf(yaw), RP_PI, limit);
}

// For something that faces `heading`.
static rp_vec3 turn_of(float heading, float pitch, float yaw) {
    rp_vec3 right = {-rp_cos(heading), 0, rp_sin(heading)};
    return rp_quat_to_vector(
        rp_quat_multiply(rp_quat_about(RP_UP, yaw), rp_quat_about(right, pitch)));
}

// All turn about one axis, so that their shares add up exactly.
static void turn_group(rp_control_run *run, const group *bones, rp_vec3 turn, float weight) {
    for (uint32_t index = bones->bones.count; index-- > 0;) {
        const rp_bone_share *share = &bones->bones.items[index];
        float part = weight * share->amount * (share->moves_hit_bones ? run->restraint : 1);
        rp_puppet_turn(&run->puppet, share->bone, rp_quat_from_vector(rp_vec3_scale(turn, part)));
    }
}

static void read_aim(const rp_node_reader *reader, void *settings) {
    read_group(reader, settings, 60);
}

static void apply_aim(rp_control_run *run, const void *settings, const void *state, float weight) {
    (void)state;
    const group *bones = settings;
    float pitch = within(run->stance->aim_pitch, bones->pitch);
    float yaw = yaw_within(run->stance->aim_yaw - run->stance->facing, bones->yaw);
    turn_group(run, bones, turn_of(0, pitch, yaw), weight);
}

const rp_node_kind rp_aim_node = {
    .type = "aim",
    .shape = {"aim node", RP_NODE_KEYS("bones", "pitch", "yaw")},
    .settings_bytes = sizeof(group),
    .read = read_aim,
    .apply = apply_aim,
};

static rp_vec3 angles_of(rp_vec3 direction) {
    return (rp_vec3){rp_atan2(direction.y, rp_vec3_length(rp_vec3_level(direction))),
                     rp_atan2(direction.x, direction.z), 0};
}

static void read_point(const rp_node_reader *reader, void *settings) {
    pointer *node = settings;
    const rp_value *axis = rp_value_member(reader->node, "axis");
    read_group(reader, &node->group, 60);
    node->tip = rp_rig_bone(reader->rig, rp_expect_member(reader->report, reader->node, "tip"),
                            reader->report);
    node->axis = rp_expect_vector(reader->report, axis, RP_FORWARD);
    if (axis != NULL && rp_vec3_length(node->axis) < RP_NO_LENGTH) {
        rp_report_error(reader->report, axis->place, "\"axis\" must not be all zeros");
    }
}

// It sights from the first bone, which stays where it is while the tip swings.
static void apply_point(rp_control_run *run, const void *settings, const void *state,
                        float weight) {
    (void)state;
    const pointer *node = settings;
    if (rp_vec3_length(run->stance->way_to_mark) == 0 || node->group.bones.count == 0) {
        return;
    }
    rp_vec3 pivot = rp_puppet_place(&run->puppet, node->group.bones.items[0].bone);
    rp_vec3 sight = rp_vec3_subtract(rp_run_actor_direction(run, run->stance->way_to_mark), pivot);
    rp_vec3 facing =
        angles_of(rp_matrix_direction(rp_puppet_matrix(&run->puppet, node->tip), node->axis));
    rp_vec3 goal = rp_vec3_subtract(angles_of(sight), facing);
    float pitch = within(goal.x, node->group.pitch);
    float yaw = yaw_within(goal.y, node->group.yaw);
    turn_group(run, &node->group, turn_of(facing.y, pitch, yaw), weight);
}

const rp_node_kind rp_point_node = {
    .type = "point",
    .shape = {"point node", RP_NODE_KEYS("bones", "pitch", "yaw", "tip", "axis")},
    .settings_bytes = sizeof(pointer),
    .read = read_point,
    .apply = apply_point,
};

static uint16_t looking_bone(const look_at *look) {
    return look->group.bones.items[look->group.bones.count - 1].bone;
}

static void read_look_at(const rp_node_reader *reader, void *settings) {
    look_at *look = settings;
    read_group(reader, &look->group, 40);
    look->bias = rp_read_angle(reader, "bias", 45, 2);
    look->seconds = rp_read_seconds(reader, 0.25F);
    if (look->group.bones.count > 0) {
        look->forward = rp_rest_direction(reader, looking_bone(look), RP_FORWARD);
    }
}

static rp_vec3 glance_of(uint32_t seed, uint32_t number) {
    uint32_t generator = rp_hash_pair(seed, number);
    float pitch = 2 * rp_random_fraction(&generator) - 1;
    float yaw = 2 * rp_random_fraction(&generator) - 1;
    return rp_vec3_at_most((rp_vec3){pitch, yaw, 0}, 1);
}

static rp_vec3 wander_of(uint32_t seed, double seconds) {
    double glances = seconds / seconds_between_glances;
    uint32_t number = (uint32_t)(int64_t)floor(glances);
    return rp_vec3_blend(glance_of(seed, number), glance_of(seed, number + 1),
                         rp_ease_between((float)(glances - floor(glances)), 0.5F, 1));
}

static void advance_look_at(rp_control_run *run, const void *settings, void *state) {
    const look_at *look = settings;
    gaze *own = state;
    const rp_matrix *head = rp_puppet_matrix(&run->puppet, looking_bone(look));
    rp_vec3 forward = rp_vec3_normalize(rp_matrix_direction(head, look->forward));
    rp_vec3 facing = angles_of(forward);
    rp_vec3 goal = rp_vec3_scale(wander_of(run->show->seed, run->show->seconds), look->bias);
    if (run->show->has_gaze) {
        rp_vec3 sight = rp_vec3_subtract(rp_run_actor_point(run, run->show->gaze), head->origin);
        goal = rp_vec3_add(goal, rp_vec3_subtract(angles_of(sight), facing));
    }
    goal = (rp_vec3){within(goal.x, look->group.pitch), yaw_within(goal.y, look->group.yaw), 0};
    rp_follow(&own->angles, goal, look->seconds, run->show->elapsed_seconds);
    // A head that faces straight up or down, as in a roll, has no heading.
    float upright = rp_ease_between(rp_vec3_length(rp_vec3_level(forward)), 0, 0.4F);
    own->turn = rp_vec3_scale(turn_of(facing.y, own->angles.value.x, own->angles.value.y), upright);
}

static void apply_look_at(rp_control_run *run, const void *settings, const void *state,
                          float weight) {
    const look_at *look = settings;
    const gaze *own = state;
    turn_group(run, &look->group, own->turn, weight);
}

const rp_node_kind rp_look_at_node = {
    .type = "look_at",
    .shape = {"look_at node", RP_NODE_KEYS("bones", "pitch", "yaw", "bias", "seconds")},
    .settings_bytes = sizeof(look_at),
    .state_bytes = sizeof(gaze),
    RP_NODE_FOR_SHOW(read_look_at, advance_look_at, apply_look_at),
};
