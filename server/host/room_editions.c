// The editions that a room holds for its session while that goes from one to another.
#include "host/parts.h"

#include <inttypes.h>

rp_edition *rp_room_edition_of(const rp_room *room, const rp_bundle *bundle) {
    for (uint32_t index = 0; index < room->editions.count; index++) {
        if (&room->editions.items[index]->bundle == bundle) {
            return room->editions.items[index];
        }
    }
    return NULL;
}

bool rp_room_offer(rp_room *room, rp_edition *edition, rp_world *world, uint32_t stagger_ticks) {
    if (room->editions.count == 0) {
        *RP_LIST_PUSH(room->editions) = rp_edition_hold(room->edition);
    }
    *RP_LIST_PUSH(room->editions) = rp_edition_hold(edition);
    return rp_room_order(room, &(rp_order){.kind = RP_ORDER_RELOAD,
                                           .subject = stagger_ticks,
                                           .game = edition->game,
                                           .bundle = &edition->bundle,
                                           .world = world});
}

static void note_switch(rp_room *room, rp_edition *edition, uint64_t tick_began_at) {
    rp_edition_let_go(room->edition);
    room->edition = rp_edition_hold(edition);
    rp_log_write(room->worker->host->log, RP_LOG_INFO, room->terms.name,
                 "now plays edition %016" PRIx64 "; that tick took %.1f ms", edition->bundle.hash,
                 (double)(uv_hrtime() - tick_began_at) / 1e6);
}

void rp_room_review_editions(rp_room *room, uint64_t tick_began_at) {
    uint32_t kept = 0;
    for (uint32_t index = 0; index < room->editions.count; index++) {
        rp_edition *edition = room->editions.items[index];
        if (edition != room->edition &&
            edition->game == rp_session_world(room->session)->surroundings.game) {
            note_switch(room, edition, tick_began_at);
        }
        if (rp_session_needs_game(room->session, edition->game)) {
            room->editions.items[kept++] = edition;
        } else {
            rp_edition_let_go(edition);
        }
    }
    room->editions.count = kept;
    if (kept == 1) {
        rp_room_drop_editions(room);
    }
}

void rp_room_drop_editions(rp_room *room) {
    while (room->editions.count > 0) {
        rp_edition_let_go(room->editions.items[--room->editions.count]);
    }
}
