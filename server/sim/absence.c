// Players whose connection has dropped. Their inbox and feed stay, so to the state lane a resumed
// connection is the same one after a spell of loss. Only letters are lost, and a briefing mends
// that.
#include "sim/parts.h"

void rp_farewell_note(rp_session *session, uint64_t visit, rp_close_reason reason) {
    if (visit != 0) {
        session->farewells[session->farewell_count++ % RP_FAREWELLS] = (rp_farewell){visit, reason};
    }
}

static const rp_farewell *farewell_to(const rp_session *session, uint64_t visit) {
    for (uint32_t index = 0; index < RP_FAREWELLS && visit != 0; index++) {
        if (session->farewells[index].visit == visit) {
            return &session->farewells[index];
        }
    }
    return NULL;
}

static rp_player *player_on_visit(const rp_session *session, uint64_t visit) {
    for (uint32_t index = 0; index < session->players.count && visit != 0; index++) {
        if (session->players.items[index]->credentials.visit == visit) {
            return session->players.items[index];
        }
    }
    return NULL;
}

bool rp_absence_knows(const rp_session *session, uint64_t visit) {
    return player_on_visit(session, visit) != NULL || farewell_to(session, visit) != NULL;
}

static bool can_come_back(const rp_session *session, const rp_player *player) {
    return player->credentials.visit != 0 && session->options.grace_seconds != 0;
}

void rp_absence_begin(rp_session *session, rp_player *player, rp_close_reason reason) {
    player->connection = RP_NO_SEAT;
    if (!rp_is_outage(reason) || !can_come_back(session, player)) {
        rp_player_leave(session, player, reason);
        return;
    }
    uint32_t seconds = session->options.grace_seconds;
    player->entry.flags |= RP_ROSTER_AWAY;
    player->grace_ends_tick = rp_session_now(session) + seconds * session->wire.tick_rate;
    session->away_count++;
    rp_player_publish(session, player);
    rp_session_log(session, "%s is waited for, %u s at most: %s", player->entry.name, seconds,
                   rp_close_reason_text(reason));
}

void rp_player_unseat(rp_session *session, rp_player *player, rp_close_reason reason) {
    const rp_outlet *outlet = &session->options.outlet;
    if (player->connection != RP_NO_SEAT) {
        outlet->close(outlet->context, player->connection, reason);
        session->seats[player->connection] = (rp_seat){0};
        rp_mailbag_unsubscribe(session->mailbag, player->connection);
        player->connection = RP_NO_SEAT;
    }
}

void rp_player_seat(rp_session *session, rp_player *player, uint32_t connection) {
    session->away_count -= rp_player_is(player, RP_ROSTER_AWAY);
    player->entry.flags &= ~(uint32_t)RP_ROSTER_AWAY;
    rp_player_publish(session, player);
    session->seats[connection].phase = RP_SEAT_PLAYING;
    session->seats[connection].player = player;
    player->connection = connection;
    rp_mailbag_subscribe(session->mailbag, connection);
    rp_fetch_seat(session, player, connection);
    rp_player_brief(session, player);
}

void rp_absence_resume(rp_session *session, uint32_t connection) {
    uint64_t visit = session->seats[connection].credentials.visit;
    rp_player *player = player_on_visit(session, visit);
    if (player == NULL || !can_come_back(session, player)) {
        const rp_farewell *farewell = farewell_to(session, visit);
        bool has_own_reason = farewell != NULL && !rp_is_outage(farewell->reason);
        rp_seat_close(session, connection, has_own_reason ? farewell->reason : RP_CLOSE_GRACE_OVER);
        return;
    }
    // If this attempt is a stale one that overtook a later, that one's client just dials again.
    rp_player_unseat(session, player, RP_CLOSE_TIMED_OUT);
    rp_player_seat(session, player, connection);
    rp_seat_send(session, connection, &(rp_letter){.kind = RP_LETTER_RESUMED});
    rp_session_log(session, "%s resumed", player->entry.name);
}

void rp_absences_tick(rp_session *session) {
    for (uint32_t index = session->players.count; session->away_count > 0 && index-- > 0;) {
        rp_player *player = session->players.items[index];
        if (rp_player_is(player, RP_ROSTER_AWAY) &&
            rp_session_now(session) >= player->grace_ends_tick) {
            rp_player_leave(session, player, RP_CLOSE_TIMED_OUT);
        }
    }
}
