#include "input/wishes.h"

const char *rp_wish_make(rp_key_wish *wish, const char *action, rp_device device, const char *key) {
    *wish = (rp_key_wish){.device = device, .key = rp_key_named(key)};
    if (*action == '\0' ||
        SDL_strlcpy(wish->action, action, sizeof wish->action) >= sizeof wish->action) {
        return "an action's name has 1 to 127 bytes";
    }
    if (SDL_strcasecmp(key, "none") == 0) {
        return NULL;
    }
    if (wish->key == RP_KEY_NONE) {
        return "no such key; try Q, 1, F1, Space, Alt, MMB, PadA, LayerX or none";
    }
    if (rp_key_device(wish->key) != device) {
        return "that key is on another device";
    }
    if (wish->key >= RP_KEY_LAYER && rp_command_named(action) == RP_COMMAND_LAYER) {
        return "the layer's own key cannot be in the layer";
    }
    return rp_key_is_reserved(wish->key) ? "the viewer keeps Esc and F3 to F9" : NULL;
}

const rp_key_wish *rp_wishes_clash(const rp_key_wishes *wishes, const rp_key_wish *wish) {
    for (const rp_key_wish *old = wishes->items; old < wishes->items + wishes->count; old++) {
        bool shares_key = wish->key != RP_KEY_NONE && old->key == wish->key &&
                          (rp_action_roles(old->action) & rp_action_roles(wish->action)) != 0;
        if (shares_key ||
            (old->device == wish->device && SDL_strcasecmp(old->action, wish->action) == 0)) {
            return old;
        }
    }
    return NULL;
}

static void drop(rp_key_wishes *wishes, size_t index) {
    wishes->count--;
    memmove(wishes->items + index, wishes->items + index + 1,
            (wishes->count - index) * sizeof(rp_key_wish));
}

void rp_wishes_add(rp_key_wishes *wishes, const rp_key_wish *wish) {
    for (const rp_key_wish *old; (old = rp_wishes_clash(wishes, wish)) != NULL;) {
        drop(wishes, (size_t)(old - wishes->items));
    }
    if (wishes->count == RP_MOST_WISHES) {
        drop(wishes, 0);
    }
    wishes->items[wishes->count++] = *wish;
}
