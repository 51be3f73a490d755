#include "scene/lens.h"

rp_lens rp_lens_at(vec3s eye, vec3s ahead, vec3s up, float field_of_view, float aspect) {
    rp_lens lens = {.eye = eye,
                    .ahead = glms_vec3_normalize(ahead),
                    .right = glms_vec3_normalize(glms_vec3_cross(ahead, up)),
                    .field_of_view = field_of_view,
                    .aspect = aspect};
    lens.up = glms_vec3_cross(lens.right, lens.ahead);
    lens.world_to_clip =
        glms_mat4_mul(glms_perspective(field_of_view, aspect, RP_NEAR_METRES, RP_FAR_METRES),
                      glms_look(eye, lens.ahead, lens.up));
    glms_frustum_planes(lens.world_to_clip, lens.planes);
    return lens;
}

rp_lens rp_lens_turned(vec3s eye, vec3s angles, float field_of_view, float aspect) {
    vec3s ahead = rp_heading(angles.x, angles.y);
    vec3s up = glms_vec3_rotate(rp_heading(angles.x, angles.y + GLM_PI_2f), angles.z, ahead);
    return rp_lens_at(eye, ahead, up, field_of_view, aspect);
}
