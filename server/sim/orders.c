// Carries out what the host tells a session.
#include "sim/parts.h"

static bool stop(rp_session *session, const rp_order *order) {
    const rp_outlet *outlet = &session->options.outlet;
    if (rp_session_is_in_match(session)) {
        rp_match_conclude(session, false);
    }
    session->match.state.phase = RP_PHASE_WAITING;
    for (uint32_t connection = 0; connection < session->options.max_connections; connection++) {
        rp_seat *seat = &session->seats[connection];
        if (seat->phase != RP_SEAT_FREE) {
            outlet->close(outlet->context, connection, (rp_close_reason)order->reason);
            seat->phase = RP_SEAT_FREE;
        }
    }
    return true;
}

static bool kick(rp_session *session, const rp_order *order) {
    const rp_player *player = rp_player_find(session, order->subject);
    if (player != NULL) {
        rp_seat_close(session, player->connection, (rp_close_reason)order->reason);
    }
    return player != NULL;
}

bool rp_session_obey(rp_session *session, const rp_order *order) {
    static bool (*const ways[RP_ORDER_KIND_COUNT])(rp_session *, const rp_order *) = {
        [RP_ORDER_STOP] = stop,
        [RP_ORDER_KICK] = kick,
    };
    return order->kind < RP_ORDER_KIND_COUNT && ways[order->kind](session, order);
}
