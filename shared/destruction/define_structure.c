// Turns a file of the structures/ folder into parts.
#include "character/level_placement.h"
#include "character/level_shapes.h"
#include "destruction/define_parts.h"
#include "destruction/shatter.h"

enum { DEFAULT_COLOUR = 0x9a9a9a, DEFAULT_SHARDS = 32, WORK_OF_READING = 1024 };

#define INHERITED_KEYS "material", "colour", "inner_colour", "split"
#define KIND_KEYS(...) RP_WORDS("kind", INHERITED_KEYS, RP_PLACEMENT_KEYS, "tilt", __VA_ARGS__)

const rp_shape rp_structure_shape = {
    "structure", RP_WORDS(INHERITED_KEYS, "parts", "anchored", "anchors", "shatter")};
const rp_shape rp_part_shape = {"part", KIND_KEYS("children", "size", "radius", "top_radius",
                                                  "height", "sides", "thickness", "degrees",
                                                  "points", "parts", "model", "scale")};
const rp_shape rp_shatter_shape = {"shattering", RP_WORDS("pattern", "shards")};

typedef enum { BOX, RAMP, PILLAR, ARC, HULL, GROUP, MODEL, KINDS } part_kind;

static const char *const kind_names[] = {"box",  "ramp",  "pillar", "arc",
                                         "hull", "group", "model",  NULL};

static const struct {
    rp_shape shape;
    rp_solid_reader *read;
} kinds[KINDS] = {
    [BOX] = {{"box", KIND_KEYS("children", "size")}, rp_read_box},
    [RAMP] = {{"ramp", KIND_KEYS("children", "size")}, rp_read_ramp},
    [PILLAR] = {{"pillar", KIND_KEYS("children", "radius", "top_radius", "height", "sides")},
                rp_read_pillar},
    [ARC] = {{"arc",
              KIND_KEYS("children", "radius", "top_radius", "height", "thickness", "degrees")},
             rp_read_arc},
    [HULL] = {{"hull", KIND_KEYS("children", "points")}, rp_read_hull},
    [GROUP] = {{"group", KIND_KEYS("parts")}, NULL},
    [MODEL] = {{"model", KIND_KEYS("model", "scale")}, NULL},
};

bool rp_draft_spend(rp_structure_draft *draft, const rp_value *cause, uint64_t work) {
    if (!rp_assembly_spend(&draft->assembly, work) && !draft->is_full) {
        draft->is_full = true;
        rp_report_error(draft->report, cause->place,
                        "with this, the game's structures take too much time and memory to build; "
                        "use fewer or simpler parts, and fewer that overlap");
    }
    return !draft->is_full;
}

static bool has_room(rp_structure_draft *draft, const rp_part_setting *setting, rp_box box) {
    rp_report *report = draft->report;
    rp_place place = setting->part->place;
    rp_box bounds = rp_box_grow((rp_box){0}, RP_MAX_STRUCTURE_METRES);
    if (setting->depth >= RP_MAX_PART_DEPTH) {
        rp_report_error(report, place, "parts may nest only %d levels deep", RP_MAX_PART_DEPTH);
    } else if (draft->assembly.parts.count == RP_MAX_STRUCTURE_PARTS) {
        rp_report_error(report, place, "this takes the structure past its limit of %d parts",
                        RP_MAX_STRUCTURE_PARTS);
    } else if (!rp_boxes_meet(bounds, (rp_box){box.lowest, box.lowest}) ||
               !rp_boxes_meet(bounds, (rp_box){box.highest, box.highest})) {
        rp_report_error(report, place,
                        "this part reaches more than %g metres from the structure's origin",
                        (double)RP_MAX_STRUCTURE_METRES);
    } else {
        return true;
    }
    draft->is_full = true;
    return false;
}

uint32_t rp_draft_add_part(rp_structure_draft *draft, const rp_part_setting *setting,
                           const rp_convex *convex) {
    rp_carving placed;
    rp_carving_begin(&placed, convex);
    for (uint32_t index = 0; index < placed.corner_count; index++) {
        placed.corners[index] = rp_matrix_point(&setting->placement, placed.corners[index]);
    }
    for (rp_face *face = placed.faces; face < placed.faces + placed.face_count; face++) {
        rp_vec3 normal = rp_matrix_direction(&setting->placement, face->plane.normal);
        face->plane = (rp_plane){normal, face->plane.distance +
                                             rp_vec3_dot(normal, setting->placement.origin)};
    }
    rp_convex view = rp_carving_view(&placed);
    if (!rp_draft_spend(draft, setting->part, 0) ||
        !has_room(draft, setting, rp_convex_box(&view))) {
        return RP_NO_PART;
    }
    uint32_t part = rp_assembly_add(&draft->assembly, &view, setting->traits);
    if (!(draft->assembly.parts.items[part].mass.volume > 0)) {
        rp_report_error(draft->report, setting->part->place, "this makes a part without volume");
        draft->is_full = true;
    }
    return part;
}

