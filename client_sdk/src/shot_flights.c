// Flies projectiles from their launches, in the same stretches as the server. When the server's
// word differs, the flight is flown again from that, and the jump is faded out in what is shown.
#include "base/hash.h"
#include "src/play.h"

enum { MAX_SHOWN = 2 * RP_MAX_PROJECTILES };

static const rp_strike *strike_of(const rp_shot *shot) {
    return shot->origin.launch.strike;
}

// In its own time.
static float seconds_after(const rp_play *play, const rp_shot *shot, float ticks) {
    float unshown = rp_clamp((float)shot->ticks_flown - ticks, 0, 1);
    float lost = shot->ticks_lost - shot->last_loss * unshown;
    return rp_launch_seconds(&shot->origin.launch, ticks - lost, play->wire.tick_rate);
}

rp_projectile_info rp_flight_info(const rp_play *play, const rp_shot *shot) {
    const rp_strike *strike = strike_of(shot);
    const rp_parabola *parabola = &shot->flight.parabola;
    float seconds = seconds_after(play, shot, rp_shot_ticks(play, &shot->origin));
    float seconds_left = strike->seconds - seconds;
    if (seconds < parabola->start) {
        parabola = &shot->earlier;
        seconds = rp_min(seconds, shot->earlier_ends);
    }
    rp_vec3 position = rp_vec3_add(rp_parabola_position(parabola, seconds), shot->origin.error);
    return (rp_projectile_info){.id = shot->id,
                                .owner = shot->owner,
                                .ability = rp_shot_ability(play, strike),
                                .look = rp_id_of(play, RP_KIND_TAG, strike->look),
                                .position = rp_vector_of(position),
                                .velocity = rp_vector_of(rp_parabola_velocity(parabola, seconds)),
                                .radius = strike->radius,
                                .target = shot->target != 0 ? rp_shown_id(play, shot->target) : 0,
                                .seconds_left = seconds_left};
}

static void post(rp_play *play, const rp_shot *shot, rp_projectile_event event, rp_vec3 place) {
    event.info = rp_flight_info(play, shot);
    event.info.position = rp_vector_of(place);
    rp_mailbox_post(play->mailbox, &(rp_event){.kind = RP_EVENT_PROJECTILE, .projectile = event});
}

static rp_vec3 shown_position(const rp_play *play, const rp_shot *shot) {
    return rp_vec3_of(rp_flight_info(play, shot).position);
}

static bool may_be_retold(const rp_shot_origin *origin) {
    return origin->has_number && origin->launch.strike->seconds >= 2 * RP_RETELLING_SECONDS;
}

// Of a projectile that was slowed, a reminder has only the low bits of the launch's tick right.
static uint32_t echo_of(const rp_shot_origin *origin) {
    const uint32_t low_bits = 63;
    return rp_hash_pair(rp_hash_pair(origin->striker, origin->number),
                        origin->launch.tick & low_bits);
}

// It may end here a little before the server's last reminder of it is due.
static void end(rp_play *play, rp_shot *shot, rp_projectile_event event, rp_vec3 place) {
    post(play, shot, event, place);
    if (may_be_retold(&shot->origin)) {
        rp_echo_add(play, echo_of(&shot->origin), place);
    }
    *shot = play->shots.projectiles.items[--play->shots.projectiles.count];
}

static void end_and_follow_up(rp_play *play, rp_shot *shot, rp_projectile_event event,
                              rp_vec3 place) {
    rp_shot_origin origin = shot->origin;
    rp_actor_id owner = shot->owner;
    end(play, shot, event, place);
    if (origin.is_predicted && (event.phase == RP_FLIGHT_HIT || origin.launch.strike->has_fuse)) {
        rp_flashes_predict_area(play, origin.launch.strike->then, owner,
                                rp_follow_up_cause(origin.cause), place);
    }
}

static void set_off(rp_shot *shot, rp_flight flight, uint32_t ticks_flown) {
    shot->flight = flight;
    shot->earlier = flight.parabola;
    shot->earlier_ends = flight.seconds;
    shot->ticks_flown = ticks_flown;
    shot->last_loss = 0;
}

static void set_off_from_launch(rp_shot *shot) {
    shot->ticks_lost = 0;
    set_off(shot, rp_launch_flight(&shot->origin.launch), 0);
}

