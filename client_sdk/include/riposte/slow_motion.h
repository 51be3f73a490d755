// Where time runs slowly. See docs/slow-motion.md.
//
// The player's own bubbles are predicted. Those of others are given as they hold the player's body,
// or without a body as they hold the actors that are shown.
#ifndef RIPOSTE_SLOW_MOTION_H
#define RIPOSTE_SLOW_MOTION_H

#include "riposte/types.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    uint32_t id;       // never 0
    rp_actor_id owner; // who need not be in view
    rp_vector centre;
    float radius;       // 0: it has the whole session, and no centre
    float scale;        // of time within it, from 0.05 to 1
    float own_scale;    // the same for its owner
    float seconds;      // since it took hold; negative while it is about to
    float seconds_left; // unless it is ended sooner
    uint32_t reserved[6];
} rp_bubble_info;

// Those that hold now, or are about to.
RP_API size_t rp_client_bubbles(const rp_client *client, rp_bubble_info *bubbles, size_t capacity);

// How fast time runs at a place: 1 outside every bubble. For particles, sound and the like.
RP_API float rp_client_time_scale_at(const rp_client *client, rp_vector place);

// How fast an actor's clock runs as it is shown, with any `time_scale` or hit stop. Of another
// actor that has no rig, only the bubbles are known. 0 if the actor is not shown.
RP_API float rp_client_time_scale_of(const rp_client *client, rp_actor_id actor);

#ifdef __cplusplus
}
#endif

#endif
