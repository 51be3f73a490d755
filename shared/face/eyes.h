// Where the eyes look, in the world.
//
// They decide on a fixed grid of moments, from what was so at each. About twice a second they make
// a saccade that the seed alone has timed, and whose goal owes nothing to those before. So the
// gaze is a function of the last seconds' causes, and rp_eyes only saves going through them again.
#ifndef RP_FACE_EYES_H
#define RP_FACE_EYES_H

#include <stdbool.h>
#include <stdint.h>

enum { RP_EYE_STEPS_IN_SECOND = 20 };

// Radians, as in base/vector.h.
typedef struct {
    float yaw;
    float pitch;
} rp_eye_angles;

typedef struct {
    rp_eye_angles bearing;
    float nearness; // one over the metres
} rp_focus;

typedef enum { RP_TALK_NONE, RP_TALK_LISTENING, RP_TALK_SPEAKING } rp_talk;

typedef struct {
    rp_eye_angles heading; // of the head, by aim and animation
    rp_eye_angles lead;    // what is about to be added to that
    uint32_t target;       // or 0
    rp_focus focus;        // of the target
    rp_talk talk;
    bool is_hit; // since the step before
} rp_eye_causes;

// Ready when zeroed but for the seed.
typedef struct {
    uint32_t seed;
    bool is_open; // it has fixed on something

    // The fixation.
    uint32_t target;
    rp_focus anchor;      // of the target, or of where the head was about to face
    rp_eye_angles offset; // from that
    double fixed_at;
    float refocus; // the nearness that it had, less the new

    // Pursuit, as of the last step.
    rp_eye_angles pursued;  // since the fixation began
    rp_eye_angles pace;     // for the next step
    rp_eye_angles seen;     // the target's bearing
    rp_eye_angles seen_way; // and its last move
    uint32_t seen_target;
    double stepped_at;

    // The last saccade, however small.
    rp_eye_angles way_back;
    double left_at;

    double blinked_at; // by reflex
    float blink_depth;
} rp_eyes;

typedef struct {
    rp_focus focus;
    bool is_in_saccade;
} rp_glance;

// Takes the decision of one moment of the grid. Call it for each in turn.
void rp_eyes_step(rp_eyes *eyes, const rp_eye_causes *causes, int64_t step);

// For a time from the last step on.
rp_glance rp_eyes_glance(const rp_eyes *eyes, double seconds);

#endif
