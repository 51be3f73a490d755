#include "menu/menu.h"

static const double first_repeat_seconds = 0.4;
static const double repeat_seconds = 0.07;
static const double capture_seconds = 5;

typedef enum { NOTHING, UP, DOWN, LEFT, RIGHT, ACCEPT, BACK, CLEAR, CLICK } gesture;

// These cannot be bound otherwise, so no choice of keys can lock the player out.
static const struct {
    const char *key;
    gesture means;
} gestures[] = {{"Up", UP},          {"W", UP},           {"WheelUp", UP},
                {"PadUp", UP},       {"PadLSUp", UP},     {"Down", DOWN},
                {"S", DOWN},         {"WheelDown", DOWN}, {"PadDown", DOWN},
                {"PadLSDown", DOWN}, {"Left", LEFT},      {"A", LEFT},
                {"PadLeft", LEFT},   {"PadLSLeft", LEFT}, {"Right", RIGHT},
                {"D", RIGHT},        {"PadRight", RIGHT}, {"PadLSRight", RIGHT},
                {"Enter", ACCEPT},   {"Space", ACCEPT},   {"PadA", ACCEPT},
                {"Esc", BACK},       {"RMB", BACK},       {"PadB", BACK},
                {"PadStart", BACK},  {"Delete", CLEAR},   {"Backspace", CLEAR},
                {"PadX", CLEAR},     {"LMB", CLICK}};

static gesture gesture_of(rp_key key) {
    rp_key_text name = rp_key_name(key);
    for (size_t index = 0; index < SDL_arraysize(gestures); index++) {
        if (strcmp(name.text, gestures[index].key) == 0) {
            return gestures[index].means;
        }
    }
    return NOTHING;
}

// It marks the present choice, or the row that leads to the page that was left.
static void turn_to(rp_menu *menu, rp_menu_context context, rp_menu_page page) {
    rp_menu_page left = menu->page;
    rp_preferences_save(context.preferences);
    menu->page = page;
    menu->marked = 0;
    menu->is_capturing = false;
    menu->is_dragging = false;
    menu->repeating = RP_KEY_NONE;
    menu->column = context.bindings->device;
    rp_menu_list_rows(menu, context);
    for (size_t index = 0; index < menu->row_count; index++) {
        const rp_menu_row *row = &menu->rows[index];
        if (row->is_current || (row->kind == RP_ROW_PAGE && row->subject == left)) {
            menu->marked = index;
        }
    }
}

void rp_menu_open(rp_menu *menu, rp_menu_context context, rp_menu_page page) {
    menu->home = page;
    turn_to(menu, context, page);
}

static void go_back(rp_menu *menu, rp_menu_context context) {
    turn_to(menu, context, menu->page == menu->home ? RP_PAGE_NONE : menu->home);
}

static bool has_keys(const rp_menu_row *row) {
    return row->kind == RP_ROW_COMMAND || row->kind == RP_ROW_BUTTON;
}

static const char *action_of(const rp_menu_row *row, const rp_client *client) {
    return row->kind == RP_ROW_COMMAND ? rp_commands[row->subject].name
                                       : rp_client_name(client, row->subject);
}

static bool wish_for(rp_menu_context context, const char *action, rp_device device, rp_key key) {
    rp_key_wish wish;
    if (rp_wish_make(&wish, action, device, key != RP_KEY_NONE ? rp_key_name(key).text : "none") !=
        NULL) {
        return false;
    }
    rp_preferences_wish(context.preferences, &wish);
    return true;
}

// A command that loses its key gets the old one in exchange, and one that had the old key in
// another role gets the new. A button finds itself another.
static void rebind(rp_menu *menu, rp_menu_context context, rp_key key) {
    const rp_menu_row *row = &menu->rows[menu->marked];
    const char *action = action_of(row, context.scene->client);
    rp_bindings *bindings = context.bindings;
    rp_key old = row->keys[menu->column];
    rp_view_command loser = rp_bindings_command_of(bindings, key, rp_action_roles(action));
    if (!wish_for(context, action, menu->column, key)) {
        return;
    }
    menu->is_capturing = false;
    if (loser < RP_COMMANDS && old != key) {
        rp_view_role other_roles = rp_commands[loser].roles & ~rp_action_roles(action);
        rp_view_command third = rp_bindings_command_of(bindings, old, other_roles);
        wish_for(context, rp_commands[loser].name, menu->column, old);
        if (third < RP_COMMANDS) {
            wish_for(context, rp_commands[third].name, menu->column, key);
        }
    }
    rp_bindings_choose(bindings, context.scene, &context.preferences->now.wishes);
}

