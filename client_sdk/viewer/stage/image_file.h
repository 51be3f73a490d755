// Images that art files name.
#ifndef RP_VIEWER_STAGE_IMAGE_FILE_H
#define RP_VIEWER_STAGE_IMAGE_FILE_H

#include "scene/bitmaps.h"

// `path` is a string that names the file. If that is missing, broken, or has a side over
// `most_side`, the problem is put at the string's place and there is nothing to release.
bool rp_bitmap_read(rp_bitmap *bitmap, rp_art *art, const rp_datum *path, int most_side);

// The mean of the pixels under one cell of a grid of `side` by `side`, with its colour multiplied
// by its alpha.
void rp_bitmap_average(const rp_bitmap *bitmap, int side, int column, int row,
                       unsigned char cell[4]);

#endif
