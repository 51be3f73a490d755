// The textures and sounds that a cue book names. Each is read once, and copied.
#ifndef RP_VIEWER_CUES_MEDIA_H
#define RP_VIEWER_CUES_MEDIA_H

#include "scene/effects.h"
#include "sound/wave.h"

enum { RP_MOST_WAVES = 512, RP_MOST_SAMPLES = 1 << 25 };

// It is empty when zeroed.
typedef struct {
    rp_stamps stamps;
    const char *stamp_faults[RP_MOST_STAMPS]; // why each could not be read, or NULL
    size_t wave_count;
    size_t sample_count;
    rp_wave waves[RP_MOST_WAVES];

    // The files that they came from, which are only compared.
    const void *stamp_files[RP_MOST_STAMPS];
    const void *wave_files[RP_MOST_WAVES];
} rp_cue_media;

// `path` names a file. After a problem these give RP_SHAPE_MISSING and NULL.
uint32_t rp_cue_media_stamp(rp_cue_media *media, rp_art *art, const rp_datum *path);
const rp_wave *rp_cue_media_wave(rp_cue_media *media, rp_art *art, const rp_datum *path);

// Leaves it empty.
void rp_cue_media_release(rp_cue_media *media);

#endif
