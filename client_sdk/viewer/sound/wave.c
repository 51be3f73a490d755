#include "sound/wave.h"

#include <stdlib.h>
#include <string.h>

enum { FILE_HEADER = 12, CHUNK_HEADER = 8, FORMAT_BYTES = 16, PCM = 1 };

typedef struct {
    const unsigned char *bytes;
    size_t size;
} chunk;

static uint32_t number_at(const unsigned char *bytes, size_t size) {
    uint32_t number = 0;
    while (size-- > 0) {
        number = number << 8 | bytes[size];
    }
    return number;
}

// It is empty if it is absent or cut short.
static chunk find_chunk(const unsigned char *bytes, size_t size, const char *name) {
    for (size_t at = FILE_HEADER; at + CHUNK_HEADER <= size;) {
        size_t length = number_at(bytes + at + 4, 4);
        if (length > size - at - CHUNK_HEADER) {
            break;
        }
        if (memcmp(bytes + at, name, 4) == 0) {
            return (chunk){bytes + at + CHUNK_HEADER, length};
        }
        at += CHUNK_HEADER + length + length % 2;
    }
    return (chunk){0};
}

static int sample_at(const unsigned char *bytes, size_t width) {
    return width == 1 ? (bytes[0] - 128) * 256 : (int)(number_at(bytes, 2) ^ 0x8000U) - 0x8000;
}

const char *rp_wave_read(rp_wave *wave, const unsigned char *bytes, size_t size) {
    if (size < FILE_HEADER || memcmp(bytes, "RIFF", 4) != 0 || memcmp(bytes + 8, "WAVE", 4) != 0) {
        return "it is not a WAV file";
    }
    chunk format = find_chunk(bytes, size, "fmt ");
    chunk data = find_chunk(bytes, size, "data");
    if (format.size < FORMAT_BYTES || data.size == 0) {
        return "it is empty or cut short";
    }
    size_t channels = number_at(format.bytes + 2, 2);
    uint32_t rate = number_at(format.bytes + 4, 4);
    size_t bits = number_at(format.bytes + 14, 2);
    if (number_at(format.bytes, 2) != PCM || (bits != 8 && bits != 16) || channels < 1 ||
        channels > 2 || rate < RP_WAVE_LEAST_RATE || rate > RP_WAVE_MOST_RATE) {
        return "it must be PCM of 8 or 16 bits, in 1 or 2 channels, at 4 to 96 kHz";
    }
    size_t width = bits / 8;
    size_t count = data.size / (width * channels);
    if (count == 0 || count > (size_t)RP_WAVE_SECONDS * rate) {
        return RP_WAVE_LENGTH_FAULT;
    }
    int16_t *samples = calloc(count, sizeof *samples);
    if (samples == NULL) {
        return RP_WAVE_MEMORY_FAULT;
    }
    for (size_t index = 0; index < count; index++) {
        const unsigned char *left = data.bytes + index * width * channels;
        const unsigned char *right = left + width * (channels - 1);
        samples[index] = (int16_t)((sample_at(left, width) + sample_at(right, width)) / 2);
    }
    *wave = (rp_wave){samples, (uint32_t)count, rate};
    return NULL;
}
