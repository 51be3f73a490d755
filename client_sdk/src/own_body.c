// Keeps what the frontend sees of the player's body in step with the prediction.
#include "src/play.h"

// A correction fades to a third in this time. One that is longer is a teleport, and is not hidden.
static const double smoothing_seconds = 0.1;
static const float longest_smoothed_metres = 3;

// In this time, a ragdoll's is all but gone.
static const float ragdoll_smoothing_seconds = 0.45F;

static rp_facts *gather_facts(rp_play *play) {
    rp_prediction *prediction = &play->prediction;
    rp_facts_gather(&play->draft, &prediction->stage, prediction->actor.state, play->player,
                    RP_SEEN_BY_OWNER);
    return rp_facts_finish(&play->pool, &play->draft, prediction->facts);
}

static void leave(rp_play *play) {
    rp_prediction *prediction = &play->prediction;
    rp_cues_clear(play, &play->own_cues);
    rp_post_actor(play, RP_EVENT_ACTOR_LEFT, prediction->actor.id);
    rp_facts_drop(&play->pool, prediction->facts);
    rp_animation_forget(play, &prediction->animation);
    prediction->facts = NULL;
    prediction->last_body = prediction->actor.id;
    rp_prediction_place(play, 0, 0, NULL);
}

// Input that was on its way has already turned a new body from the way that it was spawned.
static uint16_t yaw_to_take(const rp_play *play, const rp_state *state) {
    uint32_t age = rp_clock_time(&rp_header_of(state)->clock, rp_play_newest_tick(play));
    return age < play->wire.tick_rate ? rp_body_of(state)->first_yaw
                                      : rp_body_of(state)->steering.yaw;
}

static void enter(rp_play *play, rp_actor_id body, const rp_state *state) {
    rp_prediction *prediction = &play->prediction;
    rp_prediction_place(play, 0, body, state);
    prediction->facts = gather_facts(play);
    prediction->error = (rp_own_error){0};
    // Until the frontend says otherwise, it faces the way that it was spawned.
    if (body != play->returning_body) {
        play->hands.steering.yaw = yaw_to_take(play, state);
    }
    rp_post_actor(play, RP_EVENT_ACTOR_ENTERED, body);
    rp_voices_note(play, body, NULL, prediction->facts);
}

void rp_own_body_change(rp_play *play, rp_actor_id body, const rp_state *state) {
    if (body == play->prediction.actor.id) {
        return;
    }
    rp_prediction_place(play, 1, 0, NULL);
    if (play->prediction.actor.id != 0) {
        leave(play);
    }
    if (body != 0) {
        enter(play, body, state);
    }
}

void rp_own_body_swap(rp_play *play) {
    rp_prediction *prediction = &play->prediction;
    rp_facts_drop(&play->pool, prediction->facts);
    rp_animation_forget(play, &prediction->animation);
    prediction->facts = NULL;
    prediction->last_body = prediction->actor.id;
    rp_prediction_swap_places(play);
    prediction->actor.has_news = true;
    prediction->facts = gather_facts(play);
    prediction->error = (rp_own_error){0};
}

// One that a rollback has undone stays until the server has had its say: it may only be late.
static void remove_ended_cues(rp_play *play) {
    for (uint32_t index = play->own_cues.count; index-- > 0;) {
        const rp_shown_cue *cue = &play->own_cues.items[index];
        rp_notice lasting;
        if (!rp_cue_find_own(play, &play->prediction.actor, cue->name, &lasting) &&
            !rp_promises_await_cue(play, cue->event.key)) {
            rp_cues_remove(play, &play->own_cues, cue->name);
        }
    }
}

static void show_if_missing(rp_play *play, const rp_notice *cue) {
    uint32_t name = rp_lasting_cue_removal(*cue).cause;
    if (!rp_cues_have(&play->own_cues, name)) {
        rp_news news;
        rp_news_of_notice(&news, cue, NULL);
        rp_cues_show(play, &play->own_cues,
                     (rp_shown_cue){rp_cue_of(play, &news, cue->cause), name}, RP_CUE_PRESENT);
    }
}

static void show_missing_cues(rp_play *play) {
    const rp_rules *rules = rp_play_rules(play);
    const rp_actor *actor = &play->prediction.actor;
    RP_EACH_EFFECT (active, actor->state) {
        uint32_t count = active->is_on ? rules->effects[active->effect].cues.count : 0;
        for (uint32_t index = 0; index < count; index++) {
            rp_notice cue = rp_lasting_cue(rules, actor->id, active, index);
            show_if_missing(play, &cue);
        }
    }
}

static void fade(rp_own_error *error, double seconds) {
    float metres = rp_vec3_length(error->place);
    float radians = rp_vec3_length(error->turn) + fabsf(error->yaw) + fabsf(error->pitch);
    bool is_smoothed = metres + radians > 1e-4F && metres <= longest_smoothed_metres;
    float left = is_smoothed ? (float)exp(-seconds / smoothing_seconds) : 0;
    *error = (rp_own_error){.place = rp_vec3_scale(error->place, left),
                            .turn = rp_vec3_scale(error->turn, left),
                            .yaw = error->yaw * left,
                            .pitch = error->pitch * left};
}

static void settle(rp_follower *error, float seconds) {
    rp_follow(error, (rp_vec3){0}, ragdoll_smoothing_seconds, seconds);
    if (rp_vec3_length(error->value) + rp_vec3_length(error->velocity) < 1e-3F) {
        *error = (rp_follower){0};
    }
}

static void fade_softly(rp_own_error *error, float seconds) {
    rp_follower place = {error->place, error->drift};
    settle(&place, seconds);
    settle(&error->hips, seconds);
    settle(&error->tumble, seconds);
    error->place = place.value;
    error->drift = place.velocity;
}

static bool is_ragdoll(const rp_prediction *prediction) {
    return prediction->actor.state != NULL && rp_body_of(prediction->actor.state)->is_fallen;
}

void rp_own_body_show(rp_play *play) {
    rp_prediction *prediction = &play->prediction;
    if (is_ragdoll(prediction) &&
        rp_vec3_length(prediction->error.place) <= longest_smoothed_metres) {
        fade_softly(&prediction->error, (float)play->elapsed);
    } else {
        fade(&prediction->error, play->elapsed);
    }
    if (prediction->actor.state == NULL) {
        return;
    }
    remove_ended_cues(play);
    if (prediction->actor.has_news) {
        prediction->actor.has_news = false;
        show_missing_cues(play);
        rp_facts *before = prediction->facts;
        prediction->facts = gather_facts(play);
        rp_changes_post(play, prediction->actor.id, before, prediction->facts);
        rp_voices_note(play, prediction->actor.id, before, prediction->facts);
        rp_facts_drop(&play->pool, before);
    }
    rp_animation_follow(play, &prediction->animation, prediction->actor.id, prediction->facts,
                        prediction->stage.tick - 1.0 + prediction->fraction);
}
