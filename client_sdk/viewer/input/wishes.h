// The keys that the player has asked for. Actions go by name, so a wish holds in every game.
#ifndef RP_VIEWER_INPUT_WISHES_H
#define RP_VIEWER_INPUT_WISHES_H

#include "input/commands.h"

enum { RP_MOST_WISHES = 256, RP_ACTION_NAME_BYTES = 128 };

typedef struct {
    char action[RP_ACTION_NAME_BYTES]; // a command, or a button
    rp_device device;
    rp_key key; // RP_KEY_NONE leaves it without one
} rp_key_wish;

typedef struct {
    size_t count;
    rp_key_wish items[RP_MOST_WISHES];
} rp_key_wishes;

// "none" takes the key of `device` away; any other key must be one of that device. Gives what is
// wrong, or NULL.
const char *rp_wish_make(rp_key_wish *wish, const char *action, rp_device device, const char *key);

// An earlier wish for the same action or the same key, or NULL.
const rp_key_wish *rp_wishes_clash(const rp_key_wishes *wishes, const rp_key_wish *wish);

// In the place of those that it clashes with. When there is no room, the oldest goes.
void rp_wishes_add(rp_key_wishes *wishes, const rp_key_wish *wish);

#endif
