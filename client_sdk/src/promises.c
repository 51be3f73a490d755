// Tells the frontend once of each cue, activation, projectile and zone of the player's own, however
// often prediction runs it and whether or not the server's news of it follows. They are matched by
// cause, which has no tick in it.
#include "src/bounds.h"
#include "src/play.h"

static bool is_refusal(const rp_news *news) {
    return news->kind == RP_NEWS_ACTIVATION && news->verdict.answer != RP_ANSWER_ACTIVATED;
}

static rp_promise *find(const rp_play *play, const rp_news *news, bool refusal,
                        bool is_claimed_too) {
    for (uint32_t index = 0; index < play->promises.count; index++) {
        rp_promise *promise = &play->promises.items[index];
        if (promise->news.cause == news->cause && promise->news.kind == news->kind &&
            is_refusal(&promise->news) == refusal && (is_claimed_too || !promise->is_claimed)) {
            return promise;
        }
    }
    return NULL;
}

static void strike_off(rp_play *play, rp_promise *promise) {
    rp_promise *end = play->promises.items + --play->promises.count;
    memmove(promise, promise + 1, (size_t)(end - promise) * sizeof *promise);
}

static void post_activation(rp_play *play, const rp_news *news, rp_activation_phase phase,
                            rp_verdict verdict) {
    rp_activation_event event = {.phase = phase,
                                 .ability = rp_id_of(play, RP_KIND_ABILITY, news->subject),
                                 .key = news->cause,
                                 .obstacle = rp_obstacle_of(play, verdict)};
    rp_mailbox_post(play->mailbox, &(rp_event){.kind = RP_EVENT_ACTIVATION, .activation = event});
}

static uint32_t removal_cause(const rp_news *added) {
    return rp_lasting_cue_removal((rp_notice){.cause = added->cause}).cause;
}

// In the tick of a handover, the new body's cues come just before it is shown as the player's.
static bool keeps_cues_of(const rp_prediction *prediction, rp_actor_id actor) {
    return actor == prediction->actors[prediction->is_replaying ? 0 : prediction->piloted].id;
}

static void announce_cue(rp_play *play, const rp_news *news, bool is_predicted) {
    rp_shown_cue cue = {rp_cue_of(play, news, news->cause), removal_cause(news)};
    cue.event.is_predicted = is_predicted;
    if (news->kind == RP_NEWS_CUE_EXECUTED) {
        rp_cue_post(play, cue.event, RP_CUE_EXECUTED);
    } else if (keeps_cues_of(&play->prediction, cue.event.target) &&
               !rp_cues_have(&play->own_cues, cue.name)) {
        rp_cues_show(play, &play->own_cues, cue, RP_CUE_ADDED);
    }
}

static void announce(rp_play *play, const rp_news *news, bool is_predicted) {
    if (is_refusal(news)) {
        post_activation(play, news, RP_ACTIVATION_REFUSED, news->verdict);
    } else if (news->kind == RP_NEWS_ACTIVATION) {
        post_activation(play, news, is_predicted ? RP_ACTIVATION_PREDICTED : RP_ACTIVATION_STARTED,
                        news->verdict);
    } else if (news->kind == RP_NEWS_LAUNCH) {
        rp_shots_begin(play, news, is_predicted);
    } else {
        announce_cue(play, news, is_predicted);
    }
}

void rp_promises_predict(rp_play *play, const rp_news *news) {
    if (news->kind == RP_NEWS_CUE_REMOVED) {
        rp_cues_remove(play, &play->own_cues, news->cause);
        return;
    }
    rp_promise *promise = find(play, news, is_refusal(news), false);
    if (promise == NULL) {
        // If a press that once succeeded is now refused, the server's word on it will follow.
        if ((is_refusal(news) && play->prediction.is_replaying) ||
            play->promises.count == RP_MAX_PROMISES) {
            return;
        }
        announce(play, news, true);
        promise = RP_LIST_PUSH(play->promises);
        promise->news = *news;
    }
    promise->tick = play->prediction.stage.tick;
    promise->is_claimed = true;
}

