// Keys and mouse buttons. A key is a place on the keyboard, so WASD suits any layout.
#ifndef RP_VIEWER_APP_KEYS_H
#define RP_VIEWER_APP_KEYS_H

#include <SDL.h>
#include <stdbool.h>

// An SDL_Scancode, or RP_KEY_MOUSE plus the number of an SDL mouse button.
typedef int rp_key;

enum {
    RP_KEY_NONE = SDL_SCANCODE_UNKNOWN,
    RP_KEY_FORWARD = SDL_SCANCODE_W,
    RP_KEY_BACK = SDL_SCANCODE_S,
    RP_KEY_LEFT = SDL_SCANCODE_A,
    RP_KEY_RIGHT = SDL_SCANCODE_D,
    RP_KEY_WALK = SDL_SCANCODE_LCTRL,
    RP_KEY_SCORES = SDL_SCANCODE_TAB,
    RP_KEY_READY = SDL_SCANCODE_F1,
    RP_KEY_PAWNS = SDL_SCANCODE_F2,
    RP_KEY_CHOOSE = SDL_SCANCODE_RETURN,
    RP_KEY_SKELETONS = SDL_SCANCODE_F3,
    RP_KEY_HIT_BOXES = SDL_SCANCODE_F4,
    RP_KEY_FREE_MOUSE = SDL_SCANCODE_ESCAPE,
    RP_KEY_MOUSE = SDL_NUM_SCANCODES,
    RP_KEY_COUNT = RP_KEY_MOUSE + SDL_BUTTON_X2 + 1
};

// By its name on a US keyboard. RP_KEY_NONE if there is none such.
rp_key rp_key_named(const char *name);

// What is printed on it in the player's layout. Valid until the next call.
const char *rp_key_label(rp_key key);

// Whether the viewer itself uses it.
bool rp_key_is_reserved(rp_key key);

#endif
