#include "input/bindings.h"

static const struct {
    const char *button;
    const char *keys[RP_DEVICES];
} conventions[] = {
    {"attack", {"LMB", "PadRT"}}, {"fire", {"LMB", "PadRT"}},     {"primary", {"LMB", "PadRT"}},
    {"guard", {"RMB", "PadLT"}},  {"aim", {"RMB", "PadLT"}},      {"secondary", {"RMB", "PadLT"}},
    {"jump", {"Space", "PadA"}},  {"sprint", {"Shift", "PadLS"}}, {"dodge", {"", "PadB"}},
    {"reload", {"R", "PadX"}},    {"interact", {"E", "PadY"}},    {"use", {"E", "PadY"}}};

static const char free_letters[] = "QERFCXZVGT1234567890BYHNUJMIKOLP-=[];',./`\\";
static const rp_key spare_keys[][2] = {{SDL_SCANCODE_F10, SDL_SCANCODE_F12},
                                       {SDL_SCANCODE_KP_DIVIDE, SDL_SCANCODE_KP_PERIOD}};

// A thumb reaches the layer's face buttons without leaving a stick for the direction pad.
static const char *const free_pad_keys[] = {
    "PadX",    "PadY",    "PadRB",      "PadB",      "LayerX",    "LayerY",  "LayerB",
    "LayerA",  "PadUp",   "PadRight",   "PadDown",   "PadLeft",   "LayerRB", "LayerRT",
    "LayerLT", "LayerUp", "LayerRight", "LayerDown", "LayerLeft", "LayerLS", "LayerRS",
    "PadA",    "PadRT",   "PadLT",      "PadLS"};

// The choosing of one device's keys.
typedef struct {
    rp_bindings *bindings;
    const rp_client *client;
    rp_device device;
    bool is_settled[RP_MOST_BINDINGS];
} choosing;

// The count if there is none.
static size_t index_of(const rp_bindings *bindings, rp_id button) {
    size_t index = 0;
    while (index < bindings->count && bindings->items[index].button != button) {
        index++;
    }
    return index;
}

rp_key rp_bindings_key(const rp_bindings *bindings, rp_id button) {
    size_t index = index_of(bindings, button);
    return index < bindings->count ? bindings->items[index].keys[bindings->device] : RP_KEY_NONE;
}

rp_view_command rp_bindings_command_of(const rp_bindings *bindings, rp_key key,
                                       rp_view_role roles) {
    for (rp_view_command command = 0; command < RP_COMMANDS && key != RP_KEY_NONE; command++) {
        if (bindings->commands[command][rp_key_device(key)] == key &&
            (rp_commands[command].roles & roles) != 0) {
            return command;
        }
    }
    return RP_COMMANDS;
}

rp_id rp_bindings_button_of(const rp_bindings *bindings, rp_key key, rp_view_role roles) {
    bool applies = key != RP_KEY_NONE && (roles & RP_ROLE_PLAYING) != 0;
    for (size_t index = 0; index < bindings->count && applies; index++) {
        if (bindings->items[index].keys[rp_key_device(key)] == key) {
            return bindings->items[index].button;
        }
    }
    return 0;
}

static bool is_free(const rp_bindings *bindings, rp_key key, rp_view_role roles) {
    return key != RP_KEY_NONE && rp_bindings_command_of(bindings, key, roles) == RP_COMMANDS &&
           rp_bindings_button_of(bindings, key, roles) == 0;
}

static void offer(choosing *choice, rp_id button, rp_key key) {
    size_t index = index_of(choice->bindings, button);
    if (index < choice->bindings->count && !choice->is_settled[index] &&
        is_free(choice->bindings, key, RP_ROLE_PLAYING)) {
        choice->bindings->items[index].keys[choice->device] = key;
        choice->is_settled[index] = true;
    }
}

static void offer_free_keys(choosing *choice, size_t index) {
    rp_id button = choice->bindings->items[index].button;
    const bool *is_settled = &choice->is_settled[index];
    if (choice->device == RP_DEVICE_PAD) {
        for (size_t place = 0; place < SDL_arraysize(free_pad_keys) && !*is_settled; place++) {
            offer(choice, button, rp_key_named(free_pad_keys[place]));
        }
        return;
    }
    for (const char *letter = free_letters; *letter != '\0' && !*is_settled; letter++) {
        offer(choice, button, (rp_key)SDL_GetScancodeFromName((char[]){*letter, '\0'}));
    }
    for (size_t range = 0; range < SDL_arraysize(spare_keys); range++) {
        for (rp_key key = spare_keys[range][0]; key <= spare_keys[range][1]; key++) {
            offer(choice, button, key);
        }
    }
}

static void grant_wishes(choosing *choice, const rp_key_wishes *wishes,
                         bool is_wished[RP_COMMANDS]) {
    rp_bindings *bindings = choice->bindings;
    for (const rp_key_wish *wish = wishes->items; wish < wishes->items + wishes->count; wish++) {
        if (wish->device != choice->device) {
            continue;
        }
        rp_view_command command = rp_command_named(wish->action);
        size_t index =
            index_of(bindings, rp_client_find(choice->client, RP_KIND_BUTTON, wish->action));
        if (command < RP_COMMANDS) {
            bindings->commands[command][wish->device] = wish->key;
            is_wished[command] = true;
        } else if (index < bindings->count) {
            bindings->items[index].keys[wish->device] = wish->key;
            choice->is_settled[index] = true;
        }
    }
}

