// The emotion in a voice, for a whole line and as it changes.
#ifndef RP_VOICE_EMOTION_H
#define RP_VOICE_EMOTION_H

#include "face/emotion.h"
#include "voice/prosody.h"

// It lasts until the next one.
typedef struct {
    float start_seconds;
    rp_emotion emotion;
    uint32_t level; // 1 to 10
} rp_heard_emotion;

typedef struct {
    rp_heard_emotion whole;
    const rp_heard_emotion *changes; // at least one, and the first is at 0
    uint32_t change_count;
} rp_heard_emotions;

typedef struct rp_emotion_model rp_emotion_model;

// Reads a model that `riposte voice --fit-emotion` wrote, or the built-in one if `path` is NULL.
// NULL after reporting what is wrong with it.
const rp_emotion_model *rp_emotion_model_read(const char *path, rp_arena *arena, rp_report *report);

rp_heard_emotions rp_emotions_hear(const rp_prosody *prosody, const rp_emotion_model *model,
                                   rp_arena *arena);

#endif
