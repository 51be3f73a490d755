#include "app/pawn_menu.h"

#include "app/say.h"

static void list_playable(rp_pawn_menu *menu, const rp_client *client) {
    size_t count = rp_client_ids(client, RP_KIND_PAWN, menu->pawns, RP_MENU_PAWNS);
    for (size_t index = 0; index < count && index < RP_MENU_PAWNS; index++) {
        rp_pawn_info info;
        if (rp_client_pawn(client, menu->pawns[index], &info) == RP_OK && info.is_playable) {
            menu->pawns[menu->count++] = menu->pawns[index];
        }
    }
}

static void send_choice(const rp_pawn_menu *menu, rp_client *client) {
    const char *name = rp_client_name(client, menu->pawns[menu->marked]);
    rp_client_send(client, menu->message, name, strlen(name));
}

static bool choose_wish(rp_pawn_menu *menu, rp_client *client, const char *wish) {
    if (menu->message == 0) {
        return rp_say_failure("--pawn: the game has no message that does choose_pawn");
    }
    rp_id pawn = rp_client_find(client, RP_KIND_PAWN, wish);
    if (pawn == 0) {
        return rp_say_failure("--pawn: %s", rp_client_error(client));
    }
    for (size_t index = 0; index < menu->count; index++) {
        if (menu->pawns[index] == pawn) {
            menu->marked = index;
            send_choice(menu, client);
            return true;
        }
    }
    return rp_say_failure("--pawn: \"%s\" is not playable", wish);
}

bool rp_pawn_menu_start(rp_pawn_menu *menu, rp_client *client, const char *wish) {
    rp_match_info match = {0};
    rp_client_match(client, &match);
    *menu = (rp_pawn_menu){.message = match.choose_pawn};
    if (menu->message != 0) {
        list_playable(menu, client);
    }
    return wish == NULL || choose_wish(menu, client, wish);
}

void rp_pawn_menu_hear(rp_pawn_menu *menu, rp_client *client, rp_key pressed) {
    if (pressed == RP_KEY_PAWNS && !menu->is_open) {
        menu->is_open = true;
    } else if (pressed == RP_KEY_PAWNS && menu->count > 0) {
        menu->marked = (menu->marked + 1) % menu->count;
    } else if (pressed == RP_KEY_CHOOSE && menu->is_open && menu->count > 0) {
        send_choice(menu, client);
        menu->is_open = false;
    } else if (pressed == RP_KEY_PAWNS || pressed == RP_KEY_FREE_MOUSE) {
        menu->is_open = false;
    }
}
