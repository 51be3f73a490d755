#include "character/mover.h"
#include "character/surface.h"

enum { MAX_SLIDES = 4 };

// Along the new surface, or its crease with an earlier one. Zero if three leave no way on.
static rp_vec3 slide(rp_vec3 velocity, rp_vec3 normal, const rp_vec3 *earlier, uint32_t count) {
    rp_vec3 slid = rp_across(velocity, normal);
    float noise = rp_vec3_length(velocity) * 1e-4F;
    bool is_in_crease = false;
    for (uint32_t index = 0; index < count; index++) {
        if (rp_vec3_dot(slid, earlier[index]) >= -noise) {
            continue;
        }
        if (is_in_crease) {
            return (rp_vec3){0};
        }
        rp_vec3 crease = rp_vec3_normalize(rp_vec3_cross(normal, earlier[index]));
        slid = rp_vec3_scale(crease, rp_vec3_dot(velocity, crease));
        is_in_crease = true;
    }
    return slid;
}

void rp_motion_glide(rp_motion *motion, const rp_walker *walker, const rp_level *level,
                     float seconds) {
    rp_mover mover;
    rp_mover_begin(&mover, walker, level, motion->position, motion->velocity);
    float reach = rp_vec3_length(motion->velocity) * seconds;
    rp_mover_prepare(&mover, reach, reach, reach);
    rp_vec3 touched[MAX_SLIDES];
    for (uint32_t count = 0; count < MAX_SLIDES && reach > 0; count++) {
        rp_hit hit = rp_mover_sweep(&mover, rp_vec3_scale(mover.velocity, seconds));
        if (hit.fraction == 1) {
            break;
        }
        seconds *= 1 - hit.fraction;
        mover.velocity = slide(mover.velocity, hit.normal, touched, count);
        touched[count] = hit.normal;
    }
    *motion = (rp_motion){.position = mover.position, .velocity = mover.velocity};
}
