// Which key presses which of the game's buttons.
#ifndef RP_VIEWER_APP_BINDINGS_H
#define RP_VIEWER_APP_BINDINGS_H

#include "app/keys.h"
#include "scene/scene.h"

enum { RP_MOST_BINDINGS = 64, RP_BUTTON_NAME_BYTES = 128 };

typedef struct {
    char button[RP_BUTTON_NAME_BYTES];
    rp_key key;
} rp_binding_wish;

typedef struct {
    rp_id button;
    rp_key key;
    bool is_in_use;  // by an ability of the body that it was chosen for
    bool is_pressed; // as far as the SDK knows
} rp_binding;

// In the order of the ability bar.
typedef struct {
    size_t count;
    rp_binding items[RP_MOST_BINDINGS];
} rp_bindings;

// Wishes come first. The buttons of the player's abilities then have the first pick: by conventions
// of naming, or else the key that they had for the last body, or else a free one. Prints why and
// gives false if a wish names no button.
bool rp_bindings_choose(rp_bindings *bindings, const rp_scene *scene, const rp_binding_wish *wishes,
                        size_t wish_count);

// RP_KEY_NONE if it has none.
rp_key rp_bindings_key(const rp_bindings *bindings, rp_id button);

#endif
