// The array texture of all stamps: the built-in shapes, and then the game's textures. Colour is
// encoded, and multiplied by alpha.
#ifndef RP_VIEWER_RENDER_STAMPS_H
#define RP_VIEWER_RENDER_STAMPS_H

#include "render/gpu.h"
#include "scene/effects.h"

// It is ready when zeroed.
typedef struct {
    GLuint texture;
    GLuint framebuffer;
    uint32_t revision;
} rp_stamp_sheet;

// Before any view. It does nothing until a stamp is needed, and then only if they have changed.
void rp_stamp_sheet_load(rp_stamp_sheet *sheet, rp_gpu *gpu, const rp_effects *effects);

#endif