// The layer's key counts when it comes up, as it may be the start of a pair.
static void capture(rp_menu *menu, rp_menu_context context, rp_key key, bool is_down) {
    bool is_layer = key == context.bindings->commands[RP_COMMAND_LAYER][RP_DEVICE_PAD];
    if (key == SDL_SCANCODE_ESCAPE && is_down) {
        menu->is_capturing = false;
    } else if (is_down != is_layer) {
        rebind(menu, context, key);
    }
}

static void set_near(rp_menu_context context, rp_view_setting setting, float value) {
    const rp_setting_info *info = &rp_setting_infos[setting];
    float stepped = info->step * roundf(value / info->step);
    rp_preferences_set(context.preferences, setting, glm_clamp(stepped, info->least, info->most));
}

// Words go round, and numbers stop at their ends.
static void adjust(rp_menu_context context, rp_view_setting setting, float steps) {
    const rp_setting_info *info = &rp_setting_infos[setting];
    float value = context.preferences->now.values[setting] + steps * info->step;
    if (info->kind != RP_SETTING_IS_NUMBER) {
        value = fmodf(value + info->most + 1, info->most + 1);
    }
    set_near(context, setting, value);
}

static void choose_loadout(rp_client *client, uint32_t place) {
    rp_loadout_info loadouts[RP_MENU_CHOICES];
    if (place <= rp_client_loadouts(client, 0, loadouts, RP_MENU_CHOICES)) {
        rp_client_choose_loadout(client, place > 0 ? loadouts[place - 1].name : "");
    }
}

static void accept_row(rp_menu *menu, rp_menu_context context, const rp_menu_row *row) {
    const rp_scene *scene = context.scene;
    switch (row->kind) {
    case RP_ROW_PAGE:
        turn_to(menu, context, (rp_menu_page)row->subject);
        break;
    case RP_ROW_PAWN:
    case RP_ROW_TEAM:
        rp_choices_send(scene->client,
                        row->kind == RP_ROW_PAWN ? scene->match.choose_pawn
                                                 : scene->match.choose_team,
                        row->subject);
        go_back(menu, context);
        break;
    case RP_ROW_LOADOUT:
        choose_loadout(scene->client, row->subject);
        go_back(menu, context);
        break;
    case RP_ROW_SETTING:
        adjust(context, (rp_view_setting)row->subject, 1);
        break;
    case RP_ROW_COMMAND:
    case RP_ROW_BUTTON:
        menu->is_capturing = true;
        menu->capture_until = scene->now_seconds + capture_seconds;
        break;
    case RP_ROW_READY:
        rp_choices_toggle_readiness(scene);
        break;
    case RP_ROW_RESET_KEYS:
        rp_preferences_forget_wishes(context.preferences);
        context.bindings->count = 0;
        rp_bindings_choose(context.bindings, scene, &context.preferences->now.wishes);
        break;
    case RP_ROW_RETRY:
        menu->wants_retry = true;
        turn_to(menu, context, RP_PAGE_NONE);
        break;
    case RP_ROW_QUIT:
        menu->wants_to_quit = true;
        break;
    }
}

static bool holds(rp_rectangle box, vec2s point) {
    return point.x >= box.x && point.x < box.x + box.width && point.y >= box.y &&
           point.y < box.y + box.height;
}

static void drag(const rp_menu *menu, rp_menu_context context) {
    rp_view_setting setting = (rp_view_setting)menu->rows[menu->marked].subject;
    const rp_setting_info *info = &rp_setting_infos[setting];
    rp_rectangle slider = rp_menu_slider_box(rp_menu_row_box(menu, menu->marked));
    set_near(context, setting,
             glm_lerp(info->least, info->most, (menu->pointer.x - slider.x) / slider.width));
}

