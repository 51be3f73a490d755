// Decides which session a new connection belongs to.
#include "host/parts.h"

// The fullest that has a place, so that players find one another. If all are full, the first: it
// says so itself, and a spectator may still fit.
static rp_room *choose_room(const rp_worker *worker) {
    rp_room *best = NULL;
    for (uint32_t index = 0; index < worker->rooms.count; index++) {
        rp_room *room = worker->rooms.items[index];
        if (room->connection_count < room->terms.max_players &&
            (best == NULL || room->connection_count > best->connection_count)) {
            best = room;
        }
    }
    return best == NULL && worker->rooms.count > 0 ? worker->rooms.items[0] : best;
}

// Returns the reason for a refusal, or 0.
static rp_close_reason admit(rp_worker *worker, const rp_arrival *arrival) {
    rp_credentials credentials =
        arrival->credentials != NULL ? *arrival->credentials : (rp_credentials){0};
    if (rp_host_phase_of(worker->host) != RP_HOST_SERVING && !credentials.is_resuming) {
        return RP_CLOSE_DRAINING;
    }
    rp_room *room = credentials.session[0] != '\0' ? rp_room_find(worker, credentials.session)
                                                   : choose_room(worker);
    if (room == NULL) {
        return credentials.is_resuming ? RP_CLOSE_SESSION_ENDED : RP_CLOSE_NO_SUCH_SESSION;
    }
    snprintf(credentials.session, sizeof credentials.session, "%s", room->terms.name);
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
        rp_outlet outlet = rp_listener_outlet(worker->listener);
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
