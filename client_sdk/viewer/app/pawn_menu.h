// Lets the player choose a pawn, through the game's message for that.
#ifndef RP_VIEWER_APP_PAWN_MENU_H
#define RP_VIEWER_APP_PAWN_MENU_H

#include "app/keys.h"
#include "riposte/client.h"

enum { RP_MENU_PAWNS = 1024 };

typedef struct {
    rp_id message;
    size_t count; // 0 if the game has no such message
    rp_id pawns[RP_MENU_PAWNS];
    size_t marked;
    bool is_open;
} rp_pawn_menu;

// Also chooses `wish`, unless that is NULL. Prints why and gives false if it cannot be chosen.
bool rp_pawn_menu_start(rp_pawn_menu *menu, rp_client *client, const char *wish);
void rp_pawn_menu_hear(rp_pawn_menu *menu, rp_client *client, rp_key pressed);

#endif
