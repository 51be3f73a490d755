// All the elements that are playing.
#ifndef RP_VIEWER_CUES_CAST_H
#define RP_VIEWER_CUES_CAST_H

#include "cues/book.h"
#include "cues/motes.h"
#include "sound/mixer.h"

enum { RP_MOST_PLAYING = 2048 };

// It is empty when zeroed, and must not move.
typedef struct {
    uint32_t serial;
    size_t count; // the slots after it are free
    rp_live_element playing[RP_MOST_PLAYING];
    rp_motes motes;
} rp_cast;

// Starts the style's elements for that moment. The style may be NULL.
void rp_cast_start(rp_cast *cast, const rp_scene *scene, const rp_style *style,
                   const rp_incident *incident, rp_cue_moment moment);

// Those that last come to their end, where the incident is, and what they have made lives on.
void rp_cast_end(rp_cast *cast, const rp_scene *scene, const rp_incident *incident);

// Nothing of it is left.
void rp_cast_revoke(rp_cast *cast, const rp_incident *incident);
void rp_cast_clear(rp_cast *cast);

// Once a frame, after the actors are posed. Ambience plays around the eye.
void rp_cast_advance(rp_cast *cast, const rp_scene *scene, vec3s eye);
void rp_cast_paint(const rp_cast *cast, const rp_scene *scene, const rp_brush *with);

// As rp_cues_shake and rp_cues_chorus.
vec3s rp_cast_shake(const rp_cast *cast, vec3s eye, float setting);
rp_chorus rp_cast_chorus(const rp_cast *cast, const rp_lens *ears, float excitement);

#endif
