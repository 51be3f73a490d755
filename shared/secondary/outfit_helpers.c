// Reads an outfit's helpers.
#include "secondary/outfit_reader.h"

#define HELPER_KEYS(...) RP_WORDS("type", "nodes", "bone", "axis", __VA_ARGS__)

const rp_shape rp_helper_shapes[] = {
    [RP_HELPER_TWIST] = {"twist helper", HELPER_KEYS("source", "share")},
    [RP_HELPER_BULGE] = {"bulge helper", HELPER_KEYS("source", "scale", "shift")},
    [RP_HELPER_PLATE] = {"plate helper", HELPER_KEYS("sources", "share", "gap", "angle")},
};

static rp_vec3 way_between(const rp_outfit *outfit, uint16_t from, uint16_t to) {
    return from != RP_NO_BONE && to != RP_NO_BONE
               ? rp_vec3_subtract(outfit->rest[to].origin, outfit->rest[from].origin)
               : (rp_vec3){0};
}

// To its first child in the rig, or else on from its parent.
static rp_vec3 limb_of(const rp_outfit *outfit, uint16_t bone) {
    uint16_t child = rp_outfit_first_child(outfit, bone);
    rp_vec3 onward = rp_direction_or(way_between(outfit, outfit->bones[bone].parent, bone), RP_UP);
    return rp_direction_or(
        way_between(outfit, bone, child < outfit->rig_bone_count ? child : RP_NO_BONE), onward);
}

// In a mirrored frame, the same turn is about the opposite axis.
static rp_vec3 axis_in(const rp_outfit *outfit, uint16_t bone, rp_vec3 axis) {
    const rp_matrix *frame = bone != RP_NO_BONE ? &outfit->rest[bone] : &outfit->placement;
    float sign = rp_vec3_dot(frame->x, rp_vec3_cross(frame->y, frame->z)) < 0 ? -1 : 1;
    return rp_vec3_normalize(rp_outfit_direction_in(outfit, bone, rp_vec3_scale(axis, sign)));
}

// Zero if it is absent.
static rp_vec3 read_axis(const rp_outfit_reader *reader, const rp_value *value) {
    rp_vec3 axis = rp_expect_vector(reader->report, value, RP_UP);
    if (rp_vec3_length(axis) < RP_NO_LENGTH) {
        rp_report_error(reader->report, value->place, "an axis cannot be [0, 0, 0]");
    }
    return value != NULL ? axis : (rp_vec3){0};
}

static uint16_t read_source(const rp_outfit_reader *reader, const rp_value *name) {
    uint16_t bone = rp_outfit_bone(reader, name);
    if (bone != RP_NO_BONE && bone >= reader->outfit->rig_bone_count) {
        rp_report_error(reader->report, name->place,
                        "\"%s\" cannot drive a helper: it is not a bone of the rig", name->text);
        return RP_NO_BONE;
    }
    return bone;
}

static void add_source(const rp_outfit *outfit, rp_helper *helper, uint16_t bone, rp_vec3 axis) {
    if (bone != RP_NO_BONE) {
        uint16_t parent = outfit->bones[bone].parent;
        rp_vec3 along = rp_outfit_direction_in(outfit, parent, limb_of(outfit, bone));
        helper->sources[helper->source_count++] =
            (rp_helper_source){bone, rp_vec3_normalize(along), axis_in(outfit, parent, axis)};
        helper->axis = axis_in(outfit, helper->bone, axis);
    }
}

// A bone below its source lies along that one's limb. Any other lies along the limb before it.
static void read_twist(const rp_outfit_reader *reader, rp_helper *helper) {
    const rp_outfit *outfit = reader->outfit;
    uint16_t source = read_source(reader, rp_outfit_require(reader, "source"));
    rp_vec3 axis = read_axis(reader, rp_value_member(reader->entry, "axis"));
    helper->share = rp_outfit_number(reader, "share", -1, 1, 0.5F);
    if (source == RP_NO_BONE) {
        return;
    }
    rp_vec3 limb = limb_of(outfit, source);
    if (!rp_outfit_is_above(outfit, source, helper->bone)) {
        limb = rp_direction_or(way_between(outfit, outfit->bones[source].parent, source), limb);
    }
    add_source(outfit, helper, source, rp_direction_or(axis, limb));
}

