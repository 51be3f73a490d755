#include "agones/parts.h"
#include "host/room.h"
#include "sim/summary.h"

#include <stdlib.h>

static const char *keep(const rp_inventory *inventory, const char *text) {
    return rp_arena_copy(inventory->arena, text, strlen(text));
}

static void count_players(rp_inventory *inventory, const rp_session *session) {
    rp_player_summary player;
    for (uint32_t index = 0; rp_session_player(session, index, &player); index++) {
        inventory->player_count += player.role == RP_ROLE_PLAYER;
        if (player.role == RP_ROLE_PLAYER && player.account[0] != '\0') {
            *RP_LIST_PUSH(inventory->accounts) = keep(inventory, player.account);
        }
    }
}

static void count_room(void *context, rp_room *room) {
    rp_inventory *inventory = context;
    *RP_LIST_PUSH(inventory->sessions) =
        (rp_counted_session){.name = keep(inventory, room->terms.name),
                             .worker = room->worker_number,
                             .is_empty = rp_room_is_empty(room)};
    if (room->session != NULL) {
        count_players(inventory, room->session);
    }
}

void rp_inventory_take(rp_inventory *inventory, rp_host *host, rp_arena *arena) {
    inventory->arena = arena;
    inventory->sessions.count = 0;
    inventory->accounts.count = 0;
    inventory->player_count = 0;
    rp_host_visit(host, NULL, count_room, inventory);
}

bool rp_inventory_has_session(const rp_inventory *inventory, const char *name) {
    for (uint32_t index = 0; index < inventory->sessions.count; index++) {
        if (strcmp(inventory->sessions.items[index].name, name) == 0) {
            return true;
        }
    }
    return false;
}

void rp_inventory_release(rp_inventory *inventory) {
    free(inventory->sessions.items);
    free(inventory->accounts.items);
}
