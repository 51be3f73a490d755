#include "render/mirror_pass.h"

#include "scene/reflection.h"

static const struct {
    size_t count;
    float scale;
} presets[RP_QUALITIES] = {{1, 0.4F}, {2, 0.6F}, {RP_MOST_REFLECTIONS, 1}};

// A mirror that covers less of the screen is not worth a view.
static const float least_share = 0.0005F;

static const rp_reflection *reflection_of(const rp_mirror_pass *pass, const rp_mirror *mirror) {
    for (size_t index = 0; index < pass->count; index++) {
        if (pass->reflections[index].mirror == mirror) {
            return &pass->reflections[index];
        }
    }
    return NULL;
}

static const rp_mirror *largest_left(const rp_mirror_pass *pass, const rp_frame *frame) {
    const rp_mirrors *mirrors = &frame->stage->mirrors;
    const rp_mirror *largest = NULL;
    float most = least_share;
    for (size_t index = 0; index < mirrors->count; index++) {
        const rp_mirror *mirror = &mirrors->mirrors[index];
        float share = rp_mirror_share(mirror, &frame->lens);
        if (share > most && reflection_of(pass, mirror) == NULL) {
            largest = mirror;
            most = share;
        }
    }
    return largest;
}

void rp_mirror_pass_plan(rp_mirror_pass *pass, rp_quality quality, const rp_frame *frame) {
    float scale = presets[quality].scale;
    for (pass->count = 0; pass->count < presets[quality].count; pass->count++) {
        rp_reflection *reflection = &pass->reflections[pass->count];
        reflection->mirror = largest_left(pass, frame);
        if (reflection->mirror == NULL) {
            return;
        }
        reflection->lens = rp_mirror_lens(reflection->mirror, &frame->lens);
        reflection->size = rp_extent_scaled(frame->size, scale * (1 - frame->shrinkage));
    }
}

static void draw_mirror(rp_gpu *gpu, const rp_mirror *mirror, const rp_reflection *reflection,
                        const rp_daylight_maps *daylight) {
    rp_use_variant(gpu, "mirror.vert", "mirror.frag",
                   reflection != NULL ? "#define HAS_VIEW\n" : "");
    rp_daylight_set(daylight, gpu);
    rp_set_vec3(gpu, "centre", mirror->centre);
    rp_set_vec3(gpu, "normal", mirror->normal);
    rp_set_vec3(gpu, "across", mirror->across);
    rp_set_vec3(gpu, "along", mirror->along);
    rp_set_vec3(gpu, "tint", mirror->tint);
    rp_set_float(gpu, "strength", mirror->strength);
    rp_set_float(gpu, "ripple", mirror->ripple);
    rp_set_float(gpu, "blur", mirror->blur);
    rp_set_float(gpu, "dry", mirror->dry);
    rp_set_texture(gpu, "puddle_shapes", GL_TEXTURE_2D, daylight->clouds);
    if (reflection != NULL) {
        rp_set_matrix(gpu, "world_to_reflection", &reflection->lens.world_to_clip);
        rp_set_texture(gpu, "reflection", GL_TEXTURE_2D, reflection->view.light.texture);
    }
    glBindVertexArray(gpu->empty_array);
    rp_begin_blending();
    rp_draw_arrays(gpu, GL_TRIANGLE_STRIP, 4, 1);
    rp_end_blending();
}

// A reflection is right only from where it was planned.
void rp_mirror_pass_draw(const rp_mirror_pass *pass, rp_gpu *gpu, const rp_frame *frame,
                         const rp_view *view, const rp_daylight_maps *daylight) {
    const rp_mirrors *mirrors = &frame->stage->mirrors;
    bool is_players = glms_vec3_eqv(view->lens.eye, frame->lens.eye);
    for (size_t index = 0; index < mirrors->count; index++) {
        const rp_mirror *mirror = &mirrors->mirrors[index];
        if (rp_mirror_share(mirror, &view->lens) > 0) {
            rp_begin_pass(gpu, "mirrors");
            draw_mirror(gpu, mirror, is_players ? reflection_of(pass, mirror) : NULL, daylight);
        }
    }
}
