// What deeds are worth.
#include "sim/damage/reports.h"

static const rp_scoring *scoring_of(const rp_session *session) {
    static const rp_scoring usual = {.player_kill = 1};
    return session->referee.mode != NULL ? &session->referee.mode->scoring : &usual;
}

static bool is_scoring(const rp_session *session) {
    uint32_t phase = session->match.state.phase;
    return phase == RP_PHASE_PLAYING || phase == RP_PHASE_WARM_UP;
}

static const rp_bounty *bounty_on(const rp_bounties *bounties, uint16_t pawn) {
    for (uint32_t index = 0; index < bounties->count; index++) {
        if (bounties->items[index].subject == pawn) {
            return &bounties->items[index];
        }
    }
    return NULL;
}

int32_t rp_bounty_of_death(const rp_session *session, const rp_demise *demise,
                           const rp_player *victim, const rp_player *killer) {
    const rp_scoring *scoring = scoring_of(session);
    if (victim != NULL) {
        return rp_are_allies(killer->entry.team, victim->entry.team) ? scoring->ally_kill
                                                                     : scoring->player_kill;
    }
    if (session->referee.mode != NULL && rp_death_is_unmasking(session->world, demise->victim)) {
        return 0;
    }
    const rp_state *state = rp_stage_find(&session->world->stage, demise->victim)->state;
    const rp_bounty *bounty = bounty_on(&scoring->pawns, rp_body_of(state)->pawn);
    if (bounty != NULL) {
        return bounty->points;
    }
    return rp_are_allies(killer->entry.team, rp_body_of(state)->team)
               ? scoring->ally_kill
               : (int32_t)rp_defence_of(session->wire.game, state)->score;
}

static void pay(rp_session *session, rp_player *player, int32_t points) {
    if (points != 0 && is_scoring(session) && player != NULL &&
        !rp_player_is(player, RP_ROSTER_SPECTATOR)) {
        rp_match_add_score(session, player, points);
        rp_death score = {.killer = player->entry.id, .killer_score = player->entry.score};
        rp_players_tell(session, 0, &(rp_letter){.kind = RP_LETTER_DEATH, .death = score});
    }
}

void rp_bounties_pay_assists(rp_session *session, const rp_demise *demise) {
    int32_t points = scoring_of(session)->assist;
    for (uint32_t index = 0; points != 0 && index < RP_MAX_ASSISTS; index++) {
        rp_player *helper = rp_player_find(session, demise->credit.assists[index]);
        if (helper != NULL &&
            rp_bounty_of_death(session, demise, rp_player_find(session, demise->pilot), helper) >
                0) {
            pay(session, helper, points);
        }
    }
}

void rp_bounties_hear_event(rp_session *session, const rp_notice *notice) {
    const rp_bounties *events = &scoring_of(session)->events;
    for (uint32_t index = 0; index < events->count; index++) {
        const rp_bounty *bounty = &events->items[index];
        if (rp_tag_matches(&session->wire.game->rules, notice->subject, bounty->subject)) {
            pay(session, rp_player_of(session, notice->actor), bounty->points);
        }
    }
}

void rp_mode_award(rp_session *session, uint32_t player, uint32_t points) {
    pay(session, rp_player_find(session, player), (int32_t)rp_min_u32(points, INT32_MAX));
}
