#include "cues/media.h"

#include "scene/bitmaps.h"
#include "stage/reading.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_TEXTURE_SIDE = 1024 };

static void refuse(rp_art *art, const rp_datum *path, const char *cause) {
    char text[384];
    snprintf(text, sizeof text, "cannot use \"%.200s\": %s", rp_art_text(art, path, ""), cause);
    rp_art_complain(art, path, text);
}

static const void *find_file(rp_art *art, const rp_datum *path, size_t *size) {
    const char *name = rp_art_text(art, path, NULL);
    const void *bytes = rp_art_file(art, name, size);
    if (name != NULL && bytes == NULL) {
        refuse(art, path, "there is no such file");
    }
    return bytes;
}

static size_t index_of(const void *const *files, size_t count, const void *file) {
    size_t index = 0;
    while (index < count && files[index] != file) {
        index++;
    }
    return index;
}

// The mean of the pixels under a texel of a stamp, with its colour multiplied by its alpha.
static void resample(const rp_bitmap *image, int column, int row, unsigned char texel[4]) {
    int left = column * image->width / RP_STAMP_TEXELS;
    int top = row * image->height / RP_STAMP_TEXELS;
    int right = (int)fmaxf((float)((column + 1) * image->width) / RP_STAMP_TEXELS, (float)left + 1);
    int bottom = (int)fmaxf((float)((row + 1) * image->height) / RP_STAMP_TEXELS, (float)top + 1);
    for (int channel = 0; channel < 4; channel++) {
        int sum = 0;
        for (int y = top; y < bottom; y++) {
            for (int x = left; x < right; x++) {
                const unsigned char *pixel = &image->pixels[(size_t)(y * image->width + x) * 4];
                sum += pixel[3] * (channel < 3 ? pixel[channel] : 255);
            }
        }
        texel[channel] = (unsigned char)(sum / (255 * (right - left) * (bottom - top)));
    }
}

static const char *fill_next_stamp(rp_stamps *stamps, const void *bytes, size_t size) {
    rp_bitmap image;
    const char *cause = rp_bitmap_decode(&image, bytes, size, MOST_TEXTURE_SIDE);
    if (cause != NULL) {
        return cause;
    }
    for (int row = 0; row < RP_STAMP_TEXELS; row++) {
        for (int column = 0; column < RP_STAMP_TEXELS; column++) {
            resample(&image, column, row,
                     stamps->texels[stamps->count][RP_STAMP_TEXELS - 1 - row][column]);
        }
    }
    rp_bitmap_release(&image);
    return NULL;
}

uint32_t rp_cue_media_stamp(rp_cue_media *media, rp_art *art, const rp_datum *path) {
    size_t size = 0;
    const void *bytes = find_file(art, path, &size);
    rp_stamps *stamps = &media->stamps;
    size_t index = index_of(media->stamp_files, stamps->count, bytes);
    stamps->texels =
        stamps->texels != NULL ? stamps->texels : calloc(RP_MOST_STAMPS, sizeof *stamps->texels);
    if (bytes == NULL || stamps->texels == NULL ||
        !rp_art_has_room(art, path, index, RP_MOST_STAMPS, "textures")) {
        return RP_SHAPE_MISSING;
    }
    if (index == stamps->count) {
        media->stamp_files[index] = bytes;
        media->stamp_faults[index] = fill_next_stamp(stamps, bytes, size);
        stamps->count++;
    }
    if (media->stamp_faults[index] != NULL) {
        refuse(art, path, media->stamp_faults[index]);
        return RP_SHAPE_MISSING;
    }
    return RP_SHAPES + (uint32_t)index;
}

const rp_wave *rp_cue_media_wave(rp_cue_media *media, rp_art *art, const rp_datum *path) {
    size_t size = 0;
    const void *bytes = find_file(art, path, &size);
    if (bytes == NULL) {
        return NULL;
    }
    const rp_shelved_wave *sound = rp_wave_shelf_take(&media->waves, bytes, size);
    const char *cause =
        sound != NULL ? sound->fault : "there are already 512 sound files, or 32 Mi samples";
    if (cause != NULL) {
        refuse(art, path, cause);
        return NULL;
    }
    return &sound->wave;
}

void rp_cue_media_release(rp_cue_media *media) {
    rp_wave_shelf_release(&media->waves);
    free(media->stamps.texels);
    memset(media, 0, sizeof *media);
}
