// All that can be pressed or tilted. A key is a place on the keyboard, so WASD suits any layout.
#ifndef RP_VIEWER_INPUT_KEYS_H
#define RP_VIEWER_INPUT_KEYS_H

#include <SDL.h>
#include <stdbool.h>

// An SDL_Scancode, or one of the ranges below.
typedef int rp_key;

// A pad's buttons have SDL's numbers, and these follow them.
enum {
    RP_PAD_LT = SDL_CONTROLLER_BUTTON_TOUCHPAD + 1,
    RP_PAD_RT,
    RP_PAD_LEFT_STICK, // left, right, up and down
    RP_PAD_RIGHT_STICK = RP_PAD_LEFT_STICK + 4,
    RP_PAD_CONTROLS = RP_PAD_RIGHT_STICK + 4
};

enum {
    RP_KEY_NONE = SDL_SCANCODE_UNKNOWN,
    RP_KEY_MOUSE = SDL_NUM_SCANCODES, // plus the number of an SDL mouse button
    RP_KEY_WHEEL_UP = RP_KEY_MOUSE + SDL_BUTTON_X2 + 1,
    RP_KEY_WHEEL_DOWN,
    RP_KEY_PAD,                                     // plus a control
    RP_KEY_LAYER = RP_KEY_PAD + RP_PAD_CONTROLS,    // the same, while the layer's key is held
    RP_KEY_COUNT = RP_KEY_LAYER + RP_PAD_LEFT_STICK // sticks have no layer
};

// The keyboard and the mouse count as one.
typedef enum { RP_DEVICE_DESK, RP_DEVICE_PAD, RP_DEVICES } rp_device;

typedef enum { RP_PAD_XBOX, RP_PAD_PLAYSTATION, RP_PAD_NINTENDO, RP_PAD_STYLES } rp_pad_style;

typedef struct {
    char text[40];
} rp_key_text;

// By its name on a US keyboard or an Xbox pad. RP_KEY_NONE if there is none such.
rp_key rp_key_named(const char *name);
rp_key_text rp_key_name(rp_key key); // "" if it has none

// What is printed on it, in the player's layout or on such a pad. A layer is left out.
rp_key_text rp_key_label(rp_key key, rp_pad_style style);

rp_device rp_key_device(rp_key key);

// Esc always opens the menu, and F3 to F9 belong to the debug views.
bool rp_key_is_reserved(rp_key key);

#endif