static rp_helper_curve read_curve(const rp_outfit_reader *reader, const char *name) {
    rp_helper_curve curve = {0};
    rp_report *report = reader->report;
    RP_EACH_VALUE (key, rp_expect_list(report, rp_value_member(reader->entry, name))) {
        if (key->kind != RP_VALUE_LIST || key->count != 2) {
            rp_report_error(report, key->place, "a curve's key must be [degrees, [x, y, z]]");
            break;
        }
        if (!rp_outfit_has_room(reader, key, curve.count, RP_MAX_HELPER_KEYS, "keys")) {
            break;
        }
        float angle = rp_expect_number(report, key->first, -180, 180, 0) * RP_RADIANS_PER_DEGREE;
        if (curve.count > 0 && angle <= curve.angles[curve.count - 1]) {
            rp_report_error(report, key->first->place, "a curve's angles must rise");
        }
        curve.angles[curve.count] = angle;
        curve.values[curve.count++] = rp_expect_vector(report, key->last, (rp_vec3){0});
    }
    return curve;
}

static void read_bulge(const rp_outfit_reader *reader, rp_helper *helper) {
    const rp_outfit *outfit = reader->outfit;
    uint16_t source = read_source(reader, rp_outfit_require(reader, "source"));
    add_source(outfit, helper, source, read_axis(reader, rp_value_member(reader->entry, "axis")));
    helper->scale = read_curve(reader, "scale");
    helper->shift = read_curve(reader, "shift");
    if (helper->scale.count + helper->shift.count == 0) {
        rp_report_error(reader->report, reader->entry->place,
                        "a bulge needs a curve: \"scale\" or \"shift\"");
    }
    for (uint32_t key = 0; key < helper->shift.count; key++) {
        helper->shift.values[key] = rp_outfit_direction_in(
            outfit, outfit->bones[helper->bone].parent, helper->shift.values[key]);
    }
}

static void read_plate(const rp_outfit_reader *reader, rp_helper *helper) {
    rp_vec3 axis = read_axis(reader, rp_outfit_require(reader, "axis"));
    const rp_value *sources = rp_expect_list(reader->report, rp_outfit_require(reader, "sources"));
    if (sources != NULL && sources->count == 0) {
        rp_report_error(reader->report, sources->place, "\"sources\" is empty: name a bone");
    }
    RP_EACH_VALUE (name, sources) {
        if (!rp_outfit_has_room(reader, name, helper->source_count, RP_MAX_HELPER_SOURCES,
                                "sources")) {
            break;
        }
        add_source(reader->outfit, helper, read_source(reader, name), axis);
    }
    helper->share = rp_outfit_number(reader, "share", 0, 2, 1);
    helper->gap = rp_outfit_number(reader, "gap", 0, 180, 0) * RP_RADIANS_PER_DEGREE;
    helper->greatest_angle = rp_outfit_number(reader, "angle", 0, 180, 120) * RP_RADIANS_PER_DEGREE;
}

static bool read_helper(rp_outfit_reader *reader, const rp_value *entry, rp_helper *helper) {
    uint32_t earlier_errors = reader->report->error_count;
    uint32_t kind =
        rp_outfit_enter(reader, entry, RP_WORDS("twist", "bulge", "plate"), rp_helper_shapes);
    if (kind == RP_NO_NAME) {
        return false;
    }
    *helper = (rp_helper){.kind = kind,
                          .bone = rp_outfit_loose_bone(reader, rp_outfit_require(reader, "bone"))};
    if (helper->bone == RP_NO_BONE) {
        return false;
    }
    if (kind == RP_HELPER_TWIST) {
        read_twist(reader, helper);
    } else if (kind == RP_HELPER_BULGE) {
        read_bulge(reader, helper);
    } else {
        read_plate(reader, helper);
    }
    return reader->report->error_count == earlier_errors;
}

void rp_outfit_read_helpers(rp_outfit_reader *reader, const rp_value *list) {
    rp_outfit *outfit = reader->outfit;
    rp_helper *helpers =
        RP_ARENA_NEW(reader->arena, rp_helper, rp_min_u32(rp_value_count(list), RP_MAX_HELPERS));
    outfit->helpers = helpers;
    RP_EACH_VALUE (entry, list) {
        rp_helper helper;
        if (!read_helper(reader, entry, &helper)) {
            continue;
        }
        if (!rp_outfit_has_room(reader, entry, outfit->helper_count, RP_MAX_HELPERS, "helpers")) {
            break;
        }
        helpers[outfit->helper_count++] = helper;
    }
}
