// Shows a ruin's solid parts to whatever moves through the level, as triangles.
#include "destruction/ruin_parts.h"
#include "destruction/solids.h"

// Twice the area of the thinnest triangle that is worth meeting.
static const float sliver_square_metres = 1e-8F;

static const float slack_metres = 0.001F;

// Gives a face's triangles in the world, and returns how many.
static uint32_t fan_out(const rp_solid_part *solid, const rp_face *face, rp_facet *facets) {
    const rp_vec3 *corners =
        solid->structure->parts[solid->part].convex.corners + face->first_corner;
    rp_facet facet = {.corners = {rp_matrix_point(solid->placement, corners[0]),
                                  {0},
                                  rp_matrix_point(solid->placement, corners[1])},
                      .normal = rp_matrix_direction(solid->placement, face->plane.normal)};
    uint32_t count = 0;
    for (uint32_t index = 2; index < face->corner_count; index++) {
        facet.corners[1] = facet.corners[2];
        facet.corners[2] = rp_matrix_point(solid->placement, corners[index]);
        rp_vec3 span = rp_vec3_cross(rp_vec3_subtract(facet.corners[1], facet.corners[0]),
                                     rp_vec3_subtract(facet.corners[2], facet.corners[0]));
        facets[count] = facet;
        count += rp_vec3_dot(span, facet.normal) > sliver_square_metres;
    }
    return count;
}

typedef struct {
    rp_ruin *ruin;
    rp_box box;
    uint32_t count;
} gathering;

static void gather_part(void *context, const rp_solid_part *solid, rp_probe *probe) {
    gathering *self = context;
    rp_ruin *ruin = self->ruin;
    const rp_part *part = &solid->structure->parts[solid->part];
    const rp_convex *convex = &part->convex;
    ruin->gathered_count++;
    // In the space of a tilted piece, the probe of a long box is much wider than that box.
    if (solid->piece != NULL &&
        !rp_boxes_meet(self->box,
                       rp_box_grow(rp_box_out_of(part->box, solid->placement), slack_metres))) {
        return;
    }
    ruin->facets =
        rp_ruin_grow(ruin, ruin->facets, sizeof(rp_facet) * (self->count + convex->corner_count));
    for (const rp_face *face = convex->faces; face < convex->faces + convex->face_count; face++) {
        rp_vec3 normal = face->plane.normal;
        float reach = fabsf(normal.x) * probe->half_size.x + fabsf(normal.y) * probe->half_size.y +
                      fabsf(normal.z) * probe->half_size.z;
        if (fabsf(rp_plane_height(&face->plane, probe->centre)) > reach + slack_metres) {
            continue;
        }
        rp_facet *facets = ruin->facets + self->count;
        uint32_t count = fan_out(solid, face, facets);
        for (uint32_t index = 0; index < count; index++) {
            ruin->facets[self->count] = facets[index];
            self->count += rp_boxes_meet(self->box, rp_box_around(facets[index].corners));
        }
    }
}

static const rp_facet *gather(const rp_obstacles *view, rp_box box, uint32_t *count) {
    if (view->ruin->piece_count == 0 && rp_ground_map_is_clear(&view->ruin->plan->map, &box)) {
        *count = 0;
        return NULL;
    }
    gathering self = {view->ruin, rp_box_grow(box, slack_metres), 0};
    rp_solids_visit(view, rp_probe_of_box(box), gather_part, &self);
    *count = self.count;
    return view->ruin->facets;
}

typedef struct {
    const rp_pill *sphere;
    rp_vec3 move;
    rp_hit *hit;
    rp_solid_part *met;
} tracing;

// Whether the sphere's centre comes within `reach` of the face's plane.
static bool comes_near(const rp_face *face, const rp_probe *probe, float reach) {
    float start = rp_plane_height(&face->plane, probe->centre);
    float end = start + rp_vec3_dot(face->plane.normal, probe->move) * probe->limit;
    return rp_min(start, end) <= reach && rp_max(start, end) >= -reach;
}

