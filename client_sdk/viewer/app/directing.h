// Lets the SDK's director take the camera for the scenes of art/cameras.json.
#ifndef RP_VIEWER_APP_DIRECTING_H
#define RP_VIEWER_APP_DIRECTING_H

#include "riposte/director.h"
#include "scene/camera.h"

// It is ready when zeroed.
typedef struct {
    rp_director *director; // NULL until there is a game
    bool hides_hud;
    bool hides_crosshair;
    rp_focus focus;
    vec2s turn; // to the left and up, which the director has asked for
} rp_directing;

void rp_directing_load(rp_directing *directing, const rp_client *client, rp_art *art);
void rp_directing_release(rp_directing *directing);

// Once a frame. `shown` is a copy of the player's camera.
void rp_directing_apply(rp_directing *directing, rp_camera *shown, const rp_scene *scene,
                        float aspect);

// Turns the player's own camera as the director asked in the last frame.
void rp_directing_turn(rp_directing *directing, rp_camera *camera, const rp_scene *scene);

#endif
