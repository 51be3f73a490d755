#include "face/expression.h"

#include "base/scalar.h"
#include "content/json.h"

// As a face's "emotions" would give them. The manual has the same in a table.
static const char built_in[] =
    "{\"joy\":{\"pose\":{\"smile\":0.9,\"eye_squint\":0.35,\"brow_raise\":0.2},"
    "\"opening\":1.1,\"motion\":1.2,"
    "\"shapes\":{\"oh\":{\"smile\":-0.4},\"oo\":{\"smile\":-0.6},\"pbm\":{\"smile\":-0.2}}},"
    "\"anger\":{\"pose\":{\"brow_lower\":1,\"sneer\":0.5,\"eye_squint\":0.4,\"frown\":0.3},"
    "\"opening\":1.2,\"motion\":1.5,"
    "\"shapes\":{\"aa\":{\"sneer\":0.3},\"eh\":{\"sneer\":0.3},\"ss\":{\"sneer\":0.4},"
    "\"pbm\":{\"sneer\":-0.5}}},"
    "\"sadness\":{\"pose\":{\"brow_inner_raise\":0.9,\"frown\":0.8,\"eye_squint\":0.15},"
    "\"opening\":0.6,\"motion\":0.4,"
    "\"shapes\":{\"aa\":{\"mouth_aa\":-0.3},\"ee\":{\"mouth_ee\":-0.4}}},"
    "\"calm\":{\"pose\":{\"smile\":0.15,\"eye_squint\":0.1},\"opening\":0.85,\"motion\":0.6},"
    "\"excitement\":{\"pose\":{\"brow_raise\":0.7,\"eye_wide\":0.8,\"smile\":0.45},"
    "\"opening\":1.3,\"motion\":1.6,"
    "\"shapes\":{\"oh\":{\"smile\":-0.3},\"oo\":{\"smile\":-0.4}}}}";

#define GREATEST_FACTOR 4.0F
#define SHORTEST_REACH 0.1F

const rp_shape rp_face_pose_shape = {
    "face emotion", RP_WORDS("valence", "arousal", "pose", "opening", "motion", "shapes")};

// The index of a member's key among the first `count` names, or `count` after an error.
static uint32_t index_of_key(rp_report *report, const rp_value *member, const char *const *names,
                             uint32_t count) {
    const rp_value key = {.kind = RP_VALUE_TEXT, .text = member->key, .place = member->key_place};
    return rp_expect_choice(report, &key, names, count);
}

void rp_channel_weights_read(rp_report *report, const rp_value *object, float minimum,
                             float *weights) {
    RP_EACH_VALUE (member, rp_expect_object(report, object)) {
        uint32_t channel = index_of_key(report, member, rp_channel_names, RP_CHANNEL_COUNT);
        if (channel < RP_CHANNEL_COUNT) {
            weights[channel] = rp_expect_number(report, member, minimum, 1, 0);
        }
    }
}

static void read_point(rp_report *report, const rp_value *value, rp_feeling point,
                       rp_face_pose *pose) {
    float valence =
        rp_expect_number(report, rp_value_member(value, "valence"), -1, 1, point.valence);
    float arousal =
        rp_expect_number(report, rp_value_member(value, "arousal"), -1, 1, point.arousal);
    pose->angle = rp_atan2(arousal, valence);
    pose->reach = sqrtf(valence * valence + arousal * arousal);
    if (pose->reach < SHORTEST_REACH) {
        rp_report_error(report, value->place,
                        "\"%s\" needs a \"valence\" and an \"arousal\" at least 0.1 from zero, "
                        "which is the neutral face",
                        value->key);
        pose->reach = 1;
    }
}

static void read_pose(rp_report *report, const rp_value *value, rp_feeling point,
                      rp_face_pose *pose) {
    rp_expect_shape(report, value, &rp_face_pose_shape);
    read_point(report, value, point, pose);
    rp_channel_weights_read(report, rp_value_member(value, "pose"), 0, pose->channels);
    pose->opening =
        rp_expect_number(report, rp_value_member(value, "opening"), 0, GREATEST_FACTOR, 1);
    pose->motion =
        rp_expect_number(report, rp_value_member(value, "motion"), 0, GREATEST_FACTOR, 1);
    RP_EACH_VALUE (member, rp_expect_object(report, rp_value_member(value, "shapes"))) {
        uint32_t shape = index_of_key(report, member, rp_mouth_shape_names, RP_SHAPE_COUNT);
        if (shape < RP_SHAPE_REST) {
            rp_channel_weights_read(report, member, -1, pose->shapes[shape]);
        } else if (shape == RP_SHAPE_REST) {
            rp_report_error(report, member->key_place, "the mouth at rest is given by \"pose\"");
        }
    }
}

rp_face_poses rp_face_poses_read(rp_arena *arena, rp_report *report, const rp_value *emotions) {
    const rp_file file = {"", "", (const uint8_t *)built_in, sizeof built_in - 1};
    const rp_value *defaults = rp_json_read(&(rp_folder){.arena = arena, .report = report}, &file);
    emotions = rp_expect_object(report, emotions);
    uint32_t room = rp_min_u32(RP_EMOTION_COUNT + rp_value_count(emotions), RP_MAX_FACE_POSES);
    rp_face_pose *poses = RP_ARENA_NEW(arena, rp_face_pose, room);
    uint32_t count = 0;
    RP_EACH_VALUE (standard, defaults) {
        const rp_value *given = rp_value_member(emotions, standard->key);
        read_pose(report, given != NULL ? given : standard,
                  rp_feeling_of((rp_emotion)count, RP_EMOTION_LEVELS), &poses[count]);
        count++;
    }
    RP_EACH_VALUE (given, emotions) {
        if (rp_value_member(defaults, given->key) != NULL || rp_value_is_remark(given)) {
            continue;
        }
        if (count == room) {
            rp_report_error(report, given->key_place, "a face has at most %d emotions",
                            RP_MAX_FACE_POSES);
            break;
        }
        read_pose(report, given, (rp_feeling){0}, &poses[count++]);
    }
    return (rp_face_poses){poses, count};
}
