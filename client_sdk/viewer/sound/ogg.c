#include "sound/ogg.h"

#include <stdlib.h>
#include <string.h>

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

enum { BLOCK_SAMPLES = 4096 };

typedef struct {
    const unsigned char *bytes;
    size_t size;
} unread_bytes;

static size_t take_bytes(void *into, size_t size, size_t count, void *source) {
    unread_bytes *unread = source;
    size_t taken = count < unread->size / size ? count : unread->size / size;
    memcpy(into, unread->bytes, taken * size);
    unread->bytes += taken * size;
    unread->size -= taken * size;
    return taken;
}

static int16_t mixed_down(float *const *channels, int channel_count, long index) {
    float sample = (channels[0][index] + channels[channel_count - 1][index]) / 2;
    return (int16_t)(sample > -1 ? (sample < 1 ? sample : 1) * INT16_MAX : -INT16_MAX);
}

// `wave` has its rate, and room for the longest sound.
static const char *decode(OggVorbis_File *file, rp_wave *wave) {
    float **channels = NULL;
    for (long count; (count = ov_read_float(file, &channels, BLOCK_SAMPLES, NULL)) != 0;) {
        const vorbis_info *info = ov_info(file, -1);
        if (count < 0 || info->channels > 2 || info->rate != (long)wave->rate) {
            return "it is damaged";
        }
        if (wave->count + (size_t)count > (size_t)RP_WAVE_SECONDS * wave->rate) {
            return RP_WAVE_LENGTH_FAULT;
        }
        for (long index = 0; index < count; index++) {
            wave->samples[wave->count++] = mixed_down(channels, info->channels, index);
        }
    }
    return wave->count > 0 ? NULL : RP_WAVE_LENGTH_FAULT;
}

static const char *read_open_file(OggVorbis_File *file, rp_wave *wave) {
    const vorbis_info *info = ov_info(file, -1);
    if (info->channels > 2 || info->rate < RP_WAVE_LEAST_RATE || info->rate > RP_WAVE_MOST_RATE) {
        return "it must have 1 or 2 channels, at 4 to 96 kHz";
    }
    rp_wave read = {.samples = malloc(RP_WAVE_SECONDS * (size_t)info->rate * sizeof(int16_t)),
                    .rate = (uint32_t)info->rate};
    const char *cause = read.samples != NULL ? decode(file, &read) : RP_WAVE_MEMORY_FAULT;
    if (cause != NULL) {
        free(read.samples);
        return cause;
    }
    int16_t *fitted = realloc(read.samples, read.count * sizeof *fitted);
    *wave = (rp_wave){fitted != NULL ? fitted : read.samples, read.count, read.rate};
    return NULL;
}

const char *rp_ogg_read(rp_wave *wave, const unsigned char *bytes, size_t size) {
    unread_bytes unread = {bytes, size};
    OggVorbis_File file;
    if (ov_open_callbacks(&unread, &file, NULL, 0, (ov_callbacks){.read_func = take_bytes}) != 0) {
        return "it is cut short, or is Ogg but not Vorbis";
    }
    const char *cause = read_open_file(&file, wave);
    ov_clear(&file);
    return cause;
}
