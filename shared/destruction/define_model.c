// Makes parts of the nodes of a glTF file.
#include "anim/model.h"
#include "destruction/define_parts.h"
#include "destruction/wrapping.h"

typedef struct {
    rp_structure_draft *draft;
    const rp_part_setting *setting; // of the whole model
    const rp_node_tree *tree;
    float scale;
    uint32_t *parts; // of each node
} importer;

static const char *name_of(const importer *self, const rp_mesh_node *node) {
    return node->name[0] != '\0'
               ? node->name
               : rp_arena_format(self->draft->assembly.arena, "nodes[%u]", node->index);
}

static void refuse(const importer *self, const rp_mesh_node *node, const char *cause) {
    rp_report_error(self->draft->report, rp_value_member(self->setting->part, "model")->place,
                    "the node \"%s\" %s", name_of(self, node), cause);
}

static uint32_t colour_of(const rp_model_vertex *vertex) {
    return (uint32_t)vertex->colour[0] << 16 | (uint32_t)vertex->colour[1] << 8 | vertex->colour[2];
}

static rp_vec3 placed_point(const importer *self, rp_vec3 point) {
    return rp_matrix_point(&self->setting->placement, rp_vec3_scale(point, self->scale));
}

static rp_part_triangle triangle_of(const importer *self, uint32_t number) {
    const rp_part_setting *setting = self->setting;
    rp_part_triangle triangle = {.is_inner = self->tree->inner_triangles[number]};
    bool is_painted = triangle.is_inner ? setting->has_inner_colour : setting->has_colour;
    uint32_t paint =
        triangle.is_inner ? setting->traits.look->inner_colour : setting->traits.look->colour;
    for (uint32_t corner = 0; corner < 3; corner++) {
        const rp_model_vertex *vertex =
            &self->tree->vertices[self->tree->indices[3 * number + corner]];
        triangle.corners[corner] = placed_point(self, vertex->position);
        triangle.normals[corner] = rp_matrix_direction(&setting->placement, vertex->normal);
        triangle.colours[corner] = is_painted ? paint : colour_of(vertex);
    }
    return triangle;
}

// A node that is split further is drawn by its faces from then on, so it has both looks.
static rp_part_look *look_of(const importer *self, const rp_mesh_node *node) {
    rp_part_look *look = RP_ARENA_NEW(self->draft->assembly.arena, rp_part_look, 1);
    *look = *self->setting->traits.look;
    look->node = name_of(self, node);
    if (!self->setting->has_colour) {
        look->colour = triangle_of(self, node->first_triangle).colours[0];
        look->inner_colour = self->setting->has_inner_colour ? look->inner_colour : look->colour;
    }
    return look;
}

static const rp_part_look *with_mesh(const importer *self, const rp_mesh_node *node,
                                     const rp_part_look *plain) {
    rp_arena *arena = self->draft->assembly.arena;
    rp_part_look *look = rp_arena_copy(arena, plain, sizeof *plain);
    rp_part_triangle *triangles = RP_ARENA_NEW(arena, rp_part_triangle, node->triangle_count);
    for (uint32_t index = 0; index < node->triangle_count; index++) {
        triangles[index] = triangle_of(self, node->first_triangle + index);
    }
    look->triangles = triangles;
    look->triangle_count = node->triangle_count;
    return look;
}

static bool wrap(const importer *self, const rp_mesh_node *node, rp_carving *hull) {
    uint32_t count = 3 * node->triangle_count;
    const uint32_t *indices = self->tree->indices + 3 * (size_t)node->first_triangle;
    rp_vec3 *points = rp_allocate(count, sizeof *points);
    bool is_near = true;
    for (uint32_t index = 0; index < count; index++) {
        points[index] = rp_vec3_scale(self->tree->vertices[indices[index]].position, self->scale);
        is_near &= rp_vec3_length(points[index]) <= 2 * RP_MAX_STRUCTURE_METRES;
    }
    bool is_solid =
        is_near && rp_carving_wrap(hull, points, count, &self->draft->assembly.spent_work);
    rp_free(points);
    if (!is_solid) {
        refuse(self, node,
               is_near
                   ? "is flat, so it cannot be a part; give it a thickness"
                   : "is too far from the origin; \"scale\" turns the file's units into metres");
    }
    return is_solid;
}

static void choose_material(const importer *self, const rp_mesh_node *node,
                            rp_part_traits *traits) {
    const rp_destruction *destruction = self->draft->destruction;
    if (node->material == NULL) {
        return;
    }
    rp_value name = {
        .kind = RP_VALUE_TEXT, .text = node->material, .key = "material", .place = node->place};
    uint32_t material =
        rp_expect_name(self->draft->report, &name, &destruction->material_names, "material");
    if (material != RP_NO_NAME) {
        traits->material = (uint16_t)material;
        traits->density = destruction->materials[material].density;
    }
}

