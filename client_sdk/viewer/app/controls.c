#include "app/controls.h"

#include "app/remote.h"
#include "scene/aim.h"

static const float radians_per_count = 0.0025F;
static const float walking_tilt = 0.4F;

// An ability may pick its target a little after a tap.
static const double picking_seconds = 0.5;

void rp_controls_hold_mouse(rp_view_controls *controls, bool is_held) {
    controls->has_mouse = is_held;
    SDL_SetRelativeMouseMode(is_held ? SDL_TRUE : SDL_FALSE);
}

// A key that is held as it changes its meaning must be pressed again.
bool rp_controls_bind(rp_view_controls *controls, const rp_scene *scene,
                      const rp_binding_wish *wishes, size_t wish_count) {
    rp_bindings before = controls->bindings;
    const rp_actor_info *body = rp_scene_own_body(scene);
    controls->bound_pawn = body != NULL ? body->pawn : 0;
    if (!rp_bindings_choose(&controls->bindings, scene, wishes, wish_count)) {
        return false;
    }
    for (size_t index = 0; index < controls->bindings.count; index++) {
        rp_binding *binding = &controls->bindings.items[index];
        for (const rp_binding *old = before.items; old < before.items + before.count; old++) {
            if (old->button == binding->button) {
                binding->is_pressed = old->is_pressed;
            } else if (old->key == binding->key) {
                controls->is_down[binding->key] = false;
            }
        }
    }
    return true;
}

static void send_input(const rp_view_controls *controls, const rp_scene *scene) {
    rp_input input = controls->input;
    if (controls->picking != 0) {
        rp_actor_id picked = rp_client_pick_target(scene->client, controls->picking);
        input.target = picked != 0 ? picked : input.target;
    }
    input.flags = controls->wants_hit_boxes ? RP_INPUT_WANTS_HIT_TESTS : 0;
    rp_client_set_input(scene->client, &input);
}

// An input names one target, so it is that of the ability which was pressed last.
static rp_result press(rp_view_controls *controls, const rp_scene *scene, rp_id button) {
    rp_id ability = rp_scene_ready_ability(scene, button);
    if (ability != 0 && rp_client_pick_target(scene->client, ability) != 0) {
        controls->picking = ability;
        controls->picking_button = button;
        controls->picking_until = scene->now_seconds + picking_seconds;
        send_input(controls, scene);
    }
    return rp_client_press(scene->client, button);
}

// What the SDK is too busy to take is offered again later, so no button stays stuck.
static void send_buttons(rp_view_controls *controls, const rp_scene *scene) {
    for (size_t index = 0; index < controls->bindings.count; index++) {
        rp_binding *binding = &controls->bindings.items[index];
        bool is_down = binding->key != RP_KEY_NONE && controls->is_down[binding->key];
        if (is_down != binding->is_pressed) {
            rp_result result = is_down ? press(controls, scene, binding->button)
                                       : rp_client_release(scene->client, binding->button);
            binding->is_pressed = result == RP_OK ? is_down : binding->is_pressed;
        }
    }
}

// The click that takes the mouse does nothing else.
static void hear_mouse_button(rp_view_controls *controls, rp_scene *scene,
                              const SDL_MouseButtonEvent *event) {
    bool is_down = event->state == SDL_PRESSED;
    if (is_down && !controls->has_mouse) {
        rp_controls_hold_mouse(controls, true);
    } else if (is_down && rp_client_is_spectator(scene->client)) {
        rp_spectating_step(&controls->spectating, scene, event->button != SDL_BUTTON_RIGHT);
    } else if (RP_KEY_MOUSE + event->button < RP_KEY_COUNT) {
        controls->is_down[RP_KEY_MOUSE + event->button] = is_down;
    }
}

static void toggle_readiness(const rp_scene *scene) {
    const rp_player_info *own = rp_scene_player(scene, rp_client_player(scene->client));
    if (own != NULL && scene->match.needs_ready) {
        rp_client_set_ready(scene->client, !own->is_ready);
    }
}

static void hear_key(rp_view_controls *controls, const rp_scene *scene,
                     const SDL_KeyboardEvent *event) {
    if (event->repeat != 0) {
        return;
    }
    rp_key key = (rp_key)event->keysym.scancode;
    controls->is_down[key] = event->state == SDL_PRESSED;
    if (event->state != SDL_PRESSED || rp_remote_press(scene->client, key)) {
        return;
    }
    if (key == RP_KEY_FREE_MOUSE && !controls->menu.is_open) {
        rp_controls_hold_mouse(controls, false);
    } else if (key == RP_KEY_SKELETONS) {
        controls->wants_skeletons = !controls->wants_skeletons;
    } else if (key == RP_KEY_HIT_BOXES) {
        controls->wants_hit_boxes = !controls->wants_hit_boxes;
    } else if (key == RP_KEY_READY) {
        toggle_readiness(scene);
    } else if (key == RP_KEY_CHOOSE && !controls->menu.is_open) {
        rp_typing_begin(&controls->typing, &scene->match, (event->keysym.mod & KMOD_SHIFT) != 0);
    } else {
        rp_pawn_menu_hear(&controls->menu, scene->client, key);
    }
}

void rp_controls_hear(rp_view_controls *controls, const SDL_Event *event, rp_scene *scene,
                      rp_camera *camera) {
    if (rp_typing_hear(&controls->typing, scene->client, event)) {
        return;
    }
    if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) {
        hear_key(controls, scene, &event->key);
    } else if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) {
        hear_mouse_button(controls, scene, &event->button);
    } else if (event->type == SDL_MOUSEMOTION && controls->has_mouse) {
        rp_camera_turn(camera, -radians_per_count * (float)event->motion.xrel,
                       -radians_per_count * (float)event->motion.yrel);
    } else if (event->type == SDL_WINDOWEVENT &&
               event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
        memset(controls->is_down, 0, sizeof controls->is_down);
        rp_controls_hold_mouse(controls, false);
    }

    // After each event, so that a tap within one frame is not lost.
    send_buttons(controls, scene);
}

void rp_controls_send(rp_view_controls *controls, const rp_camera *camera, const rp_scene *scene) {
    const bool *is_down = controls->is_down;
    float forward = (float)(is_down[RP_KEY_FORWARD] - is_down[RP_KEY_BACK]);
    float right = (float)(is_down[RP_KEY_RIGHT] - is_down[RP_KEY_LEFT]);
    float tilt = is_down[RP_KEY_WALK] ? walking_tilt : 1;
    controls->input = rp_aim_input(camera, scene, tilt * forward, tilt * right);
    if (is_down[rp_bindings_key(&controls->bindings, controls->picking_button)]) {
        controls->picking_until = scene->now_seconds + picking_seconds;
    } else if (scene->now_seconds > controls->picking_until) {
        controls->picking = 0;
    }
    send_input(controls, scene);
    send_buttons(controls, scene);
}
