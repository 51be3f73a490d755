#include "input/controls.h"

#include "input/remote.h"
#include "scene/aim.h"

static const float radians_per_count = 0.0025F;
static const float walking_tilt = 0.4F;
static const float hurrying_factor = 4;

// An ability may pick its target a little after a tap.
static const double picking_seconds = 0.5;

void rp_controls_hold_mouse(rp_view_controls *controls, bool is_held) {
    controls->has_mouse = is_held;
    SDL_SetRelativeMouseMode(is_held ? SDL_TRUE : SDL_FALSE);
}

static float setting(const rp_view_controls *controls, rp_view_setting which) {
    return controls->preferences.now.values[which];
}

// A key that is held as it changes its meaning must be pressed again.
void rp_controls_bind(rp_view_controls *controls, const rp_scene *scene) {
    rp_bindings before = controls->bindings;
    const rp_actor_info *body = rp_scene_own_body(scene);
    controls->bound_pawn = body != NULL ? body->pawn : 0;
    rp_bindings_choose(&controls->bindings, scene, &controls->preferences.now.wishes);
    for (rp_key key = 0; key < RP_KEY_COUNT; key++) {
        controls->is_down[key] &= rp_bindings_button_of(&before, key, RP_ROLE_PLAYING) ==
                                  rp_bindings_button_of(&controls->bindings, key, RP_ROLE_PLAYING);
    }
}

static void send_input(const rp_view_controls *controls, const rp_scene *scene) {
    rp_input input = controls->input;
    if (controls->picking != 0) {
        rp_actor_id picked = rp_client_pick_target(scene->client, controls->picking);
        input.target = picked != 0 ? picked : input.target;
    }
    input.flags =
        RP_INPUT_HOLDS_MOMENT | (controls->wants_hit_boxes ? RP_INPUT_WANTS_HIT_TESTS : 0);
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
        bool is_down = controls->is_down[binding->keys[RP_DEVICE_DESK]] ||
                       controls->is_down[binding->keys[RP_DEVICE_PAD]];
        if (is_down != binding->is_pressed) {
            rp_result result = is_down ? press(controls, scene, binding->button)
                                       : rp_client_release(scene->client, binding->button);
            binding->is_pressed = result == RP_OK ? is_down : binding->is_pressed;
        }
    }
}

static float amount_of_key(const rp_view_controls *controls, rp_key key) {
    bool is_analogue = key >= RP_KEY_PAD + RP_PAD_LT && key < RP_KEY_LAYER;
    if (is_analogue && controls->menu.page == RP_PAGE_NONE) {
        return controls->devices.pad.tilts[key - RP_KEY_PAD];
    }
    return controls->is_down[key] ? 1 : 0;
}

float rp_controls_amount(const rp_view_controls *controls, rp_view_command command) {
    const rp_key *keys = controls->bindings.commands[command];
    return fmaxf(amount_of_key(controls, keys[RP_DEVICE_DESK]),
                 amount_of_key(controls, keys[RP_DEVICE_PAD]));
}

static float balance(const rp_view_controls *controls, rp_view_command more, rp_view_command less) {
    return rp_controls_amount(controls, more) - rp_controls_amount(controls, less);
}

static void let_go(rp_view_controls *controls) {
    memset(controls->is_down, 0, sizeof controls->is_down);
    rp_controls_hold_mouse(controls, false);
}

rp_menu_context rp_controls_menu_context(rp_view_controls *controls, const rp_scene *scene) {
    return (rp_menu_context){scene, &controls->preferences, &controls->bindings};
}

void rp_controls_open_menu(rp_view_controls *controls, const rp_scene *scene, rp_menu_page page) {
    let_go(controls);
    rp_typing_end(&controls->typing);
    rp_menu_open(&controls->menu, rp_controls_menu_context(controls, scene), page);
}

// False if no cutscene plays.
static bool toggle_vote(rp_client *client) {
    rp_staging_info staging;
    bool plays = rp_client_staging(client, &staging) == RP_OK && staging.name[0] != '\0';
    if (plays) {
        rp_client_vote_to_skip(client, !staging.has_voted);
    }
    return plays;
}