// False if the pointer is on no row.
static bool mark_under_pointer(rp_menu *menu) {
    size_t end = rp_at_most(menu->first_shown + RP_MENU_SHOWN_ROWS, menu->row_count);
    for (size_t index = menu->first_shown; index < end; index++) {
        rp_rectangle box = rp_menu_row_box(menu, index);
        if (holds(box, menu->pointer)) {
            bool is_on_pad = menu->pointer.x >= rp_menu_cell_box(box, RP_DEVICE_PAD).x;
            menu->marked = index;
            menu->column = is_on_pad ? RP_DEVICE_PAD : RP_DEVICE_DESK;
            return true;
        }
    }
    return false;
}

static void click(rp_menu *menu, rp_menu_context context) {
    if (!mark_under_pointer(menu)) {
        return;
    }
    const rp_menu_row *row = &menu->rows[menu->marked];
    if (row->kind == RP_ROW_SETTING &&
        rp_setting_infos[row->subject].kind == RP_SETTING_IS_NUMBER) {
        if (holds(rp_menu_slider_box(rp_menu_row_box(menu, menu->marked)), menu->pointer)) {
            menu->is_dragging = true;
            drag(menu, context);
        }
    } else if (!row->is_locked) {
        accept_row(menu, context, row);
    }
}

static void act_on_row(rp_menu *menu, rp_menu_context context, gesture means) {
    const rp_menu_row *row = &menu->rows[menu->marked];
    bool is_sideways = means == LEFT || means == RIGHT;
    if (means == UP || means == DOWN) {
        menu->marked = (menu->marked + (means == DOWN ? 1 : menu->row_count - 1)) % menu->row_count;
    } else if (is_sideways && row->kind == RP_ROW_SETTING) {
        adjust(context, (rp_view_setting)row->subject, means == RIGHT ? 1 : -1);
    } else if (is_sideways) {
        menu->column = means == RIGHT ? RP_DEVICE_PAD : RP_DEVICE_DESK;
    } else if (means == CLEAR && has_keys(row)) {
        rebind(menu, context, RP_KEY_NONE);
    } else if (means == ACCEPT && !row->is_locked) {
        accept_row(menu, context, row);
    } else if (means == CLICK) {
        click(menu, context);
    }
}

// The key that opened the list of pawns steps through it.
static void act(rp_menu *menu, rp_menu_context context, rp_key key) {
    bool steps = menu->page == RP_PAGE_PAWNS &&
                 rp_bindings_command_of(context.bindings, key, RP_ROLE_PLAYING) == RP_COMMAND_PAWNS;
    gesture means = steps && gesture_of(key) == NOTHING ? DOWN : gesture_of(key);
    menu->is_dragging = false;
    menu->repeating = means >= UP && means <= RIGHT ? key : RP_KEY_NONE;
    if (means == BACK && menu->page != RP_PAGE_ENDED) {
        go_back(menu, context);
    } else if (menu->row_count > 0) {
        act_on_row(menu, context, means);
    }
}

void rp_menu_press(rp_menu *menu, rp_menu_context context, rp_key key, bool is_down) {
    if (menu->is_capturing) {
        capture(menu, context, key, is_down);
    } else if (is_down) {
        menu->repeats_at = context.scene->now_seconds + first_repeat_seconds;
        act(menu, context, key);
    } else {
        menu->repeating = key == menu->repeating ? RP_KEY_NONE : menu->repeating;
        menu->is_dragging = false;
    }
    rp_menu_list_rows(menu, context);
}

void rp_menu_point(rp_menu *menu, rp_menu_context context, vec2s place) {
    menu->pointer = glms_vec2_mul(place, menu->canvas_size);
    if (menu->is_dragging) {
        drag(menu, context);
    } else if (!menu->is_capturing) {
        mark_under_pointer(menu);
    }
}

// Rows may change under a capture, as when the body does, which ends it.
void rp_menu_update(rp_menu *menu, rp_menu_context context) {
    double now = context.scene->now_seconds;
    if (menu->repeating != RP_KEY_NONE && now >= menu->repeats_at) {
        menu->repeats_at = fmax(menu->repeats_at + repeat_seconds, now - repeat_seconds);
        act(menu, context, menu->repeating);
    }
    rp_menu_row before = menu->rows[menu->marked];
    rp_menu_list_rows(menu, context);
    const rp_menu_row *after = &menu->rows[menu->marked];
    menu->is_capturing &=
        now < menu->capture_until && after->kind == before.kind && after->subject == before.subject;
}
