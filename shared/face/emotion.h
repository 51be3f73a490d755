// Where the emotions lie on the plane of valence and arousal.
#ifndef RP_FACE_EMOTION_H
#define RP_FACE_EMOTION_H

#include "content/emotions.h"

#include <stdint.h>

// Each from -1 to 1. Zero is a neutral face.
typedef struct {
    float valence;
    float arousal;
} rp_feeling;

static inline rp_feeling rp_feeling_between(rp_feeling from, rp_feeling to, float share) {
    return (rp_feeling){from.valence + (to.valence - from.valence) * share,
                        from.arousal + (to.arousal - from.arousal) * share};
}

// The levels of an emotion are even steps from zero to its point.
rp_feeling rp_feeling_of(rp_emotion emotion, uint32_t level);

#endif
