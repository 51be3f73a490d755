// Decoded images, and the bounded set of them that some meshes use.
#ifndef RP_VIEWER_SCENE_BITMAPS_H
#define RP_VIEWER_SCENE_BITMAPS_H

#include "scene/space.h"

enum { RP_BITMAPS = 256, RP_BITMAP_SIDE = 4096, RP_BITMAP_TEXELS = 32 << 20 };

// The numbers of those that come from no file.
enum { RP_NO_BITMAP, RP_CHECKER_BITMAP, RP_FIRST_BITMAP };

typedef struct {
    int width, height;
    unsigned char *pixels; // four bytes each, top row first
} rp_bitmap;

// Reads a PNG or JPEG file. Gives NULL, or why it cannot.
const char *rp_bitmap_decode(rp_bitmap *bitmap, const void *bytes, size_t size, int most_side);
void rp_bitmap_release(rp_bitmap *bitmap);

// It is ready when zeroed.
typedef struct {
    size_t count;
    size_t texel_count;
    struct {
        const void *file;
        const char *fault; // or NULL
        rp_bitmap bitmap;
    } entries[RP_BITMAPS - RP_FIRST_BITMAP];
} rp_bitmaps;

// Decodes each file once. Gives its number; or RP_CHECKER_BITMAP, and then `fault` says why.
uint8_t rp_bitmaps_add(rp_bitmaps *bitmaps, const void *bytes, size_t size, const char **fault);

// RP_NO_BITMAP is one white pixel.
rp_bitmap rp_bitmaps_get(const rp_bitmaps *bitmaps, size_t number);
void rp_bitmaps_release(rp_bitmaps *bitmaps);

#endif