static void trace_part(void *context, const rp_solid_part *solid, rp_probe *probe) {
    tracing *self = context;
    const rp_convex *convex = &solid->structure->parts[solid->part].convex;
    for (const rp_face *face = convex->faces; face < convex->faces + convex->face_count; face++) {
        rp_facet facets[RP_MAX_CONVEX_FACES];
        bool is_near = comes_near(face, probe, self->sphere->radius + slack_metres);
        uint32_t count = is_near ? fan_out(solid, face, facets) : 0;
        for (uint32_t index = 0; index < count; index++) {
            rp_facet_sweep_face(&facets[index], self->sphere, self->move, 0, self->hit);
            rp_facet_sweep(&facets[index], self->sphere, self->move, -FLT_MAX, self->hit);
        }
    }
    if (self->hit->fraction < probe->limit) {
        probe->limit = self->hit->fraction;
        *self->met = *solid;
    }
}

bool rp_solids_trace(const rp_obstacles *view, const rp_pill *sphere, rp_vec3 move, rp_hit *hit,
                     rp_solid_part *met) {
    rp_probe probe = rp_probe_of_sweep(sphere->base, move, sphere->radius);
    probe.limit = hit->fraction;
    rp_solids_visit(view, probe, trace_part, &(tracing){sphere, move, hit, met});
    return hit->fraction < probe.limit;
}

static float trace(const rp_obstacles *view, rp_vec3 from, rp_vec3 move, float radius,
                   float limit) {
    rp_hit hit = {.fraction = limit};
    rp_solid_part met;
    rp_solids_trace(view, &(rp_pill){.base = from, .radius = radius}, move, &hit, &met);
    return hit.fraction;
}

// A line that runs along the seam between two parts is within only one of them.
static bool is_beside(const rp_plane *plane, float height) {
    const float seam_metres = 1e-5F;
    bool owns_seam = rp_vec3_dot(plane->normal, (rp_vec3){1, 0.01F, 0.0001F}) > 0;
    return height > (owns_seam ? seam_metres : -seam_metres);
}

rp_chord rp_chord_through(const rp_convex *convex, rp_vec3 from, rp_vec3 move) {
    const float parallel_metres = 1e-5F;
    float entry = 0;
    float exit = 1;
    for (const rp_face *face = convex->faces; face < convex->faces + convex->face_count; face++) {
        float height = rp_plane_height(&face->plane, from);
        float rise = rp_vec3_dot(face->plane.normal, move);
        if (rise < -parallel_metres) {
            entry = rp_max(entry, -height / rise);
        } else if (rise > parallel_metres) {
            exit = rp_min(exit, -height / rise);
        } else if (is_beside(&face->plane, height)) {
            return (rp_chord){0};
        }
    }
    return (rp_chord){entry, rp_max(exit - entry, 0) * rp_vec3_length(move)};
}

typedef struct {
    const rp_material *materials;
    rp_obstacle_depth depth;
} sounding;

static void sound_part(void *context, const rp_solid_part *solid, rp_probe *probe) {
    sounding *self = context;
    const rp_part *part = &solid->structure->parts[solid->part];
    float metres = rp_chord_through(&part->convex, probe->centre, probe->move).metres;
    float thickness = metres * self->materials[part->material].hardness;
    self->depth.metres += metres;
    self->depth.thickness += thickness;
    self->depth.spared += rp_max(metres - thickness, 0);
}

static rp_obstacle_depth depth(const rp_obstacles *view, rp_vec3 from, rp_vec3 move) {
    sounding self = {.materials = view->ruin->game->destruction->materials};
    rp_solids_visit(view, rp_probe_of_sweep(from, move, 0), sound_part, &self);
    return self.depth;
}

const rp_obstacle_queries rp_ruin_queries = {gather, trace, depth};
