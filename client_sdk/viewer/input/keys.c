#include "input/keys.h"

static const struct {
    const char *name;
    rp_key key;
} short_names[] = {{"LMB", RP_KEY_MOUSE + SDL_BUTTON_LEFT},
                   {"RMB", RP_KEY_MOUSE + SDL_BUTTON_RIGHT},
                   {"MMB", RP_KEY_MOUSE + SDL_BUTTON_MIDDLE},
                   {"Mouse4", RP_KEY_MOUSE + SDL_BUTTON_X1},
                   {"Mouse5", RP_KEY_MOUSE + SDL_BUTTON_X2},
                   {"WheelUp", RP_KEY_WHEEL_UP},
                   {"WheelDown", RP_KEY_WHEEL_DOWN},
                   {"Shift", SDL_SCANCODE_LSHIFT},
                   {"Ctrl", SDL_SCANCODE_LCTRL},
                   {"Alt", SDL_SCANCODE_LALT},
                   {"Enter", SDL_SCANCODE_RETURN},
                   {"Esc", SDL_SCANCODE_ESCAPE}};

// By control and rp_pad_style. The first is the name, and the label where a style has none.
static const char *const pad_labels[][RP_PAD_STYLES] = {{"A", "Cross", "B"},
                                                        {"B", "Circle", "A"},
                                                        {"X", "Square", "Y"},
                                                        {"Y", "Triangle", "X"},
                                                        {"Back", "Share", "-"},
                                                        {"Guide", "PS", "Home"},
                                                        {"Start", "Options", "+"},
                                                        {"LS", "L3"},
                                                        {"RS", "R3"},
                                                        {"LB", "L1", "L"},
                                                        {"RB", "R1", "R"},
                                                        {"Up"},
                                                        {"Down"},
                                                        {"Left"},
                                                        {"Right"},
                                                        {"Misc"},
                                                        {"P1"},
                                                        {"P2"},
                                                        {"P3"},
                                                        {"P4"},
                                                        {"Touch"},
                                                        {"LT", "L2", "ZL"},
                                                        {"RT", "R2", "ZR"},
                                                        {"LSLeft"},
                                                        {"LSRight"},
                                                        {"LSUp"},
                                                        {"LSDown"},
                                                        {"RSLeft"},
                                                        {"RSRight"},
                                                        {"RSUp"},
                                                        {"RSDown"}};

_Static_assert(SDL_arraysize(pad_labels) == RP_PAD_CONTROLS, "each control has a name");

static rp_key_text text_of(const char *start, const char *rest) {
    rp_key_text joined;
    SDL_snprintf(joined.text, sizeof joined.text, "%s%s", start, rest);
    return joined;
}

static const char *short_name_of(rp_key key) {
    for (size_t index = 0; index < SDL_arraysize(short_names); index++) {
        if (key == short_names[index].key) {
            return short_names[index].name;
        }
    }
    return NULL;
}

static const char *const *pad_labels_of(rp_key key) {
    return pad_labels[(key - RP_KEY_PAD) % RP_PAD_CONTROLS];
}

rp_device rp_key_device(rp_key key) {
    return key >= RP_KEY_PAD ? RP_DEVICE_PAD : RP_DEVICE_DESK;
}

rp_key_text rp_key_name(rp_key key) {
    if (rp_key_device(key) == RP_DEVICE_PAD) {
        return text_of(key >= RP_KEY_LAYER ? "Layer" : "Pad", pad_labels_of(key)[RP_PAD_XBOX]);
    }
    const char *name = short_name_of(key);
    if (name == NULL && key < RP_KEY_MOUSE) {
        name = SDL_GetScancodeName((SDL_Scancode)key);
    }
    return text_of(name != NULL ? name : "", "");
}

rp_key rp_key_named(const char *name) {
    for (rp_key key = RP_KEY_NONE; key < RP_KEY_COUNT; key++) {
        if (SDL_strcasecmp(name, rp_key_name(key).text) == 0) {
            return key;
        }
    }
    return (rp_key)SDL_GetScancodeFromName(name);
}

rp_key_text rp_key_label(rp_key key, rp_pad_style style) {
    if (key >= RP_KEY_PAD + RP_PAD_LEFT_STICK && key < RP_KEY_LAYER) {
        static const char *const ways[] = {"left", "right", "up", "down"};
        int place = key - RP_KEY_PAD - RP_PAD_LEFT_STICK;
        return text_of(place < 4 ? "L stick " : "R stick ", ways[place % 4]);
    }
    if (rp_key_device(key) == RP_DEVICE_PAD) {
        const char *const *labels = pad_labels_of(key);
        return text_of(labels[labels[style] != NULL ? style : RP_PAD_XBOX], "");
    }
    if (key == RP_KEY_NONE) {
        return text_of("none", "");
    }
    if (short_name_of(key) != NULL) {
        return rp_key_name(key);
    }
    const char *printed = SDL_GetKeyName(SDL_GetKeyFromScancode((SDL_Scancode)key));
    return *printed != '\0' ? text_of(printed, "") : rp_key_name(key);
}

bool rp_key_is_reserved(rp_key key) {
    return key == SDL_SCANCODE_ESCAPE || (key >= SDL_SCANCODE_F3 && key <= SDL_SCANCODE_F9);
}
