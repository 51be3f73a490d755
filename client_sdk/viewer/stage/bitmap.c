#include "stage/bitmap.h"

#include <limits.h>
#include <stb_image.h>
#include <stdio.h>
#include <string.h>

static bool refuse(rp_art *art, const rp_datum *path, const char *reason) {
    char cause[384];
    snprintf(cause, sizeof cause, "cannot use the image \"%.200s\": %s", rp_art_text(art, path, ""),
             reason);
    rp_art_complain(art, path, cause);
    return false;
}

bool rp_bitmap_read(rp_bitmap *bitmap, rp_art *art, const rp_datum *path, int most_side) {
    *bitmap = (rp_bitmap){0};
    size_t size = 0;
    const unsigned char *bytes = rp_art_file(art, rp_art_text(art, path, ""), &size);
    if (bytes == NULL) {
        return refuse(art, path, "there is no such file");
    }
    if (size < 4 || size > INT_MAX || memcmp(bytes, "\x89PNG", 4) != 0 ||
        !stbi_info_from_memory(bytes, (int)size, &bitmap->width, &bitmap->height, NULL)) {
        return refuse(art, path, "it is not a PNG file");
    }
    if (bitmap->width > most_side || bitmap->height > most_side) {
        char reason[64];
        snprintf(reason, sizeof reason, "it may be at most %d pixels wide and high", most_side);
        return refuse(art, path, reason);
    }
    bitmap->pixels =
        stbi_load_from_memory(bytes, (int)size, &bitmap->width, &bitmap->height, NULL, 4);
    return bitmap->pixels != NULL || refuse(art, path, "it is damaged");
}

void rp_bitmap_release(rp_bitmap *bitmap) {
    stbi_image_free(bitmap->pixels);
    bitmap->pixels = NULL;
}

// At least one.
static int pixels_in_cell(int cell, int pixels, int side) {
    int count = (cell + 1) * pixels / side - cell * pixels / side;
    return count > 0 ? count : 1;
}

void rp_bitmap_average(const rp_bitmap *bitmap, int side, int column, int row,
                       unsigned char cell[4]) {
    int left = column * bitmap->width / side;
    int top = row * bitmap->height / side;
    int width = pixels_in_cell(column, bitmap->width, side);
    int count = width * pixels_in_cell(row, bitmap->height, side);
    for (size_t channel = 0; channel < 4; channel++) {
        int sum = 0;
        for (int index = 0; index < count; index++) {
            int place = (top + index / width) * bitmap->width + left + index % width;
            const unsigned char *pixel = &bitmap->pixels[4 * (size_t)place];
            sum += channel < 3 ? pixel[channel] * pixel[3] / 255 : pixel[3];
        }
        cell[channel] = (unsigned char)(sum / count);
    }
}