static void home(const rp_play *play, rp_shot *shot, float until) {
    rp_actor_id target = rp_shown_id(play, shot->target);
    rp_capsule capsule;
    if (target != 0 && rp_shot_capsule(play, target, &capsule)) {
        rp_flight_steer(&shot->flight, strike_of(shot), &capsule, until);
    }
}

// Another's homing shot may be a little off, so it waits at the level for the server's word.
static bool ends_at_level(const rp_shot *shot) {
    return !strike_of(shot)->has_fuse &&
           (shot->origin.is_predicted || shot->origin.launch.target == 0);
}

static rp_actor_id predict_victim(rp_play *play, rp_shot *shot, rp_stretch *stretch) {
    rp_actor_id victim = rp_shot_pass(play, strike_of(shot), shot->owner, &shot->pierced, stretch);
    for (uint32_t index = 0; index < shot->pierced.count; index++) {
        bool is_target = ((shot->pierced.items[index] ^ shot->target) & RP_SHORT_ID_MASK) == 0;
        shot->target = is_target ? 0 : shot->target;
    }
    return victim;
}

static rp_actor_id meet_known_victim(const rp_play *play, const rp_shot *shot,
                                     rp_stretch *stretch) {
    const float tolerance_metres = 0.1F;
    if (shot->victim == 0 || rp_stretch_distance(stretch, shot->last_place) > tolerance_metres) {
        return 0;
    }
    rp_actor_id victim = rp_shown_id(play, shot->victim);
    stretch->to = victim != 0 ? shot->last_place : stretch->to;
    return victim;
}

// Returns whether it is still there.
static bool fly_stretch(rp_play *play, rp_shot *shot, rp_stretch *stretch, bool is_new) {
    rp_actor_id victim = shot->origin.is_predicted && is_new
                             ? predict_victim(play, shot, stretch)
                             : meet_known_victim(play, shot, stretch);
    rp_projectile_event event = {.phase = RP_FLIGHT_HIT, .victim = victim};
    event.normal = victim == 0 ? rp_vector_of(stretch->normal) : (rp_vector){0};
    if (victim != 0 || (stretch->ending == RP_STRETCH_STOPPED && ends_at_level(shot))) {
        end_and_follow_up(play, shot, event, stretch->to);
        return false;
    }
    bool awaits_word = stretch->ending == RP_STRETCH_STOPPED && !strike_of(shot)->has_fuse;
    if (is_new && stretch->ending != RP_STRETCH_OPEN && !awaits_word) {
        event.phase = RP_FLIGHT_GLANCED;
        post(play, shot, event, stretch->to);
    }
    return true;
}

// The whole id, if the striker has a bubble. News gives a short one, and it may be out of view.
static rp_actor_id striker_among_owners(const rp_bubbles *bubbles, const rp_shot *shot) {
    for (uint32_t index = 0; index < bubbles->count; index++) {
        if (((bubbles->items[index].owner ^ shot->origin.striker) & RP_SHORT_ID_MASK) == 0) {
            return bubbles->items[index].owner;
        }
    }
    return 0;
}

static void lose_time(const rp_play *play, rp_shot *shot) {
    const rp_bubbles *bubbles = &play->bubbles;
    uint32_t tick = shot->origin.launch.tick + shot->ticks_flown;
    shot->last_loss = bubbles->count > 0 ? rp_flight_loss(&shot->flight, bubbles,
                                                          striker_among_owners(bubbles, shot), tick,
                                                          play->wire.tick_rate)
                                         : 0;
    shot->ticks_lost += shot->last_loss;
}

static bool fly_tick(rp_play *play, rp_shot *shot) {
    lose_time(play, shot);
    float until = seconds_after(play, shot, (float)++shot->ticks_flown);
    bool is_new = shot->ticks_flown > shot->ticks_shown;
    shot->ticks_shown = rp_max_u32(shot->ticks_shown, shot->ticks_flown);
    if (shot->target != 0) {
        home(play, shot, until);
    }
    rp_parabola first = shot->flight.parabola;
    rp_stretch stretch;
    for (bool is_first = true;
         rp_flight_advance(&shot->flight, strike_of(shot), &play->surroundings, until, &stretch);
         is_first = false) {
        if (is_first) {
            shot->earlier = first;
            shot->earlier_ends = shot->flight.seconds;
        }
        if (!fly_stretch(play, shot, &stretch, is_new)) {
            return false;
        }
    }
    return true;
}

