// Hands what happens in the world to those who may know of it.
#include "sim/damage/reports.h"

// A game's mistake can repeat in every tick, for every actor.
static void log_fault(rp_session *session, const char *text) {
    if (rp_session_now(session) >= session->next_fault_tick) {
        session->next_fault_tick = rp_session_now(session) + session->wire.tick_rate;
        rp_session_log(session, "fault %u in the game: %s", session->world->stage.fault_count,
                       text);
    }
}

static void report(void *context, const rp_news *news, rp_visibility audience) {
    rp_session *session = context;
    if (session->options.news != NULL) {
        session->options.news(session->options.context, news);
    }
    rp_player *owner = rp_player_of(session, news->actor);
    if (owner != NULL && !news->is_reminder) {
        rp_encoded_news encoded =
            rp_news_encode(&session->wire, RP_STREAM_OWN, news, rp_session_now(session));
        rp_news_queue_push(&owner->feed.news[RP_STREAM_OWN], &session->world->pool, &encoded);
    }
    const rp_actor *actor = rp_stage_find(&session->world->stage, news->actor);
    uint32_t team = actor != NULL ? rp_body_of(actor->state)->team : 0;
    bool is_for_others = audience == RP_SEEN_BY_ALL || (audience == RP_SEEN_BY_TEAM && team != 0);
    if (audience == RP_SEEN_BY_ALL) {
        rp_session_tap_news(session, news);
    }
    if (is_for_others &&
        !rp_press_publish(&session->press, news, audience == RP_SEEN_BY_TEAM ? team : 0,
                          owner != NULL ? owner->entry.id : 0)) {
        session->world->stage.fault_count++;
        log_fault(session, "a cue was dropped: too many happened between two snapshots");
    }
}

static void on_notice(void *context, const rp_notice *notice, const rp_vec3 *place) {
    rp_session *session = context;
    rp_news news;
    if (session->options.notice != NULL) {
        session->options.notice(session->options.context, notice);
    }
    if (notice->kind == RP_NOTICE_HIT) {
        rp_report_hit(session, notice);
    } else if (notice->kind == RP_NOTICE_EVENT) {
        rp_bounties_hear_event(session, notice);
    } else if (notice->kind == RP_NOTICE_FAULT) {
        log_fault(session, notice->text);
    } else if (rp_news_of_notice(&news, notice, place)) {
        bool is_cue = news.kind != RP_NEWS_ACTIVATION;
        report(session, &news,
               is_cue ? session->wire.game->rules.tags[news.subject].visibility : RP_SEEN_BY_OWNER);
    }
}

rp_observer rp_session_observer(rp_session *session) {
    return (rp_observer){.context = session,
                         .notice = on_notice,
                         .news = report,
                         .died = rp_match_hear_death,
                         .pilot_moved = rp_players_hear_handover,
                         .cutscene_wanted = rp_show_hear_step,
                         .ruin = rp_chronicle_listener(&session->press.chronicle)};
}