// Three quarters as bright.
static uint32_t darker(uint32_t colour) {
    return colour - (colour >> 2 & 0x3f3f3f);
}

static void inherit(rp_structure_draft *draft, rp_part_setting *setting, const rp_value *object) {
    rp_report *report = draft->report;
    const rp_destruction *destruction = draft->destruction;
    uint32_t material = rp_expect_name(report, rp_value_member(object, "material"),
                                       &destruction->material_names, "material");
    if (material != RP_NO_NAME) {
        setting->traits.material = (uint16_t)material;
        setting->traits.density = destruction->materials[material].density;
    }
    const rp_value *split = rp_expect_list(report, rp_value_member(object, "split"));
    const rp_value *colour = rp_value_member(object, "colour");
    const rp_value *inner_colour = rp_value_member(object, "inner_colour");
    setting->part = object;
    setting->split = split != NULL ? split : setting->split;
    setting->has_colour |= colour != NULL;
    setting->has_inner_colour |= inner_colour != NULL;

    const rp_part_look *outer = setting->traits.look;
    rp_part_look *look = RP_ARENA_NEW(draft->assembly.arena, rp_part_look, 1);
    look->place = object->place;
    look->colour = rp_expect_colour(report, colour, outer->colour);
    look->inner_colour =
        rp_expect_colour(report, inner_colour,
                         setting->has_inner_colour ? outer->inner_colour : darker(look->colour));
    setting->traits.look = look;
}

// A roll about z, and then a pitch about x. Quarter turns are exact.
static rp_matrix read_tilt(rp_report *report, const rp_value *part) {
    const rp_value *tilt = rp_expect_list(report, rp_value_member(part, "tilt"));
    if (tilt != NULL && tilt->count != 2) {
        rp_report_error(report, tilt->place, "\"tilt\" must be [degrees about x, degrees about z]");
    }
    if (tilt == NULL || tilt->count != 2) {
        return RP_IDENTITY;
    }
    // In each of these, x is the sine and z the cosine.
    rp_vec3 pitch =
        rp_turn_by_degrees((rp_vec3){0, 0, 1}, rp_expect_number(report, tilt->first, -360, 360, 0));
    rp_vec3 roll =
        rp_turn_by_degrees((rp_vec3){0, 0, 1}, rp_expect_number(report, tilt->last, -360, 360, 0));
    return rp_matrix_multiply(
        &(rp_matrix){{1, 0, 0}, {0, pitch.z, pitch.x}, {0, -pitch.x, pitch.z}, {0, 0, 0}},
        &(rp_matrix){{roll.z, roll.x, 0}, {-roll.x, roll.z, 0}, {0, 0, 1}, {0, 0, 0}});
}

static void add_parts(rp_structure_draft *draft, const rp_part_setting *setting,
                      const rp_value *list);

static void add_solid(rp_structure_draft *draft, rp_part_setting setting, const rp_convex *convex) {
    const rp_value *children = rp_value_member(setting.part, "children");
    if (children == NULL) {
        rp_draft_add_split(draft, setting, convex, rp_value_first(setting.split));
        return;
    }
    if (rp_value_member(setting.part, "split") != NULL) {
        rp_report_error(draft->report, children->key_place,
                        "a part has either \"children\" or \"split\"");
    }
    setting.traits.parent = rp_draft_add_part(draft, &setting, convex);
    setting.depth++;
    add_parts(draft, &setting, children);
}

