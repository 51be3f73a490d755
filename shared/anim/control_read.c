// Reads the numbers, bones, limbs and chains that nodes are given.
#include "anim/control_node.h"

// A limb whose middle joint stands out by less than this part of its length counts as straight.
static const float least_bend = 0.02F;

float rp_read_amount(const rp_node_reader *reader, const char *key, float minimum, float maximum,
                     float fallback) {
    return rp_expect_number(reader->report, rp_value_member(reader->node, key), minimum, maximum,
                            fallback);
}

float rp_read_angle(const rp_node_reader *reader, const char *key, float maximum, float fallback) {
    return rp_read_amount(reader, key, 0, maximum, fallback) * RP_RADIANS_PER_DEGREE;
}

float rp_read_seconds(const rp_node_reader *reader, float fallback) {
    return rp_read_amount(reader, "seconds", 0.01F, 10, fallback);
}

static const rp_bone *bone_of(const rp_node_reader *reader, uint16_t bone) {
    return &reader->rig->model->skeleton.bones[bone];
}

static uint16_t parent_of(const rp_node_reader *reader, uint16_t bone) {
    return bone != RP_NO_BONE ? bone_of(reader, bone)->parent : RP_NO_BONE;
}

static uint16_t read_bone(const rp_node_reader *reader, const rp_value *name) {
    return rp_rig_bone(reader->rig, name, reader->report);
}

static uint16_t default_bone(const rp_node_reader *reader, const char *role, const char *key) {
    uint16_t bone = rp_rig_role(reader->rig, role);
    if (bone == RP_NO_BONE) {
        rp_report_error(reader->report, reader->node->place,
                        "the rig has no role \"%s\": add it, or give this node \"%s\"", role, key);
    }
    return bone;
}

static bool expect_above(const rp_node_reader *reader, uint16_t ancestor, uint16_t bone,
                         rp_place place) {
    if (ancestor == RP_NO_BONE || bone == RP_NO_BONE) {
        return false;
    }
    bool is_above = rp_is_above(reader->subtrees, ancestor, bone);
    if (!is_above) {
        rp_report_error(reader->report, place, "the bone \"%s\" is not an ancestor of \"%s\"",
                        bone_of(reader, ancestor)->name, bone_of(reader, bone)->name);
    }
    return is_above;
}

static bool expect_at_most(const rp_node_reader *reader, const rp_value *value, uint32_t limit) {
    if (rp_value_count(value) > limit) {
        rp_report_error(reader->report, value->place, "too many entries: %u, where the limit is %u",
                        value->count, limit);
        return false;
    }
    return true;
}

static void expect_some(const rp_node_reader *reader, const rp_value *value) {
    if (value != NULL && value->count == 0) {
        rp_report_error(reader->report, value->place, "\"%s\" is empty: name a bone", value->key);
    }
}

rp_vec3 rp_rest_direction(const rp_node_reader *reader, uint16_t bone, rp_vec3 direction) {
    rp_matrix inverse = rp_matrix_inverse(&reader->rest[bone]);
    return rp_matrix_direction(&inverse, direction);
}

bool rp_moves_hit_bones(const rp_node_reader *reader, uint16_t bone) {
    rp_ids hit_bones = reader->rig->hit_bones;
    for (uint32_t index = 0; index < hit_bones.count; index++) {
        if (rp_is_above(reader->subtrees, bone, hit_bones.items[index])) {
            return true;
        }
    }
    return false;
}

// Knees bend forwards and elbows back. A limb that hangs down to the ground is a leg.
static rp_vec3 bend_of(const rp_node_reader *reader, const rp_limb *limb) {
    rp_vec3 root = reader->rest[limb->upper].origin;
    rp_vec3 end = reader->rest[limb->end].origin;
    rp_vec3 whole = rp_vec3_subtract(end, root);
    rp_vec3 upper = rp_vec3_subtract(reader->rest[limb->lower].origin, root);
    rp_vec3 side = rp_vec3_across(upper, rp_vec3_normalize(whole));
    if (rp_vec3_length(side) <= least_bend * rp_vec3_length(whole)) {
        side = (rp_vec3){.z = end.y < root.y / 3 ? 1 : -1};
    }
    return rp_rest_direction(reader, limb->upper, rp_vec3_normalize(side));
}

bool rp_limb_ending_at(const rp_node_reader *reader, uint16_t end, rp_limb *limb) {
    *limb = (rp_limb){.lower = parent_of(reader, end), .end = end};
    limb->upper = parent_of(reader, limb->lower);
    if (limb->upper == RP_NO_BONE) {
        return false;
    }
    limb->bend = bend_of(reader, limb);
    return true;
}

static bool expect_limb_at(const rp_node_reader *reader, uint16_t end, rp_place place,
                           rp_limb *limb) {
    bool is_limb = rp_limb_ending_at(reader, end, limb);
    if (!is_limb && end != RP_NO_BONE) {
        rp_report_error(reader->report, place,
                        "the bone \"%s\" cannot end a limb: it has no grandparent",
                        bone_of(reader, end)->name);
    }
    return is_limb;
}

