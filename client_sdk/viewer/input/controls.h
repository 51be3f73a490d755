// Turns the window's events into the player's input, or hands them to the menu or the chat.
#ifndef RP_VIEWER_INPUT_CONTROLS_H
#define RP_VIEWER_INPUT_CONTROLS_H

#include "input/devices.h"
#include "input/spectating.h"
#include "input/typing.h"
#include "menu/menu.h"
#include "scene/close_up.h"
#include "scene/lock_on.h"

typedef struct {
    rp_preferences preferences;
    rp_bindings bindings;
    rp_id bound_pawn;
    rp_devices devices;
    rp_menu menu;
    rp_typing typing;
    rp_spectating spectating;
    rp_lock_on lock_on;
    rp_close_up close_up;
    rp_input input;
    rp_id picking; // the ability whose pick is the target, since its button was pressed
    rp_id picking_button;
    double picking_until;
    float rim_seconds; // for rp_stick_turn
    bool has_mouse;
    bool wants_hit_boxes;
    bool is_down[RP_KEY_COUNT]; // but for those that went down in the menu or the chat
} rp_view_controls;

void rp_controls_hold_mouse(rp_view_controls *controls, bool is_held);

// Gives the commands their keys, and the buttons theirs for the player's present body.
void rp_controls_bind(rp_view_controls *controls, const rp_scene *scene);

rp_menu_context rp_controls_menu_context(rp_view_controls *controls, const rp_scene *scene);

// Lets go of every key and of the mouse.
void rp_controls_open_menu(rp_view_controls *controls, const rp_scene *scene, rp_menu_page page);

void rp_controls_hear(rp_view_controls *controls, const SDL_Event *event, rp_scene *scene,
                      rp_camera *camera);

// From 0 to 1: a stick or a trigger gives what lies between.
float rp_controls_amount(const rp_view_controls *controls, rp_view_command command);

// In each frame: the first before the camera is placed, and the second after.
void rp_controls_steer(rp_view_controls *controls, rp_camera *camera, rp_scene *scene);
void rp_controls_send(rp_view_controls *controls, const rp_camera *camera, const rp_scene *scene);

#endif