static void keep(rp_play *play, const rp_news *promised, const rp_news *news) {
    if (is_refusal(promised)) {
        return;
    }
    if (news->kind == RP_NEWS_ACTIVATION) {
        post_activation(play, news,
                        is_refusal(news) ? RP_ACTIVATION_REJECTED : RP_ACTIVATION_CONFIRMED,
                        news->verdict);
    } else if (news->kind == RP_NEWS_LAUNCH) {
        rp_shots_confirm(play, news);
    }
}

static void confirm(rp_play *play, const rp_news *news) {
    if (news->kind == RP_NEWS_CUE_REMOVED) {
        rp_cues_remove(play, &play->own_cues, news->cause);
        return;
    }
    // The frontend hears of a move when it is shown, which may have been a round trip ago.
    bool is_move = news->kind == RP_NEWS_CONTROL && news->control.kind == RP_CONTROL_NEWS_MOVED;
    if (is_move || rp_report_show(play, news)) {
        return;
    }
    rp_promise *promise = find(play, news, false, true);
    if (promise == NULL && is_refusal(news)) {
        promise = find(play, news, true, true);
    }
    if (promise == NULL) {
        announce(play, news, false);
    } else {
        keep(play, &promise->news, news);
        strike_off(play, promise);
    }
}

void rp_promises_confirm(rp_play *play, const rp_news *news) {
    rp_shots_split(play, news, confirm);
}

void rp_promises_unclaim(rp_play *play) {
    rp_shots_rewind(play);
    for (uint32_t index = 0; index < play->promises.count; index++) {
        play->promises.items[index].is_claimed = false;
    }
}

// The server never mentioned it, so the corrected state is the best witness of why.
static rp_verdict likely_obstacle(rp_play *play, uint16_t ability) {
    rp_verdict verdict = {0};
    if (play->prediction.actor.state != NULL) {
        verdict = rp_prediction_check(play, ability);
    }
    return verdict.answer != RP_ANSWER_ACTIVATED ? verdict
                                                 : (rp_verdict){.answer = RP_ANSWER_NOT_TRIGGERED};
}

static void revoke(rp_play *play, const rp_news *news) {
    if (news->kind == RP_NEWS_ACTIVATION) {
        post_activation(play, news, RP_ACTIVATION_REJECTED, likely_obstacle(play, news->subject));
    } else if (news->kind == RP_NEWS_LAUNCH) {
        rp_shots_revoke(play, news->cause);
    } else {
        rp_cue_event cue = rp_cue_of(play, news, news->cause);
        cue.is_predicted = true;
        rp_cues_remove(play, &play->own_cues, removal_cause(news));
        rp_others_remove_cue(play, news->actor, cue.key);
        rp_cue_post(play, cue, RP_CUE_REVOKED);
    }
}

void rp_promises_judge(rp_play *play, uint32_t tick, bool gets_benefit_of_doubt) {
    uint32_t kept = 0;
    for (uint32_t index = 0; index < play->promises.count; index++) {
        const rp_promise *promise = &play->promises.items[index];
        if (promise->tick > tick) {
            play->promises.items[kept++] = *promise;
        } else if (is_refusal(&promise->news)) {
            continue;
        } else if (!gets_benefit_of_doubt) {
            revoke(play, &promise->news);
        } else if (promise->news.kind == RP_NEWS_ACTIVATION) {
            post_activation(play, &promise->news, RP_ACTIVATION_CONFIRMED, promise->news.verdict);
        }
    }
    play->promises.count = kept;
}

bool rp_promises_await_cue(const rp_play *play, uint32_t cause) {
    return find(play, &(rp_news){.kind = RP_NEWS_CUE_ADDED, .cause = cause}, false, false) != NULL;
}
