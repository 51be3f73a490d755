#include "scene/debris.h"

static float chance_of(const rp_debris_info *debris) {
    return (float)(debris->seed * 2654435761U >> 20) / (1 << 12);
}

// It cannot fade, so it shrinks.
static rp_drawn_chip chip_of(const rp_debris_info *debris) {
    vec3s half = glms_vec3_scale(rp_from_sdk(debris->size), debris->opacity / 2);
    rp_drawn_chip chip = {.centre = rp_from_sdk(debris->pose.position),
                          .seed = chance_of(debris),
                          .colour = rp_rgb(debris->colour)};
    mat4s turn = glms_quat_mat4(rp_rotation(debris->pose.rotation));
    for (size_t axis = 0; axis < 3; axis++) {
        chip.axes[axis] = glms_vec4_scale(turn.col[axis], half.raw[axis]);
    }
    return chip;
}

// It glints whenever its tumbling turns it to the eye.
static rp_particle sliver_of(const rp_debris_info *debris, const rp_camera *camera) {
    const float *turn = debris->pose.rotation;
    vec3s centre = rp_from_sdk(debris->pose.position);
    float facing = glms_vec3_dot(rp_turned(turn, rp_xyz(0, 1, 0)),
                                 glms_vec3_normalize(glms_vec3_sub(camera->eye, centre)));
    float glint = powf(fabsf(facing), 24);
    vec4s light =
        glms_vec4(rp_linear(rp_rgb(debris->colour)), (0.65F + 0.35F * glint) * debris->opacity);
    return (rp_particle){.centre = centre,
                         .stamp = RP_SHAPE_SHARD,
                         .across = rp_turned(turn, rp_xyz(1.8F * debris->size.x, 0, 0)),
                         .cover = 0.6F,
                         .along = rp_turned(turn, rp_xyz(0, 0, 1.8F * debris->size.z)),
                         .colours = {light, light},
                         .rows = {0, 1},
                         .heat = 0.1F + 1.5F * glint};
}

static rp_particle cloud_of(const rp_debris_info *debris, const rp_camera *camera) {
    float radius = 1.35F * debris->size.x;
    float turn = 2 * GLM_PIf * chance_of(debris) + 0.6F * debris->opacity;
    vec3s across = glms_vec3_rotate(glms_vec3_scale(camera->right, radius), turn, camera->ahead);
    rp_colour pale = rp_mixed(rp_rgb(debris->colour), rp_rgb(0xe6dccb), 0.65F);
    vec4s light = glms_vec4(rp_linear(pale), 0.42F * debris->opacity);
    return (rp_particle){.centre = rp_from_sdk(debris->pose.position),
                         .stamp = RP_SHAPE_SMOKE,
                         .across = across,
                         .cover = 1,
                         .along = glms_vec3_cross(across, camera->ahead),
                         .lit = 1,
                         .soft_metres = radius / 2,
                         .colours = {light, light},
                         .rows = {0, 1}};
}

void rp_debris_draw(const rp_ruins *ruins, const rp_client *client, const rp_brush *with) {
    rp_effects *effects = &with->picture->effects;
    for (size_t index = 0; index < ruins->debris_count; index++) {
        const rp_debris_info *debris = &ruins->debris[index];
        bool is_clear = rp_material_is_clear(client, debris->material);
        if (debris->kind == RP_DEBRIS_CHIP && !is_clear) {
            rp_effects_add_chip(effects, chip_of(debris));
        } else if (debris->kind == (is_clear ? RP_DEBRIS_CHIP : RP_DEBRIS_DUST)) {
            rp_particle particle =
                is_clear ? sliver_of(debris, with->camera) : cloud_of(debris, with->camera);
            rp_effects_add_particle(effects, &particle);
        }
    }
}
