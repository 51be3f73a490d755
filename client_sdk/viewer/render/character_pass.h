// Draws skinned meshes.
#ifndef RP_VIEWER_RENDER_CHARACTER_PASS_H
#define RP_VIEWER_RENDER_CHARACTER_PASS_H

#include "render/drawing.h"
#include "scene/wardrobe.h"

typedef struct {
    GLuint array;
    GLuint buffers[2]; // of vertices and of indices
    size_t index_count;
} rp_character_mesh;

typedef struct {
    rp_table joints;
    rp_character_mesh meshes[RP_COSTUMES];
} rp_character_pass;

void rp_character_pass_dress(rp_character_pass *pass, const rp_wardrobe *wardrobe);
void rp_character_pass_load(rp_character_pass *pass, const rp_picture *picture);
void rp_character_pass_draw(const rp_character_pass *pass, const rp_drawing *drawing);

#endif
