// The passes of a frame, in the order that they are drawn. A pass that cannot be created has
// printed why. Their OpenGL objects last as long as the context.
#ifndef RP_VIEWER_RENDER_PASSES_H
#define RP_VIEWER_RENDER_PASSES_H

#include "hud/canvas.h"
#include "render/program.h"
#include "scene/camera.h"
#include "scene/picture.h"
#include "scene/ruins.h"
#include "scene/wardrobe.h"

// The level and the figures are drawn both into shadow maps and for the eye.
typedef enum { RP_DRAW_DEPTH, RP_DRAW_LIT, RP_DRAW_MODES } rp_draw_mode;

typedef struct {
    GLuint programs[RP_DRAW_MODES];
    rp_stream corners;
    GLsizei corner_count;
    vec3s centre; // of a sphere around it
    float radius;
} rp_level_pass;

bool rp_level_pass_create(rp_level_pass *pass, bool is_fine);
bool rp_level_pass_load(rp_level_pass *pass, const rp_triangle *triangles, size_t count);
void rp_level_pass_draw(const rp_level_pass *pass, rp_draw_mode mode, const mat4s *projection);

enum { RP_CAPSULE_DETAILS = 4 };

typedef struct {
    rp_stream instances;
    GLsizei index_count;
    GLsizei instance_count;
} rp_capsule_batch;

typedef struct {
    GLuint programs[RP_DRAW_MODES];
    rp_capsule_batch batches[RP_CAPSULE_DETAILS];
    rp_capsule_batch casters;
    rp_drawn_capsule chosen[RP_PICTURE_CAPSULES];
} rp_capsule_pass;

bool rp_capsule_pass_create(rp_capsule_pass *pass, bool is_fine);
void rp_capsule_pass_load(rp_capsule_pass *pass, const rp_picture *picture,
                          const rp_camera *camera);
void rp_capsule_pass_draw(const rp_capsule_pass *pass, rp_draw_mode mode, const mat4s *projection);

typedef struct {
    GLuint programs[RP_DRAW_MODES];
    rp_stream instances;
    GLsizei instance_count;
} rp_block_pass;

bool rp_block_pass_create(rp_block_pass *pass, bool is_fine);
void rp_block_pass_load(rp_block_pass *pass, const rp_picture *picture);
void rp_block_pass_draw(const rp_block_pass *pass, rp_draw_mode mode, const mat4s *projection);

typedef struct {
    GLuint array;
    GLuint buffers[2]; // of vertices and of indices
    GLsizei index_count;
} rp_character_mesh;

typedef struct {
    GLuint programs[RP_DRAW_MODES];
    GLuint joint_buffer;
    rp_character_mesh meshes[RP_COSTUMES];
    const rp_picture *picture;
} rp_character_pass;

bool rp_character_pass_create(rp_character_pass *pass, bool is_fine);
void rp_character_pass_dress(rp_character_pass *pass, const rp_wardrobe *wardrobe);
void rp_character_pass_load(rp_character_pass *pass, const rp_picture *picture);
void rp_character_pass_draw(const rp_character_pass *pass, rp_draw_mode mode,
                            const mat4s *projection);

typedef struct {
    rp_stream layers[RP_LAYERS];
    uint32_t revision;
} rp_ruin_buffers;

typedef struct {
    GLuint programs[RP_DRAW_MODES];
    GLuint clear_program;
    rp_ruin_buffers *buffers; // for each of the ruins' meshes
    const rp_ruins *ruins;
} rp_ruin_pass;

typedef enum { RP_RUIN_STANDING, RP_RUIN_LOOSE, RP_RUIN_ALL } rp_ruin_share;

bool rp_ruin_pass_create(rp_ruin_pass *pass, bool is_fine);
bool rp_ruin_pass_load(rp_ruin_pass *pass, const rp_ruins *ruins);
void rp_ruin_pass_draw(const rp_ruin_pass *pass, rp_ruin_share share, rp_draw_mode mode,
                       const mat4s *projection);
void rp_ruin_pass_draw_glass(const rp_ruin_pass *pass, const mat4s *projection);

// Before the ruins that it last loaded are emptied.
void rp_ruin_pass_clear(rp_ruin_pass *pass);
void rp_ruin_pass_release(rp_ruin_pass *pass);

typedef struct {
    GLuint framebuffer;
    GLsizei texels;
    vec3s centre;
    float reach_metres; // 0 until it is first drawn
    mat4s projection;
} rp_shadow_map;

// The level's map, with the standing parts, is large and seldom drawn. The figures', with the loose
// pieces, is small and drawn every frame.
typedef struct {
    vec3s sun;
    rp_shadow_map level;
    rp_shadow_map figures;
    uint32_t ruin_revision; // as of the level's map
} rp_shadow_pass;

bool rp_shadow_pass_create(rp_shadow_pass *pass, bool is_fine);
void rp_shadow_pass_draw(rp_shadow_pass *pass, const rp_camera *camera, const rp_level_pass *level,
                         const rp_capsule_pass *capsules, const rp_block_pass *blocks,
                         const rp_character_pass *characters, const rp_ruin_pass *ruins);

typedef struct {
    GLuint program;
    GLuint array;
} rp_sky_pass;

bool rp_sky_pass_create(rp_sky_pass *pass);
void rp_sky_pass_draw(const rp_sky_pass *pass);

typedef struct {
    GLuint program;
    rp_stream sprites;
} rp_sprite_pass;

bool rp_sprite_pass_create(rp_sprite_pass *pass);
void rp_sprite_pass_draw(const rp_sprite_pass *pass, const rp_picture *picture);

typedef struct {
    GLuint program;
    rp_stream quads;
} rp_overlay_pass;

bool rp_overlay_pass_create(rp_overlay_pass *pass);
void rp_overlay_pass_draw(const rp_overlay_pass *pass, const rp_canvas *canvas);

#endif
