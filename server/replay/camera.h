// Writes a session's track. It only looks: the session runs as it would without it.
#ifndef RP_REPLAY_CAMERA_H
#define RP_REPLAY_CAMERA_H

#include "replay/stage.h"
#include "sim/session.h"

// It is ready when its tape is.
typedef struct {
    rp_tape tape;
    bool has_seen_player;

    // The world that it films, which a reload replaces.
    bool has_stage;
    uint32_t edition;
    bool has_frame; // of that world, to tell changes from
    uint32_t key_frame_tick;

    // How far it has followed the ruin's chronicle.
    uint32_t era;
    uint32_t break_count;
    uint32_t sleeper_serial;
} rp_track_camera;

// For the session's options.
rp_tap rp_track_camera_tap(rp_track_camera *camera);

typedef enum { RP_WANTS_NOTHING, RP_WANTS_KEY_FRAME, RP_WANTS_STAGE } rp_camera_wish;

// After the session is created, and after each tick. Unless it wants nothing, the caller must then
// ask for a key frame.
rp_camera_wish rp_track_camera_film(rp_track_camera *camera, const rp_session *session);
void rp_track_camera_key_frame(rp_track_camera *camera, const rp_session *session);

rp_stage_terms rp_stage_terms_of(const rp_session *session);

#endif
