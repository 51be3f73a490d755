#include "render/shadow_pass.h"

static const float still_reach_metres = 64;
static const float moving_reach_metres = 24;
static const float depth_metres = 300;

static void create_map(rp_shadow_map *map, GLsizei texels) {
    const GLfloat sunlit[] = {1, 1, 1, 1};
    glGenTextures(1, &map->texture);
    glBindTexture(GL_TEXTURE_2D, map->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, texels, texels, 0, GL_DEPTH_COMPONENT,
                 GL_UNSIGNED_SHORT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_BORDER);
    glTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, sunlit);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    map->texels = texels;
    glGenFramebuffers(1, &map->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, map->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, map->texture, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
}

// The map moves by whole texels, or the shadows' edges would crawl.
static void begin_map(rp_shadow_map *map, vec3s sun, vec3s centre, float reach) {
    mat4s view = glms_look(glms_vec3_zero(), glms_vec3_negate(sun), rp_xyz(0, 1, 0));
    vec3s seen = glms_mat4_mulv3(view, centre, 1);
    float texel = 2 * reach / (float)map->texels;
    float x = texel * roundf(seen.x / texel);
    float y = texel * roundf(seen.y / texel);
    mat4s box = glms_ortho(x - reach, x + reach, y - reach, y + reach, -seen.z - depth_metres,
                           -seen.z + depth_metres);
    map->projection = glms_mat4_mul(box, view);
    map->centre = centre;
    map->reach_metres = reach;
    glBindFramebuffer(GL_FRAMEBUFFER, map->framebuffer);
    glViewport(0, 0, map->texels, map->texels);
    glClear(GL_DEPTH_BUFFER_BIT);
}

static void draw_casters(const rp_shadow_map *map, rp_gpu *gpu, const rp_frame *frame,
                         rp_solids *solids, rp_draw_share share) {
    rp_drawing drawing = rp_drawing_of(gpu, frame, RP_DRAW_DEPTH, share, &map->projection);
    rp_solids_draw(solids, &drawing);
}

static void draw_still(rp_daylight_maps *maps, rp_gpu *gpu, const rp_frame *frame,
                       rp_solids *solids) {
    const rp_level_pass *level = &solids->level;
    bool fits = level->radius <= still_reach_metres;
    vec3s centre = fits ? level->centre : frame->lens.eye;
    float reach = fits ? level->radius + 1 : still_reach_metres;
    uint32_t revision = level->revision + frame->stage->revision + frame->ruins->revision;
    if (maps->still_revision != revision ||
        glms_vec3_distance(centre, maps->still.centre) > reach / 4) {
        begin_map(&maps->still, maps->daylight->to_sun, centre, reach);
        draw_casters(&maps->still, gpu, frame, solids, RP_DRAW_STILL);
        maps->still_revision = revision;
    }
}

void rp_shadow_pass_draw(rp_daylight_maps *maps, rp_gpu *gpu, const rp_frame *frame,
                         rp_solids *solids) {
    rp_begin_pass(gpu, "shadows");
    maps->daylight = &frame->stage->daylight;
    if (maps->still.texture == 0) {
        create_map(&maps->still, gpu->quality == RP_QUALITY_LOW ? 2048 : 4096);
        create_map(&maps->moving, gpu->quality == RP_QUALITY_LOW ? 1024 : 2048);
    }
    draw_still(maps, gpu, frame, solids);
    vec3s centre = rp_moved(frame->lens.eye, frame->lens.ahead, 0.7F * moving_reach_metres);
    begin_map(&maps->moving, maps->daylight->to_sun, centre, moving_reach_metres);
    draw_casters(&maps->moving, gpu, frame, solids, RP_DRAW_MOVING);
}
