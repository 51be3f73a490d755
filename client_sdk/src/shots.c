// Hands each strike that is predicted, or told of, to the file that shows its form.
#include "combat/strike_start.h"
#include "src/play.h"

static const float fading_seconds = 0.12F;

rp_shot_origin rp_shot_origin_of(const rp_news *news, bool is_predicted) {
    return (rp_shot_origin){.launch = news->strike.volley.first,
                            .striker = news->actor & RP_SHORT_ID_MASK,
                            .cause = news->cause,
                            .number = news->subject,
                            .has_number = !is_predicted,
                            .is_predicted = is_predicted};
}

bool rp_shot_is_named_by(const rp_shot_origin *origin, const rp_news *news) {
    return origin->has_number && origin->number == news->subject && origin->striker == news->actor;
}

float rp_shot_ticks(const rp_play *play, const rp_shot_origin *origin) {
    const rp_prediction *prediction = &play->prediction;
    double now = origin->is_predicted ? prediction->stage.tick - 1.0 + prediction->fraction
                                      : play->others.tick;
    return (float)fmax(now - origin->launch.tick + 1, 0);
}

bool rp_shot_has_outlived_match(const rp_play *play, const rp_shot_origin *origin) {
    uint32_t restart = play->shots.restart_tick;
    return origin->launch.tick <= restart &&
           rp_shot_ticks(play, origin) > (float)(restart - origin->launch.tick + 1);
}

rp_vec3 rp_shot_fade(const rp_play *play, rp_vec3 error) {
    return rp_vec3_scale(error, fading_seconds / (fading_seconds + (float)play->elapsed));
}

rp_id rp_shot_ability(const rp_play *play, const rp_strike *strike) {
    return strike->ability != NULL
               ? rp_id_of(play, RP_KIND_ABILITY,
                          (uint32_t)(strike->ability - rp_play_rules(play)->abilities))
               : 0;
}

rp_strike_info rp_strike_info_of(rp_play *play, const rp_strike *strike, rp_strike_form form,
                                 rp_actor_id owner) {
    return (rp_strike_info){.id = ++play->shots.last_id,
                            .form = form,
                            .owner = owner,
                            .ability = rp_shot_ability(play, strike),
                            .look = rp_id_of(play, RP_KIND_TAG, strike->look),
                            .radius = strike->radius};
}

void rp_strike_post(rp_play *play, rp_strike_phase phase, const rp_strike_info *info) {
    rp_mailbox_post(play->mailbox, &(rp_event){.kind = RP_EVENT_STRIKE,
                                               .strike = {.phase = phase, .info = *info}});
}

// The server sends only the cause of a volley's first, so the rest are named as it will name them.
static uint32_t join_volley(rp_shots *shots, const rp_launch *launch, uint32_t cause) {
    if (shots->volley.count == 0 || !rp_volley_add(&shots->volley, launch)) {
        shots->volley = (rp_volley){.first = *launch, .count = 1};
        shots->volley_cause = cause;
    }
    return rp_pellet_cause(shots->volley_cause, shots->volley.count - 1);
}

static void promise(rp_play *play, const rp_step *step, const rp_launch *launch) {
    bool is_pellet = launch->strike->kind == RP_STRIKE_PROJECTILE;
    rp_news news = {.kind = RP_NEWS_LAUNCH,
                    .actor = step->actor->id,
                    .cause =
                        is_pellet ? join_volley(&play->shots, launch, step->cause) : step->cause,
                    .strike = {.topic = RP_TOLD_VOLLEY, .volley = {.first = *launch, .count = 1}}};
    rp_promises_predict(play, &news);
}

