// The emotions that a game's files may name: in the rules as moods, and in the art of voices.
#ifndef RP_CONTENT_EMOTIONS_H
#define RP_CONTENT_EMOTIONS_H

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

#endif
