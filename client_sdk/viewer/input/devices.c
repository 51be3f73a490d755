#include "input/devices.h"

// Apart, so that a trigger which rests between them does not chatter.
static const float pressing_tilt = 0.45F;
static const float releasing_tilt = 0.3F;

static void add(rp_key_changes *changes, rp_key key, bool is_down) {
    changes->items[changes->count++] = (rp_key_change){key, is_down};
}

static rp_key key_for(const rp_devices *devices, const rp_bindings *bindings, int control) {
    int layer = bindings->commands[RP_COMMAND_LAYER][RP_DEVICE_PAD] - RP_KEY_PAD;
    rp_key layered = RP_KEY_LAYER + control;
    if (layer < 0 || devices->held_as[layer] == RP_KEY_NONE || layered >= RP_KEY_COUNT) {
        return RP_KEY_PAD + control;
    }
    bool has_use = rp_bindings_command_of(bindings, layered, RP_ROLE_ANY) < RP_COMMANDS ||
                   rp_bindings_button_of(bindings, layered, RP_ROLE_ANY) != 0;
    return has_use || devices->wants_whole_layer ? layered : RP_KEY_PAD + control;
}

static void compare_pad(rp_devices *devices, const rp_bindings *bindings, rp_key_changes *changes) {
    for (int control = 0; control < RP_PAD_CONTROLS; control++) {
        rp_key *held_as = &devices->held_as[control];
        float tilt = devices->pad.tilts[control];
        if (*held_as == RP_KEY_NONE && tilt >= pressing_tilt) {
            *held_as = key_for(devices, bindings, control);
            add(changes, *held_as, true);
        } else if (*held_as != RP_KEY_NONE && tilt < releasing_tilt) {
            add(changes, *held_as, false);
            *held_as = RP_KEY_NONE;
        }
    }
}

rp_key_changes rp_devices_hear(rp_devices *devices, const SDL_Event *event,
                               const rp_bindings *bindings, float dead_zone) {
    rp_key_changes changes = {0};
    if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) {
        if (event->key.repeat == 0 && event->key.keysym.scancode != SDL_SCANCODE_UNKNOWN) {
            add(&changes, (rp_key)event->key.keysym.scancode, event->type == SDL_KEYDOWN);
        }
    } else if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) {
        if (event->button.button <= SDL_BUTTON_X2) {
            add(&changes, RP_KEY_MOUSE + event->button.button, event->type == SDL_MOUSEBUTTONDOWN);
        }
    } else if (event->type == SDL_MOUSEWHEEL && event->wheel.y != 0) {
        rp_key key = event->wheel.y > 0 ? RP_KEY_WHEEL_UP : RP_KEY_WHEEL_DOWN;
        add(&changes, key, true);
        add(&changes, key, false);
    } else {
        rp_gamepad_hear(&devices->pad, event, dead_zone);
        compare_pad(devices, bindings, &changes);
    }
    return changes;
}
