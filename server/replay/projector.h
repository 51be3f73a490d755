// Winds through a file's track, and keeps the scene at its place.
#ifndef RP_REPLAY_PROJECTOR_H
#define RP_REPLAY_PROJECTOR_H

#include "replay/file.h"
#include "replay/scene.h"

// It is ready when it has its file.
typedef struct {
    rp_replay_file *file;
    rp_replay_games games; // all that it has come to
    const rp_replay_game *game;
    uint32_t stage_chunk;
    rp_legend legend;
    rp_scene *scene; // NULL until the first jump

    uint32_t chunk;
    rp_bytes records;
    rp_record_reader reader;
    uint32_t next_stage_tick;
} rp_projector;

void rp_projector_release(rp_projector *projector);

// Makes a new scene, at the last frame up to that tick, or else at the start. False, with the cause
// in the file, if that cannot be shown; there is then no scene.
bool rp_projector_jump(rp_projector *projector, uint32_t tick);

typedef enum {
    RP_STEP_FRAME,
    RP_STEP_NEW_STAGE, // which takes a jump to `next_stage_tick`
    RP_STEP_END
} rp_projector_step;

rp_projector_step rp_projector_advance(rp_projector *projector);

#endif
