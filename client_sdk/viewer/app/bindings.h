// Which key presses which of the game's buttons.
#ifndef RP_VIEWER_APP_BINDINGS_H
#define RP_VIEWER_APP_BINDINGS_H

#include "app/keys.h"
#include "riposte/client.h"

enum { RP_MOST_BINDINGS = 64, RP_BUTTON_NAME_BYTES = 128 };

typedef struct {
    char button[RP_BUTTON_NAME_BYTES];
    rp_key key;
} rp_binding_wish;

typedef struct {
    rp_id button;
    rp_key key;
    bool is_pressed; // as far as the SDK knows
} rp_binding;

// In the order of the ability bar.
typedef struct {
    size_t count;
    rp_binding items[RP_MOST_BINDINGS];
} rp_bindings;

// Wishes come first, then conventions of naming, then free keys. Prints why and gives false if a
// wish names no button of the game.
bool rp_bindings_choose(rp_bindings *bindings, const rp_client *client,
                        const rp_binding_wish *wishes, size_t wish_count);

#endif
