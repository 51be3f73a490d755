#include "render/clouds.h"

#include "scene/noise.h"
#include "scene/space.h"

enum { SIDE = 192 };

static float thickness_at(int column, int row) {
    float x = (float)column / SIDE;
    float y = (float)row / SIDE;
    return 0.52F * rp_noise_heaps(x, y, 4) + 0.27F * rp_noise_heaps(x, y, 9) +
           0.13F * rp_noise_heaps(x, y, 21) + 0.08F * rp_noise_heaps(x, y, 43);
}

static unsigned char to_byte(float value) {
    return (unsigned char)lroundf(255 * glm_clamp_zo(value));
}

static unsigned char slope_between(int before, int after) {
    return to_byte(0.5F + (float)(after - before) / 128);
}

GLuint rp_clouds_create(void) {
    unsigned char texels[SIDE][SIDE][4] = {0};
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            texels[row][column][0] = to_byte(2 * thickness_at(column, row) - 1);
        }
    }
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            texels[row][column][1] = slope_between(texels[row][(column + SIDE - 1) % SIDE][0],
                                                   texels[row][(column + 1) % SIDE][0]);
            texels[row][column][2] = slope_between(texels[(row + SIDE - 1) % SIDE][column][0],
                                                   texels[(row + 1) % SIDE][column][0]);
        }
    }
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, SIDE, SIDE, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    return texture;
}
