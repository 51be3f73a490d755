// The pose that is hit: a pure function of a timeline, a time and a stance.
//
// The layers are composed in order, every transition that is under way adds what is left of its
// offset, and the control rig shapes the result. Segments that start after the time are ignored.
#ifndef RP_ANIM_POSER_H
#define RP_ANIM_POSER_H

#include "anim/control.h"
#include "anim/timeline.h"

// Scratch space for posing any number of actors of one rig, one after another.
typedef struct rp_poser rp_poser;

rp_poser *rp_poser_create(rp_arena *arena, const rp_rig *rig);

// Fills in `facing`, `footing` and `switches` of a stance that has the rest.
void rp_stance_complete(rp_stance *stance, const rp_playback *playback, double time);

// One for each bone, in actor space, until the poser is used again. The stance must be complete.
const rp_matrix *rp_poser_matrices(rp_poser *poser, const rp_playback *playback, double time,
                                   const rp_stance *stance);

// Remembers one actor's transitions, so that only its present clips are sampled. It changes no bit
// of the pose. It takes from its arena whenever more transitions overlap than ever before.
typedef struct rp_transition_cache rp_transition_cache;

rp_transition_cache *rp_transition_cache_create(rp_arena *arena);

// As rp_poser_matrices, into the caller's pose and matrices. `cache` may be NULL.
void rp_poser_pose(rp_poser *poser, const rp_playback *playback, double time,
                   const rp_stance *stance, rp_transition_cache *cache, rp_pose *pose,
                   rp_matrix *matrices);

#endif
