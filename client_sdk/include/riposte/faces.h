// Faces: eyes, lids, speech and feeling, as bones and morph weights. Nothing here changes what is
// simulated. Include riposte/client.h.
#ifndef RIPOSTE_FACES_H
#define RIPOSTE_FACES_H

#include "riposte/art.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { RP_MAX_FACE_CHANNELS = 32, RP_MAX_FACE_MORPHS = 128 };

// What moves in a face, such as "blink" or "jaw_open". NULL past the last. Channels keep their
// numbers, and any thread may ask.
RP_API const char *rp_face_channel_name(uint32_t channel);

// Radians. A positive yaw is to the left, and a positive pitch is up.
typedef struct {
    float yaw;
    float pitch;
    uint32_t reserved[2];
} rp_gaze;

typedef struct {
    float channels[RP_MAX_FACE_CHANNELS]; // each from 0 to 1
    rp_gaze gaze;                         // in the world, before the eyes' limits
    rp_gaze left_eye;                     // these two within the head, from straight ahead
    rp_gaze right_eye;
    float blink;   // from 0 to 1; the channel of that name also follows the gaze
    float valence; // these two from -1 to 1: the mood, mixed with the voice
    float arousal;
    float head_pitch; // these four are what the voice adds to the body; pitch is forward and down
    float head_yaw;
    float head_roll;
    float chest_pitch;
    bool is_in_saccade;
    uint32_t reserved[12];
} rp_face_info;

typedef struct {
    const char *name; // of a morph target, which a model may lack
    float weight;     // from 0 to 1
    uint32_t reserved[1];
} rp_morph_weight;

// In play.

// Gives rigs the faces of art/faces/, and lines their tracks in the client's present languages. The
// client keeps what it needs until the next RP_RELOAD_DONE, rp_client_connect or call of this. A
// mistake in a file is a problem of the art, and the rest is used.
RP_API rp_result rp_client_load_faces(rp_client *client, rp_art *art);

// These two give what the last rp_client_pose made. An actor without a face gives
// RP_ERROR_NO_SUCH_ACTOR, or 0. Names and their order hold for as long as the faces do.
RP_API rp_result rp_client_face(const rp_client *client, rp_actor_id actor, rp_face_info *info);
RP_API size_t rp_client_morphs(const rp_client *client, rp_actor_id actor, rp_morph_weight *morphs,
                               size_t capacity);

// A hint: takes a channel `share` of the way to `value`, both from 0 to 1, until the actor leaves
// or faces are loaded again. A share of 0 ends it.
RP_API rp_result rp_client_override_face(rp_client *client, rp_actor_id actor, const char *channel,
                                         float value, float share);

// With no client, as in a cutscene.

// Zero is the default for every field but `size`. The head is at the origin, and faces +z.
typedef struct {
    size_t size;       // sizeof(rp_face_direction)
    const char *face;  // the path of a description; default: the built-in face
    const char *track; // the path of a voice track; default: it is silent
    double seconds;    // from the track's start, and within a million of it
    uint32_t seed;
    rp_vector gaze; // the point to look at; default: far ahead
    float valence;  // these two are its mood, from -1 to 1
    float arousal;
    bool is_listening;
} rp_face_direction;

// A function of the direction alone, so time may jump. Each file is read once. One that is missing
// or wrong is a problem of the art, and gives the default.
RP_API rp_result rp_art_face(rp_art *art, const rp_face_direction *direction, rp_face_info *info);

// The morphs of a description, which may be NULL, for channels that the caller may have changed.
RP_API size_t rp_art_face_morphs(rp_art *art, const char *face, const rp_face_info *info,
                                 rp_morph_weight *morphs, size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
