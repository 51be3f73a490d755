#include "app/keys.h"

static const struct {
    const char *name;
    rp_key key;
} short_names[] = {{"LMB", RP_KEY_MOUSE + SDL_BUTTON_LEFT},
                   {"RMB", RP_KEY_MOUSE + SDL_BUTTON_RIGHT},
                   {"MMB", RP_KEY_MOUSE + SDL_BUTTON_MIDDLE},
                   {"Mouse4", RP_KEY_MOUSE + SDL_BUTTON_X1},
                   {"Mouse5", RP_KEY_MOUSE + SDL_BUTTON_X2},
                   {"Shift", SDL_SCANCODE_LSHIFT},
                   {"Ctrl", SDL_SCANCODE_LCTRL},
                   {"Alt", SDL_SCANCODE_LALT},
                   {"Esc", SDL_SCANCODE_ESCAPE}};

rp_key rp_key_named(const char *name) {
    for (size_t index = 0; index < SDL_arraysize(short_names); index++) {
        if (SDL_strcasecmp(name, short_names[index].name) == 0) {
            return short_names[index].key;
        }
    }
    return (rp_key)SDL_GetScancodeFromName(name);
}

const char *rp_key_label(rp_key key) {
    for (size_t index = 0; index < SDL_arraysize(short_names); index++) {
        if (key == short_names[index].key) {
            return short_names[index].name;
        }
    }
    return key == RP_KEY_NONE ? "no key"
                              : SDL_GetKeyName(SDL_GetKeyFromScancode((SDL_Scancode)key));
}

bool rp_key_is_reserved(rp_key key) {
    return key == RP_KEY_FORWARD || key == RP_KEY_BACK || key == RP_KEY_LEFT ||
           key == RP_KEY_RIGHT || key == RP_KEY_WALK || key == RP_KEY_SCORES ||
           key == RP_KEY_READY || key == RP_KEY_PAWNS || key == RP_KEY_CHOOSE ||
           key == RP_KEY_SKELETONS || key == RP_KEY_HIT_BOXES || key == RP_KEY_FREE_MOUSE;
}
