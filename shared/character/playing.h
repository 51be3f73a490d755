// The ability steps that play clips and wait for them.
#ifndef RP_CHARACTER_PLAYING_H
#define RP_CHARACTER_PLAYING_H

#include "character/system.h"

extern const rp_step_kind rp_play_step;
extern const rp_step_kind rp_wait_notify_step;
extern const rp_step_kind rp_wait_clip_step;
extern const rp_step_kind rp_stop_clip_step;
extern const rp_shape *const rp_play_shapes[]; // ends with NULL

// Clips are compiled after abilities. This then checks each `play` against its clip.
void rp_plays_link(rp_compiler *compiler);

// The rules' ability_ended.
void rp_plays_end(rp_stage *stage, rp_actor *actor, uint32_t run, bool was_cancelled);

// Requests a clip's state for no ability, unless the actor's rig lacks that clip. One that holds
// loops, or stays on its last frame, until it is released.
void rp_clip_impose(rp_stage *stage, rp_actor *actor, uint16_t clip, bool holds, uint32_t cause);
void rp_clip_release(rp_stage *stage, rp_actor *actor, bool stops);

#endif
