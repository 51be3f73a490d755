// Flies projectiles from their launches. The player's own fly on the predicted clock and stop at
// whoever they are seen to touch; the others' fly on the clock behind, and the server says whom
// they hit.
#include "src/play.h"

static float ticks_in_flight(const rp_play *play, const rp_shot *shot) {
    const rp_prediction *prediction = &play->prediction;
    double now = shot->is_predicted ? prediction->stage.tick - 1.0 + prediction->fraction
                                    : play->others.tick;
    return (float)fmax(now - shot->launch.tick + 1, 0);
}

rp_projectile_info rp_shot_info(const rp_play *play, const rp_shot *shot) {
    const rp_strike *strike = shot->launch.strike;
    float seconds =
        rp_min(ticks_in_flight(play, shot) / (float)play->wire.tick_rate, strike->seconds);
    uint32_t ability = strike->ability != NULL
                           ? (uint32_t)(strike->ability - rp_play_rules(play)->abilities)
                           : RP_NONE;
    rp_projectile_info info = {.id = shot->id,
                               .owner = shot->owner,
                               .ability = rp_id_of(RP_KIND_ABILITY, ability),
                               .look = rp_id_of(RP_KIND_TAG, strike->look),
                               .position = rp_vector_of(rp_flight_position(&shot->flight, seconds)),
                               .velocity = rp_vector_of(shot->flight.velocity),
                               .radius = strike->radius};
    info.velocity.y -= strike->gravity * seconds;
    return info;
}

static void post(rp_play *play, rp_projectile_event event) {
    rp_mailbox_post(play->mailbox, &(rp_event){.kind = RP_EVENT_PROJECTILE, .projectile = event});
}

// `place` may be NULL, for where it is.
static void end(rp_play *play, rp_shot *shot, rp_flight_phase phase, rp_actor_id victim,
                const rp_vec3 *place) {
    rp_projectile_event event = {phase, victim, rp_shot_info(play, shot)};
    if (place != NULL) {
        event.info.position = rp_vector_of(*place);
    }
    post(play, event);
    *shot = play->shots.items[--play->shots.count];
}

void rp_shots_launch(rp_play *play, const rp_news *news, bool is_predicted) {
    if (play->shots.count == 2 * RP_MAX_PROJECTILES) {
        return;
    }
    rp_shot *shot = RP_LIST_PUSH(play->shots);
    *shot = (rp_shot){.launch = news->launch,
                      .flight = rp_flight_of(&news->launch),
                      .id = ++play->shot_count,
                      .owner = rp_shown_id(play, news->actor),
                      .cause = news->cause,
                      .number = news->subject,
                      .has_number = !is_predicted,
                      .is_predicted = is_predicted};
    rp_projectile_event event = {RP_FLIGHT_LAUNCHED, 0, rp_shot_info(play, shot)};
    event.info.position = rp_vector_of(shot->flight.origin);
    post(play, event);
}

void rp_shots_predict(rp_play *play, const rp_step *step, const rp_strike_deed *deed) {
    if (deed->strike->kind == RP_STRIKE_PROJECTILE) {
        rp_promises_predict(play, &(rp_news){.kind = RP_NEWS_LAUNCH,
                                             .actor = step->actor->id,
                                             .cause = step->cause,
                                             .launch = rp_launch_of(deed, step->stage->tick)});
    }
}

static rp_shot *find_unconfirmed(const rp_play *play, uint32_t cause) {
    for (uint32_t index = 0; index < play->shots.count; index++) {
        if (!play->shots.items[index].has_number && play->shots.items[index].cause == cause) {
            return &play->shots.items[index];
        }
    }
    return NULL;
}

void rp_shots_confirm(rp_play *play, const rp_news *news) {
    rp_shot *shot = find_unconfirmed(play, news->cause);
    if (shot != NULL) {
        shot->number = news->subject;
        shot->has_number = true;
    }
}

void rp_shots_revoke(rp_play *play, uint32_t cause) {
    rp_shot *shot = find_unconfirmed(play, cause);
    if (shot != NULL) {
        end(play, shot, RP_FLIGHT_REVOKED, 0, NULL);
    }
}

void rp_shots_hit(rp_play *play, const rp_news *news) {
    for (uint32_t index = 0; index < play->shots.count; index++) {
        rp_shot *shot = &play->shots.items[index];
        if (shot->has_number && shot->number == news->subject) {
            rp_vec3 place = rp_spot_position(news->place);
            end(play, shot, RP_FLIGHT_HIT, rp_shown_id(play, news->other), &place);
            return;
        }
    }
}

// Lowers `fraction` to where it first touches somebody, and returns whom.
static rp_actor_id find_victim(const rp_play *play, const rp_shot *shot, rp_vec3 from, rp_vec3 to,
                               float *fraction) {
    const rp_strike *strike = shot->launch.strike;
    const rp_facts *own = play->prediction.facts;
    rp_id team = own != NULL && !strike->hits_allies ? rp_team_id(own->items[0].values[1]) : 0;
    rp_actor_id victim = 0;
    for (uint32_t slot = 0; slot < play->others.slots_in_use; slot++) {
        const rp_other *other = play->others.slots[slot];
        rp_actor_info info;
        if (other == NULL || !rp_shown_actor(play, other->shown.id, &info) || info.is_dead ||
            rp_are_allies(team, info.team)) {
            continue;
        }
        rp_capsule capsule = {rp_vec3_of(info.position), info.radius, info.height};
        float touch = rp_capsule_trace(&capsule, from, to, strike->radius);
        victim = touch < *fraction ? info.id : victim;
        *fraction = rp_min(touch, *fraction);
    }
    return victim;
}

// Takes the same stretches as the server, so both meet the level at the same place.
static void fly(rp_play *play, rp_shot *shot) {
    const rp_strike *strike = shot->launch.strike;
    float rate = (float)play->wire.tick_rate;
    uint32_t lifetime = rp_ticks_of(strike->seconds, play->wire.tick_rate);
    while ((float)shot->ticks_flown < ticks_in_flight(play, shot)) {
        if (shot->ticks_flown == lifetime) {
            end(play, shot, RP_FLIGHT_EXPIRED, 0, NULL);
            return;
        }
        rp_vec3 from = rp_flight_position(&shot->flight, (float)shot->ticks_flown / rate);
        rp_vec3 to = rp_flight_position(&shot->flight, (float)++shot->ticks_flown / rate);
        float fraction = rp_surroundings_trace(&play->surroundings, from, to, strike->radius);
        rp_actor_id victim = shot->is_predicted ? find_victim(play, shot, from, to, &fraction) : 0;
        if (fraction < 1) {
            rp_vec3 place = rp_vec3_blend(from, to, fraction);
            end(play, shot, RP_FLIGHT_HIT, victim, &place);
            return;
        }
    }
}

void rp_shots_fly(rp_play *play) {
    for (uint32_t index = play->shots.count; index-- > 0;) {
        fly(play, &play->shots.items[index]);
    }
}

void rp_shots_clear(rp_play *play) {
    while (play->shots.count > 0) {
        end(play, play->shots.items, RP_FLIGHT_EXPIRED, 0, NULL);
    }
}
