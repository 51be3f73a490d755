#include "render/passes.h"

#include "app/say.h"

static const float level_reach_metres = 64;
static const float figure_reach_metres = 24;
static const float depth_metres = 300;

static bool create_map(rp_shadow_map *map, GLenum unit, GLsizei texels) {
    const GLfloat sunlit[] = {1, 1, 1, 1};
    GLuint texture;
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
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
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, texture, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE ||
           rp_say_failure("OpenGL cannot make a shadow map of %dx%d", texels, texels);
}

bool rp_shadow_pass_create(rp_shadow_pass *pass, bool is_fine) {
    pass->sun = rp_heading(0.95F, 0.72F);
    return create_map(&pass->level, RP_UNIT_LEVEL_SHADOW, is_fine ? 4096 : 2048) &&
           create_map(&pass->figures, RP_UNIT_FIGURE_SHADOW, is_fine ? 2048 : 1024);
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

static void draw_level(rp_shadow_pass *pass, const rp_camera *camera, const rp_level_pass *level,
                       const rp_ruin_pass *ruins) {
    bool fits = level->radius <= level_reach_metres;
    vec3s centre = fits ? level->centre : camera->anchor;
    float reach = fits ? level->radius + 1 : level_reach_metres;
    if (pass->level.reach_metres != reach || pass->ruin_revision != ruins->ruins->revision ||
        glms_vec3_distance(centre, pass->level.centre) > reach / 4) {
        begin_map(&pass->level, pass->sun, centre, reach);
        rp_level_pass_draw(level, RP_DRAW_DEPTH, &pass->level.projection);
        rp_ruin_pass_draw(ruins, RP_RUIN_STANDING, RP_DRAW_DEPTH, &pass->level.projection);
        pass->ruin_revision = ruins->ruins->revision;
    }
}

void rp_shadow_pass_draw(rp_shadow_pass *pass, const rp_camera *camera, const rp_level_pass *level,
                         const rp_capsule_pass *capsules, const rp_block_pass *blocks,
                         const rp_character_pass *characters, const rp_ruin_pass *ruins) {
    draw_level(pass, camera, level, ruins);
    vec3s centre = rp_moved(camera->eye, rp_heading(camera->yaw, 0), 0.7F * figure_reach_metres);
    begin_map(&pass->figures, pass->sun, centre, figure_reach_metres);
    rp_capsule_pass_draw(capsules, RP_DRAW_DEPTH, &pass->figures.projection);
    rp_block_pass_draw(blocks, RP_DRAW_DEPTH, &pass->figures.projection);
    rp_character_pass_draw(characters, RP_DRAW_DEPTH, &pass->figures.projection);
    rp_ruin_pass_draw(ruins, RP_RUIN_LOOSE, RP_DRAW_DEPTH, &pass->figures.projection);
}