static uint32_t add_node(const importer *self, const rp_mesh_node *node, uint32_t family) {
    rp_structure_draft *draft = self->draft;
    rp_part_setting setting = *self->setting;
    rp_carving hull;
    if (!rp_draft_spend(draft, setting.part,
                        RP_WORK_OF_BYTE * sizeof(rp_part_triangle) * (node->triangle_count + 2)) ||
        !wrap(self, node, &hull)) {
        return RP_NO_PART;
    }
    rp_convex convex = rp_carving_view(&hull);
    setting.depth += node->depth;
    setting.traits.parent =
        node->parent != RP_NO_NODE ? self->parts[node->parent] : setting.traits.parent;
    setting.traits.family = family;
    setting.traits.look = look_of(self, node);
    choose_material(self, node, &setting.traits);
    if (node->volume > 0) {
        float volume = node->volume * self->scale * self->scale * self->scale;
        setting.traits.density *= rp_clamp(volume / rp_convex_mass(&convex, 1).volume, 1e-4F, 1);
    }
    bool may_split = node->is_leaf && !self->tree->has_bonds && !self->tree->has_anchors;
    uint32_t part = rp_draft_add_split(draft, setting, &convex,
                                       may_split ? rp_value_first(setting.split) : NULL);
    if (part != RP_NO_PART) {
        draft->assembly.parts.items[part].look = with_mesh(self, node, setting.traits.look);
    }
    return part;
}

static float narrowest_side(const rp_part *part) {
    rp_vec3 size = rp_vec3_subtract(part->box.highest, part->box.lowest);
    return rp_min(size.x * size.y, rp_min(size.y * size.z, size.z * size.x));
}

// What the file leaves out is estimated from the parts' sizes and centres.
static void add_bond(const importer *self, const rp_node_bond *given) {
    rp_assembly *assembly = &self->draft->assembly;
    uint32_t own = self->parts[given->nodes[0]];
    uint32_t far = given->nodes[1] != RP_NO_NODE ? self->parts[given->nodes[1]] : RP_NO_PART;
    const rp_part *part = &assembly->parts.items[own];
    const rp_part *other = far != RP_NO_PART ? &assembly->parts.items[far] : part;
    rp_bond bond = {.leaves = {rp_min_u32(own, far), rp_max_u32(own, far)},
                    .area = given->area > 0 ? given->area * self->scale * self->scale
                                            : rp_min(narrowest_side(part), narrowest_side(other)),
                    .centre = given->has_centre
                                  ? placed_point(self, given->centre)
                                  : rp_vec3_blend(part->mass.centre, other->mass.centre, 0.5F)};
    rp_vec3 normal = rp_matrix_direction(&self->setting->placement, given->normal);
    if (rp_vec3_length(normal) == 0) {
        normal = rp_vec3_subtract(other->mass.centre, part->mass.centre);
    }
    normal = rp_vec3_length(normal) > 1e-9F ? rp_vec3_normalize(normal) : (rp_vec3){0, -1, 0};
    bond.normal = rp_vec3_scale(normal, own < far ? 1 : -1);
    *RP_LIST_PUSH(assembly->given_bonds) = bond;
}

void rp_draft_add_nodes(rp_structure_draft *draft, const rp_part_setting *setting) {
    rp_report *report = draft->report;
    const rp_value *path = rp_expect_member(report, setting->part, "model");
    importer self = {
        .draft = draft,
        .setting = setting,
        .scale = rp_expect_number(report, rp_value_member(setting->part, "scale"), 1e-4F, 1e4F, 1)};
    self.tree = rp_expect_kind(report, path, RP_VALUE_TEXT)
                    ? rp_node_tree_load(draft->content, path->text, path->place)
                    : NULL;
    if (self.tree == NULL) {
        // The file's fault may have been reported for an earlier structure.
        draft->is_full = true;
        return;
    }
    self.parts = rp_allocate(self.tree->node_count, sizeof *self.parts);
    uint32_t family = self.tree->has_bonds ? draft->assembly.parts.count + 1 : 0;
    bool is_whole = rp_draft_spend(draft, path,
                                   RP_WORK_OF_BYTE * sizeof(rp_bond) * self.tree->bond_count +
                                       self.tree->node_count);
    for (uint32_t node = 0; node < self.tree->node_count && is_whole; node++) {
        self.parts[node] = add_node(&self, &self.tree->nodes[node], family);
        is_whole = self.parts[node] != RP_NO_PART;
    }
    for (uint32_t bond = 0; bond < self.tree->bond_count && is_whole; bond++) {
        add_bond(&self, &self.tree->bonds[bond]);
    }
    draft->has_own_anchors |= self.tree->has_anchors;
    rp_free(self.parts);
}
