#include "render/shadow_pass.h"

// The last cascade has only what stands still. shaders/shadows.glsl has the counts too.
typedef struct {
    GLsizei texels;
    size_t count;
    float reaches_metres[RP_MOST_CASCADES];
} preset;

static const preset presets[RP_QUALITIES] = {
    {1024, 2, {18, 80}}, {2048, 3, {10, 36, 140}}, {2048, 4, {6, 16, 48, 200}}};

// A cascade is this many times as deep as it is wide, as in shaders/shadows.glsl.
static const float depth_factor = 4;

// By what share of its reach a cascade may trail the eye before it is moved and drawn again.
static const float slack = 0.2F;

static void create_layers(rp_shadow_layers *layers, GLsizei texels, size_t count) {
    glDeleteTextures(1, &layers->texture);
    glDeleteFramebuffers(RP_MOST_CASCADES, layers->framebuffers);
    glGenTextures(1, &layers->texture);
    glGenFramebuffers(RP_MOST_CASCADES, layers->framebuffers);
    glBindTexture(GL_TEXTURE_2D_ARRAY, layers->texture);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT16, texels, texels, (GLsizei)count, 0,
                 GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, NULL);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    for (size_t index = 0; index < count; index++) {
        glBindFramebuffer(GL_FRAMEBUFFER, layers->framebuffers[index]);
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, layers->texture, 0,
                                  (GLint)index);
        glDrawBuffer(GL_NONE);
        glReadBuffer(GL_NONE);
    }
}

// Tells whether all that was drawn before is out of date.
static bool renew(rp_shadow_maps *maps, rp_quality quality, uint32_t still_revision) {
    const preset *chosen = &presets[quality];
    bool is_new = maps->texels == 0 || maps->quality != quality;
    if (is_new) {
        maps->quality = quality;
        maps->texels = chosen->texels;
        create_layers(&maps->still, chosen->texels, chosen->count - 1);
        create_layers(&maps->whole, chosen->texels, chosen->count);
    }
    is_new |= maps->still_revision != still_revision;
    maps->still_revision = still_revision;
    return is_new;
}

// Upright edges run along its columns, so their shadows have no steps.
static mat4s sun_frame(vec3s to_sun) {
    vec3s up = to_sun.y < 0.999F ? rp_xyz(0, 1, 0) : rp_xyz(0, 0, 1);
    return glms_look(glms_vec3_zero(), glms_vec3_negate(to_sun), up);
}

// The last one holds the whole level if it can, and then never moves.
static rp_cascade wanted_cascade(const rp_shadow_maps *maps, size_t index, const rp_lens *lens,
                                 const rp_level_pass *level) {
    const preset *chosen = &presets[maps->quality];
    float reach = chosen->reaches_metres[index];
    vec3s centre = rp_moved(lens->eye, lens->ahead, 0.6F * reach);
    float level_reach = 1.1F * level->radius + 4;
    if (index == chosen->count - 1 && level_reach < reach) {
        centre = level->centre;
        reach = level_reach;
    }
    return (rp_cascade){glms_mat4_mulv3(maps->world_to_sun, centre, 1), reach};
}

// It moves by whole texels, or the shadows' edges would crawl.
static rp_cascade snapped(rp_cascade cascade, GLsizei texels) {
    float texel = 2 * cascade.reach_metres / (float)texels;
    for (size_t axis = 0; axis < 3; axis++) {
        cascade.centre.raw[axis] = texel * roundf(cascade.centre.raw[axis] / texel);
    }
    return cascade;
}

// What lies between the box and the sun is drawn too, flat on the box's face.
static void draw_casters(const rp_shadow_maps *maps, size_t index, rp_gpu *gpu,
                         const rp_frame *frame, rp_solids *solids, rp_draw_share share) {
    vec3s centre = maps->cascades[index].centre;
    float reach = maps->cascades[index].reach_metres;
    float depth = depth_factor * reach;
    mat4s box = glms_ortho(centre.x - reach, centre.x + reach, centre.y - reach, centre.y + reach,
                           -centre.z - depth, -centre.z + depth);
    mat4s projection = glms_mat4_mul(box, maps->world_to_sun);
    rp_drawing drawing = rp_drawing_of(gpu, frame, RP_DRAW_DEPTH, share, &projection);
    drawing.planes[GLM_NEAR] = glms_vec4_zero();
    glEnable(GL_DEPTH_CLAMP);
    rp_solids_draw(solids, &drawing);
    glDisable(GL_DEPTH_CLAMP);
}

static void copy_still(const rp_shadow_maps *maps, size_t index) {
    GLsizei side = maps->texels;
    glBindFramebuffer(GL_FRAMEBUFFER, maps->whole.framebuffers[index]);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, maps->still.framebuffers[index]);
    glBlitFramebuffer(0, 0, side, side, 0, 0, side, side, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
}

void rp_shadow_pass_draw(rp_daylight_maps *daylight, rp_gpu *gpu, const rp_frame *frame,
                         rp_solids *solids) {
    rp_begin_pass(gpu, "shadows");
    rp_shadow_maps *maps = &daylight->shadows;
    bool is_stale = renew(maps, gpu->quality,
                          solids->level.revision + frame->stage->revision + frame->ruins->revision);
    vec3s to_sun = daylight->daylight.to_sun;
    is_stale |= frame->follows_cut || !glms_vec3_eqv(to_sun, maps->to_sun);
    maps->to_sun = to_sun;
    maps->world_to_sun = sun_frame(to_sun);
    glViewport(0, 0, maps->texels, maps->texels);
    size_t last = presets[maps->quality].count - 1;
    for (size_t index = 0; index <= last; index++) {
        rp_cascade wanted = wanted_cascade(maps, index, &frame->lens, &solids->level);
        float drift = glms_vec3_distance(wanted.centre, maps->cascades[index].centre);
        if (is_stale || drift > slack * wanted.reach_metres) {
            const rp_shadow_layers *layers = index == last ? &maps->whole : &maps->still;
            maps->cascades[index] = snapped(wanted, maps->texels);
            glBindFramebuffer(GL_FRAMEBUFFER, layers->framebuffers[index]);
            glClear(GL_DEPTH_BUFFER_BIT);
            draw_casters(maps, index, gpu, frame, solids, RP_DRAW_STILL);
        }
        if (index != last) {
            copy_still(maps, index);
            draw_casters(maps, index, gpu, frame, solids, RP_DRAW_MOVING);
        }
    }
}
