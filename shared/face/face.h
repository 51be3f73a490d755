// A whole face at a moment: its expression, eyes and lids. Times are seconds on its own clock.
#ifndef RP_FACE_FACE_H
#define RP_FACE_FACE_H

#include "face/description.h"
#include "face/eyes.h"

typedef struct {
    rp_eye_causes eyes;
    rp_feeling mood;
    bool is_dead;
} rp_face_situation;

// `recall` is asked about the last two seconds.
typedef struct {
    const void *context;
    rp_face_situation (*recall)(const void *context, double seconds);
} rp_face_world;

// What follows from the causes up to a step of the eyes' grid. Ready when zeroed.
typedef struct {
    bool has_begun;
    int64_t step;
    rp_eyes eyes;
    rp_feeling earlier_mood;
    rp_feeling mood;
    double mood_at;
    bool is_dead;
    double died_or_rose_at;
} rp_face_memory;

typedef struct {
    const rp_voice_track *track; // or NULL
    float seconds;
} rp_utterance;

typedef struct {
    rp_utterance line;
    rp_utterance earlier_line; // from which it is fading
    float seconds_since_change;
} rp_face_speech;

// Directions of length 1, in the world.
typedef struct {
    rp_vec3 left;
    rp_vec3 up;
    rp_vec3 forward;
} rp_head_axes;

typedef struct {
    rp_face_expression expression;
    rp_glance glance;
    rp_eye_angles eyes[2]; // the left and the right, within the head
    float blink;
} rp_visage;

// A face is made by these three, in order. Between the last two, the expression moves the head.
void rp_face_recall(rp_face_memory *memory, const rp_face_world *world, uint32_t seed,
                    double seconds);
rp_face_expression rp_face_express(const rp_face_description *description,
                                   const rp_face_memory *memory, const rp_face_speech *speech,
                                   double seconds);

// Adds the eyes and the lids to a face that has its expression.
void rp_face_look(rp_visage *face, const rp_face_description *description,
                  const rp_face_memory *memory, const rp_head_axes *head, double seconds);

// A speaker looks back at its listener as a line ends.
rp_talk rp_talk_of_speaker(double seconds, float length_seconds);

rp_eye_angles rp_eye_angles_of(rp_vec3 direction);
rp_focus rp_focus_of(rp_vec3 way);

#endif
