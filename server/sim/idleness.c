// Drops contenders who do nothing, after a warning.
#include "sim/parts.h"

// A frontend turns the view by itself at each spawn, so one or two changes of aim do not count.
enum { STIRS_OF_ACTIVITY = 3, WARNING_SECONDS = 30 };

void rp_idleness_note(rp_idleness *idleness, const rp_turn *turn) {
    idleness->stirs += STIRS_OF_ACTIVITY * turn->command_count;
    if (turn->kind != RP_TURN_GIVEN) {
        return;
    }
    const rp_steering *before = &idleness->steering;
    const rp_steering *now = &turn->controls.steering;
    bool has_moved = now->forward != before->forward || now->right != before->right;
    idleness->stirs +=
        has_moved ? STIRS_OF_ACTIVITY : now->yaw != before->yaw || now->pitch != before->pitch;
    idleness->steering = *now;
}

void rp_idleness_end(rp_idleness *idleness) {
    idleness->stirs = STIRS_OF_ACTIVITY;
}

static bool is_expected_to_act(const rp_session *session, const rp_player *player) {
    uint32_t phase = session->match.state.phase;
    if (rp_player_is(player, RP_ROSTER_SPECTATOR | RP_ROSTER_AWAY) ||
        rp_show_is_playing(&session->show)) {
        return false;
    }
    if (phase == RP_PHASE_LOBBY) {
        return rp_session_match(session)->needs_ready && !rp_player_is(player, RP_ROSTER_READY);
    }
    return phase == RP_PHASE_PLAYING || phase == RP_PHASE_WARM_UP;
}

static void pass_second(rp_session *session, rp_player *player) {
    rp_idleness *idleness = &player->idleness;
    bool was_active = idleness->stirs >= STIRS_OF_ACTIVITY;
    idleness->stirs = 0;
    if (was_active) {
        idleness->seconds = 0;
    }
    if (was_active || !is_expected_to_act(session, player)) {
        return;
    }
    uint32_t limit = session->options.idle_seconds;
    uint32_t seconds_left = limit - ++idleness->seconds;
    if (seconds_left == 0) {
        rp_player_expel(session, player, RP_CLOSE_IDLE);
    } else if (seconds_left == rp_min_u32(WARNING_SECONDS, limit / 2)) {
        rp_seat_send(session, player->connection,
                     &(rp_letter){.kind = RP_LETTER_IDLE_WARNING, .seconds_left = seconds_left});
    }
}

void rp_idleness_tick(rp_session *session) {
    if (session->options.idle_seconds == 0 ||
        rp_session_now(session) % session->wire.tick_rate != 0) {
        return;
    }
    for (uint32_t index = session->players.count; index-- > 0;) {
        pass_second(session, session->players.items[index]);
    }
}
