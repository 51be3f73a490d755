// Sounds that have been decoded, by the file that each came from.
#ifndef RP_VIEWER_SOUND_SHELF_H
#define RP_VIEWER_SOUND_SHELF_H

#include "sound/wave.h"

#include <stdbool.h>

enum { RP_MOST_WAVES = 512, RP_MOST_SAMPLES = 1 << 25 };

typedef struct {
    const void *file;  // which is only compared
    const char *fault; // why it could not be read, or NULL
    rp_wave wave;
} rp_shelved_wave;

// It is empty when zeroed.
typedef struct {
    size_t count;
    size_t sample_count;
    rp_shelved_wave items[RP_MOST_WAVES];
} rp_wave_shelf;

bool rp_wave_shelf_is_full(const rp_wave_shelf *shelf);

// Reads a WAV or Ogg file unless it has already. NULL if it is new and the shelf is full.
const rp_shelved_wave *rp_wave_shelf_take(rp_wave_shelf *shelf, const void *bytes, size_t size);

// Leaves it empty.
void rp_wave_shelf_release(rp_wave_shelf *shelf);

#endif
