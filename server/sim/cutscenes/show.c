// The course of a show, from the asking to its end.
#include "base/hash.h"
#include "sim/minds/population.h"
#include "sim/parts.h"
#include "sim/strikes/hits.h"

#include <math.h>
#include <stdio.h>

// A crowd that votes at once is told of that only so often.
enum { TALLIES_IN_SECOND = 5 };

static bool *played_flag(rp_session *session, const rp_cutscene_rules *rules) {
    return &session->show.have_played[rules - session->wire.game->playbill->items];
}

static bool is_pending(const rp_stagehand *show, const rp_cutscene_rules *rules) {
    bool is_found = show->request.rules == rules;
    for (uint32_t index = 0; index < show->waiting_count; index++) {
        is_found |= show->waiting[index].rules == rules;
    }
    return is_found;
}

bool rp_show_ask(rp_session *session, rp_show_request request) {
    rp_stagehand *show = &session->show;
    const rp_cutscene_rules *rules = request.rules;
    bool is_busy = rp_show_is_playing(show) || show->waiting_count > 0;
    if (rules == NULL || !session->plays_cutscenes ||
        (rules->plays_once && *played_flag(session, rules)) || is_pending(show, rules) ||
        (is_busy && !rules->waits_its_turn) || show->waiting_count == RP_MAX_WAITING_SHOWS) {
        return false;
    }
    show->waiting[show->waiting_count++] = request;
    return true;
}

void rp_show_recount(const rp_stagehand *show, void (*tell)(void *context, const rp_letter *letter),
                     void *context) {
    if (show->news.number != 0) {
        tell(context, &(rp_letter){.kind = RP_LETTER_CUTSCENE, .show = show->news});
    }
    for (uint32_t index = 0; show->news.status == RP_SHOW_PLAYING && index < show->news.role_count;
         index++) {
        tell(context, &(rp_letter){.kind = RP_LETTER_ROLE, .role = show->roles[index]});
    }
}

static void tell_everyone(void *session, const rp_letter *letter) {
    rp_players_tell(session, 0, letter);
}

static void publish(rp_session *session) {
    session->show.has_untold_votes = false;
    tell_everyone(session, &(rp_letter){.kind = RP_LETTER_CUTSCENE, .show = session->show.news});
}

// After the start: the first tick that is not before that frame.
static uint32_t ticks_until(const rp_session *session, uint32_t frame) {
    return (uint32_t)ceil((double)frame * session->wire.tick_rate /
                          session->show.request.rules->frame_rate);
}

static void start(rp_session *session) {
    rp_stagehand *show = &session->show;
    show->request = show->waiting[0];
    memmove(show->waiting, show->waiting + 1, --show->waiting_count * sizeof *show->waiting);
    const rp_cutscene_rules *rules = show->request.rules;
    bool is_result = session->match.state.phase == RP_PHASE_ENDED;
    *played_flag(session, rules) = true;
    show->news = (rp_show_news){.number = show->news.number + 1,
                                .start_tick = rp_session_now(session),
                                .ticks = ticks_until(session, rules->frames),
                                .holds = rules->holds | (is_result ? RP_HOLDS_CLOCK : 0),
                                .role_count = rules->role_count};
    snprintf(show->news.name, sizeof show->news.name, "%s", rules->name);
    show->next_beat = 0;
    show->is_skipping = false;
    show->seed = session->world->stage.generator;
    rp_show_cast(session);
    rp_show_lock(session);
    rp_world_end_slow_motion(session->world);
    if (rp_show_holds(show, RP_HOLDS_MINDS)) {
        session->world->held_tick = show->news.start_tick;
        rp_hits_clear(session->world);
    }
    rp_show_count_votes(session);
    show->has_untold_votes = false;
    rp_show_recount(show, tell_everyone, session);
    rp_session_log(session, "cutscene %s begins", rules->name);
}

