#include "render/pattern_layers.h"

#include "stage/image_file.h"

#include <string.h>

enum { SIDE = 128, MOST_IMAGE_SIDE = 1024, LAYERS = RP_PATTERN_FIRST_FILE + RP_PATTERN_FILES };

typedef struct {
    unsigned char texels[SIDE][SIDE][4];
} layer;

static void upload(const layer *filled, size_t index) {
    glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, (GLint)index, SIDE, SIDE, 1, GL_RGBA,
                    GL_UNSIGNED_BYTE, filled->texels);
}

static float place_of(int texel) {
    return (float)(2 * texel + 1) / SIDE - 1;
}

static void load_shape(rp_pattern pattern) {
    layer shape;
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            float opening = rp_pattern_opening(pattern, place_of(column), -place_of(row));
            memset(shape.texels[row][column], (int)(255 * opening), 4);
        }
    }
    upload(&shape, pattern);
}

static void load_image(rp_art *art, const rp_datum *path, size_t index) {
    static const unsigned char checker[2][4] = {{255, 0, 255, 255}, {64, 0, 64, 255}};
    rp_bitmap bitmap;
    bool is_read = rp_bitmap_read(&bitmap, art, path, MOST_IMAGE_SIDE);
    layer image;
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            unsigned char *texel = image.texels[row][column];
            if (is_read) {
                rp_bitmap_average(&bitmap, SIDE, column, row, texel);
            } else {
                memcpy(texel, checker[(row / 16 + column / 16) % 2], 4);
            }
        }
    }
    rp_bitmap_release(&bitmap);
    upload(&image, index);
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

void rp_pattern_layers_load(rp_pattern_layers *layers, const rp_view_stage *stage) {
    if (layers->texture == 0) {
        create(layers);
    } else if (layers->stage_revision == stage->revision || stage->lights.patterns.count == 0) {
        return;
    }
    layers->stage_revision = stage->revision;
    glBindTexture(GL_TEXTURE_2D_ARRAY, layers->texture);
    const rp_pattern_files *files = &stage->lights.patterns;
    for (size_t index = 0; index < files->count; index++) {
        load_image(stage->art, files->paths[index], RP_PATTERN_FIRST_FILE + index);
    }
    glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
}