// Brings it up to its clock. Returns whether it is still there.
static bool fly(rp_play *play, rp_shot *shot) {
    float ticks = rp_shot_ticks(play, &shot->origin);
    while ((float)shot->ticks_flown < ticks) {
        if (shot->ticks_flown > 0 &&
            seconds_after(play, shot, (float)shot->ticks_flown) == strike_of(shot)->seconds) {
            end_and_follow_up(play, shot, (rp_projectile_event){.phase = RP_FLIGHT_EXPIRED},
                              rp_flight_position(&shot->flight));
            return false;
        }
        if (!fly_tick(play, shot)) {
            return false;
        }
    }
    return true;
}

static void fly_again(rp_play *play, rp_shot *shot, rp_vec3 shown) {
    shot->origin.error = (rp_vec3){0};
    if (fly(play, shot)) {
        shot->origin.error = rp_vec3_subtract(shown, shown_position(play, shot));
    }
}

static rp_shot *find_named(const rp_play *play, const rp_news *news) {
    for (uint32_t index = 0; index < play->shots.projectiles.count; index++) {
        if (rp_shot_is_named_by(&play->shots.projectiles.items[index].origin, news)) {
            return &play->shots.projectiles.items[index];
        }
    }
    return NULL;
}

static bool is_known(const rp_play *play, const rp_news *news) {
    rp_shot_origin origin = rp_shot_origin_of(news, false);
    return may_be_retold(&origin) &&
           (find_named(play, news) != NULL || rp_echo_find(play, echo_of(&origin)) != NULL);
}

void rp_flights_begin(rp_play *play, const rp_news *news, bool is_predicted) {
    if (play->shots.projectiles.count == MAX_SHOWN || (!is_predicted && is_known(play, news))) {
        return;
    }
    rp_shot *shot = RP_LIST_PUSH(play->shots.projectiles);
    *shot = (rp_shot){.origin = rp_shot_origin_of(news, is_predicted),
                      .id = ++play->shots.last_id,
                      .owner = rp_shown_id(play, news->actor),
                      .target = news->strike.volley.first.target};
    set_off_from_launch(shot);
    // A joiner is not told of the bounces that it has missed.
    float missed =
        rp_shot_ticks(play, &shot->origin) - (float)(RP_STALL_SECONDS * play->wire.tick_rate);
    shot->ticks_shown = is_predicted ? 0 : (uint32_t)rp_clamp(missed, 0, UINT16_MAX);
    post(play, shot, (rp_projectile_event){.phase = RP_FLIGHT_LAUNCHED},
         shot->flight.parabola.origin);
}

static rp_shot *find_unconfirmed(const rp_play *play, uint32_t cause) {
    for (uint32_t index = 0; index < play->shots.projectiles.count; index++) {
        rp_shot *shot = &play->shots.projectiles.items[index];
        if (!shot->origin.has_number && shot->origin.cause == cause) {
            return shot;
        }
    }
    return NULL;
}

static bool is_same_launch(const rp_launch *first, const rp_launch *second) {
    return first->strike == second->strike && first->tick == second->tick &&
           memcmp(&first->origin, &second->origin, sizeof first->origin) == 0 &&
           first->yaw == second->yaw && first->pitch == second->pitch &&
           first->age == second->age && ((first->target ^ second->target) & RP_SHORT_ID_MASK) == 0;
}

void rp_flights_confirm(rp_play *play, const rp_news *news) {
    rp_shot *shot = find_unconfirmed(play, news->cause);
    if (shot == NULL) {
        return;
    }
    const rp_launch *launch = &news->strike.volley.first;
    shot->origin.number = news->subject;
    shot->origin.has_number = true;
    if (!is_same_launch(&shot->origin.launch, launch)) {
        rp_vec3 shown = shown_position(play, shot);
        shot->origin.launch = *launch;
        shot->target = launch->target;
        set_off_from_launch(shot);
        fly_again(play, shot, shown);
    }
}

void rp_flights_revoke(rp_play *play, uint32_t cause) {
    rp_shot *shot = find_unconfirmed(play, cause);
    if (shot != NULL) {
        end(play, shot, (rp_projectile_event){.phase = RP_FLIGHT_REVOKED},
            shown_position(play, shot));
    }
}

