// Turns the events of keyboard, mouse and pad into keys that go down and up.
#ifndef RP_VIEWER_INPUT_DEVICES_H
#define RP_VIEWER_INPUT_DEVICES_H

#include "input/bindings.h"
#include "input/gamepad.h"

typedef struct {
    rp_key key;
    bool is_down;
} rp_key_change;

typedef struct {
    size_t count;
    rp_key_change items[RP_PAD_CONTROLS];
} rp_key_changes;

typedef struct {
    rp_gamepad pad;
    rp_key held_as[RP_PAD_CONTROLS]; // a control goes up as the key that it went down as
    bool wants_whole_layer;          // else a control with nothing in the layer keeps its own key
} rp_devices;

// A notch of the wheel goes down and up at once. A key that repeats gives nothing.
rp_key_changes rp_devices_hear(rp_devices *devices, const SDL_Event *event,
                               const rp_bindings *bindings, float dead_zone);

#endif
