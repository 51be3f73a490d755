// The mouth at one moment of a line, before any emotion.
#ifndef RP_FACE_MOUTH_H
#define RP_FACE_MOUTH_H

#include "face/track.h"

typedef struct {
    float shapes[RP_SHAPE_COUNT]; // they sum to 1
    float jaw;
    float closure; // 1 while the lips must touch, as for p, b and m
} rp_mouth;

rp_mouth rp_mouth_at(const rp_voice_track *track, float seconds);

#endif
