#include "app/controls.h"

static const float radians_per_count = 0.0025F;
static const float walking_tilt = 0.4F;

void rp_controls_hold_mouse(rp_controls *controls, bool is_held) {
    controls->has_mouse = is_held;
    SDL_SetRelativeMouseMode(is_held ? SDL_TRUE : SDL_FALSE);
}

// What the SDK is too busy to take is offered again later, so no button stays stuck.
static void send_buttons(rp_controls *controls, rp_client *client) {
    for (size_t index = 0; index < controls->bindings.count; index++) {
        rp_binding *binding = &controls->bindings.items[index];
        bool is_down = binding->key != RP_KEY_NONE && controls->is_down[binding->key];
        if (is_down != binding->is_pressed) {
            rp_result result = is_down ? rp_client_press(client, binding->button)
                                       : rp_client_release(client, binding->button);
            binding->is_pressed = result == RP_OK ? is_down : binding->is_pressed;
        }
    }
}

// The click that takes the mouse does nothing else.
static void hear_mouse_button(rp_controls *controls, const SDL_MouseButtonEvent *event) {
    bool is_down = event->state == SDL_PRESSED;
    if (is_down && !controls->has_mouse) {
        rp_controls_hold_mouse(controls, true);
    } else if (RP_KEY_MOUSE + event->button < RP_KEY_COUNT) {
        controls->is_down[RP_KEY_MOUSE + event->button] = is_down;
    }
}

static void hear_key(rp_controls *controls, const SDL_KeyboardEvent *event) {
    rp_key key = (rp_key)event->keysym.scancode;
    controls->is_down[key] = event->state == SDL_PRESSED;
    if (key == RP_KEY_FREE_MOUSE && event->state == SDL_PRESSED) {
        rp_controls_hold_mouse(controls, false);
    } else if (key == RP_KEY_SKELETONS && event->state == SDL_PRESSED && event->repeat == 0) {
        controls->wants_skeletons = !controls->wants_skeletons;
    }
}

void rp_controls_hear(rp_controls *controls, const SDL_Event *event, rp_client *client,
                      rp_camera *camera) {
    if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) {
        hear_key(controls, &event->key);
    } else if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) {
        hear_mouse_button(controls, &event->button);
    } else if (event->type == SDL_MOUSEMOTION && controls->has_mouse) {
        rp_camera_turn(camera, -radians_per_count * (float)event->motion.xrel,
                       -radians_per_count * (float)event->motion.yrel);
    } else if (event->type == SDL_WINDOWEVENT &&
               event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
        memset(controls->is_down, 0, sizeof controls->is_down);
        rp_controls_hold_mouse(controls, false);
    }

    // After each event, so that a tap within one frame is not lost.
    send_buttons(controls, client);
}

void rp_controls_send(rp_controls *controls, rp_client *client, const rp_camera *camera,
                      const rp_scene *scene) {
    const bool *is_down = controls->is_down;
    float forward = (float)(is_down[RP_KEY_FORWARD] - is_down[RP_KEY_BACK]);
    float right = (float)(is_down[RP_KEY_RIGHT] - is_down[RP_KEY_LEFT]);
    float tilt = (is_down[RP_KEY_WALK] ? walking_tilt : 1) / fmaxf(hypotf(forward, right), 1);
    rp_input input = rp_camera_input(camera, scene, tilt * forward, tilt * right);
    rp_client_set_input(client, &input);
    send_buttons(controls, client);
}
