// WAV files for tests: one channel of 16 bits.
#ifndef RP_TESTS_VIEWER_WAVE_FILE_H
#define RP_TESTS_VIEWER_WAVE_FILE_H

#include <stddef.h>

enum { WAVE_HEADER = 44, WAVE_RATE = 8000 };

// `bytes` has room for the header and `count` samples. `level_at` gives each, from -1 to 1.
void write_wave(unsigned char *bytes, size_t count, double (*level_at)(double seconds));

#endif
