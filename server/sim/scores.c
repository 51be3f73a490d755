// The scores, the standings and the winner of a match.
#include "sim/damage/reports.h"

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
    uint32_t phase = session->match.state.phase;
    bool is_playing = phase == RP_PHASE_PLAYING || phase == RP_PHASE_WARM_UP;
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

static bool is_ahead(const rp_standing *first, const rp_standing *second) {
    return first->score != second->score ? first->score > second->score
                                         : first->deaths < second->deaths;
}

static void keep_standing(rp_session *session, rp_player *player, bool has_left,
                          bool has_finished) {
    rp_match *match = &session->match;
    uint32_t team = player->entry.team;
    bool is_winner =
        match->state.winner == player->entry.id || (team != 0 && match->state.winning_team == team);
    rp_standing standing = {.team = team,
                            .score = player->entry.score,
                            .deaths = player->entry.deaths,
                            .has_won = has_finished && is_winner,
                            .has_left = has_left};
    memcpy(standing.name, player->entry.name, sizeof standing.name);
    memcpy(standing.account, player->credentials.account, sizeof standing.account);
    rp_career_reward(session, player, &standing, has_finished);
    rp_standing *place = RP_LIST_PUSH(match->standings);
    for (; place != match->standings.items && is_ahead(&standing, &place[-1]); place--) {
        place[0] = place[-1];
    }
    *place = standing;
}

// Those who stay always have room; of those who leave, the first RP_MAX_PLAYERS are kept.
void rp_match_keep_leaver(rp_session *session, rp_player *player) {
    if (session->match.standings.count < RP_MAX_PLAYERS) {
        keep_standing(session, player, true, false);
    }
}

// 0 for a draw.
static uint32_t leading_team(const rp_match *match) {
    uint32_t leader = 0;
    uint32_t best = 0;
    for (uint32_t team = 1; team <= RP_MAX_TEAMS; team++) {
        if (match->team_scores[team] >= best) {
            leader = match->team_scores[team] > best ? team : 0;
            best = match->team_scores[team];
        }
    }
    return leader;
}

// Of those who are still there, by score and then by fewer deaths. NULL for a draw.
static const rp_player *leading_player(const rp_session *session) {
    const rp_player *leader = NULL;
    rp_standing best = {0};
    RP_EACH_CONTENDER (player, session) {
        rp_standing standing = {.score = player->entry.score, .deaths = player->entry.deaths};
        if (!is_ahead(&best, &standing)) {
            leader = is_ahead(&standing, &best) ? player : NULL;
            best = standing;
        }
    }
    return leader;
}

static const char *decide_winner(rp_session *session) {
    const rp_names *teams = &session->wire.game->team_names;
    rp_match_state *state = &session->match.state;
    if (teams->list.count > 0) {
        state->winning_team = leading_team(&session->match);
        return state->winning_team != 0 ? teams->list.items[state->winning_team - 1].text : "";
    }
    const rp_player *leader = leading_player(session);
    state->winner = leader != NULL ? leader->entry.id : 0;
    return leader != NULL ? leader->entry.name : "";
}

void rp_match_conclude(rp_session *session, bool is_finished) {
    const rp_match *match = &session->match;
    const char *winner = is_finished ? decide_winner(session) : "";
    RP_EACH_CONTENDER (player, session) {
        keep_standing(session, player, false, is_finished);
    }
    rp_match_result result = {
        .game = session->wire.game->name,
        .level = session->level != RP_NONE ? rp_session_summarize(session).level : NULL,
        .seconds =
            (double)(rp_session_now(session) - match->state.began_tick) / session->wire.tick_rate,
        .is_finished = is_finished,
        .winner = winner,
        .standings = match->standings.items,
        .standing_count = match->standings.count,
    };
    if (session->options.match_ended != NULL) {
        session->options.match_ended(session->options.context, &result);
    }
    // The store also knows what a player earned before it left and came back.
    RP_EACH_CONTENDER (player, session) {
        rp_career_ask(session, &player->credentials);
    }
}
