#include "scene/reflection.h"

// The rectangle is cut by five planes, and each may add a corner.
enum { MOST_CORNERS = 9 };

// Nearer than this to the mirror nothing is reflected, so that neither it nor what it lies on is.
static const float gap_metres = 0.02F;

typedef struct {
    size_t count;
    vec3s corners[MOST_CORNERS];
} polygon;

// A part of the screen, whose whole runs from -1 to 1.
typedef struct {
    vec2s low, high;
} bounds;

static void add_corner(polygon *shape, vec3s corner) {
    if (shape->count < MOST_CORNERS) {
        shape->corners[shape->count++] = corner;
    }
}

static polygon cut(const polygon *shape, vec4s plane) {
    polygon kept = {0};
    for (size_t index = 0; index < shape->count; index++) {
        vec3s from = shape->corners[index];
        vec3s to = shape->corners[(index + 1) % shape->count];
        float start = glms_vec4_dot(plane, glms_vec4(from, 1));
        float end = glms_vec4_dot(plane, glms_vec4(to, 1));
        if (start >= 0) {
            add_corner(&kept, from);
        }
        if ((start >= 0) != (end >= 0)) {
            add_corner(&kept, glms_vec3_lerp(from, to, start / (start - end)));
        }
    }
    return kept;
}

// They are empty, with `low` above `high`, if none of it is in view.
static bounds bounds_of(const rp_mirror *mirror, const rp_lens *lens) {
    static const float signs[4][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    polygon shape = {0};
    for (size_t index = 0; index < 4; index++) {
        add_corner(&shape, rp_moved(rp_moved(mirror->centre, mirror->across, signs[index][0]),
                                    mirror->along, signs[index][1]));
    }
    for (size_t plane = GLM_LEFT; plane <= GLM_NEAR; plane++) {
        shape = cut(&shape, lens->planes[plane]);
    }
    bounds seen = {{{1, 1}}, {{-1, -1}}};
    for (size_t index = 0; index < shape.count; index++) {
        vec4s clip = glms_mat4_mulv(lens->world_to_clip, glms_vec4(shape.corners[index], 1));
        vec2s place = {{clip.x / clip.w, clip.y / clip.w}};
        seen = (bounds){glms_vec2_minv(seen.low, place), glms_vec2_maxv(seen.high, place)};
    }
    return seen;
}

static float height_over(const rp_mirror *mirror, vec3s point) {
    return glms_vec3_dot(glms_vec3_sub(point, mirror->centre), mirror->normal);
}

float rp_mirror_share(const rp_mirror *mirror, const rp_lens *lens) {
    bounds seen = bounds_of(mirror, lens);
    vec2s size = glms_vec2_sub(seen.high, seen.low);
    return height_over(mirror, lens->eye) > gap_metres && size.x > 0 ? size.x * size.y / 4 : 0;
}

static vec3s reflected(vec3s direction, vec3s normal) {
    return rp_moved(direction, normal, -2 * glms_vec3_dot(direction, normal));
}

// So that the image's pixels all go to the mirror. The margin is for ripples.
static mat4s cropped(mat4s world_to_clip, bounds part) {
    const float margin = 0.04F;
    mat4s crop = glms_ortho(part.low.x - margin, part.high.x + margin, part.low.y - margin,
                            part.high.y + margin, 1, -1);
    return glms_mat4_mul(crop, world_to_clip);
}

// Depth becomes the height over the plane, for each metre from the eye. No ray climbs faster than
// one through a corner, and that one's far end is put at the far plane.
static mat4s with_near_plane(mat4s world_to_clip, vec4s plane, const rp_lens *lens) {
    float half_height = tanf(lens->field_of_view / 2);
    float longest_ray = glms_vec3_norm(rp_xyz(half_height * lens->aspect, half_height, 1));
    for (size_t column = 0; column < 4; column++) {
        world_to_clip.col[column].z =
            1.8F * plane.raw[column] / longest_ray - world_to_clip.col[column].w;
    }
    return world_to_clip;
}

rp_lens rp_mirror_lens(const rp_mirror *mirror, const rp_lens *lens) {
    vec3s normal = mirror->normal;
    rp_lens behind = rp_lens_at(rp_moved(lens->eye, normal, -2 * height_over(mirror, lens->eye)),
                                reflected(lens->ahead, normal), reflected(lens->up, normal),
                                lens->field_of_view, lens->aspect);
    vec4s plane = glms_vec4(normal, -glms_vec3_dot(normal, mirror->centre) - gap_metres);
    vec4s far_plane = behind.planes[GLM_FAR];
    behind.world_to_clip =
        with_near_plane(cropped(behind.world_to_clip, bounds_of(mirror, &behind)), plane, lens);
    glms_frustum_planes(behind.world_to_clip, behind.planes);
    behind.planes[GLM_FAR] = far_plane;
    return behind;
}
