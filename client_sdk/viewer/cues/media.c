#include "cues/media.h"

#include "stage/reading.h"

#include <stb_image.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_TEXTURE_SIDE = 1024 };

typedef struct {
    unsigned char *pixels;
    int width, height;
} decoded;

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

static const char *decode(decoded *image, const unsigned char *bytes, size_t size) {
    if (size < 4 || memcmp(bytes, "\x89PNG", 4) != 0 ||
        !stbi_info_from_memory(bytes, (int)size, &image->width, &image->height, NULL)) {
        return "it is not a PNG file";
    }
    if (image->width > MOST_TEXTURE_SIDE || image->height > MOST_TEXTURE_SIDE) {
        return "it may be at most 1024 pixels wide and high";
    }
    image->pixels = stbi_load_from_memory(bytes, (int)size, &image->width, &image->height, NULL, 4);
    return image->pixels == NULL ? "it is damaged" : NULL;
}

// The mean of the pixels under a texel of a stamp, with its colour multiplied by its alpha.
static void resample(const decoded *image, int column, int row, unsigned char texel[4]) {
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

static const char *add_stamp(rp_stamps *stamps, const void *bytes, size_t size) {
    if (stamps->texels == NULL) {
        stamps->texels = calloc(RP_MOST_STAMPS, sizeof *stamps->texels);
    }
    decoded image = {0};
    const char *cause = stamps->texels != NULL ? decode(&image, bytes, size) : "there is no memory";
    if (cause != NULL) {
        return cause;
    }
    for (int row = 0; row < RP_STAMP_TEXELS; row++) {
        for (int column = 0; column < RP_STAMP_TEXELS; column++) {
            resample(&image, column, row,
                     stamps->texels[stamps->count][RP_STAMP_TEXELS - 1 - row][column]);
        }
    }
    stbi_image_free(image.pixels);
    stamps->count++;
    return NULL;
}

uint32_t rp_cue_media_stamp(rp_cue_media *media, rp_art *art, const rp_datum *path) {
    size_t size = 0;
    const void *bytes = find_file(art, path, &size);
    size_t index = index_of(media->stamp_files, media->stamps.count, bytes);
    if (bytes == NULL || !rp_art_has_room(art, path, index, RP_MOST_STAMPS, "textures")) {
        return RP_SHAPE_MISSING;
    }
    const char *cause =
        index == media->stamps.count ? add_stamp(&media->stamps, bytes, size) : NULL;
    if (cause != NULL) {
        refuse(art, path, cause);
        return RP_SHAPE_MISSING;
    }
    media->stamp_files[index] = bytes;
    return RP_SHAPES + (uint32_t)index;
}

static const char *add_wave(rp_cue_media *media, const void *bytes, size_t size) {
    if (media->sample_count >= RP_MOST_SAMPLES) {
        return "the sounds before it already have 32 Mi samples";
    }
    rp_wave *wave = &media->waves[media->wave_count];
    const char *cause = rp_wave_read(wave, bytes, size);
    if (cause == NULL) {
        media->sample_count += wave->count;
        media->wave_files[media->wave_count++] = bytes;
    }
    return cause;
}

const rp_wave *rp_cue_media_wave(rp_cue_media *media, rp_art *art, const rp_datum *path) {
    size_t size = 0;
    const void *bytes = find_file(art, path, &size);
    size_t index = index_of(media->wave_files, media->wave_count, bytes);
    if (bytes == NULL || !rp_art_has_room(art, path, index, RP_MOST_WAVES, "sound files")) {
        return NULL;
    }
    const char *cause = index == media->wave_count ? add_wave(media, bytes, size) : NULL;
    if (cause != NULL) {
        refuse(art, path, cause);
        return NULL;
    }
    return &media->waves[index];
}

void rp_cue_media_release(rp_cue_media *media) {
    for (size_t index = 0; index < media->wave_count; index++) {
        free(media->waves[index].samples);
    }
    free(media->stamps.texels);
    memset(media, 0, sizeof *media);
}
