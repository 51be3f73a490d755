#include "sim/damage/fates.h"
#include "sim/parts.h"

#include <stdio.h>

static bool is_playing(const rp_session *session) {
    return session->match.state.phase == RP_PHASE_PLAYING;
}

static bool is_under_way(const rp_session *session) {
    return session->referee.mode != NULL &&
           (is_playing(session) || session->match.state.phase == RP_PHASE_WARM_UP);
}

void rp_referee_choose(rp_referee *referee, const rp_mode *mode, const char *difficulty) {
    rp_mode_progress *progress = &referee->progress;
    referee->mode = mode;
    referee->difficulty = rp_difficulty_or_usual(mode, difficulty);
    if (mode != NULL) {
        snprintf(progress->mode, sizeof progress->mode, "%s", mode->name);
        snprintf(progress->difficulty, sizeof progress->difficulty, "%s",
                 referee->difficulty->name);
        progress->wave = rp_min_u32(progress->wave, mode->wave_count);
    }
}

void rp_referee_stage(rp_session *session) {
    rp_referee *referee = &session->referee;
    const rp_game *game = session->wire.game;
    if (referee->mode != NULL) {
        rp_referee_choose(referee, rp_mode_find(game, referee->progress.mode),
                          referee->progress.difficulty);
    }
}

void rp_referee_begin(rp_session *session) {
    rp_referee *referee = &session->referee;
    if (referee->mode == NULL) {
        return;
    }
    memset(&referee->progress, 0, offsetof(rp_mode_progress, mode));
    referee->progress.spare_lives = referee->difficulty->spare_lives;
    referee->is_decided = false;
    rp_waves_begin(session);
    if (is_under_way(session)) {
        rp_module_mode_begin(session);
    }
}

void rp_referee_equip(rp_session *session, const rp_player *player, rp_actor *body) {
    const rp_referee *referee = &session->referee;
    if (referee->mode == NULL) {
        return;
    }
    rp_pawn_apply(&session->world->stage, body, referee->difficulty->player_effects, body->id);
    if (is_under_way(session)) {
        rp_module_mode_hear_spawn(session, player->entry.id, body->id);
    }
}

static bool has_own_life(const rp_session *session, const rp_player *player) {
    uint32_t lives = session->referee.difficulty->lives;
    return lives == 0 || player->entry.deaths < lives;
}

bool rp_referee_grant_life(rp_session *session, const rp_player *player) {
    rp_referee *referee = &session->referee;
    if (referee->mode == NULL || session->match.state.phase == RP_PHASE_WARM_UP ||
        has_own_life(session, player)) {
        return true;
    }
    if (!is_playing(session) || referee->progress.spare_lives == 0) {
        return false;
    }
    referee->progress.spare_lives--;
    return true;
}

static bool is_protected(const rp_session *session, rp_actor_id body) {
    rp_ids pawns = session->referee.mode->protected_pawns;
    uint16_t pawn = rp_body_of(rp_stage_find(&session->world->stage, body)->state)->pawn;
    for (uint32_t index = 0; index < pawns.count; index++) {
        if (pawns.items[index] == pawn) {
            return !rp_death_is_unmasking(session->world, body);
        }
    }
    return false;
}

void rp_referee_hear_death(rp_session *session, const rp_demise *demise) {
    rp_referee *referee = &session->referee;
    if (!is_under_way(session)) {
        return;
    }
    referee->progress.losses += is_protected(session, demise->victim);
    rp_bounties_pay_assists(session, demise);
    rp_module_mode_hear_death(session, demise);
}

static void decide(rp_session *session, rp_fortune outcome) {
    rp_referee *referee = &session->referee;
    if (is_playing(session) && !referee->is_decided) {
        referee->is_decided = true;
        referee->progress.outcome = outcome;
        referee->has_named_winner = false;
        referee->winner = 0;
        referee->winning_team = 0;
    }
}

