#include "host/banishing.h"

#include "host/parts.h"
#include "store/bans.h"

#include <time.h>

static bool is_banned(const rp_room *room, const char *account, uint32_t seat) {
    rp_store *store = room->worker->host->store;
    int64_t now = time(NULL);
    return (account[0] != '\0' && rp_store_bans_account(store, account, now, NULL)) ||
           (seat != RP_NO_SEAT &&
            rp_store_bans_address(store, rp_room_peer(room, seat).host, now, NULL));
}

static uint32_t remove_players(rp_room *room) {
    uint32_t count = 0;
    rp_player_summary player;
    for (uint32_t index = 0; rp_room_player(room, index, &player);) {
        bool is_removed =
            is_banned(room, player.account, player.seat) &&
            rp_room_order(room, &(rp_order){RP_ORDER_KICK, player.id, .reason = RP_CLOSE_BANNED});
        count += is_removed;
        index += !is_removed;
    }
    return count;
}

// No order names one who is still joining, so to the session their connection simply closes.
static uint32_t remove_joiners(rp_room *room) {
    rp_outlet outlet = rp_worker_outlet(room->worker);
    uint32_t count = 0;
    for (uint32_t seat = 0; seat < rp_room_seat_count(&room->terms); seat++) {
        uint32_t connection = room->connections[seat];
        if (connection != RP_NO_CONNECTION && rp_worker_is_banned(room->worker, connection)) {
            outlet.close(outlet.context, connection, RP_CLOSE_BANNED);
            rp_room_receive(room, seat,
                            &(rp_arrival){.kind = RP_ARRIVAL_CLOSED, .reason = RP_CLOSE_BANNED});
            count++;
        }
    }
    return count;
}

static void sweep_room(void *context, rp_room *room) {
    uint32_t *count = context;
    *count += remove_players(room);
    *count += remove_joiners(room);
}

bool rp_host_remove_banned(rp_host *host, uint32_t *count) {
    *count = 0;
    return !rp_host_try_visit(host, NULL, sweep_room, count).has_missed_worker;
}
