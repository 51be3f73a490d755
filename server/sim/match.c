// One match after another: scores, the end and the next start.
#include "sim/damage/reports.h"

static void announce(const rp_session *session) {
    rp_players_tell(session, 0,
                    &(rp_letter){.kind = RP_LETTER_MATCH, .match = session->match.state});
}

static void begin(rp_session *session) {
    rp_match *match = &session->match;
    uint32_t now = rp_session_now(session);
    match->state = (rp_match_state){
        .phase = RP_PHASE_PLAYING,
        .number = match->state.number + 1,
        .ends_tick = now + rp_session_ticks(session, rp_session_match(session)->seconds)};
    match->started_tick = now;
    match->standings.count = 0;
    memset(match->team_scores, 0, sizeof match->team_scores);
    rp_session_log(session, "match %u begins", match->state.number);
    announce(session);
    for (uint32_t index = 0; index < session->players.count; index++) {
        rp_life_end(session, session->players.items[index]);
    }
    rp_world_begin_match(session->world);
    for (uint32_t index = 0; index < session->players.count; index++) {
        rp_player *player = session->players.items[index];
        player->entry.score = 0;
        player->entry.deaths = 0;
        rp_life_begin(session, player);
    }
}

void rp_match_admit(rp_session *session, rp_player *player) {
    if (session->match.state.phase == RP_PHASE_WAITING) {
        begin(session);
        return;
    }
    rp_seat_send(session, player->connection,
                 &(rp_letter){.kind = RP_LETTER_MATCH, .match = session->match.state});
    rp_life_begin(session, player);
}

void rp_match_dismiss(rp_session *session, rp_player *player) {
    bool is_playing = session->match.state.phase == RP_PHASE_PLAYING;
    rp_life_end(session, player);
    if (is_playing) {
        rp_match_keep_standing(session, player, true);
    }
    if (session->players.count == 0) {
        if (is_playing) {
            rp_match_conclude(session, false);
        }
        session->match.state.phase = RP_PHASE_WAITING;
    }
}

// A player's death is worth 1, and that of a body without one what its pawn says.
static uint32_t worth_of(const rp_session *session, const rp_demise *demise,
                         const rp_player *victim, const rp_player *killer) {
    if (victim != NULL) {
        return !rp_are_allies(killer->entry.team, victim->entry.team);
    }
    const rp_state *state = rp_stage_find(&session->world->stage, demise->victim)->state;
    return rp_are_allies(killer->entry.team, rp_body_of(state)->team)
               ? 0
               : rp_defence_of(session->wire.game, state)->score;
}

static uint32_t saturated_sum(uint32_t first, uint32_t second) {
    return first + rp_min_u32(second, INT32_MAX - first);
}

void rp_match_hear_death(void *context, const rp_demise *demise) {
    rp_session *session = context;
    bool is_playing = session->match.state.phase == RP_PHASE_PLAYING;
    rp_player *victim = rp_player_find(session, demise->pilot);
    rp_player *killer = rp_player_find(session, demise->credit.killer.pilot);
    uint32_t worth = is_playing && killer != NULL ? worth_of(session, demise, victim, killer) : 0;
    rp_death death = {0};
    if (victim != NULL) {
        victim->entry.deaths += is_playing;
        death.victim = victim->entry.id;
        death.victim_deaths = victim->entry.deaths;
    }
    if (killer != NULL) {
        uint32_t *team_score = &session->match.team_scores[killer->entry.team];
        *team_score = saturated_sum(*team_score, worth);
        killer->entry.score = saturated_sum(killer->entry.score, worth);
        death.killer = killer->entry.id;
        death.killer_score = killer->entry.score;
    }
    if (victim != NULL || worth > 0) {
        rp_players_tell(session, 0, &(rp_letter){.kind = RP_LETTER_DEATH, .death = death});
    }
    rp_report_kill(session, demise);
}

static bool has_reached_limit(const rp_session *session, const rp_player *player) {
    uint32_t limit = rp_session_match(session)->score_limit;
    uint32_t team = player->entry.team;
    return limit != 0 &&
           (team != 0 ? session->match.team_scores[team] : player->entry.score) >= limit;
}

static void finish(rp_session *session) {
    rp_match_state *state = &session->match.state;
    rp_match_conclude(session, true);
    state->phase = RP_PHASE_ENDED;
    state->ends_tick = rp_session_now(session) +
                       rp_session_ticks(session, rp_session_match(session)->intermission_seconds);
    announce(session);
}

void rp_match_tick(rp_session *session) {
    const rp_match_state *state = &session->match.state;
    uint32_t now = rp_session_now(session);
    bool is_over = now >= state->ends_tick;
    for (uint32_t index = 0; index < session->players.count; index++) {
        is_over |= has_reached_limit(session, session->players.items[index]);
    }
    rp_lives_tick(session);
    if (state->phase == RP_PHASE_PLAYING && is_over) {
        finish(session);
    } else if (state->phase == RP_PHASE_ENDED && now >= state->ends_tick) {
        begin(session);
    }
}
