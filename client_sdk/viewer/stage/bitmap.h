// PNG images among the art.
#ifndef RP_VIEWER_STAGE_BITMAP_H
#define RP_VIEWER_STAGE_BITMAP_H

#include "riposte/client.h"

typedef struct {
    int width, height;
    unsigned char *pixels; // red, green, blue and alpha, the top row first
} rp_bitmap;

// `path` is a string that names the file. If that is missing, broken, or has a side over
// `most_side`, the problem is put at the string's place and there is nothing to release.
bool rp_bitmap_read(rp_bitmap *bitmap, rp_art *art, const rp_datum *path, int most_side);
void rp_bitmap_release(rp_bitmap *bitmap);

// The mean of the pixels under one cell of a grid of `side` by `side`, with its colour multiplied
// by its alpha.
void rp_bitmap_average(const rp_bitmap *bitmap, int side, int column, int row,
                       unsigned char cell[4]);

#endif
