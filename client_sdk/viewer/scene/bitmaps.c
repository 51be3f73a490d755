#include "scene/bitmaps.h"

#include <stb_image.h>
#include <string.h>

#define MAGENTA 255, 0, 255, 255
#define DARK 40, 0, 40, 255

static const unsigned char white[] = {255, 255, 255, 255};
static const unsigned char checker[] = {MAGENTA, DARK, DARK, MAGENTA};

// The library knows more formats, whose decoders a server need not be given the use of.
static bool is_png_or_jpeg(const void *bytes, size_t size) {
    return size >= 4 && (memcmp(bytes, "\x89PNG", 4) == 0 || memcmp(bytes, "\xff\xd8\xff", 3) == 0);
}

static const char *measure(rp_bitmap *bitmap, const void *bytes, size_t size, int most_side) {
    if (!is_png_or_jpeg(bytes, size)) {
        return "it is neither PNG nor JPEG";
    }
    if (!stbi_info_from_memory(bytes, (int)size, &bitmap->width, &bitmap->height, NULL)) {
        return "it is damaged";
    }
    return bitmap->width > most_side || bitmap->height > most_side ? "it is too wide or too high"
                                                                   : NULL;
}

const char *rp_bitmap_decode(rp_bitmap *bitmap, const void *bytes, size_t size, int most_side) {
    *bitmap = (rp_bitmap){0};
    const char *fault = measure(bitmap, bytes, size, most_side);
    if (fault != NULL) {
        return fault;
    }
    bitmap->pixels =
        stbi_load_from_memory(bytes, (int)size, &bitmap->width, &bitmap->height, NULL, 4);
    return bitmap->pixels == NULL ? "it is damaged" : NULL;
}

void rp_bitmap_release(rp_bitmap *bitmap) {
    stbi_image_free(bitmap->pixels);
    *bitmap = (rp_bitmap){0};
}

static const char *decode_within_budget(rp_bitmaps *bitmaps, rp_bitmap *bitmap, const void *bytes,
                                        size_t size) {
    const char *fault = measure(bitmap, bytes, size, RP_BITMAP_SIDE);
    if (fault != NULL) {
        return fault;
    }
    size_t texel_count = bitmaps->texel_count + (size_t)bitmap->width * (size_t)bitmap->height;
    if (texel_count > RP_BITMAP_TEXELS) {
        return "with it the textures would have too many pixels";
    }
    bitmaps->texel_count = texel_count;
    return rp_bitmap_decode(bitmap, bytes, size, RP_BITMAP_SIDE);
}

uint8_t rp_bitmaps_add(rp_bitmaps *bitmaps, const void *bytes, size_t size, const char **fault) {
    size_t index = 0;
    while (index < bitmaps->count && bitmaps->entries[index].file != bytes) {
        index++;
    }
    if (index == RP_BITMAPS - RP_FIRST_BITMAP) {
        *fault = "there are too many textures";
        return RP_CHECKER_BITMAP;
    }
    if (index == bitmaps->count) {
        bitmaps->entries[index].file = bytes;
        bitmaps->entries[index].fault =
            decode_within_budget(bitmaps, &bitmaps->entries[index].bitmap, bytes, size);
        bitmaps->count++;
    }
    *fault = bitmaps->entries[index].fault;
    return (uint8_t)(*fault == NULL ? RP_FIRST_BITMAP + index : RP_CHECKER_BITMAP);
}

rp_bitmap rp_bitmaps_get(const rp_bitmaps *bitmaps, size_t number) {
    if (number == RP_NO_BITMAP) {
        return (rp_bitmap){1, 1, (unsigned char *)white};
    }
    if (number == RP_CHECKER_BITMAP) {
        return (rp_bitmap){2, 2, (unsigned char *)checker};
    }
    return bitmaps->entries[number - RP_FIRST_BITMAP].bitmap;
}

void rp_bitmaps_release(rp_bitmaps *bitmaps) {
    for (size_t index = 0; index < bitmaps->count; index++) {
        rp_bitmap_release(&bitmaps->entries[index].bitmap);
    }
    bitmaps->count = 0;
    bitmaps->texel_count = 0;
}
