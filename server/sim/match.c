// One match after another: lobby, countdown, warm-up, play and result. A phase that the rules give
// no length is passed over.
#include "sim/parts.h"

static void announce(const rp_session *session) {
    rp_players_tell(session, 0,
                    &(rp_letter){.kind = RP_LETTER_MATCH, .match = session->match.state});
}

static bool is_preparing(const rp_match_state *state) {
    return state->phase == RP_PHASE_LOBBY || state->phase == RP_PHASE_COUNTDOWN ||
           state->phase == RP_PHASE_WARM_UP;
}

bool rp_match_has_bodies(const rp_session *session) {
    uint32_t phase = session->match.state.phase;
    return phase == RP_PHASE_WARM_UP || phase == RP_PHASE_PLAYING || phase == RP_PHASE_ENDED;
}

static void clear_scores(rp_session *session) {
    session->match.standings.count = 0;
    memset(session->match.team_scores, 0, sizeof session->match.team_scores);
    RP_EACH_CONTENDER (player, session) {
        player->entry.score = 0;
        player->entry.deaths = 0;
    }
}

static void clear_field(rp_session *session) {
    RP_EACH_CONTENDER (player, session) {
        rp_life_end(session, player);
    }
    rp_world_begin_match(session->world);
}

static void enter(rp_session *session, rp_phase phase, float seconds) {
    rp_match_state *state = &session->match.state;
    rp_show_abandon(session);
    uint32_t now = rp_session_now(session);
    bool had_bodies = rp_match_has_bodies(session);
    *state =
        (rp_match_state){.phase = phase,
                         .number = state->number + !is_preparing(state),
                         .ends_tick = seconds > 0 ? now + rp_session_ticks(session, seconds) : 0,
                         .began_tick = now};
    announce(session);
    if (had_bodies || rp_match_has_bodies(session)) {
        clear_field(session);
    }
    clear_scores(session);
    rp_referee_begin(session);
    rp_show_begin_phase(session);
    if (rp_match_has_bodies(session)) {
        rp_teams_balance(session);
        RP_EACH_CONTENDER (player, session) {
            rp_life_begin(session, player);
        }
    }
}

static void begin_play(rp_session *session) {
    enter(session, RP_PHASE_PLAYING, rp_session_match(session)->seconds);
    rp_session_log(session, "match %u begins", session->match.state.number);
}

static void begin_warm_up(rp_session *session) {
    float seconds = rp_session_match(session)->warm_up_seconds;
    if (seconds > 0) {
        enter(session, RP_PHASE_WARM_UP, seconds);
    } else {
        begin_play(session);
    }
}

static void begin_countdown(rp_session *session) {
    float seconds = rp_session_match(session)->countdown_seconds;
    if (seconds > 0) {
        enter(session, RP_PHASE_COUNTDOWN, seconds);
    } else {
        begin_warm_up(session);
    }
}

// Those who are away neither count nor hold the others up. A small session needs only to be full.
static bool is_gathered(const rp_session *session, bool needs_ready) {
    uint32_t present_count = 0;
    uint32_t ready_count = 0;
    RP_EACH_CONTENDER (player, session) {
        bool is_present = !rp_player_is(player, RP_ROSTER_AWAY);
        present_count += is_present;
        ready_count += is_present && rp_player_is(player, RP_ROSTER_READY);
    }
    uint32_t least =
        rp_min_u32(rp_session_match(session)->min_players, session->options.max_players);
    return present_count >= least && (!needs_ready || ready_count == present_count);
}

static bool may_leave_lobby(const rp_session *session) {
    return is_gathered(session, rp_session_match(session)->needs_ready);
}

static void prepare_next(rp_session *session) {
    if (may_leave_lobby(session)) {
        begin_countdown(session);
    } else if (session->match.state.phase != RP_PHASE_LOBBY) {
        enter(session, RP_PHASE_LOBBY, 0);
    }
}

void rp_match_admit(rp_session *session, rp_player *player) {
    if (session->match.state.phase == RP_PHASE_WAITING) {
        prepare_next(session);
    } else if (rp_match_has_bodies(session)) {
        rp_life_begin(session, player);
    }
}

void rp_match_dismiss(rp_session *session, rp_player *player) {
    rp_match_state *state = &session->match.state;
    bool is_playing = state->phase == RP_PHASE_PLAYING;
    rp_life_end(session, player);
    if (is_playing) {
        rp_match_keep_leaver(session, player);
    }
    if (rp_next_contender(session, &(uint32_t){0}) != NULL) {
        return;
    }
    rp_show_abandon(session);
    if (is_playing) {
        rp_match_conclude(session, false);
    }
    *state = (rp_match_state){.number = state->number - is_preparing(state)};
    announce(session);
}

