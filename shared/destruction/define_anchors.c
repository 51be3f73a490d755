// Where a structure's file says that the world holds it.
#include "destruction/contact.h"
#include "destruction/define_parts.h"

const rp_shape rp_anchor_shape = {"anchor", RP_WORDS("at", "normal", "size")};

static const rp_anchor ground = {.plane = {{0, -1, 0}, 0}};

// The sides are in the order of a box's faces.
static rp_anchor read_side(rp_structure_draft *draft, const rp_value *name) {
    enum { GROUND = 6 };
    uint32_t side = rp_expect_choice(
        draft->report, name, RP_WORDS("-x", "+x", "-y", "+y", "-z", "+z", "ground"), GROUND);
    if (side == GROUND) {
        return ground;
    }
    rp_box box = RP_NO_BOX;
    for (uint32_t part = 0; part < draft->assembly.parts.count; part++) {
        box = rp_box_join(box, draft->assembly.parts.items[part].box);
    }
    rp_carving carving;
    rp_carving_begin_box(&carving, box);
    return (rp_anchor){.plane = carving.faces[side].plane};
}

static rp_anchor read_region(rp_report *report, const rp_value *object) {
    if (!rp_expect_shape(report, object, &rp_anchor_shape)) {
        return ground;
    }
    rp_vec3 at = rp_expect_vector(report, rp_value_member(object, "at"), (rp_vec3){0});
    const rp_value *size = rp_value_member(object, "size");
    const rp_value *normal = rp_value_member(object, "normal");
    if ((size != NULL) == (normal != NULL)) {
        rp_report_error(report, object->place,
                        "an anchor has either \"normal\", for a plane, or \"size\", for a box");
        return ground;
    }
    if (size != NULL) {
        rp_vec3 sides = rp_read_triple(report, size, 0, 2 * RP_MAX_STRUCTURE_METRES);
        rp_vec3 lowest = {at.x - sides.x / 2, at.y, at.z - sides.z / 2};
        return (rp_anchor){.is_box = true,
                           .box = rp_box_grow((rp_box){lowest, rp_vec3_add(lowest, sides)},
                                              RP_BOND_GAP_METRES / 50)};
    }
    rp_vec3 direction = rp_vec3_normalize(rp_expect_vector(report, normal, ground.plane.normal));
    if (rp_vec3_length(direction) == 0) {
        rp_report_error(report, normal->place, "\"normal\" must not be all zeros");
    }
    return (rp_anchor){.plane = {direction, rp_vec3_dot(direction, at)}};
}

bool rp_draft_add_anchors(rp_structure_draft *draft, const rp_value *structure) {
    rp_report *report = draft->report;
    const rp_value *list = rp_expect_list(report, rp_value_member(structure, "anchors"));
    bool is_anchored = rp_expect_flag(report, rp_value_member(structure, "anchored"), true);
    if (rp_value_count(list) > RP_MAX_ANCHORS) {
        rp_report_error(report, list->place, "a structure may have %d anchors", RP_MAX_ANCHORS);
        return false;
    }
    RP_EACH_VALUE (entry, list) {
        rp_anchor anchor =
            entry->kind == RP_VALUE_TEXT ? read_side(draft, entry) : read_region(report, entry);
        *RP_LIST_PUSH(draft->assembly.anchors) = anchor;
    }
    if (list == NULL && !draft->has_own_anchors) {
        *RP_LIST_PUSH(draft->assembly.anchors) = ground;
    }
    if (is_anchored) {
        return draft->assembly.anchors.count == 0 && !draft->has_own_anchors;
    }
    draft->assembly.anchors.count = 0;
    rp_bond_list *given = &draft->assembly.given_bonds;
    for (uint32_t index = 0; index < given->count; index++) {
        if (given->items[index].leaves[1] == RP_NO_PART) {
            given->items[index].area = 0;
        }
    }
    return true;
}
