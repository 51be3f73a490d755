#include "face/description.h"

#include "content/folder.h"

const rp_shape rp_face_shape = {"face", RP_WORDS("$schema", "version", "rigs", "head", "chest",
                                                 "in_outfit", "eyes", "jaw", "morphs", "emotions")};
const rp_shape rp_face_eyes_shape = {
    "pair of eyes", RP_WORDS("left", "right", "place", "apart", "yaw", "up", "down")};
const rp_shape rp_face_jaw_shape = {"jaw", RP_WORDS("bone", "degrees")};

static float read_angle(rp_report *report, const rp_value *object, const char *key,
                        float fallback) {
    return rp_expect_number(report, rp_value_member(object, key), 1, 80, fallback) *
           RP_RADIANS_PER_DEGREE;
}

static rp_morph read_morph(rp_arena *arena, rp_report *report, const rp_value *value) {
    float factors[RP_CHANNEL_COUNT] = {0};
    rp_channel_weights_read(report, value, -1, factors);
    rp_morph_term terms[RP_CHANNEL_COUNT];
    uint32_t count = 0;
    for (uint32_t channel = 0; channel < RP_CHANNEL_COUNT; channel++) {
        if (factors[channel] != 0) {
            terms[count++] = (rp_morph_term){channel, factors[channel]};
        }
    }
    return (rp_morph){rp_arena_format(arena, "%s", value->key),
                      rp_arena_copy(arena, terms, count * sizeof *terms), count};
}

static void read_morphs(rp_face_description *face, rp_arena *arena, rp_report *report,
                        const rp_value *object) {
    rp_morph *morphs = RP_ARENA_NEW(arena, rp_morph, rp_min_u32(object->count, RP_MOST_MORPHS));
    face->morphs = morphs;
    RP_EACH_VALUE (value, object) {
        if (rp_value_is_remark(value)) {
            continue;
        }
        if (face->morph_count == RP_MOST_MORPHS) {
            rp_report_error(report, value->key_place, "a face has at most %d morphs",
                            RP_MOST_MORPHS);
            return;
        }
        morphs[face->morph_count++] = read_morph(arena, report, value);
    }
}

static void name_morphs_by_channels(rp_face_description *face, rp_arena *arena) {
    rp_morph *morphs = RP_ARENA_NEW(arena, rp_morph, RP_CHANNEL_COUNT);
    rp_morph_term *terms = RP_ARENA_NEW(arena, rp_morph_term, RP_CHANNEL_COUNT);
    for (uint32_t channel = 0; channel < RP_CHANNEL_COUNT; channel++) {
        terms[channel] = (rp_morph_term){channel, 1};
        morphs[channel] = (rp_morph){rp_channel_names[channel], &terms[channel], 1};
    }
    face->morphs = morphs;
    face->morph_count = RP_CHANNEL_COUNT;
}

rp_face_description rp_face_description_read(rp_arena *arena, rp_report *report,
                                             const rp_value *root) {
    if (rp_expect_shape(report, root, &rp_face_shape)) {
        rp_expect_whole(report, rp_expect_member(report, root, "version"), RP_FACE_VERSION,
                        RP_FACE_VERSION, 0);
    }
    const rp_value *eyes = rp_value_member(root, "eyes");
    const rp_value *jaw = rp_value_member(root, "jaw");
    rp_expect_shape(report, eyes, &rp_face_eyes_shape);
    rp_expect_shape(report, jaw, &rp_face_jaw_shape);
    rp_face_description face = {
        .poses = rp_face_poses_read(arena, report, rp_value_member(root, "emotions")),
        .eyes_apart = rp_expect_number(report, rp_value_member(eyes, "apart"), 0, 10, 0.064F),
        .furthest_aside = read_angle(report, eyes, "yaw", 35),
        .furthest_up = read_angle(report, eyes, "up", 25),
        .furthest_down = read_angle(report, eyes, "down", 30),
        .jaw_drop = read_angle(report, jaw, "degrees", 14)};
    const rp_value *morphs = rp_expect_object(report, rp_value_member(root, "morphs"));
    if (morphs != NULL) {
        read_morphs(&face, arena, report, morphs);
    } else {
        name_morphs_by_channels(&face, arena);
    }
    return face;
}

float rp_morph_weight_of(const rp_morph *morph, const float *channels) {
    float weight = 0;
    for (uint32_t index = 0; index < morph->term_count; index++) {
        weight += channels[morph->terms[index].channel] * morph->terms[index].factor;
    }
    return rp_clamp(rp_finite(weight), 0, 1);
}
