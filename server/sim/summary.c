#include "sim/parts.h"

static float seconds_of(const rp_session *session, uint32_t ticks) {
    return (float)ticks / (float)session->wire.tick_rate;
}

static uint32_t count_joining(const rp_session *session) {
    uint32_t count = 0;
    for (uint32_t connection = 0; connection < session->options.max_connections; connection++) {
        rp_seat_phase phase = session->seats[connection].phase;
        count += phase == RP_SEAT_OPEN || phase == RP_SEAT_WELCOMED;
    }
    return count;
}

rp_session_summary rp_session_summarize(const rp_session *session) {
    const rp_match_state *state = &session->match.state;
    const rp_names *levels = &session->wire.game->level_names;
    uint32_t now = rp_session_now(session);
    rp_session_summary summary = {
        .phase = (rp_phase)state->phase,
        .match_number = state->number,
        .seconds_left = seconds_of(session, rp_max_u32(state->ends_tick, now) - now),
        .level = session->level != RP_NONE ? levels->list.items[session->level].text : "",
        .mode = session->referee.progress.mode,
        .difficulty = session->referee.progress.difficulty,
        .tick = now,
        .joining_count = count_joining(session)};
    RP_EACH_CONTENDER (player, session) {
        summary.player_count++;
        summary.away_count += rp_player_is(player, RP_ROSTER_AWAY);
    }
    summary.spectator_count = session->players.count - summary.player_count;
    return summary;
}

bool rp_session_player(const rp_session *session, uint32_t index, rp_player_summary *summary) {
    if (index >= session->players.count) {
        return false;
    }
    const rp_player *player = session->players.items[index];
    const rp_names *teams = &session->wire.game->team_names;
    uint32_t team = player->entry.team;
    bool is_named = team != 0 && team <= teams->list.count;
    *summary = (rp_player_summary){
        .id = player->entry.id,
        .account = player->credentials.account,
        .name = player->entry.name,
        .role = player->credentials.role,
        .team = team,
        .team_name = is_named ? teams->list.items[team - 1].text : "",
        .score = player->entry.score,
        .deaths = player->entry.deaths,
        .body = player->body,
        .seat = player->connection,
        .is_ready = rp_player_is(player, RP_ROSTER_READY),
        .is_away = rp_player_is(player, RP_ROSTER_AWAY),
        .seconds_present = seconds_of(session, rp_session_now(session) - player->joined_tick),
        .round_trip_seconds = player->feed.meter.round_trip_ticks / (float)session->wire.tick_rate,
        .loss = player->feed.meter.loss};
    return true;
}

const char *rp_phase_name(rp_phase phase) {
    static const char *const names[RP_PHASE_COUNT] = {
        [RP_PHASE_WAITING] = "empty",       [RP_PHASE_LOBBY] = "lobby",
        [RP_PHASE_COUNTDOWN] = "countdown", [RP_PHASE_WARM_UP] = "warm_up",
        [RP_PHASE_PLAYING] = "playing",     [RP_PHASE_ENDED] = "result"};
    return names[phase];
}