bool rp_read_limb(const rp_node_reader *reader, const rp_value *value, rp_limb *limb) {
    if (value == NULL) {
        return false;
    }
    if (value->kind == RP_VALUE_TEXT) {
        return expect_limb_at(reader, read_bone(reader, value), value->place, limb);
    }
    if (value->kind != RP_VALUE_LIST || value->count != 3) {
        rp_report_error(reader->report, value->place,
                        "a limb must be its last bone, or a list of its three bones");
        return false;
    }
    limb->upper = read_bone(reader, value->first);
    limb->lower = read_bone(reader, value->first->next);
    limb->end = read_bone(reader, value->last);
    if (!expect_above(reader, limb->upper, limb->lower, value->place) ||
        !expect_above(reader, limb->lower, limb->end, value->place)) {
        return false;
    }
    limb->bend = bend_of(reader, limb);
    return true;
}

rp_limbs rp_read_limbs(const rp_node_reader *reader, const rp_value *list) {
    rp_limbs limbs = {0};
    list = rp_expect_list(reader->report, list);
    if (expect_at_most(reader, list, RP_MAX_LIMBS)) {
        RP_EACH_VALUE (entry, list) {
            limbs.count += rp_read_limb(reader, entry, &limbs.items[limbs.count]);
        }
    }
    return limbs;
}

rp_limbs rp_read_feet(const rp_node_reader *reader) {
    const rp_value *list = rp_value_member(reader->node, "feet");
    if (list != NULL) {
        list = rp_expect_list(reader->report, list);
        expect_some(reader, list);
        return rp_read_limbs(reader, list);
    }
    rp_limbs feet = {0};
    for (const char *const *role = RP_WORDS("left_foot", "right_foot"); *role != NULL; role++) {
        uint16_t end = default_bone(reader, *role, "feet");
        feet.count += expect_limb_at(reader, end, reader->node->place, &feet.items[feet.count]);
    }
    return feet;
}

rp_legs rp_read_legs(const rp_node_reader *reader) {
    const rp_value *hips = rp_value_member(reader->node, "hips");
    rp_legs legs = {.feet = rp_read_feet(reader)};
    legs.hips = hips != NULL ? read_bone(reader, hips) : default_bone(reader, "hips", "hips");
    for (uint32_t index = 0; index < legs.feet.count; index++) {
        expect_above(reader, legs.hips, legs.feet.items[index].upper,
                     hips != NULL ? hips->place : reader->node->place);
    }
    return legs;
}

rp_chain rp_read_chain(const rp_node_reader *reader) {
    uint16_t first = read_bone(reader, rp_expect_member(reader->report, reader->node, "from"));
    uint16_t last = read_bone(reader, rp_expect_member(reader->report, reader->node, "to"));
    if (!expect_above(reader, first, last, reader->node->place)) {
        return (rp_chain){0};
    }
    rp_chain chain = {.count = 1};
    for (uint16_t bone = last; bone != first; bone = parent_of(reader, bone)) {
        chain.count++;
    }
    if (chain.count > RP_MAX_CHAIN) {
        rp_report_error(reader->report, reader->node->place,
                        "the chain has %u bones, where the limit is %d", chain.count, RP_MAX_CHAIN);
        return (rp_chain){0};
    }
    for (uint32_t index = chain.count; index-- > 0; last = parent_of(reader, last)) {
        chain.bones[index] = last;
    }
    chain.bend = bend_of(reader, &(rp_limb){.upper = first,
                                            .lower = chain.bones[chain.count / 2],
                                            .end = chain.bones[chain.count - 1]});
    return chain;
}

static void add_share(const rp_node_reader *reader, rp_bone_shares *shares, rp_bone_share share,
                      rp_place place) {
    uint32_t index = shares->count++;
    for (; index > 0 && shares->items[index - 1].bone > share.bone; index--) {
        shares->items[index] = shares->items[index - 1];
    }
    shares->items[index] = share;
    if (index > 0 && shares->items[index - 1].bone == share.bone) {
        rp_report_error(reader->report, place, "the bone \"%s\" is named twice",
                        bone_of(reader, share.bone)->name);
    }
}

rp_bone_shares rp_read_shares(const rp_node_reader *reader, const rp_value *object, float minimum,
                              float maximum) {
    rp_bone_shares shares = {0};
    object = rp_expect_object(reader->report, object);
    expect_some(reader, object);
    if (!expect_at_most(reader, object, RP_MAX_CHAIN)) {
        return shares;
    }
    RP_EACH_VALUE (member, object) {
        rp_value name = {.kind = RP_VALUE_TEXT, .text = member->key, .place = member->key_place};
        rp_bone_share share = {.bone = read_bone(reader, &name)};
        share.amount = rp_expect_number(reader->report, member, minimum, maximum, maximum);
        if (share.bone != RP_NO_BONE) {
            share.moves_hit_bones = rp_moves_hit_bones(reader, share.bone);
            add_share(reader, &shares, share, name.place);
        }
    }
    return shares;
}
