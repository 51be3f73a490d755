// Chooses whom the camera is locked on. A body that holds a weapon aims by hand, and never is.
#ifndef RP_VIEWER_SCENE_LOCK_ON_H
#define RP_VIEWER_SCENE_LOCK_ON_H

#include "scene/camera.h"

typedef struct {
    rp_actor_id game_lock; // as last seen: the camera takes it up and lets it go with the game
    float hidden_seconds;
    float nudge_radians; // to the left, and fading
    float resting_seconds;
} rp_lock_on;

// Takes the foe in sight that is nearest to the middle of the view, or lets go.
void rp_lock_on_toggle(rp_lock_on *lock, rp_camera *camera, const rp_scene *scene);

// A flick to one side moves the lock to the next foe on that side.
void rp_lock_on_nudge(rp_lock_on *lock, float left_radians);

// In each frame. The lock moves on from a foe that falls, and breaks if it is far or stays hidden.
void rp_lock_on_update(rp_lock_on *lock, rp_camera *camera, const rp_scene *scene);

#endif