static void take_bearing(rp_play *play, rp_shot *shot, const rp_news *news) {
    const rp_bearing *bearing = &news->strike.bearing;
    if (bearing->ticks_flown <= shot->bearing_tick) {
        return;
    }
    bool has_been_shown = shot->ticks_flown > 0;
    rp_vec3 shown = shown_position(play, shot);
    rp_flight flight = shot->flight;
    flight.seconds =
        rp_launch_seconds(&shot->origin.launch, (float)bearing->ticks_flown - bearing->ticks_lost,
                          play->wire.tick_rate);
    flight.scouted_until = 0;
    flight.parabola =
        (rp_parabola){rp_spot_position(news->place), rp_spot_position(bearing->velocity),
                      bearing->is_stopped ? 0 : strike_of(shot)->gravity, flight.seconds};
    flight.bounces_left = bearing->bounces_left;
    flight.is_stopped = bearing->is_stopped;
    shot->bearing_tick = bearing->ticks_flown;
    shot->ticks_lost = bearing->ticks_lost;
    if (bearing->ticks_lost > 0) {
        shot->origin.launch.tick = bearing->launch_tick;
    }
    shot->target = bearing->has_target ? shot->target : 0;
    set_off(shot, flight, bearing->ticks_flown);
    if (has_been_shown) {
        fly_again(play, shot, shown);
    }
}

void rp_flights_hear(rp_play *play, const rp_news *news) {
    rp_shot *shot = find_named(play, news);
    if (shot != NULL && news->strike.topic == RP_TOLD_BEARING) {
        take_bearing(play, shot, news);
    } else if (shot != NULL) {
        rp_actor_id victim = news->other != 0 ? rp_shown_id(play, news->other) : 0;
        end(play, shot, (rp_projectile_event){.phase = RP_FLIGHT_HIT, .victim = victim},
            rp_spot_position(news->place));
    }
}

// News of a hit is due only with the snapshot after it. By then a fast shot would have been seen to
// go through its victim, or to hit the wall behind.
static void read_ahead(rp_play *play) {
    const rp_others *others = &play->others;
    for (uint32_t index = 0;
         index < others->news.count && others->news.items[index].number <= others->shown_number + 1;
         index++) {
        const rp_news *news = &others->news.items[index].news;
        bool is_end = news->kind == RP_NEWS_HIT && news->strike.topic == RP_TOLD_END;
        rp_shot *shot = is_end ? find_named(play, news) : NULL;
        if (shot != NULL) {
            shot->victim = news->other;
            shot->last_place = rp_spot_position(news->place);
        }
    }
}

// A homing one is put right by its bearings, and the bubbles that an old one met may be forgotten.
static bool can_be_flown_again(const rp_play *play, const rp_shot *shot) {
    bool is_young = shot->ticks_flown < RP_BUBBLE_MEMORY_SECONDS * play->wire.tick_rate;
    return shot->origin.is_predicted && shot->ticks_flown > 0 && shot->bearing_tick == 0 &&
           shot->origin.launch.target == 0 && (is_young || shot->ticks_lost == 0);
}

void rp_flights_review(rp_play *play) {
    for (uint32_t index = play->shots.projectiles.count; index-- > 0;) {
        rp_shot *shot = &play->shots.projectiles.items[index];
        if (can_be_flown_again(play, shot)) {
            rp_vec3 shown = shown_position(play, shot);
            set_off_from_launch(shot);
            fly_again(play, shot, shown);
        }
    }
}

static void expire(rp_play *play, rp_shot *shot) {
    end(play, shot, (rp_projectile_event){.phase = RP_FLIGHT_EXPIRED}, shown_position(play, shot));
}

void rp_flights_advance(rp_play *play) {
    read_ahead(play);
    for (uint32_t index = play->shots.projectiles.count; index-- > 0;) {
        rp_shot *shot = &play->shots.projectiles.items[index];
        shot->origin.error = rp_shot_fade(play, shot->origin.error);
        if (rp_shot_has_outlived_match(play, &shot->origin)) {
            expire(play, shot);
        } else {
            fly(play, shot);
        }
    }
}

void rp_flights_clear(rp_play *play) {
    while (play->shots.projectiles.count > 0) {
        expire(play, play->shots.projectiles.items);
    }
}
