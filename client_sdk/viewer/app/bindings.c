#include "app/bindings.h"

#include "app/say.h"

static const struct {
    const char *button;
    const char *key;
} conventions[] = {{"attack", "LMB"},    {"primary", "LMB"}, {"guard", "RMB"},
                   {"secondary", "RMB"}, {"jump", "Space"},  {"sprint", "Shift"}};

static const char free_keys[] = "QERFCXZVGT1234567890BYHNUJMIKOLP";

static bool has_button(const rp_bindings *bindings, rp_id button) {
    for (size_t index = 0; index < bindings->count; index++) {
        if (bindings->items[index].button == button) {
            return true;
        }
    }
    return false;
}

static bool has_key(const rp_bindings *bindings, rp_key key) {
    for (size_t index = 0; index < bindings->count; index++) {
        if (bindings->items[index].key == key) {
            return true;
        }
    }
    return false;
}

static void add(rp_bindings *bindings, rp_id button, rp_key key) {
    if (bindings->count < RP_MOST_BINDINGS && !has_button(bindings, button)) {
        bindings->items[bindings->count++] = (rp_binding){.button = button, .key = key};
    }
}

static rp_key first_free_key(const rp_bindings *bindings) {
    for (const char *letter = free_keys; *letter != '\0'; letter++) {
        rp_key key = rp_key_named((char[]){*letter, '\0'});
        if (!has_key(bindings, key)) {
            return key;
        }
    }
    return RP_KEY_NONE;
}

bool rp_bindings_choose(rp_bindings *bindings, const rp_client *client,
                        const rp_binding_wish *wishes, size_t wish_count) {
    bindings->count = 0;
    for (size_t index = 0; index < wish_count; index++) {
        rp_id button = rp_client_find(client, RP_KIND_BUTTON, wishes[index].button);
        if (button == 0) {
            return rp_say_failure("--bind: %s", rp_client_error(client));
        }
        add(bindings, button, wishes[index].key);
    }
    for (size_t index = 0; index < SDL_arraysize(conventions); index++) {
        rp_id button = rp_client_find(client, RP_KIND_BUTTON, conventions[index].button);
        rp_key key = rp_key_named(conventions[index].key);
        if (button != 0 && !has_key(bindings, key)) {
            add(bindings, button, key);
        }
    }
    rp_id buttons[RP_MOST_BINDINGS];
    size_t count = rp_client_ids(client, RP_KIND_BUTTON, buttons, RP_MOST_BINDINGS);
    for (size_t index = 0; index < count && index < RP_MOST_BINDINGS; index++) {
        add(bindings, buttons[index], first_free_key(bindings));
    }
    return true;
}
