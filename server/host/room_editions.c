// The editions that a room holds for its session while that goes from one to another.
#include "host/parts.h"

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

void rp_room_review_editions(rp_room *room) {
    uint32_t kept = 0;
    for (uint32_t index = 0; index < room->editions.count; index++) {
        rp_edition *edition = room->editions.items[index];
        if (edition != room->edition &&
            edition->game == rp_session_world(room->session)->surroundings.game) {
            rp_edition_let_go(room->edition);
            room->edition = rp_edition_hold(edition);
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
