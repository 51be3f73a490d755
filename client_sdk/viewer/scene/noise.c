#include "scene/noise.h"

#include "scene/space.h"

float rp_noise_at(uint32_t index) {
    uint32_t mixed = (index + 1) * 0x9e3779b1U;
    mixed = (mixed ^ mixed >> 15) * 0x85ebca6bU;
    mixed = (mixed ^ mixed >> 13) * 0xc2b2ae35U;
    return (float)(mixed >> 8) / (1 << 24);
}

float rp_noise_along(float place, uint32_t seed) {
    float whole = floorf(place);
    uint32_t index = (uint32_t)(int64_t)whole + seed * 7919U;
    return glm_lerp(rp_noise_at(index), rp_noise_at(index + 1), glm_smooth(place - whole));
}

float rp_noise_heaps(float x, float y, int count) {
    float across = x * (float)count;
    float down = y * (float)count;
    float nearest = 1;
    for (int row = (int)down - 1; row <= (int)down + 1; row++) {
        for (int column = (int)across - 1; column <= (int)across + 1; column++) {
            uint32_t cell =
                (uint32_t)((count + (row + count) % count) * count + (column + count) % count);
            float apart_x = (float)column + rp_noise_at(2 * cell) - across;
            float apart_y = (float)row + rp_noise_at(2 * cell + 1) - down;
            nearest = glm_min(nearest, apart_x * apart_x + apart_y * apart_y);
        }
    }
    return 1 - nearest;
}