static void obey(rp_view_controls *controls, rp_view_command command, rp_scene *scene,
                 rp_camera *camera) {
    switch (command) {
    case RP_COMMAND_MENU:
    case RP_COMMAND_PAWNS:
        rp_controls_open_menu(controls, scene,
                              command == RP_COMMAND_MENU ? RP_PAGE_MAIN : RP_PAGE_PAWNS);
        break;
    case RP_COMMAND_LOCK:
        rp_lock_on_toggle(&controls->lock_on, camera, scene);
        break;
    case RP_COMMAND_READY:
        if (!toggle_vote(scene->client)) {
            rp_choices_toggle_readiness(scene);
        }
        break;
    case RP_COMMAND_SKIP_CUTSCENE:
        toggle_vote(scene->client);
        break;
    case RP_COMMAND_CHAT:
    case RP_COMMAND_TEAM_CHAT:
        rp_typing_begin(&controls->typing, &scene->match,
                        command == RP_COMMAND_TEAM_CHAT || controls->is_down[SDL_SCANCODE_LSHIFT] ||
                            controls->is_down[SDL_SCANCODE_RSHIFT]);
        break;
    case RP_COMMAND_CLOSE_UP:
        controls->close_up = (controls->close_up + 1) % RP_CLOSE_UPS;
        break;
    case RP_COMMAND_NEXT_PLAYER:
    case RP_COMMAND_PREVIOUS_PLAYER:
        rp_spectating_step(&controls->spectating, scene, command == RP_COMMAND_NEXT_PLAYER);
        break;
    default:
        break;
    }
}

static void hear_in_menu(rp_view_controls *controls, rp_key_change change, const rp_scene *scene) {
    rp_menu_press(&controls->menu, rp_controls_menu_context(controls, scene), change.key,
                  change.is_down);
    controls->devices.wants_whole_layer = controls->menu.is_capturing;
    if (controls->menu.page == RP_PAGE_NONE) {
        rp_controls_hold_mouse(controls, true);
    }
}

// The click that takes the mouse does nothing else.
static void hear_in_play(rp_view_controls *controls, rp_key_change change, rp_scene *scene,
                         rp_camera *camera) {
    rp_key key = change.key;
    if (change.is_down && !controls->has_mouse && key >= RP_KEY_MOUSE && key < RP_KEY_WHEEL_UP) {
        rp_controls_hold_mouse(controls, true);
        return;
    }
    controls->is_down[key] = change.is_down;
    rp_view_role role = rp_client_is_spectator(scene->client) ? RP_ROLE_WATCHING : RP_ROLE_PLAYING;
    rp_view_command command = key == SDL_SCANCODE_ESCAPE
                                  ? RP_COMMAND_MENU
                                  : rp_bindings_command_of(&controls->bindings, key, role);
    if (change.is_down && !rp_remote_press(scene->client, command, key)) {
        obey(controls, command, scene, camera);
    }
}

static void hear_key(rp_view_controls *controls, rp_key_change change, rp_scene *scene,
                     rp_camera *camera) {
    if (change.is_down) {
        controls->bindings.device = rp_key_device(change.key);
        controls->bindings.style = controls->devices.pad.style;
    }
    if (controls->menu.page != RP_PAGE_NONE) {
        hear_in_menu(controls, change, scene);
    } else {
        hear_in_play(controls, change, scene, camera);
    }

    // After each key, so that a tap within one frame is not lost.
    send_buttons(controls, scene);
}

// While it is locked on, a turn chooses another target.
static void turn(rp_view_controls *controls, rp_camera *camera, vec2s left_and_up, float factor) {
    float sign = setting(controls, RP_SETTING_INVERT) > 0 ? -1 : 1;
    if (camera->target != 0) {
        rp_lock_on_nudge(&controls->lock_on, left_and_up.x);
    } else if (left_and_up.x != 0 || left_and_up.y != 0) {
        rp_camera_turn(camera, factor * left_and_up.x, sign * factor * left_and_up.y);
    }
}

