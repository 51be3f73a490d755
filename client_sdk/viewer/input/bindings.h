// Which key does what: the viewer's commands and the game's buttons, on each device.
#ifndef RP_VIEWER_INPUT_BINDINGS_H
#define RP_VIEWER_INPUT_BINDINGS_H

#include "input/wishes.h"
#include "scene/scene.h"

enum { RP_MOST_BINDINGS = 64 };

typedef struct {
    rp_id button;
    rp_key keys[RP_DEVICES];
    bool is_in_use;  // by an ability of the body that it was chosen for
    bool is_pressed; // as far as the SDK knows
} rp_binding;

typedef struct {
    rp_key commands[RP_COMMANDS][RP_DEVICES];
    size_t count;
    rp_binding items[RP_MOST_BINDINGS]; // in the order of the ability bar
    rp_device device;                   // that was used last, whose keys the HUD names
    rp_pad_style style;
} rp_bindings;

// Wishes come first, and then the commands' usual keys. Next are the buttons of the player's
// abilities: by conventions of naming, or else the key that they had for the last body, or else a
// free one. A wish for a button that the game lacks is passed over.
void rp_bindings_choose(rp_bindings *bindings, const rp_scene *scene, const rp_key_wishes *wishes);

// On the device in use. RP_KEY_NONE if it has none.
rp_key rp_bindings_key(const rp_bindings *bindings, rp_id button);

// What a key does in any of these roles: RP_COMMANDS or 0 if nothing.
rp_view_command rp_bindings_command_of(const rp_bindings *bindings, rp_key key, rp_view_role roles);
rp_id rp_bindings_button_of(const rp_bindings *bindings, rp_key key, rp_view_role roles);

// Such as "Shift" or "L1+Cross". A command that the device in use lacks is named on the other.
rp_key_text rp_bindings_label(const rp_bindings *bindings, rp_key key);
rp_key_text rp_bindings_button_label(const rp_bindings *bindings, rp_id button);
rp_key_text rp_bindings_command_label(const rp_bindings *bindings, rp_view_command command);

#endif
