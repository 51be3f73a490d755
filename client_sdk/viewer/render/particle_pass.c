#include "render/particle_pass.h"

enum { CORNERS = 6 };

// How many times over the particles may cover the screen.
static const float most_overdraw[RP_QUALITIES] = {3, 12, 40};

// What comes right up to the camera would blind the player.
static float clearness_at(float metres, float radius) {
    return glm_clamp_zo((metres - 0.6F) / (1 + radius));
}

static float radius_of(const rp_particle *particle) {
    return glms_vec3_norm(particle->across) + glms_vec3_norm(particle->along);
}

// The share of the screen that it covers, if it faces the lens.
static float area_of(const rp_particle *particle, float metres, const rp_lens *lens) {
    float half_height = fmaxf(metres, RP_NEAR_METRES) * tanf(lens->field_of_view / 2);
    return fminf(glms_vec3_norm(particle->across) * glms_vec3_norm(particle->along) /
                     (half_height * half_height * lens->aspect),
                 1);
}

static size_t list_visible(rp_particle_pass *pass, const rp_effects *effects, const rp_lens *lens) {
    size_t count = 0;
    for (uint32_t index = 0; index < effects->particle_count; index++) {
        const rp_particle *particle = &effects->particles[index];
        if (rp_is_within(lens->planes, particle->centre, radius_of(particle))) {
            pass->order[count++] =
                (rp_depth_entry){glms_vec3_distance(particle->centre, lens->eye), index};
        }
    }
    rp_sort_by_depth(pass->order, count);
    return count;
}

// Fills `sorted` from its end, with the nearest, and gives the first that is filled. Large ones
// fade out as the overdraw is used up, for by then they are mostly hidden.
static size_t arrange(rp_particle_pass *pass, const rp_effects *effects, const rp_lens *lens,
                      float overdraw_left) {
    const float negligible_area = 0.002F;
    size_t first = RP_PICTURE_PARTICLES;
    for (size_t index = list_visible(pass, effects, lens); index-- > 0;) {
        rp_particle particle = effects->particles[pass->order[index].index];
        float metres = pass->order[index].distance;
        float area = area_of(&particle, metres, lens);
        float opacity = clearness_at(metres, glms_vec3_norm(particle.across)) *
                        (area > negligible_area ? glm_clamp_zo(overdraw_left) : 1);
        if (opacity > 0) {
            particle.colours[0].w *= opacity;
            particle.colours[1].w *= opacity;
            pass->sorted[--first] = particle;
            overdraw_left -= area;
        }
    }
    return first;
}

void rp_particle_pass_draw(rp_particle_pass *pass, rp_gpu *gpu, const rp_effects *effects,
                           const rp_view *view, const rp_stamp_sheet *stamps,
                           const rp_daylight_maps *daylight) {
    size_t first = arrange(pass, effects, &view->lens, most_overdraw[gpu->quality]);
    size_t count = RP_PICTURE_PARTICLES - first;
    if (count == 0) {
        return;
    }
    rp_begin_pass(gpu, "particles");
    rp_table_fill(&pass->table, &pass->sorted[first], count * sizeof pass->sorted[0]);
    rp_use(gpu, "particle.vert", "particle.frag");
    rp_set_texture(gpu, "particles", GL_TEXTURE_BUFFER, pass->table.texture);
    rp_set_texture(gpu, "stamps", GL_TEXTURE_2D_ARRAY, stamps->texture);
    rp_view_set_surfaces(view, gpu);
    rp_daylight_set(daylight, gpu);
    rp_begin_blending();
    glBindVertexArray(gpu->empty_array);
    rp_draw_arrays(gpu, GL_TRIANGLES, CORNERS * count, 1);
    rp_end_blending();
}
