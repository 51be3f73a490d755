// The camera of someone without a body: it follows a player, or flies.
#ifndef RP_VIEWER_INPUT_SPECTATING_H
#define RP_VIEWER_INPUT_SPECTATING_H

#include "scene/camera.h"

typedef struct {
    bool is_flying; // by choice; otherwise a spectator follows somebody whenever it can
    vec3s velocity; // to the right, up and ahead
} rp_spectating;

// Follows the next player by id, or the one before.
void rp_spectating_step(rp_spectating *spectating, rp_scene *scene, bool is_forward);

// In each frame, before the camera is placed. `thrust` is to the right, up and ahead, and 1 for
// the usual speed.
void rp_spectating_update(rp_spectating *spectating, rp_scene *scene, rp_camera *camera,
                          vec3s thrust);

#endif
