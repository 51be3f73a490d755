// Decides which session a new connection belongs to.
#include "host/parts.h"
#include "host/places.h"

// If none has a place, the first, which says why itself.
static rp_room *choose_room(const rp_worker *worker, const rp_credentials *credentials) {
    rp_room *best = NULL;
    uint32_t best_merit = 0;
    for (uint32_t index = 0; index < worker->rooms.count; index++) {
        uint32_t merit = rp_room_merit(worker->rooms.items[index], credentials);
        if (best == NULL || merit > best_merit) {
            best = worker->rooms.items[index];
            best_merit = merit;
        }
    }
    return best;
}

// Where the visit or the account already is, unless the credentials name another session.
static rp_room *room_to_return_to(const rp_worker *worker, const rp_credentials *credentials) {
    for (uint32_t index = 0; index < worker->active.count; index++) {
        rp_room *room = worker->active.items[index];
        bool is_allowed =
            credentials->session[0] == '\0' || strcmp(credentials->session, room->terms.name) == 0;
        if (is_allowed && rp_session_knows(room->session, credentials)) {
            return room;
        }
    }
    return NULL;
}

// Returns the reason for a refusal, or 0.
static rp_close_reason find_room(const rp_worker *worker, const rp_credentials *credentials,
                                 rp_room **room) {
    *room = room_to_return_to(worker, credentials);
    if (*room != NULL) {
        return 0;
    }
    if (credentials->is_resuming) {
        return RP_CLOSE_GRACE_OVER;
    }
    if (rp_host_phase_of(worker->host) != RP_HOST_SERVING) {
        return RP_CLOSE_DRAINING;
    }
    *room = credentials->session[0] != '\0' ? rp_room_find(worker, credentials->session)
                                            : choose_room(worker, credentials);
    if (*room == NULL) {
        return RP_CLOSE_NO_SUCH_SESSION;
    }
    rp_vacancy vacancy = rp_room_vacancy(*room, credentials);
    return vacancy.free == 0 && vacancy.reserved_for_others > 0 ? RP_CLOSE_SERVER_FULL : 0;
}

static rp_close_reason admit(rp_worker *worker, const rp_arrival *arrival) {
    rp_credentials credentials =
        arrival->credentials != NULL ? *arrival->credentials : (rp_credentials){0};
    // A client can draw its handshake out, so a ban may have come since the door looked.
    if (rp_worker_is_banned(worker, arrival->connection)) {
        return RP_CLOSE_BANNED;
    }
    rp_room *room;
    rp_close_reason refusal = find_room(worker, &credentials, &room);
    if (refusal != 0) {
        return refusal;
    }
    rp_room_cancel_reservation(room, credentials.account);
    snprintf(credentials.session, sizeof credentials.session, "%s", room->terms.name);
    rp_worker_grant_ticket(worker, arrival->connection, &credentials);
    rp_arrival admitted = *arrival;
    admitted.credentials = &credentials;
    return rp_room_admit(room, &admitted) ? 0 : RP_CLOSE_SERVER_FULL;
}

static void open_connection(rp_worker *worker, const rp_arrival *arrival) {
    rp_route former = worker->routes[arrival->connection];
    if (former.room != NULL) {
        rp_room_receive(former.room, former.seat,
                        &(rp_arrival){.kind = RP_ARRIVAL_CLOSED, .reason = RP_CLOSE_TIMED_OUT});
    }
    rp_close_reason refusal = admit(worker, arrival);
    if (refusal != 0) {
        rp_outlet outlet = rp_worker_outlet(worker);
        outlet.close(outlet.context, arrival->connection, refusal);
        rp_figure_add(&worker->figures.refusals[refusal], 1);
    }
}

void rp_worker_route(rp_worker *worker, const rp_arrival *arrival) {
    rp_route route = worker->routes[arrival->connection];
    if (arrival->kind == RP_ARRIVAL_OPENED) {
        open_connection(worker, arrival);
    } else if (route.room != NULL) {
        rp_room_receive(route.room, route.seat, arrival);
    }
}
