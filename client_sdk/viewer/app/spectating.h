// The camera of someone without a body: it follows a player, or flies.
#ifndef RP_VIEWER_APP_SPECTATING_H
#define RP_VIEWER_APP_SPECTATING_H

#include "app/keys.h"
#include "scene/camera.h"

typedef struct {
    bool is_flying; // by choice; otherwise a spectator follows somebody whenever it can
} rp_spectating;

// Follows the next player by id, or the one before.
void rp_spectating_step(rp_spectating *spectating, rp_scene *scene, bool is_forward);

// In each frame, before the camera is placed. `is_down` is by rp_key.
void rp_spectating_update(rp_spectating *spectating, rp_scene *scene, rp_camera *camera,
                          const bool *is_down);

#endif
