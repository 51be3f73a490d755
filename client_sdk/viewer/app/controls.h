// Turns the window's events into the player's input.
#ifndef RP_VIEWER_APP_CONTROLS_H
#define RP_VIEWER_APP_CONTROLS_H

#include "app/bindings.h"
#include "app/pawn_menu.h"
#include "app/spectating.h"
#include "app/typing.h"

typedef struct {
    rp_bindings bindings;
    rp_id bound_pawn;
    rp_pawn_menu menu;
    rp_typing typing;
    rp_spectating spectating;
    rp_input input;
    rp_id picking; // the ability whose pick is the target, since its button was pressed
    rp_id picking_button;
    double picking_until;
    bool has_mouse;
    bool wants_skeletons;
    bool wants_hit_boxes;
    bool is_down[RP_KEY_COUNT];
} rp_view_controls;

void rp_controls_hold_mouse(rp_view_controls *controls, bool is_held);

// Gives the buttons their keys for the player's present body. Prints why it fails.
bool rp_controls_bind(rp_view_controls *controls, const rp_scene *scene,
                      const rp_binding_wish *wishes, size_t wish_count);
void rp_controls_hear(rp_view_controls *controls, const SDL_Event *event, rp_scene *scene,
                      rp_camera *camera);
void rp_controls_send(rp_view_controls *controls, const rp_camera *camera, const rp_scene *scene);

#endif
