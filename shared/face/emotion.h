// The emotions that a voice may carry, and where they lie on the plane of valence and arousal.
#ifndef RP_FACE_EMOTION_H
#define RP_FACE_EMOTION_H

#include <stdint.h>

typedef enum {
    RP_EMOTION_JOY,
    RP_EMOTION_ANGER,
    RP_EMOTION_SADNESS,
    RP_EMOTION_CALM,
    RP_EMOTION_EXCITEMENT,
    RP_EMOTION_COUNT
} rp_emotion;

// Levels count from 1.
enum { RP_EMOTION_LEVELS = 10, RP_DEFAULT_EMOTION_LEVEL = 5 };

extern const char *const rp_emotion_names[RP_EMOTION_COUNT + 1]; // ends with NULL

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
