// What `riposte voice` found in a recording, as far as a face needs it. See docs/voice.md.
#ifndef RP_FACE_TRACK_H
#define RP_FACE_TRACK_H

#include "content/read.h"
#include "face/channels.h"
#include "face/emotion.h"

#define RP_TRACK_EXTENSION ".voice.json"

enum { RP_TRACK_VERSION = 1, RP_MAX_TRACK_SECONDS = 600, RP_TRACK_LOUDNESS_HZ = 50 };

// A shape or an emotion lasts until the next key. A stress is a moment.
typedef struct {
    float seconds;
    uint32_t kind;  // a mouth shape or an rp_emotion
    float strength; // of a stress, from 0 to 1; or an emotion's level
} rp_track_key;

// In order of time.
typedef struct {
    const rp_track_key *items;
    uint32_t count;
} rp_track_keys;

typedef struct {
    const char *text; // may be empty
    float seconds;
    rp_track_keys shapes;
    rp_track_keys stresses;
    rp_track_keys emotions; // if a designer has set one, only that
    const float *loudness;  // from 0 to 1; entry N is for N / RP_TRACK_LOUDNESS_HZ seconds
    uint32_t loudness_count;
} rp_voice_track;

extern const rp_shape rp_track_shape;
extern const rp_shape rp_track_override_shape;

// Reads a track's JSON into the arena. False after reporting what is wrong, or if `root` is NULL.
bool rp_voice_track_read(rp_voice_track *track, rp_arena *arena, rp_report *report,
                         const rp_value *root);

// How many of the keys are at or before that time.
uint32_t rp_track_keys_until(rp_track_keys keys, float seconds);

// A smooth mean of what is within reach, which must span an entry. Outside the recording is
// silence.
float rp_voice_track_loudness(const rp_voice_track *track, float seconds, float reach_seconds);

#endif