static void finish(rp_session *session, rp_show_status status) {
    rp_stagehand *show = &session->show;
    uint32_t ticks = rp_session_now(session) - show->news.start_tick;
    // Whatever was drawn meanwhile, what follows depends only on what came before.
    session->world->stage.generator = rp_hash_pair(show->seed, RP_MAX_CUTSCENE_EVENTS);
    rp_show_unlock(session);
    if (rp_show_holds(show, RP_HOLDS_MINDS)) {
        session->world->held_tick = 0;
        rp_population_put_off(session->world, ticks);
    }
    if (rp_show_holds(show, RP_HOLDS_CLOCK)) {
        rp_match_put_off(session, ticks);
    }
    show->request.rules = NULL;
    show->news.status = status;
    publish(session);
}

// Watched or skipped, the world has a tick after each frame's events, in which to settle deaths
// and deal damage.
static void advance(rp_session *session) {
    rp_stagehand *show = &session->show;
    const rp_cutscene_rules *rules = show->request.rules;
    uint32_t passed =
        show->is_skipping ? RP_NEVER : rp_session_now(session) - show->news.start_tick;
    rp_show_place_roles(session);
    if (show->next_beat == rules->beat_count) {
        if (passed >= show->news.ticks) {
            finish(session, show->is_skipping ? RP_SHOW_SKIPPED : RP_SHOW_ENDED);
        }
    } else if (passed >= ticks_until(session, rules->beats[show->next_beat].frame)) {
        rp_show_run_beats(session);
    }
}

static void play(rp_session *session) {
    rp_stagehand *show = &session->show;
    rp_show_follow_players(session);
    rp_show_lock(session);
    rp_show_count_votes(session);
    if (show->has_untold_votes &&
        rp_session_now(session) % (session->wire.tick_rate / TALLIES_IN_SECOND) == 0) {
        publish(session);
    }
    advance(session);
}

void rp_show_tick(rp_session *session) {
    rp_stagehand *show = &session->show;
    if (session->wire.game->playbill == NULL) {
        return;
    }
    if (rp_show_is_playing(show)) {
        play(session);
    } else {
        rp_show_watch_triggers(session);
    }
    bool awaits_bodies = session->referee.is_bearing && rp_session_is_in_match(session);
    if (!rp_show_is_playing(show) && show->waiting_count > 0 && !awaits_bodies) {
        start(session);
        advance(session);
    }
}

static void cut_short(rp_session *session) {
    rp_stagehand *show = &session->show;
    while (show->next_beat < show->request.rules->beat_count) {
        rp_show_run_beats(session);
    }
    finish(session, RP_SHOW_ABANDONED);
}

void rp_show_abandon(rp_session *session) {
    if (rp_show_is_playing(&session->show)) {
        cut_short(session);
    }
    session->show.waiting_count = 0;
}

static void renumber_played(rp_stagehand *show, const rp_playbill *before, const rp_game *game) {
    bool have_played[RP_MAX_CUTSCENES] = {0};
    for (uint32_t number = 0; before != NULL && number < before->count; number++) {
        const rp_cutscene_rules *rules = rp_cutscene_rules_find(game, before->items[number].name);
        if (rules != NULL) {
            have_played[rules - game->playbill->items] = show->have_played[number];
        }
    }
    memcpy(show->have_played, have_played, sizeof have_played);
}

void rp_show_reload(rp_session *session, const rp_game *game) {
    rp_stagehand *show = &session->show;
    if (rp_show_is_playing(show)) {
        const rp_cutscene_rules *rules = rp_cutscene_rules_find(game, show->request.rules->name);
        if (rules != NULL && rp_value_equal(rules->resolved, show->request.rules->resolved)) {
            show->request.rules = rules;
        } else {
            cut_short(session);
        }
    }
    uint32_t kept = 0;
    for (uint32_t index = 0; index < show->waiting_count; index++) {
        rp_show_request request = show->waiting[index];
        request.rules = rp_cutscene_rules_find(game, request.rules->name);
        show->waiting[kept] = request;
        kept += request.rules != NULL;
    }
    show->waiting_count = kept;
    renumber_played(show, session->wire.game->playbill, game);
}
