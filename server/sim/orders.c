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
    rp_player *player = rp_player_find(session, order->subject);
    if (player != NULL) {
        rp_player_expel(session, player, (rp_close_reason)order->reason);
    }
    return player != NULL;
}

static bool start_match(rp_session *session, const rp_order *order) {
    (void)order;
    return rp_match_start(session);
}

static bool end_match(rp_session *session, const rp_order *order) {
    (void)order;
    return rp_match_end(session);
}

static bool announce(rp_session *session, const rp_order *order) {
    if (order->size == 0 || order->size > RP_MAX_MESSAGE_BYTES) {
        return false;
    }
    rp_letter letter = {.kind = RP_LETTER_ANNOUNCEMENT, .message = {.size = (uint32_t)order->size}};
    memcpy(letter.message.bytes, order->bytes, order->size);
    if (!rp_is_plain_text(letter.message.bytes, order->size, RP_MAX_MESSAGE_BYTES)) {
        return false;
    }
    rp_players_tell(session, 0, &letter);
    return true;
}

bool rp_session_obey(rp_session *session, const rp_order *order) {
    static bool (*const ways[RP_ORDER_KIND_COUNT])(rp_session *, const rp_order *) = {
        [RP_ORDER_STOP] = stop,
        [RP_ORDER_KICK] = kick,
        [RP_ORDER_RELOAD] = rp_reload_order,
        [RP_ORDER_START_MATCH] = start_match,
        [RP_ORDER_END_MATCH] = end_match,
        [RP_ORDER_ANNOUNCE] = announce,
        [RP_ORDER_PROFILE] = rp_careers_obey,
    };
    return order->kind < RP_ORDER_KIND_COUNT && ways[order->kind](session, order);
}