static void hear_motion(rp_view_controls *controls, const SDL_MouseMotionEvent *event,
                        const rp_scene *scene, rp_camera *camera) {
    if (controls->has_mouse) {
        vec2s counts = {{(float)event->xrel, (float)event->yrel}};
        turn(controls, camera, glms_vec2_scale(counts, -radians_per_count),
             setting(controls, RP_SETTING_MOUSE_SPEED) / 100);
    } else if (controls->menu.page != RP_PAGE_NONE) {
        int width = 1;
        int height = 1;
        SDL_GetWindowSize(SDL_GetWindowFromID(event->windowID), &width, &height);
        vec2s place = {{(float)event->x / (float)width, (float)event->y / (float)height}};
        rp_menu_point(&controls->menu, rp_controls_menu_context(controls, scene), place);
    }
}

void rp_controls_hear(rp_view_controls *controls, const SDL_Event *event, rp_scene *scene,
                      rp_camera *camera) {
    if (rp_typing_hear(&controls->typing, scene->client, event)) {
        return;
    }
    if (event->type == SDL_MOUSEMOTION) {
        hear_motion(controls, &event->motion, scene, camera);
    } else if (event->type == SDL_WINDOWEVENT &&
               event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
        let_go(controls);
        send_buttons(controls, scene);
    }
    rp_key_changes changes = rp_devices_hear(&controls->devices, event, &controls->bindings,
                                             setting(controls, RP_SETTING_DEAD_ZONE) / 100);
    for (size_t index = 0; index < changes.count; index++) {
        hear_key(controls, changes.items[index], scene, camera);
    }
}

static vec3s thrust_of(const rp_view_controls *controls) {
    vec3s thrust = rp_xyz(balance(controls, RP_COMMAND_RIGHT, RP_COMMAND_LEFT),
                          balance(controls, RP_COMMAND_RISE, RP_COMMAND_SINK),
                          balance(controls, RP_COMMAND_FORWARD, RP_COMMAND_BACK));
    return glms_vec3_scale(
        thrust, glm_lerp(1, hurrying_factor, rp_controls_amount(controls, RP_COMMAND_HURRY)));
}

void rp_controls_steer(rp_view_controls *controls, rp_camera *camera, rp_scene *scene) {
    rp_menu_update(&controls->menu, rp_controls_menu_context(controls, scene));
    vec2s tilt = {{balance(controls, RP_COMMAND_LOOK_LEFT, RP_COMMAND_LOOK_RIGHT),
                   balance(controls, RP_COMMAND_LOOK_UP, RP_COMMAND_LOOK_DOWN)}};
    turn(controls, camera, rp_stick_turn(tilt, scene->frame_seconds, &controls->rim_seconds),
         setting(controls, RP_SETTING_STICK_SPEED) / 100);
    rp_lock_on_update(&controls->lock_on, camera, scene);
    rp_spectating_update(&controls->spectating, scene, camera, thrust_of(controls));
}

void rp_controls_send(rp_view_controls *controls, const rp_camera *camera, const rp_scene *scene) {
    const bool *is_down = controls->is_down;
    float forward = balance(controls, RP_COMMAND_FORWARD, RP_COMMAND_BACK);
    float right = balance(controls, RP_COMMAND_RIGHT, RP_COMMAND_LEFT);
    bool is_walking = rp_controls_amount(controls, RP_COMMAND_WALK) > 0;
    float tilt = is_walking ? walking_tilt / fmaxf(hypotf(forward, right), 1) : 1;
    controls->input = rp_aim_input(camera, scene, tilt * forward, tilt * right);
    if (is_down[rp_bindings_key(&controls->bindings, controls->picking_button)]) {
        controls->picking_until = scene->now_seconds + picking_seconds;
    } else if (scene->now_seconds > controls->picking_until) {
        controls->picking = 0;
    }
    send_input(controls, scene);
    send_buttons(controls, scene);
}
