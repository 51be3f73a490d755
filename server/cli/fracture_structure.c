// Measures the mesh of `riposte fracture`, and describes the structure that anchors it.
#include "cli/fracture_job.h"
#include "destruction/define_parts.h"
#include "destruction/voronoi.h"

const char *const rp_box_side_names[RP_BOX_SIDES] = {"-x", "+x", "-y", "+y", "-z", "+z"};

// A side with less flat area than this share is held a little way in, so that it has a grip.
static const float least_flat_share = 0.01F;
static const float grip_share = 0.03F;

// Of a mesh's longest side. An unusual one suggests that the file's unit is not the metre.
static const float least_metres = 0.01F;
static const float least_usual_metres = 0.1F;
static const float most_usual_metres = 100;

// In the shells' standard size.
static rp_box box_of(const rp_shells *shells) {
    rp_box box = RP_NO_BOX;
    for (uint32_t shell = 0; shell < shells->shell_count; shell++) {
        box = rp_box_join(box, shells->shells[shell].box);
    }
    return box;
}

static rp_vec3 in_metres(const rp_fracture_job *self, rp_vec3 point) {
    return rp_vec3_scale(rp_shells_unscale(&self->shells, point), self->asked.scale);
}

rp_vec3 rp_fracture_size(const rp_fracture_job *self) {
    rp_box box = box_of(&self->shells);
    return rp_vec3_subtract(in_metres(self, box.highest), in_metres(self, box.lowest));
}

static float largest_of(rp_vec3 vector) {
    return rp_max(fabsf(vector.x), rp_max(fabsf(vector.y), fabsf(vector.z)));
}

void rp_fracture_check_size(rp_fracture_job *self) {
    static const char *const advice = "--scale sets the size of the file's unit";
    rp_opened_model *input = &self->input;
    rp_box box = box_of(&self->shells);
    float longest = largest_of(rp_fracture_size(self));
    float reach =
        rp_max(largest_of(in_metres(self, box.lowest)), largest_of(in_metres(self, box.highest)));
    if (longest < least_metres || longest > RP_MAX_STRUCTURE_METRES) {
        rp_report_error(&input->report, input->place,
                        "the mesh is %.4g metres across, but must be from %g to %g; %s",
                        (double)longest, (double)least_metres, (double)RP_MAX_STRUCTURE_METRES,
                        advice);
    } else if (reach > RP_MAX_STRUCTURE_METRES) {
        rp_report_error(&input->report, input->place,
                        "the mesh reaches %.4g metres from the file's origin, and the limit is %g; "
                        "move it there",
                        (double)reach, (double)RP_MAX_STRUCTURE_METRES);
    } else if (longest < least_usual_metres || longest > most_usual_metres) {
        rp_report_warning(&input->report, input->place, "the mesh is %.4g metres across; %s",
                          (double)longest, advice);
    }
}

static float flat_area_on(const rp_shells *shells, const rp_plane *plane) {
    float area = 0;
    for (const rp_shell *shell = shells->shells; shell < shells->shells + shells->shell_count;
         shell++) {
        for (uint32_t index = 0; index < shell->triangle_count; index++) {
            rp_vec3 corners[3];
            bool is_flat = true;
            for (int corner = 0; corner < 3; corner++) {
                corners[corner] = shells->points[shell->triangles[index].points[corner]];
                is_flat &= rp_plane_height(plane, corners[corner]) > -1e-4F;
            }
            area += is_flat ? rp_polygon_measure(corners, 3, &(rp_vec3){0}) : 0;
        }
    }
    return area;
}

static const char *describe_anchor(rp_fracture_job *self, rp_box box, uint32_t side, float lift) {
    rp_arena *arena = &self->input.arena;
    rp_carving sides;
    rp_carving_begin_box(&sides, box);
    const rp_face *face = &sides.faces[side];
    rp_vec3 middle;
    float area = rp_polygon_measure(sides.corners + face->first_corner, 4, &middle);
    if (flat_area_on(&self->shells, &face->plane) >= least_flat_share * area) {
        return rp_arena_format(arena, "\"%s\"", rp_box_side_names[side]);
    }
    rp_vec3 grip = in_metres(self, rp_vec3_blend(middle, rp_box_middle(box), 2 * grip_share));
    rp_vec3 normal = face->plane.normal;
    return rp_arena_format(arena, "{\"at\": [%.5g, %.5g, %.5g], \"normal\": [%g, %g, %g]}",
                           grip.x + 0.0, grip.y + lift + 0.0, grip.z + 0.0, normal.x + 0.0,
                           normal.y + 0.0, normal.z + 0.0);
}

const char *rp_fracture_describe_structure(rp_fracture_job *self) {
    rp_arena *arena = &self->input.arena;
    rp_box box = box_of(&self->shells);
    float lift = 0 - in_metres(self, box.lowest).y;
    const char *anchors = "";
    for (uint32_t side = 0; side < RP_BOX_SIDES; side++) {
        if (self->asked.anchored_sides[side]) {
            anchors = rp_arena_format(arena, "%s%s%s", anchors, anchors[0] != '\0' ? ", " : "",
                                      describe_anchor(self, box, side, lift));
        }
    }
    return rp_arena_format(arena,
                           "{\n  \"material\": \"%s\",\n  \"anchors\": [%s],\n"
                           "  \"parts\": [{\"kind\": \"model\", \"model\": \"%s\", \"scale\": %g, "
                           "\"at\": [0, %.7g, 0]}]\n}\n",
                           self->asked.material, anchors, self->model.path, self->asked.scale + 0.0,
                           lift + 0.0);
}
