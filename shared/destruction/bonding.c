#include "destruction/bonding.h"

enum { MAX_OVERLAP_CORNERS = 2 * RP_MAX_CONVEX_FACES + 1 };

static const float least_area = 1e-6F;
static const float facing_cosine = 0.999F;

typedef struct {
    const rp_structure *structure;
    rp_bond_list bonds;
    uint32_t leaf;
    rp_probe probe; // around the leaf
} search;

static bool lies_on(const rp_convex *convex, const rp_face *face, const rp_plane *plane) {
    for (uint32_t index = 0; index < face->corner_count; index++) {
        rp_vec3 corner = convex->corners[face->first_corner + index];
        if (fabsf(rp_plane_height(plane, corner)) > RP_BOND_GAP_METRES) {
            return false;
        }
    }
    return true;
}

static void add_patch(rp_bond *bond, const rp_vec3 *corners, uint32_t count, rp_vec3 normal) {
    rp_vec3 centre;
    float area = rp_polygon_measure(corners, count, &centre);
    if (area > least_area) {
        bond->normal = area > bond->area ? normal : bond->normal;
        bond->area += area;
        bond->centre = rp_vec3_blend(bond->centre, centre, area / bond->area);
    }
}

// Adds what the other's face covers of this one, seen along their normals.
static void add_overlap(rp_bond *bond, const rp_convex *convex, const rp_face *face,
                        const rp_convex *other, const rp_face *other_face) {
    rp_vec3 polygons[2][MAX_OVERLAP_CORNERS];
    const rp_vec3 *polygon = convex->corners + face->first_corner;
    const rp_vec3 *outline = other->corners + other_face->first_corner;
    uint32_t count = face->corner_count;
    for (uint32_t index = 0; index < other_face->corner_count && count > 0; index++) {
        rp_vec3 edge =
            rp_vec3_subtract(outline[(index + 1) % other_face->corner_count], outline[index]);
        rp_vec3 outwards = rp_vec3_normalize(rp_vec3_cross(edge, other_face->plane.normal));
        rp_plane side = {outwards, rp_vec3_dot(outwards, outline[index])};
        count = rp_polygon_clip(polygon, count, &side, polygons[index % 2]);
        polygon = polygons[index % 2];
    }
    rp_vec3 centre;
    rp_polygon_measure(polygon, count, &centre);
    if (fabsf(rp_plane_height(&other_face->plane, centre)) <= RP_BOND_GAP_METRES) {
        add_patch(bond, polygon, count, face->plane.normal);
    }
}

static void join_leaves(search *self, uint32_t other_leaf) {
    const rp_convex *convex = &self->structure->parts[self->leaf].convex;
    const rp_convex *other = &self->structure->parts[other_leaf].convex;
    rp_bond bond = {.leaves = {self->leaf, other_leaf}};
    for (const rp_face *face = convex->faces; face < convex->faces + convex->face_count; face++) {
        for (uint32_t index = 0; index < other->face_count; index++) {
            if (rp_vec3_dot(face->plane.normal, other->faces[index].plane.normal) <
                -facing_cosine) {
                add_overlap(&bond, convex, face, other, &other->faces[index]);
            }
        }
    }
    if (bond.area > 0) {
        *RP_LIST_PUSH(self->bonds) = bond;
    }
}

static void join_later_leaves(search *self, uint32_t root) {
    const rp_part *parts = self->structure->parts;
    for (uint32_t part = root; part < parts[root].end;) {
        if (parts[part].end <= self->leaf + 1 || !rp_probe_meets(&self->probe, &parts[part].box)) {
            part = parts[part].end;
            continue;
        }
        if (rp_is_leaf(self->structure, part)) {
            join_leaves(self, part);
        }
        part++;
    }
}

static void anchor_leaf(search *self, const rp_plane *anchors, uint32_t anchor_count) {
    const rp_convex *convex = &self->structure->parts[self->leaf].convex;
    rp_bond bond = {.leaves = {self->leaf, RP_NO_PART}};
    for (const rp_face *face = convex->faces; face < convex->faces + convex->face_count; face++) {
        for (uint32_t index = 0; index < anchor_count; index++) {
            if (rp_vec3_dot(face->plane.normal, anchors[index].normal) > facing_cosine &&
                lies_on(convex, face, &anchors[index])) {
                add_patch(&bond, convex->corners + face->first_corner, face->corner_count,
                          face->plane.normal);
                break;
            }
        }
    }
    if (bond.area > 0) {
        *RP_LIST_PUSH(self->bonds) = bond;
    }
}

rp_bond_list rp_bonds_find(const rp_structure *structure, const rp_plane *anchors,
                           uint32_t anchor_count) {
    search self = {.structure = structure};
    for (self.leaf = 0; self.leaf < structure->part_count; self.leaf++) {
        if (!rp_is_leaf(structure, self.leaf)) {
            continue;
        }
        anchor_leaf(&self, anchors, anchor_count);
        self.probe =
            rp_probe_of_box(rp_box_grow(structure->parts[self.leaf].box, RP_BOND_GAP_METRES));
        for (uint32_t cursor = 0, root;
             rp_box_tree_next(&structure->roots, &self.probe, &cursor, &root);) {
            join_later_leaves(&self, root);
        }
    }
    return self.bonds;
}
