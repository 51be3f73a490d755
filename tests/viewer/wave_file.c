#include "viewer/wave_file.h"

#include <stdint.h>
#include <string.h>

static void put_number(unsigned char *bytes, uint32_t number, size_t size) {
    for (size_t index = 0; index < size; index++) {
        bytes[index] = (unsigned char)(number >> 8 * index);
    }
}

void write_wave(unsigned char *bytes, size_t count, double (*level_at)(double seconds)) {
    static const char header[WAVE_HEADER] =
        "RIFF....WAVEfmt \x10\0\0\0\1\0\1\0........\2\0\x10\0data...";
    memcpy(bytes, header, sizeof header);
    put_number(bytes + 24, WAVE_RATE, 4);
    put_number(bytes + 40, 2 * (uint32_t)count, 4);
    for (size_t index = 0; index < count; index++) {
        double sample = 32768 * level_at((double)index / WAVE_RATE);
        put_number(bytes + WAVE_HEADER + 2 * index, (uint32_t)(int32_t)sample, 2);
    }
}
