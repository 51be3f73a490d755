// The textures and sounds that a cue book names. Each is read once, and copied.
#ifndef RP_VIEWER_CUES_MEDIA_H
#define RP_VIEWER_CUES_MEDIA_H

#include "scene/effects.h"
#include "sound/shelf.h"

// It is empty when zeroed.
typedef struct {
    rp_stamps stamps;
    const char *stamp_faults[RP_MOST_STAMPS]; // why each could not be read, or NULL
    const void *stamp_files[RP_MOST_STAMPS];  // which are only compared
    rp_wave_shelf waves;
} rp_cue_media;

// `path` names a file. After a problem these give RP_SHAPE_MISSING and NULL.
uint32_t rp_cue_media_stamp(rp_cue_media *media, rp_art *art, const rp_datum *path);
const rp_wave *rp_cue_media_wave(rp_cue_media *media, rp_art *art, const rp_datum *path);

// Leaves it empty.
void rp_cue_media_release(rp_cue_media *media);

#endif