static bool is_out(const rp_session *session, const rp_player *player) {
    const rp_actor *body = rp_stage_find(&session->world->stage, player->body);
    bool is_alive = body != NULL && !rp_body_of(body->state)->is_dead;
    return !is_alive && !has_own_life(session, player) &&
           session->referee.progress.spare_lives == 0;
}

// Players who fight only each other play until one of them, or one team, is left.
static void judge_survivors(rp_session *session) {
    const rp_player *survivor = NULL;
    bool has_rival = false;
    bool has_beaten_any = false;
    RP_EACH_CONTENDER (player, session) {
        if (!is_out(session, player)) {
            has_rival |=
                survivor != NULL && !rp_are_allies(survivor->entry.team, player->entry.team);
            survivor = player;
        }
    }
    if (survivor == NULL) {
        bool has_enemy = session->referee.mode->on_time != RP_BY_SCORE;
        decide(session, has_enemy ? RP_DEFEAT : RP_BY_SCORE);
        return;
    }
    RP_EACH_CONTENDER (player, session) {
        has_beaten_any |=
            player != survivor && !rp_are_allies(survivor->entry.team, player->entry.team);
    }
    if (!has_rival && has_beaten_any && session->referee.mode->wave_count == 0) {
        uint32_t team = survivor->entry.team;
        rp_mode_finish(session, team == 0 ? survivor->entry.id : 0, team);
    }
}

bool rp_referee_tick(rp_session *session) {
    rp_referee *referee = &session->referee;
    if (!is_under_way(session)) {
        return false;
    }
    if (rp_waves_tick(session)) {
        decide(session, RP_VICTORY);
    }
    rp_module_mode_tick(session);
    if (referee->mode->loss_limit != 0 && referee->progress.losses >= referee->mode->loss_limit) {
        decide(session, RP_DEFEAT);
    }
    if (referee->difficulty->lives != 0) {
        judge_survivors(session);
    }
    return referee->is_decided;
}

void rp_referee_publish(rp_session *session) {
    rp_referee *referee = &session->referee;
    if (referee->mode != NULL &&
        memcmp(&referee->progress, &referee->told, sizeof referee->told) != 0) {
        referee->told = referee->progress;
        rp_players_tell(session, 0,
                        &(rp_letter){.kind = RP_LETTER_PROGRESS, .progress = referee->progress});
    }
}

// To reach the score limit of a mode that the players can lose is to win it.
static rp_fortune outcome_in_time(const rp_session *session) {
    rp_fortune on_time = session->referee.mode->on_time;
    return on_time != RP_BY_SCORE && rp_match_has_reached_limit(session) ? RP_VICTORY : on_time;
}

bool rp_referee_conclude(rp_session *session) {
    rp_referee *referee = &session->referee;
    rp_match_state *state = &session->match.state;
    if (referee->mode == NULL) {
        return false;
    }
    decide(session, outcome_in_time(session));
    rp_referee_publish(session);
    uint32_t teams = referee->mode->teams;
    if (referee->progress.outcome == RP_DEFEAT) {
        state->winning_team = referee->mode->enemy_team;
        return true;
    }
    if (referee->progress.outcome == RP_VICTORY && __builtin_popcount(teams) == 1) {
        state->winning_team = (uint32_t)__builtin_ctz(teams);
        return true;
    }
    state->winner = referee->winner;
    state->winning_team = referee->winning_team;
    return referee->has_named_winner;
}

void rp_mode_finish(rp_session *session, uint32_t player, uint32_t team) {
    rp_referee *referee = &session->referee;
    if (is_playing(session) && !referee->is_decided) {
        decide(session, RP_BY_SCORE);
        referee->has_named_winner = true;
        referee->winner = rp_player_find(session, player) != NULL ? player : 0;
        referee->winning_team = referee->winner == 0 && team <= RP_MAX_TEAMS ? team : 0;
    }
}