static void add_copies(rp_structure_draft *draft, rp_part_setting setting, part_kind kind) {
    const rp_value *part = setting.part;
    rp_matrix outer = setting.placement;
    rp_matrix tilt = read_tilt(draft->report, part);
    rp_level_placement placement = rp_placement_read(draft->report, part);
    rp_carving carving;
    carving.face_count = 0;
    carving.corner_count = 0;
    if (kinds[kind].read != NULL) {
        kinds[kind].read(draft, part, &carving);
    }
    rp_convex convex = rp_carving_view(&carving);
    // One copy is enough to find the mistakes in.
    for (uint32_t copy = 0;
         copy < rp_placement_copies(&placement) && (copy == 0 || !rp_draft_has_failed(draft)) &&
         rp_draft_spend(draft, part, WORK_OF_READING);
         copy++) {
        rp_copy_pose pose = rp_placement_pose(&placement, copy);
        rp_matrix own = {
            {pose.cosine, 0, -pose.sine}, {0, 1, 0}, {pose.sine, 0, pose.cosine}, pose.offset};
        own = rp_matrix_multiply(&own, &tilt);
        setting.placement = rp_matrix_multiply(&outer, &own);
        if (kind == GROUP) {
            add_parts(draft, &setting, rp_expect_member(draft->report, part, "parts"));
        } else if (kind == MODEL) {
            rp_draft_add_nodes(draft, &setting);
        } else if (convex.face_count > 0) {
            add_solid(draft, setting, &convex);
        }
    }
}

// RP_MAX_NESTING bounds the recursion.
static void add_parts(rp_structure_draft *draft, const rp_part_setting *setting,
                      const rp_value *list) {
    rp_report *report = draft->report;
    if (rp_expect_list(report, list) != NULL && list->count == 0) {
        rp_report_error(report, list->place, "\"%s\" needs at least one part", list->key);
    }
    RP_EACH_VALUE (part, rp_value_is(list, RP_VALUE_LIST) ? list : NULL) {
        if (!rp_draft_spend(draft, part, WORK_OF_READING)) {
            return;
        }
        const rp_value *name = rp_value_member(part, "kind");
        part_kind kind = name != NULL ? rp_expect_choice(report, name, kind_names, KINDS) : BOX;
        if (kind != KINDS && rp_expect_shape(report, part, &kinds[kind].shape)) {
            rp_part_setting own = *setting;
            inherit(draft, &own, part);
            add_copies(draft, own, kind);
        }
    }
}

static void read_shattering(rp_structure_draft *draft, rp_structure *structure,
                            const rp_value *value) {
    rp_report *report = draft->report;
    if (!rp_expect_shape(report, value, &rp_shatter_shape)) {
        return;
    }
    structure->shatter_pattern = rp_expect_choice(report, rp_value_member(value, "pattern"),
                                                  RP_WORDS("radial", "cells"), RP_SHATTER_RADIAL);
    structure->shard_count = rp_expect_whole(report, rp_value_member(value, "shards"),
                                             RP_MIN_SHARDS, RP_MAX_SHARDS, DEFAULT_SHARDS);
    if (rp_draft_has_failed(draft)) {
        return;
    }
    if (structure->part_count != 1) {
        rp_report_error(report, value->key_place,
                        "a structure that shatters must be one part, without \"split\" or "
                        "\"children\", but this has %u",
                        structure->part_count);
    } else if (structure->parts->convex.face_count > RP_MAX_PANE_FACES) {
        rp_report_error(report, value->key_place,
                        "a part that shatters may have %d faces, but this has %u",
                        RP_MAX_PANE_FACES, structure->parts->convex.face_count);
    }
}

rp_structure rp_structure_compile(rp_compiler *compiler, const rp_value *value) {
    static const rp_part_look plain = {.colour = DEFAULT_COLOUR};
    rp_report *report = compiler->report;
    rp_destruction *destruction = rp_builder_of(compiler)->game->destruction;
    rp_structure_draft draft = {
        .content = compiler->content,
        .report = report,
        .destruction = destruction,
        .assembly = {.arena = compiler->arena, .spent_work = destruction->spent_work},
        .earlier_errors = report->error_count};
    if (!rp_expect_shape(report, value, &rp_structure_shape)) {
        return (rp_structure){0};
    }
    rp_part_setting setting = {.placement = RP_IDENTITY,
                               .traits = {.parent = RP_NO_PART, .density = 1, .look = &plain}};
    rp_expect_member(report, value, "material");
    inherit(&draft, &setting, value);
    add_parts(&draft, &setting, rp_expect_member(report, value, "parts"));
    bool is_prop = rp_draft_add_anchors(&draft, value);
    if (rp_draft_has_failed(&draft)) {
        draft.assembly.parts.count = 0;
    }
    rp_structure structure = rp_assembly_finish(&draft.assembly);
    structure.is_prop = is_prop;
    rp_draft_spend(&draft, value, 0);
    read_shattering(&draft, &structure, rp_value_member(value, "shatter"));
    destruction->spent_work = draft.assembly.spent_work;
    return structure;
}
