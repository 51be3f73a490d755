#include "stage/image_file.h"

#include <stdio.h>

bool rp_bitmap_read(rp_bitmap *bitmap, rp_art *art, const rp_datum *path, int most_side) {
    *bitmap = (rp_bitmap){0};
    const char *name = rp_art_text(art, path, "");
    size_t size = 0;
    const void *bytes = rp_art_file(art, name, &size);
    const char *fault =
        bytes != NULL ? rp_bitmap_decode(bitmap, bytes, size, most_side) : "there is no such file";
    if (fault != NULL) {
        char cause[384];
        snprintf(cause, sizeof cause, "cannot use the image \"%.200s\": %s", name, fault);
        rp_art_complain(art, path, cause);
    }
    return fault == NULL;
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