void rp_shots_predict(rp_play *play, const rp_step *step, const rp_strike_deed *deed) {
    const rp_strike *strike = deed->strike;
    rp_actor_id target = rp_strike_target(step, strike);
    rp_capsule capsule;
    const rp_capsule *seen =
        target != 0 && rp_shot_capsule(play, target, &capsule) ? &capsule : NULL;
    rp_aim aim = deed->aim;
    if (strike->look == RP_NONE || !rp_strike_place(step, strike, seen, &aim)) {
        return;
    }
    if (strike->kind == RP_STRIKE_HITSCAN) {
        rp_flashes_predict_hitscan(play, step, strike, &aim);
    } else if (strike->kind == RP_STRIKE_AREA) {
        rp_flashes_predict_area(play, strike, step->actor->id, step->cause, aim.origin);
    } else if (strike->kind != RP_STRIKE_BEAM) {
        rp_launch launch = rp_launch_of(strike, &aim, step->stage->tick);
        launch.target = rp_strike_locks_on(step, strike, seen, &aim) ? target : 0;
        promise(play, step, &launch);
    }
}

void rp_shots_rewind(rp_play *play) {
    play->shots.volley.count = 0;
}

void rp_shots_split(rp_play *play, const rp_news *news, void (*take)(rp_play *, const rp_news *)) {
    if (news->kind != RP_NEWS_LAUNCH || news->strike.topic != RP_TOLD_VOLLEY) {
        take(play, news);
        return;
    }
    for (uint32_t index = 0; index < news->strike.volley.count; index++) {
        rp_news pellet = *news;
        pellet.cause = news->cause != 0 ? rp_pellet_cause(news->cause, index) : 0;
        pellet.subject = rp_strike_number(news->subject + index);
        pellet.strike.volley =
            (rp_volley){.first = rp_volley_launch(&news->strike.volley, index), .count = 1};
        take(play, &pellet);
    }
}

static rp_strike_kind kind_of(const rp_news *news) {
    return news->strike.topic == RP_TOLD_TRACER ? RP_STRIKE_HITSCAN
                                                : news->strike.volley.first.strike->kind;
}

void rp_shots_begin(rp_play *play, const rp_news *news, bool is_predicted) {
    if (kind_of(news) == RP_STRIKE_PROJECTILE) {
        rp_flights_begin(play, news, is_predicted);
    } else if (kind_of(news) == RP_STRIKE_ZONE) {
        rp_shown_zones_begin(play, news, is_predicted);
    } else {
        rp_flashes_hear(play, news);
    }
}

void rp_shots_confirm(rp_play *play, const rp_news *news) {
    if (kind_of(news) == RP_STRIKE_PROJECTILE) {
        rp_flights_confirm(play, news);
    } else if (kind_of(news) == RP_STRIKE_ZONE) {
        rp_shown_zones_confirm(play, news);
    }
}

void rp_shots_revoke(rp_play *play, uint32_t cause) {
    rp_flights_revoke(play, cause);
    rp_shown_zones_revoke(play, cause);
}

static void begin_as_told(rp_play *play, const rp_news *news) {
    rp_shots_begin(play, news, false);
}

void rp_shots_launch(rp_play *play, const rp_news *news) {
    rp_shots_split(play, news, begin_as_told);
}

void rp_shots_hit(rp_play *play, const rp_news *news) {
    if (news->strike.topic == RP_TOLD_ZONE_END) {
        rp_shown_zones_hear_end(play, news);
    } else {
        rp_flights_hear(play, news);
    }
}

void rp_shots_advance(rp_play *play) {
    rp_flashes_advance(play);
    rp_flights_advance(play);
    rp_shown_zones_advance(play);
    rp_shown_beams_advance(play);
    play->shots.has_bounds = false;
}

void rp_shots_clear(rp_play *play) {
    rp_flights_clear(play);
    rp_shown_zones_clear(play);
    rp_shown_beams_clear(play);
    play->shots.flashes.count = 0;
    play->shots.restart_tick = 0;
}

void rp_shots_release(rp_play *play) {
    rp_free(play->shots.projectiles.items);
    rp_free(play->shots.flashes.items);
    rp_free(play->shots.zones.items);
    rp_free(play->shots.beams.items);
    rp_free(play->shots.echoes.items);
    rp_free(play->shots.bounds.items);
}
