// Plays the game's cues, strikes and hits, in the styles that its art gives them.
#ifndef RP_VIEWER_CUES_CUES_H
#define RP_VIEWER_CUES_CUES_H

#include "cues/cast.h"
#include "sound/speaker.h"

enum { RP_MOST_LASTING = 2048 };

// It is ready when zeroed, and must not move.
typedef struct {
    float excitement; // of the crowd, from 0 to 1
    float slowing;    // the scene's, when they were last drawn
    rp_cue_book book;
    rp_cast cast;
    rp_speaker speaker;

    // These are kept so that they can start again in a new style.
    size_t lasting_count;
    rp_incident lasting[RP_MOST_LASTING];

    // The latest tracer, for the pellets of one shot have one flash between them.
    rp_actor_id shooter;
    double shot_seconds;
} rp_cues;

// Reads art/cues.json, in the place of any that it had. `revision` must differ each time.
void rp_cues_read(rp_cues *cues, rp_art *art, uint32_t revision, const rp_scene *scene);

void rp_cues_hear(rp_cues *cues, const rp_scene *scene, const rp_event *event);

// Once a frame, after the events and the posing. What follows is as of this call.
void rp_cues_draw(rp_cues *cues, const rp_scene *scene, const rp_brush *with);

// Yaw, pitch and roll, for the camera's `shake`. `setting` is the player's, from 0 to 1.
vec3s rp_cues_shake(const rp_cues *cues, vec3s eye, float setting);

rp_chorus rp_cues_chorus(const rp_cues *cues, const rp_lens *ears);

// Before SDL is shut down.
void rp_cues_release(rp_cues *cues);

#endif
