// The scores, the standings and the winner of a match.
#include "sim/damage/reports.h"

static uint32_t saturated_sum(uint32_t score, int32_t points) {
    int64_t sum = (int64_t)score + points;
    return sum < 0 ? 0 : (uint32_t)(sum < INT32_MAX ? sum : INT32_MAX);
}

void rp_match_add_score(rp_session *session, rp_player *player, int32_t points) {
    uint32_t *team_score = &session->match.team_scores[player->entry.team];
    *team_score = saturated_sum(*team_score, points);
    player->entry.score = saturated_sum(player->entry.score, points);
}

void rp_match_hear_death(void *context, const rp_demise *demise) {
    rp_session *session = context;
    uint32_t phase = session->match.state.phase;
    bool is_playing = phase == RP_PHASE_PLAYING || phase == RP_PHASE_WARM_UP;
    rp_player *victim = rp_player_find(session, demise->pilot);
    rp_player *killer = rp_player_find(session, demise->credit.killer.pilot);
    int32_t worth =
        is_playing && killer != NULL ? rp_bounty_of_death(session, demise, victim, killer) : 0;
    rp_death death = {0};
    if (victim != NULL) {
        victim->entry.deaths += is_playing;
        death.victim = victim->entry.id;
        death.victim_deaths = victim->entry.deaths;
    }
    if (killer != NULL) {
        rp_match_add_score(session, killer, worth);
        death.killer = killer->entry.id;
        death.killer_score = killer->entry.score;
    }
    if (victim != NULL || worth != 0) {
        rp_players_tell(session, 0, &(rp_letter){.kind = RP_LETTER_DEATH, .death = death});
    }
    rp_report_kill(session, demise);
    rp_player_catch_up(session, victim);
    rp_player_catch_up(session, killer);
    rp_referee_hear_death(session, demise);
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

static void choose_by_score(rp_session *session) {
    rp_match_state *state = &session->match.state;
    if (rp_mode_teams(session->wire.game, session->referee.mode) != 0) {
        state->winning_team = leading_team(&session->match);
    } else {
        const rp_player *leader = leading_player(session);
        state->winner = leader != NULL ? leader->entry.id : 0;
    }
}

static const char *decide_winner(rp_session *session) {
    const rp_names *teams = &session->wire.game->team_names;
    const rp_match_state *state = &session->match.state;
    if (!rp_referee_conclude(session)) {
        choose_by_score(session);
    }
    if (state->winning_team != 0 && state->winning_team <= teams->list.count) {
        return teams->list.items[state->winning_team - 1].text;
    }
    const rp_player *winner = rp_player_find(session, state->winner);
    return winner != NULL ? winner->entry.name : "";
}

static const char *or_null(const char *text) {
    return text[0] != '\0' ? text : NULL;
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
        .mode = or_null(session->referee.progress.mode),
        .difficulty = or_null(session->referee.progress.difficulty),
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
