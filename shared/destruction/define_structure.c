// Turns a file of the structures/ folder into parts.
#include "character/level_placement.h"
#include "destruction/assembly.h"
#include "destruction/destruction.h"

enum { DEFAULT_COLOUR = 0x9a9a9a };

const rp_shape rp_structure_shape = {"structure", RP_WORDS("material", "parts", "anchored")};
const rp_shape rp_part_shape = {"part", RP_WORDS("material", "size", "split", RP_PLACEMENT_KEYS)};

typedef struct {
    rp_report *report;
    const rp_destruction *destruction;
    rp_assembly assembly;
    rp_copy_pose pose;
} draft;

static rp_convex placed_box(rp_carving *carving, rp_box box, const rp_copy_pose *pose) {
    rp_carving_begin_box(carving, box);
    for (uint32_t index = 0; index < carving->corner_count; index++) {
        rp_placement_apply(pose, &carving->corners[index]);
    }
    for (rp_face *face = carving->faces; face < carving->faces + carving->face_count; face++) {
        rp_vec3 normal = rp_turn_by_degrees(face->plane.normal, pose->yaw_degrees);
        face->plane = (rp_plane){normal, rp_vec3_dot(normal, carving->corners[face->first_corner])};
    }
    return rp_carving_view(carving);
}

static rp_vec3 grid_point(rp_box box, rp_vec3 cells, uint32_t x, uint32_t y, uint32_t z) {
    rp_vec3 size = rp_vec3_subtract(box.highest, box.lowest);
    return rp_vec3_add(box.lowest,
                       (rp_vec3){size.x * (float)x / cells.x, size.y * (float)y / cells.y,
                                 size.z * (float)z / cells.z});
}

static void add_box(draft *self, rp_box box, rp_part_traits traits, const rp_value *split) {
    rp_carving carving;
    rp_convex convex = placed_box(&carving, box, &self->pose);
    traits.parent = rp_assembly_add(&self->assembly, &convex, traits);
    if (split == NULL) {
        return;
    }
    rp_vec3 cells = rp_expect_vector(self->report, split, (rp_vec3){1, 1, 1});
    for (uint32_t y = 0; (float)y < cells.y; y++) {
        for (uint32_t z = 0; (float)z < cells.z; z++) {
            for (uint32_t x = 0; (float)x < cells.x; x++) {
                rp_box cell = {grid_point(box, cells, x, y, z),
                               grid_point(box, cells, x + 1, y + 1, z + 1)};
                add_box(self, cell, traits, split->next);
            }
        }
    }
}

static void add_part(draft *self, const rp_value *part, const rp_value *usual_material) {
    rp_report *report = self->report;
    const rp_value *name = rp_value_member(part, "material");
    uint32_t material = rp_expect_name(report, name != NULL ? name : usual_material,
                                       &self->destruction->material_names, "material");
    if (material == RP_NO_NAME) {
        return;
    }
    rp_part_traits traits = {RP_NO_PART, (uint16_t)material,
                             self->destruction->materials[material].density, DEFAULT_COLOUR};
    rp_vec3 size =
        rp_expect_vector(report, rp_expect_member(report, part, "size"), (rp_vec3){1, 1, 1});
    rp_box box = {{-size.x / 2, 0, -size.z / 2}, {size.x / 2, size.y, size.z / 2}};
    rp_placement placement = rp_placement_read(report, part);
    for (uint32_t copy = 0; copy < rp_placement_copies(&placement); copy++) {
        self->pose = rp_placement_pose(&placement, copy);
        add_box(self, box, traits,
                rp_value_first(rp_expect_list(report, rp_value_member(part, "split"))));
    }
}

rp_structure rp_structure_compile(rp_compiler *compiler, const rp_value *value) {
    rp_report *report = compiler->report;
    draft self = {.report = report,
                  .destruction = rp_builder_of(compiler)->game->destruction,
                  .assembly.arena = compiler->arena};
    if (rp_expect_shape(report, value, &rp_structure_shape)) {
        const rp_value *material = rp_expect_member(report, value, "material");
        RP_EACH_VALUE (part, rp_expect_list(report, rp_expect_member(report, value, "parts"))) {
            if (rp_expect_shape(report, part, &rp_part_shape)) {
                add_part(&self, part, material);
            }
        }
    }
    if (rp_expect_flag(report, rp_value_member(value, "anchored"), true)) {
        *RP_LIST_PUSH(self.assembly.anchors) = (rp_plane){{0, -1, 0}, 0};
    }
    return rp_assembly_finish(&self.assembly);
}
