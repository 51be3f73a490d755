#include "app/bindings.h"

#include "app/say.h"

static const struct {
    const char *button;
    const char *key;
} conventions[] = {{"attack", "LMB"}, {"fire", "LMB"},      {"primary", "LMB"}, {"guard", "RMB"},
                   {"aim", "RMB"},    {"secondary", "RMB"}, {"jump", "Space"},  {"sprint", "Shift"},
                   {"reload", "R"},   {"interact", "E"},    {"use", "E"}};

// Enough for RP_MOST_BINDINGS.
static const char free_keys[] = "QERFCXZVGT1234567890BYHNUJMIKOLP-=[];',./`\\";
static const rp_key spare_keys[][2] = {{SDL_SCANCODE_F5, SDL_SCANCODE_F12},
                                       {SDL_SCANCODE_KP_DIVIDE, SDL_SCANCODE_KP_PERIOD}};

rp_key rp_bindings_key(const rp_bindings *bindings, rp_id button) {
    for (size_t index = 0; index < bindings->count; index++) {
        if (bindings->items[index].button == button) {
            return bindings->items[index].key;
        }
    }
    return RP_KEY_NONE;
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
    if (bindings->count < RP_MOST_BINDINGS && rp_bindings_key(bindings, button) == RP_KEY_NONE) {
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
    for (size_t range = 0; range < SDL_arraysize(spare_keys); range++) {
        for (rp_key key = spare_keys[range][0]; key <= spare_keys[range][1]; key++) {
            if (!has_key(bindings, key)) {
                return key;
            }
        }
    }
    return RP_KEY_NONE;
}

static bool is_in_use(const rp_scene *scene, rp_id button) {
    for (size_t index = 0; index < scene->ability_count; index++) {
        if (scene->abilities[index].button == button) {
            return true;
        }
    }
    return false;
}

static void add_conventional(rp_bindings *bindings, const rp_scene *scene, bool are_in_use) {
    for (size_t index = 0; index < SDL_arraysize(conventions); index++) {
        rp_id button = rp_client_find(scene->client, RP_KIND_BUTTON, conventions[index].button);
        rp_key key = rp_key_named(conventions[index].key);
        if (button != 0 && is_in_use(scene, button) == are_in_use && !has_key(bindings, key)) {
            add(bindings, button, key);
        }
    }
}

static void add_familiar(rp_bindings *bindings, const rp_scene *scene, const rp_bindings *before) {
    for (const rp_binding *old = before->items; old < before->items + before->count; old++) {
        if (old->is_in_use && is_in_use(scene, old->button) && !has_key(bindings, old->key)) {
            add(bindings, old->button, old->key);
        }
    }
}

static void add_rest(rp_bindings *bindings, const rp_scene *scene, bool are_in_use) {
    rp_id buttons[RP_MOST_BINDINGS];
    size_t count = rp_client_ids(scene->client, RP_KIND_BUTTON, buttons, RP_MOST_BINDINGS);
    for (size_t index = 0; index < rp_at_most(count, RP_MOST_BINDINGS); index++) {
        if (is_in_use(scene, buttons[index]) == are_in_use) {
            add(bindings, buttons[index], first_free_key(bindings));
        }
    }
}

bool rp_bindings_choose(rp_bindings *bindings, const rp_scene *scene, const rp_binding_wish *wishes,
                        size_t wish_count) {
    const rp_client *client = scene->client;
    rp_bindings before = *bindings;
    bindings->count = 0;
    for (size_t index = 0; index < wish_count; index++) {
        rp_id button = rp_client_find(client, RP_KIND_BUTTON, wishes[index].button);
        if (button == 0) {
            return rp_say_failure("--bind: %s", rp_client_error(client));
        }
        add(bindings, button, wishes[index].key);
    }
    add_conventional(bindings, scene, true);
    add_familiar(bindings, scene, &before);
    add_rest(bindings, scene, true);
    add_conventional(bindings, scene, false);
    add_rest(bindings, scene, false);
    for (size_t index = 0; index < bindings->count; index++) {
        bindings->items[index].is_in_use = is_in_use(scene, bindings->items[index].button);
    }
    return true;
}
