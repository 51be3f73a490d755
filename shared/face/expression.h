// From a voice track, a time and a mood to a face. Nothing is kept between calls, so a line may be
// joined anywhere, and every client gets the same bits.
#ifndef RP_FACE_EXPRESSION_H
#define RP_FACE_EXPRESSION_H

#include "face/track.h"

// A line moves the face until this long after its end.
#define RP_LINE_MARGIN_SECONDS 0.6F

enum { RP_MAX_FACE_POSES = 16 };

// How a face looks and speaks at one point of the plane of valence and arousal.
typedef struct {
    float angle; // of that point
    float reach; // its distance from zero
    float channels[RP_CHANNEL_COUNT];
    float opening; // times how far the jaw drops in speech
    float motion;  // times how far brows, head and chest move in speech
    float shapes[RP_SHAPE_REST][RP_CHANNEL_COUNT]; // what each mouth shape adds
} rp_face_pose;

typedef struct {
    const rp_face_pose *items;
    uint32_t count;
} rp_face_poses;

typedef struct {
    float channels[RP_CHANNEL_COUNT];
    rp_feeling feeling; // the voice's, mixed with the mood

    // Radians, to add to the body's pose. Pitch is forward and down.
    float head_pitch;
    float head_yaw;
    float head_roll;
    float chest_pitch;
} rp_face_expression;

extern const rp_shape rp_face_pose_shape;

// Reads {"channel": number}, each from `minimum` to 1, into those of RP_CHANNEL_COUNT weights.
void rp_channel_weights_read(rp_report *report, const rp_value *object, float minimum,
                             float *weights);

// Reads the "emotions" of a face's description, which may be NULL. They replace or add to the five
// that are built in.
rp_face_poses rp_face_poses_read(rp_arena *arena, rp_report *report, const rp_value *emotions);

// `track` is NULL for one who is silent; `seconds` count from its start, and may be anything.
rp_face_expression rp_express(rp_face_poses poses, const rp_voice_track *track, float seconds,
                              rp_feeling mood);

#endif
