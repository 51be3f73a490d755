#include "destruction/contact.h"

enum { MAX_OVERLAP_CORNERS = 2 * RP_MAX_CONVEX_FACES + 1, WORK_OF_CUT = 8 };

static const float least_area = 1e-6F;
static const float facing_cosine = 0.999F;

// Solids that reach less far than this into one another only touch.
static const float least_overlap_metres = 5e-4F;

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

// The way in which two solids are pulled apart soonest, of those that their faces give.
typedef struct {
    float depth; // negative if there is a gap
    rp_vec3 normal;
} parting;

static void find_parting(parting *best, const rp_convex *convex, const rp_convex *other,
                         float sign) {
    for (uint32_t face = 0; face < convex->face_count && best->depth >= -RP_BOND_GAP_METRES;
         face++) {
        const rp_plane *plane = &convex->faces[face].plane;
        float depth = -FLT_MAX;
        for (uint32_t index = 0; index < other->corner_count && depth < best->depth; index++) {
            depth = rp_max(depth, -rp_plane_height(plane, other->corners[index]));
        }
        if (depth < best->depth) {
            *best = (parting){depth, rp_vec3_scale(plane->normal, sign)};
        }
    }
}

// Adds the shadow that the solids' common part casts along the normal.
static void add_intersection(rp_bond *bond, const rp_convex *convex, const rp_convex *other,
                             rp_vec3 normal) {
    rp_carving common;
    rp_carving_begin(&common, convex);
    for (uint32_t face = 0; face < other->face_count; face++) {
        rp_carving_cut(&common, other->faces[face].plane, true);
    }
    float shadow = 0;
    for (const rp_face *face = common.faces; face < common.faces + common.face_count; face++) {
        rp_vec3 centre;
        float area =
            rp_polygon_measure(common.corners + face->first_corner, face->corner_count, &centre);
        shadow += area * rp_max(rp_vec3_dot(face->plane.normal, normal), 0);
    }
    if (shadow > least_area) {
        rp_convex view = rp_carving_view(&common);
        *bond =
            (rp_bond){.area = shadow, .centre = rp_convex_mass(&view, 1).centre, .normal = normal};
    }
}

rp_bond rp_contact_between(const rp_convex *convex, const rp_convex *other, uint64_t *work) {
    rp_bond bond = {0};
    parting way = {.depth = FLT_MAX};
    find_parting(&way, convex, other, 1);
    find_parting(&way, other, convex, -1);
    uint64_t size = (uint64_t)convex->face_count * other->corner_count +
                    (uint64_t)other->face_count * convex->corner_count;
    *work += size / 2;
    if (way.depth < -RP_BOND_GAP_METRES) {
        return bond;
    }
    for (const rp_face *face = convex->faces; face < convex->faces + convex->face_count; face++) {
        for (const rp_face *facing = other->faces; facing < other->faces + other->face_count;
             facing++) {
            if (rp_vec3_dot(face->plane.normal, facing->plane.normal) < -facing_cosine) {
                add_overlap(&bond, convex, face, other, facing);
                *work += 2ULL * face->corner_count * facing->corner_count;
            }
        }
    }
    if (bond.area == 0 && way.depth > least_overlap_metres) {
        add_intersection(&bond, convex, other, way.normal);
        *work += WORK_OF_CUT * size;
    }
    return bond;
}

// Adds a face that lies on the plane, or else the cross-section of a solid that is sunk into it.
static void hold_by_plane(rp_bond *bond, const rp_convex *convex, const rp_plane *plane) {
    float highest = -FLT_MAX;
    for (uint32_t index = 0; index < convex->corner_count; index++) {
        highest = rp_max(highest, rp_plane_height(plane, convex->corners[index]));
    }
    if (highest < -RP_BOND_GAP_METRES) {
        return;
    }
    float earlier_area = bond->area;
    for (const rp_face *face = convex->faces; face < convex->faces + convex->face_count; face++) {
        if (rp_vec3_dot(face->plane.normal, plane->normal) > facing_cosine &&
            lies_on(convex, face, plane)) {
            add_patch(bond, convex->corners + face->first_corner, face->corner_count,
                      face->plane.normal);
        }
    }
    if (bond->area > earlier_area || highest < least_overlap_metres) {
        return;
    }
    rp_carving stump;
    rp_carving_begin(&stump, convex);
    if (rp_carving_cut(&stump, *plane, true) && stump.face_count > 0) {
        const rp_face *cut = &stump.faces[stump.face_count - 1];
        if (lies_on(&(rp_convex){.corners = stump.corners}, cut, plane)) {
            add_patch(bond, stump.corners + cut->first_corner, cut->corner_count, plane->normal);
        }
    }
}

// Adds what the box holds of the outer faces.
static void hold_by_box(rp_bond *bond, const rp_convex *convex, rp_box box) {
    if (!rp_boxes_meet(rp_convex_box(convex), box)) {
        return;
    }
    rp_carving sides;
    rp_carving_begin_box(&sides, box);
    for (const rp_face *face = convex->faces; face < convex->faces + convex->face_count; face++) {
        rp_vec3 polygons[2][MAX_OVERLAP_CORNERS];
        const rp_vec3 *polygon = convex->corners + face->first_corner;
        uint32_t count = face->is_inner ? 0 : face->corner_count;
        for (uint32_t side = 0; side < sides.face_count; side++) {
            count = rp_polygon_clip(polygon, count, &sides.faces[side].plane, polygons[side % 2]);
            polygon = polygons[side % 2];
        }
        add_patch(bond, polygon, count, face->plane.normal);
    }
}

rp_bond rp_contact_with_world(const rp_convex *convex, const rp_anchor *anchors,
                              uint32_t anchor_count) {
    rp_bond bond = {0};
    for (uint32_t index = 0; index < anchor_count; index++) {
        if (anchors[index].is_box) {
            hold_by_box(&bond, convex, anchors[index].box);
        } else {
            hold_by_plane(&bond, convex, &anchors[index].plane);
        }
    }
    return bond;
}
