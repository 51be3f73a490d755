// Turns the window's events into the player's input.
#ifndef RP_VIEWER_APP_CONTROLS_H
#define RP_VIEWER_APP_CONTROLS_H

#include "app/bindings.h"
#include "scene/camera.h"

typedef struct {
    rp_bindings bindings;
    bool has_mouse;
    bool wants_skeletons;
    bool is_down[RP_KEY_COUNT];
} rp_controls;

void rp_controls_hold_mouse(rp_controls *controls, bool is_held);
void rp_controls_hear(rp_controls *controls, const SDL_Event *event, rp_client *client,
                      rp_camera *camera);
void rp_controls_send(rp_controls *controls, rp_client *client, const rp_camera *camera,
                      const rp_scene *scene);

#endif