static void bind_commands(choosing *choice, const bool is_wished[RP_COMMANDS]) {
    for (rp_view_command command = 0; command < RP_COMMANDS; command++) {
        rp_key key = rp_key_named(rp_commands[command].keys[choice->device]);
        if (!is_wished[command] && is_free(choice->bindings, key, rp_commands[command].roles)) {
            choice->bindings->commands[command][choice->device] = key;
        }
    }
}

static bool is_used(const rp_bindings *bindings, rp_id button) {
    size_t index = index_of(bindings, button);
    return index < bindings->count && bindings->items[index].is_in_use;
}

static void bind_buttons(choosing *choice, const rp_bindings *before, bool are_in_use) {
    const rp_bindings *bindings = choice->bindings;
    for (size_t index = 0; index < SDL_arraysize(conventions); index++) {
        rp_id button = rp_client_find(choice->client, RP_KIND_BUTTON, conventions[index].button);
        if (is_used(bindings, button) == are_in_use) {
            offer(choice, button, rp_key_named(conventions[index].keys[choice->device]));
        }
    }
    for (const rp_binding *old = before->items; old < before->items + before->count; old++) {
        if (old->is_in_use && is_used(bindings, old->button)) {
            offer(choice, old->button, old->keys[choice->device]);
        }
    }
    for (size_t index = 0; index < bindings->count; index++) {
        if (bindings->items[index].is_in_use == are_in_use) {
            offer_free_keys(choice, index);
        }
    }
}

static bool has_ability_for(const rp_scene *scene, rp_id button) {
    for (size_t index = 0; index < scene->ability_count; index++) {
        if (scene->abilities[index].button == button) {
            return true;
        }
    }
    return false;
}

static void list_button(rp_bindings *bindings, const rp_scene *scene, rp_id button) {
    if (button != 0 && bindings->count < RP_MOST_BINDINGS &&
        index_of(bindings, button) == bindings->count) {
        bindings->items[bindings->count++] =
            (rp_binding){.button = button, .is_in_use = has_ability_for(scene, button)};
    }
}

static void list_buttons(rp_bindings *bindings, const rp_scene *scene) {
    for (size_t index = 0; index < SDL_arraysize(conventions); index++) {
        list_button(bindings, scene,
                    rp_client_find(scene->client, RP_KIND_BUTTON, conventions[index].button));
    }
    rp_id buttons[RP_MOST_BINDINGS];
    size_t count = rp_client_ids(scene->client, RP_KIND_BUTTON, buttons, RP_MOST_BINDINGS);
    for (size_t index = 0; index < rp_at_most(count, RP_MOST_BINDINGS); index++) {
        list_button(bindings, scene, buttons[index]);
    }
}

void rp_bindings_choose(rp_bindings *bindings, const rp_scene *scene, const rp_key_wishes *wishes) {
    rp_bindings before = *bindings;
    *bindings = (rp_bindings){.device = before.device, .style = before.style};
    list_buttons(bindings, scene);
    for (rp_device device = 0; device < RP_DEVICES; device++) {
        choosing choice = {.bindings = bindings, .client = scene->client, .device = device};
        bool is_wished[RP_COMMANDS] = {0};
        grant_wishes(&choice, wishes, is_wished);
        bind_commands(&choice, is_wished);
        bind_buttons(&choice, &before, true);
        bind_buttons(&choice, &before, false);
    }
    for (size_t index = 0; index < bindings->count; index++) {
        size_t old = index_of(&before, bindings->items[index].button);
        bindings->items[index].is_pressed = old < before.count && before.items[old].is_pressed;
    }
}

rp_key_text rp_bindings_label(const rp_bindings *bindings, rp_key key) {
    rp_key_text own = rp_key_label(key, bindings->style);
    if (key < RP_KEY_LAYER) {
        return own;
    }
    rp_key_text label =
        rp_key_label(bindings->commands[RP_COMMAND_LAYER][RP_DEVICE_PAD], bindings->style);
    SDL_strlcat(label.text, "+", sizeof label.text);
    SDL_strlcat(label.text, own.text, sizeof label.text);
    return label;
}

rp_key_text rp_bindings_button_label(const rp_bindings *bindings, rp_id button) {
    return rp_bindings_label(bindings, rp_bindings_key(bindings, button));
}

rp_key_text rp_bindings_command_label(const rp_bindings *bindings, rp_view_command command) {
    const rp_key *keys = bindings->commands[command];
    rp_key key = keys[bindings->device];
    if (key == RP_KEY_NONE) {
        key = command == RP_COMMAND_MENU ? SDL_SCANCODE_ESCAPE : keys[!bindings->device];
    }
    return rp_bindings_label(bindings, key);
}
