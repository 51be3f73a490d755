// Tracers and explosions are over at once, so a predicted one is never confirmed or revoked. It
// leaves an echo, by which its replays and the server's news of it are passed over.
#include "combat/strike_surface.h"
#include "src/bounds.h"
#include "src/play.h"

enum { MAX_FLASHES = 4096, ECHO_SECONDS = 3 };

static const float afterglow_seconds = 0.25F;

_Static_assert((int)RP_ENDS_IN_AIR == (int)RP_LEG_IN_AIR &&
                   (int)RP_ENDS_AT_LEVEL == (int)RP_LEG_AT_LEVEL &&
                   (int)RP_ENDS_AT_BODY == (int)RP_LEG_AT_BODY,
               "the public endings are those on the wire");

void rp_echo_add(rp_play *play, uint32_t cause, rp_vec3 place) {
    if (play->shots.echoes.count < RP_MAX_ECHOES) {
        *RP_LIST_PUSH(play->shots.echoes) = (rp_echo){cause, play->prediction.stage.tick, place};
    }
}

const rp_echo *rp_echo_find(const rp_play *play, uint32_t cause) {
    for (uint32_t index = 0; cause != 0 && index < play->shots.echoes.count; index++) {
        if (play->shots.echoes.items[index].cause == cause) {
            return &play->shots.echoes.items[index];
        }
    }
    return NULL;
}

static void show(rp_play *play, rp_strike_info info, rp_vec3 from, rp_vec3 to) {
    info.from = rp_vector_of(from);
    info.to = rp_vector_of(to);
    info.seconds_left = afterglow_seconds;
    rp_strike_post(play, RP_STRIKE_BEGAN, &info);
    if (play->shots.flashes.count < MAX_FLASHES) {
        *RP_LIST_PUSH(play->shots.flashes) = info;
    }
}

void rp_flashes_predict_area(rp_play *play, const rp_strike *strike, rp_actor_id owner,
                             uint32_t cause, rp_vec3 centre) {
    if (strike != NULL && strike->kind == RP_STRIKE_AREA && strike->look != RP_NONE &&
        rp_echo_find(play, cause) == NULL) {
        rp_echo_add(play, cause, centre);
        show(play, rp_strike_info_of(play, strike, RP_SHOWN_EXPLOSION, owner), centre, centre);
    }
}

void rp_flashes_predict_hitscan(rp_play *play, const rp_step *step, const rp_strike *strike,
                                const rp_aim *aim) {
    if (rp_echo_find(play, step->cause) != NULL) {
        return;
    }
    rp_echo_add(play, step->cause, aim->origin);
    rp_actor_id owner = step->actor->id;
    rp_flight flight = rp_flight_of(strike, aim);
    rp_pierced pierced = {0};
    rp_stretch stretch = {0};
    rp_actor_id victim = 0;
    while (victim == 0 &&
           rp_flight_advance(&flight, strike, &play->shot_surroundings, 1, &stretch)) {
        victim = rp_shot_pass(play, strike, owner, &pierced, &stretch);
        rp_strike_info info = rp_strike_info_of(play, strike, RP_SHOWN_TRACER, owner);
        info.ending = (rp_strike_ending)rp_leg_ending_of(&stretch, victim);
        info.normal = victim == 0 ? rp_vector_of(stretch.normal) : (rp_vector){0};
        show(play, info, stretch.from, stretch.to);
    }
    if (victim != 0 || flight.is_stopped) {
        rp_flashes_predict_area(play, strike->then, owner, rp_follow_up_cause(step->cause),
                                stretch.to);
    }
}

// The end is rounded, and the start may be a little off, so the level is looked for around it.
static rp_vec3 normal_at(const rp_play *play, rp_vec3 from, rp_vec3 end, float radius) {
    const float margin_metres = 0.5F;
    rp_vec3 way = rp_vec3_normalize(rp_vec3_subtract(end, from));
    rp_vec3 before = rp_vec3_along(end, way, -rp_min(margin_metres, rp_vec3_distance(from, end)));
    rp_vec3 beyond = rp_vec3_along(end, way, margin_metres);
    float fraction = rp_surroundings_trace(&play->shot_surroundings, before, beyond, radius);
    return fraction < 1
               ? rp_surface_normal(play->shot_surroundings.level, before, beyond, radius, fraction)
               : rp_vec3_scale(way, -1);
}

static void show_tracer(rp_play *play, const rp_tracer *tracer, rp_actor_id owner) {
    rp_vec3 origin = rp_spot_position(tracer->origin);
    if (!tracer->has_origin) {
        rp_actor_info actor;
        if (owner == 0 || !rp_shown_actor(play, owner, &actor)) {
            return;
        }
        origin = rp_vec3_add(rp_vec3_of(actor.position), (rp_vec3){0, actor.aim_height, 0});
    }
    for (const rp_tracer_leg *leg = tracer->legs; leg < tracer->legs + tracer->count; leg++) {
        rp_vec3 from = leg->goes_on ? rp_spot_position(leg[-1].end) : origin;
        rp_vec3 to = rp_spot_position(leg->end);
        rp_strike_info info = rp_strike_info_of(play, tracer->strike, RP_SHOWN_TRACER, owner);
        info.ending = (rp_strike_ending)leg->ending;
        if (leg->ending == RP_LEG_AT_LEVEL) {
            info.normal = rp_vector_of(normal_at(play, from, to, tracer->strike->radius));
        }
        show(play, info, from, to);
    }
}

// An explosion that really happened somewhere else is shown there too.
void rp_flashes_hear(rp_play *play, const rp_news *news) {
    const rp_echo *echo = rp_echo_find(play, news->cause);
    rp_actor_id owner = rp_shown_id(play, news->actor);
    if (news->strike.topic == RP_TOLD_TRACER) {
        if (echo == NULL) {
            show_tracer(play, &news->strike.tracer, owner);
        }
        return;
    }
    const rp_strike *strike = news->strike.volley.first.strike;
    rp_vec3 centre = rp_spot_position(news->strike.volley.first.origin);
    if (echo == NULL || rp_vec3_distance(echo->place, centre) > rp_max(strike->radius, 1)) {
        show(play, rp_strike_info_of(play, strike, RP_SHOWN_EXPLOSION, owner), centre, centre);
    }
}

void rp_flashes_advance(rp_play *play) {
    rp_shots *shots = &play->shots;
    uint32_t kept = 0;
    for (uint32_t index = 0; index < shots->flashes.count; index++) {
        rp_strike_info *flash = &shots->flashes.items[index];
        // Each is in the list after at least one update, however long that took.
        if (flash->seconds_left > 0) {
            flash->seconds = afterglow_seconds - flash->seconds_left;
            flash->seconds_left = rp_max(flash->seconds_left - (float)play->elapsed, 0);
            shots->flashes.items[kept++] = *flash;
        }
    }
    shots->flashes.count = kept;

    kept = 0;
    for (uint32_t index = 0; index < shots->echoes.count; index++) {
        const rp_echo *echo = &shots->echoes.items[index];
        if (echo->tick + ECHO_SECONDS * play->wire.tick_rate > rp_play_newest_tick(play)) {
            shots->echoes.items[kept++] = *echo;
        }
    }
    shots->echoes.count = kept;
}
