#include "host/places.h"

#include "host/parts.h"

static bool is_known(const rp_room *room, const rp_credentials *credentials) {
    return room->session != NULL && rp_session_knows(room->session, credentials);
}

static uint32_t count_unoccupied(const rp_room *room, rp_visitor_role role) {
    if (room->session != NULL) {
        return rp_session_free_places(room->session, role);
    }
    uint32_t count = role == RP_ROLE_PLAYER ? room->terms.max_players : room->terms.max_spectators;
    for (uint32_t seat = 0; room->incubator != NULL && seat < rp_room_seat_count(&room->terms);
         seat++) {
        uint32_t connection = room->connections[seat];
        count -= count > 0 && connection != RP_NO_CONNECTION &&
                 rp_worker_credentials(room->worker, connection)->role == role;
    }
    return count;
}

// Those of that role that have not lapsed: the account's own, or those of all others.
static uint32_t count_reservations(const rp_room *room, const rp_credentials *credentials,
                                   bool are_own) {
    uint64_t now = uv_hrtime();
    uint32_t count = 0;
    for (uint32_t index = 0; index < room->reservations.count; index++) {
        const rp_reservation *next = &room->reservations.items[index];
        count += next->until > now && next->role == credentials->role &&
                 (strcmp(next->account, credentials->account) == 0) == are_own;
    }
    return count;
}

rp_vacancy rp_room_vacancy(const rp_room *room, const rp_credentials *credentials) {
    uint32_t unoccupied = count_unoccupied(room, credentials->role);
    uint32_t reserved = rp_min_u32(count_reservations(room, credentials, false), unoccupied);
    return (rp_vacancy){.free = unoccupied - reserved, .reserved_for_others = reserved};
}

uint32_t rp_room_merit(const rp_room *room, const rp_credentials *credentials) {
    if (is_known(room, credentials)) {
        return RP_MERIT_OF_PRESENCE;
    }
    rp_vacancy vacancy = rp_room_vacancy(room, credentials);
    if (vacancy.free == 0) {
        return 0;
    }
    return count_reservations(room, credentials, true) > 0
               ? RP_MERIT_OF_PRESENCE - 1
               : 1 + room->connection_count + vacancy.reserved_for_others;
}

// Those that have lapsed go too, so there are never more than the room has places.
void rp_room_cancel_reservation(rp_room *room, const char *account) {
    uint64_t now = uv_hrtime();
    for (uint32_t index = room->reservations.count; index-- > 0;) {
        rp_reservation *next = &room->reservations.items[index];
        if (next->until <= now || strcmp(next->account, account) == 0) {
            *next = room->reservations.items[--room->reservations.count];
        }
    }
}

bool rp_room_reserve(rp_room *room, const rp_credentials *credentials, uint32_t seconds) {
    if (is_known(room, credentials)) {
        return true;
    }
    if (rp_room_vacancy(room, credentials).free == 0) {
        return false;
    }
    rp_room_cancel_reservation(room, credentials->account);
    rp_reservation *reservation = RP_LIST_PUSH(room->reservations);
    memcpy(reservation->account, credentials->account, sizeof reservation->account);
    reservation->role = credentials->role;
    reservation->until = uv_hrtime() + (uint64_t)rp_min_u32(seconds, RP_MAX_RESERVATION_SECONDS) *
                                           RP_NANOSECONDS_IN_SECOND;
    return true;
}