// Everyone hears of each change, so a player that makes too many is not heeded.
void rp_match_set_ready(rp_session *session, rp_player *player, bool is_ready) {
    if (is_ready != rp_player_is(player, RP_ROSTER_READY) && rp_message_pay(session, player)) {
        player->entry.flags ^= RP_ROSTER_READY;
        rp_idleness_end(&player->idleness);
        rp_player_publish(session, player);
    }
}

bool rp_match_start(rp_session *session) {
    uint32_t phase = session->match.state.phase;
    if (phase == RP_PHASE_WAITING || phase == RP_PHASE_PLAYING) {
        return false;
    }
    begin_play(session);
    return true;
}

void rp_session_play_mode(rp_session *session) {
    uint32_t now = rp_session_now(session);
    uint32_t ticks = rp_session_ticks(session, rp_session_match(session)->seconds);
    session->match.state = (rp_match_state){
        .phase = RP_PHASE_PLAYING, .number = 1, .ends_tick = now + ticks, .began_tick = now};
    announce(session);
    rp_referee_begin(session);
    rp_show_begin_phase(session);
    RP_EACH_CONTENDER (player, session) {
        rp_actor *body = rp_stage_find(&session->world->stage, player->body);
        player->own_body = player->body;
        player->chosen_pawn = rp_body_of(body->state)->pawn;
        player->chosen_team = player->entry.team;
        rp_player_publish(session, player);
        rp_referee_equip(session, player, body);
    }
}

bool rp_match_end(rp_session *session) {
    rp_match_state *state = &session->match.state;
    if (state->phase != RP_PHASE_PLAYING) {
        return false;
    }
    rp_show_abandon(session);
    rp_match_conclude(session, true);
    rp_world_end_slow_motion(session->world);
    state->phase = RP_PHASE_ENDED;
    state->began_tick = rp_session_now(session);
    state->ends_tick = state->began_tick +
                       rp_session_ticks(session, rp_session_match(session)->intermission_seconds);
    announce(session);
    RP_EACH_CONTENDER (player, session) {
        player->entry.flags &= ~(uint32_t)RP_ROSTER_READY;
    }
    rp_show_end_match(session);
    return true;
}

void rp_match_put_off(rp_session *session, uint32_t ticks) {
    RP_EACH_CONTENDER (player, session) {
        player->respawn_tick = rp_time_after(player->respawn_tick, ticks);
    }
    rp_waves_put_off(session, ticks);
    if (session->match.state.ends_tick != 0) {
        session->match.state.ends_tick += ticks;
        announce(session);
    }
}

bool rp_match_has_reached_limit(const rp_session *session) {
    uint32_t limit = rp_session_match(session)->score_limit;
    uint32_t best = 0;
    RP_EACH_CONTENDER (player, session) {
        uint32_t team = player->entry.team;
        best = rp_max_u32(best, team != 0 ? session->match.team_scores[team] : player->entry.score);
    }
    return limit != 0 && best >= limit;
}

static void tick_preparation(rp_session *session, bool is_due) {
    bool is_counting = session->match.state.phase == RP_PHASE_COUNTDOWN;
    if (is_counting ? !may_leave_lobby(session) : !is_gathered(session, false)) {
        enter(session, RP_PHASE_LOBBY, 0);
    } else if (is_due && is_counting) {
        begin_warm_up(session);
    } else if (is_due) {
        begin_play(session);
    }
}

void rp_match_tick(rp_session *session) {
    if (rp_show_holds(&session->show, RP_HOLDS_CLOCK)) {
        return;
    }
    uint32_t phase = session->match.state.phase;
    bool is_due = rp_session_now(session) >= session->match.state.ends_tick;
    bool is_decided = rp_referee_tick(session);
    bool is_over =
        phase == RP_PHASE_PLAYING && (is_due || is_decided || rp_match_has_reached_limit(session));
    if (rp_match_has_bodies(session)) {
        rp_lives_tick(session);
    }
    if (is_over) {
        rp_match_end(session);
    } else if (phase == RP_PHASE_LOBBY ||
               (phase == RP_PHASE_ENDED && is_due && session->show.waiting_count == 0)) {
        prepare_next(session);
    } else if (phase == RP_PHASE_COUNTDOWN || phase == RP_PHASE_WARM_UP) {
        tick_preparation(session, is_due);
    }
    rp_referee_publish(session);
}
