#include "cutscene/curve.h"

enum { LINEAR, STEP, SMOOTH, MOST_PARTS = 4 };

const rp_shape rp_cutscene_curve_shape = {"cutscene's curve", RP_WORDS("keys", "interpolation")};

static const char *const interpolations[] = {"linear", "step", "smooth", NULL};

static rp_curve_value value_of_rotation(rp_quat rotation) {
    rotation = rp_quat_normalize(rotation);
    return (rp_curve_value){{rotation.x, rotation.y, rotation.z, rotation.w}};
}

static rp_curve_value read_numbers(rp_report *report, const rp_value *list, rp_curve_range range) {
    rp_curve_value value = {0};
    uint32_t count = 1 + (uint32_t)range.form;
    if (list->kind != RP_VALUE_LIST || list->count != count) {
        rp_report_error(report, list->place, "this must be a list of %u numbers", count);
        return value;
    }
    float *part = value.parts;
    RP_EACH_VALUE (number, list) {
        *part++ = rp_expect_number(report, number, range.minimum, range.maximum, 1);
    }
    return value;
}

static rp_curve_value read_value(rp_report *report, const rp_value *value, rp_curve_range range) {
    switch (range.form) {
    case RP_CURVE_OF_NUMBERS:
        return (rp_curve_value){{rp_expect_number(report, value, range.minimum, range.maximum, 0)}};
    case RP_CURVE_OF_FLAGS:
        return (rp_curve_value){{rp_expect_flag(report, value, false) ? 1.0F : 0.0F}};
    case RP_CURVE_OF_COLOURS: {
        uint32_t colour = rp_expect_colour(report, value, 0);
        return (rp_curve_value){
            {(float)(colour >> 16), (float)(colour >> 8 & 255), (float)(colour & 255)}};
    }
    case RP_CURVE_OF_ROTATIONS:
        return value_of_rotation(rp_quat_of_curve(read_numbers(report, value, range)));
    default:
        return read_numbers(report, value, range);
    }
}

static void take_nearer_sign(rp_curve_value *rotation, const rp_curve_value *earlier) {
    float agreement = 0;
    for (int part = 0; part < MOST_PARTS; part++) {
        agreement += rotation->parts[part] * earlier->parts[part];
    }
    for (int part = 0; agreement < 0 && part < MOST_PARTS; part++) {
        rotation->parts[part] = -rotation->parts[part];
    }
}

// The key comes with the curve's own interpolation.
static void read_key(rp_report *report, const rp_value *entry, rp_curve_range range,
                     rp_cutscene_key *key) {
    if (entry->kind != RP_VALUE_LIST || entry->count < 2 || entry->count > 3) {
        rp_report_error(report, entry->place,
                        "a key must be [frame, value] or [frame, value, interpolation]");
        return;
    }
    const rp_value *value = entry->first->next;
    key->frame =
        rp_expect_number(report, entry->first, -RP_MAX_CUTSCENE_FRAMES, RP_MAX_CUTSCENE_FRAMES, 0);
    key->value = read_value(report, value, range);
    key->interpolation = rp_expect_choice(report, value->next, interpolations, key->interpolation);
}

rp_cutscene_curve rp_cutscene_curve_read(rp_arena *arena, rp_report *report, const rp_value *value,
                                         rp_curve_range range) {
    const rp_value *list = rp_expect_list(report, rp_value_member(value, "keys"));
    uint32_t count = rp_max_u32(rp_value_count(list), 1);
    rp_cutscene_key *key = RP_ARENA_NEW(arena, rp_cutscene_key, count);
    rp_cutscene_curve curve = {key, count, range.form};
    if (value->kind != RP_VALUE_OBJECT) {
        key->value = read_value(report, value, range);
        return curve;
    }
    rp_expect_shape(report, value, &rp_cutscene_curve_shape);
    if (rp_value_count(list) == 0) {
        rp_report_error(report, value->place, "a curve needs at least one entry in \"keys\"");
    }
    uint32_t usual =
        rp_expect_choice(report, rp_value_member(value, "interpolation"), interpolations, LINEAR);
    uint32_t earlier_errors = report->error_count;
    for (const rp_value *entry = rp_value_first(list);
         entry != NULL && report->error_count == earlier_errors; entry = entry->next, key++) {
        key->interpolation = usual;
        read_key(report, entry, range, key);
        if (key == curve.keys || report->error_count != earlier_errors) {
            continue;
        }
        if (key->frame <= key[-1].frame) {
            rp_report_error(report, entry->place, "this key is not later than the one before");
        }
        if (range.form == RP_CURVE_OF_ROTATIONS) {
            take_nearer_sign(&key->value, &key[-1].value);
        }
    }
    return curve;
}

bool rp_cutscene_curve_has_colours(const rp_value *value) {
    const rp_value *frame = rp_value_first(rp_value_first(rp_value_member(value, "keys")));
    return rp_value_is(frame != NULL ? frame->next : value, RP_VALUE_TEXT);
}

// The last that is not after the frame, or else the first.
static uint32_t key_before(const rp_cutscene_curve *curve, double frame) {
    uint32_t key = 0;
    for (uint32_t left = curve->key_count; left > 1; left -= left / 2) {
        key += curve->keys[key + left / 2].frame <= frame ? left / 2 : 0;
    }
    return key;
}

static double slope_after(const rp_cutscene_key *key, int part) {
    return key->interpolation == STEP
               ? 0
               : ((double)key[1].value.parts[part] - key->value.parts[part]) /
                     ((double)key[1].frame - key->frame);
}

// The harmonic mean is under twice the gentler slope, and a cubic overshoots only from three times.
static double slope_at(const rp_cutscene_curve *curve, uint32_t key, int part) {
    if (key == 0 || key + 1 == curve->key_count) {
        return 0;
    }
    double before = slope_after(&curve->keys[key - 1], part);
    double after = slope_after(&curve->keys[key], part);
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

static rp_curve_value along_arc(const rp_cutscene_key *key, float share) {
    rp_quat from = rp_quat_of_curve(key->value);
    rp_vec3 turn =
        rp_quat_to_vector(rp_quat_multiply(rp_quat_inverse(from), rp_quat_of_curve(key[1].value)));
    return value_of_rotation(
        rp_quat_multiply(from, rp_quat_from_vector(rp_vec3_scale(turn, share))));
}

rp_curve_value rp_cutscene_curve_at(const rp_cutscene_curve *curve, double frame) {
    uint32_t index = key_before(curve, frame);
    const rp_cutscene_key *key = &curve->keys[index];
    rp_curve_value value = key->value;
    if (index + 1 == curve->key_count || frame <= key->frame || key->interpolation == STEP ||
        curve->form == RP_CURVE_OF_FLAGS) {
        return value;
    }
    double span = (double)key[1].frame - key->frame;
    double share = (frame - key->frame) / span;
    bool is_rotation = curve->form == RP_CURVE_OF_ROTATIONS;
    if (is_rotation && key->interpolation == LINEAR) {
        return along_arc(key, (float)share);
    }
    for (int part = 0; part < MOST_PARTS; part++) {
        double rise = (double)key[1].value.parts[part] - value.parts[part];
        double bend = 0;
        if (key->interpolation == SMOOTH) {
            bend = (1 - share) * (slope_at(curve, index, part) * span - rise) +
                   share * (rise - slope_at(curve, index + 1, part) * span);
        }
        value.parts[part] = (float)(value.parts[part] + share * (rise + (1 - share) * bend));
    }
    return is_rotation ? value_of_rotation(rp_quat_of_curve(value)) : value;
}
