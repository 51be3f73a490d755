#include "render/daylight.h"

#include "render/trace_pass.h"

#include "render/clouds.h"

void rp_daylight_update(rp_daylight_maps *maps, const rp_frame *frame) {
    const rp_view_stage *stage = frame->stage;
    const rp_drawn_sun *sun = &frame->picture->sun;
    if (maps->clouds == 0) {
        maps->clouds = rp_clouds_create();
    }
    if (maps->stage != stage || maps->stage_revision != stage->revision) {
        rp_sky_table_bake(&maps->sky, &stage->daylight);
    }
    maps->stage = stage;
    maps->stage_revision = stage->revision;
    maps->daylight = stage->daylight;
    if (sun->is_set) {
        maps->daylight.to_sun = sun->to_sun;
        maps->daylight.sunlight = sun->light;
    }
}

static void set_shadows(const rp_shadow_maps *shadows, rp_gpu *gpu) {
    static const char *const names[RP_MOST_CASCADES] = {"cascades[0]", "cascades[1]", "cascades[2]",
                                                        "cascades[3]"};
    for (size_t index = 0; index < RP_MOST_CASCADES; index++) {
        const rp_cascade *cascade = &shadows->cascades[index];
        rp_set_vec4(gpu, names[index], glms_vec4(cascade->centre, cascade->reach_metres));
    }
    rp_set_matrix(gpu, "world_to_sun", &shadows->world_to_sun);
    rp_set_float(gpu, "shadow_texel", 1 / (float)shadows->texels);
    rp_set_texture(gpu, "shadow_maps", GL_TEXTURE_2D_ARRAY, shadows->whole.texture);
}

static void set_sky(const rp_sky_table *sky, rp_gpu *gpu) {
    rp_set_vec3(gpu, "sunward", sky->sunward);
    rp_set_vec3(gpu, "zenith", sky->zenith);
    rp_set_vec3(gpu, "light_from_above", sky->from_above);
    rp_set_vec3(gpu, "light_from_below", sky->from_below);
    rp_set_vec3(gpu, "light_from_sunward", sky->from_sunward);
    rp_set_texture(gpu, "sky_table", GL_TEXTURE_2D, sky->texture);
}

static void set_fog(const rp_fog *fog, const rp_sky_table *sky, rp_gpu *gpu) {
    rp_set_vec3(gpu, "near_horizon", fog->has_colour ? fog->colour : sky->near_horizon);
    rp_set_vec3(gpu, "far_horizon", fog->has_colour ? fog->colour : sky->far_horizon);
    rp_set_float(gpu, "fog_density", fog->density);
    rp_set_float(gpu, "mist_density", fog->mist_density);
    rp_set_float(gpu, "mist_level", fog->mist_level);
    rp_set_float(gpu, "mist_thinning", 1 / fog->mist_height);
}

void rp_daylight_set(const rp_daylight_maps *maps, rp_gpu *gpu) {
    if (maps->trace != NULL) {
        rp_trace_pass_set(maps->trace, gpu);
    }
    rp_set_vec3(gpu, "to_sun", maps->daylight.to_sun);
    rp_set_vec3(gpu, "sunlight", maps->daylight.sunlight);
    set_shadows(&maps->shadows, gpu);
    set_sky(&maps->sky, gpu);
    set_fog(&maps->daylight.fog, &maps->sky, gpu);
}
