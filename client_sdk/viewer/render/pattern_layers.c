#include "render/pattern_layers.h"

#include <string.h>

enum { SIDE = 128, LAYERS = RP_PATTERN_FIRST_FILE + RP_PATTERN_FILES };

typedef struct {
    unsigned char texels[SIDE][SIDE][3];
} layer;

static void upload(const layer *filled, size_t index) {
    glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, (GLint)index, SIDE, SIDE, 1, GL_RGB,
                    GL_UNSIGNED_BYTE, filled->texels);
}

static float place_of(int texel) {
    return (float)(2 * texel + 1) / SIDE - 1;
}

static void load_shape(rp_pattern pattern) {
    layer shape;
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            float opening = rp_pattern_opening(pattern, place_of(column), place_of(row));
            memset(shape.texels[row][column], (int)(255 * opening), 3);
        }
    }
    upload(&shape, pattern);
}

static void create(rp_pattern_layers *layers) {
    glGenTextures(1, &layers->texture);
    glBindTexture(GL_TEXTURE_2D_ARRAY, layers->texture);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, SIDE, SIDE, LAYERS, 0, GL_RGB, GL_UNSIGNED_BYTE,
                 NULL);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    for (rp_pattern pattern = RP_PATTERN_NONE; pattern < RP_PATTERN_FIRST_FILE; pattern++) {
        load_shape(pattern);
    }
}

void rp_pattern_layers_load(rp_pattern_layers *layers, const rp_stage *stage) {
    if (layers->texture == 0) {
        create(layers);
    } else if (layers->stage_revision == stage->revision) {
        return;
    }
    layers->stage_revision = stage->revision;
    glBindTexture(GL_TEXTURE_2D_ARRAY, layers->texture);
    glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
}
