// Plays the effects of a cutscene in the styles of a cue book, by the cutscene's own clock.
#ifndef RP_VIEWER_CUTSCENE_EFFECT_TRACKS_H
#define RP_VIEWER_CUTSCENE_EFFECT_TRACKS_H

#include "cues/cues.h"

enum { RP_EFFECT_TRACKS = 256 };

typedef struct {
    rp_incident incident;
    rp_style style; // the book's, with the track's colour and scale
    bool lasts;
    bool is_listed;
} rp_effect_track;

// It is ready when zeroed, and must not move.
typedef struct {
    rp_cast cast;
    rp_scene scene; // without a client; each track has an actor, for what a style mounts on one
    rp_effect_track tracks[RP_EFFECT_TRACKS]; // as many as there are actors
} rp_effect_tracks;

// After each evaluation. An effect looks the same whenever it is joined. At a cut, nothing is left
// of those that have ended.
void rp_effect_tracks_follow(rp_effect_tracks *effects, const rp_cue_book *book,
                             const rp_cutscene_frame *frame, double seconds);

// It then uses the book no more.
void rp_effect_tracks_clear(rp_effect_tracks *effects);

#endif
