// A beam is shown for as long as its body's facts have it, along that body's aim as it is shown or
// to its point. Finding its end may pose bodies, so that waits until the frontend asks or is told.
#include "combat/strike_beams.h"
#include "src/float_mode.h"
#include "src/targets.h"

static void trace(rp_play *play, rp_shown_beam *beam) {
    rp_strike_info *info = &beam->info;
    rp_actor_info actor;
    if (beam->is_traced || !rp_shown_actor(play, info->owner, &actor)) {
        return;
    }
    beam->is_traced = true;
    rp_aim aim = {.origin = rp_vec3_of(actor.aim_origin),
                  .yaw = rp_angle_of(actor.yaw),
                  .pitch = (int16_t)rp_angle_of(actor.pitch)};
    rp_vec3 point;
    bool is_turned = beam->strike->ends_at_point && rp_shown_point(play, info->owner, &point);
    float share = is_turned ? rp_beam_turn(beam->strike, point, &aim) : 1;
    rp_flight flight = rp_flight_of(beam->strike, &aim);
    rp_pierced pierced = {0};
    rp_stretch stretch = {.to = aim.origin};
    rp_actor_id victim = 0;
    while (victim == 0 &&
           rp_flight_advance(&flight, beam->strike, &play->shot_surroundings, share, &stretch)) {
        victim = rp_shot_pass(play, beam->strike, info->owner, &pierced, &stretch);
    }
    info->from = rp_vector_of(aim.origin);
    info->to = rp_vector_of(stretch.to);
    info->ending = (rp_strike_ending)rp_leg_ending_of(&stretch, victim);
    info->normal = victim == 0 ? rp_vector_of(stretch.normal) : (rp_vector){0};
}

// A body may hold the same beam in each hand.
static void hold(rp_play *play, rp_actor_id owner, const rp_strike *strike) {
    for (uint32_t index = 0; index < play->shots.beams.count; index++) {
        rp_shown_beam *beam = &play->shots.beams.items[index];
        if (beam->info.owner == owner && beam->strike == strike && !beam->is_held) {
            beam->is_held = true;
            beam->info.seconds += (float)play->elapsed;
            beam->is_traced = false;
            return;
        }
    }
    rp_shown_beam *beam = RP_LIST_PUSH(play->shots.beams);
    *beam = (rp_shown_beam){.info = rp_strike_info_of(play, strike, RP_SHOWN_BEAM, owner),
                            .strike = strike,
                            .is_held = true};
    trace(play, beam);
    rp_strike_post(play, RP_STRIKE_BEGAN, &beam->info);
}

static void follow(rp_play *play, rp_actor_id owner, const rp_facts *facts) {
    const rp_fact *fact =
        facts != NULL ? rp_facts_find(facts, RP_FACT_PART, RP_SYSTEM_STRIKES) : NULL;
    for (uint32_t index = 0; fact != NULL && index < RP_MAX_BEAMS; index++) {
        const rp_strike *strike = rp_beam_strike(play->wire.game, fact->values[index]);
        if (strike != NULL) {
            hold(play, owner, strike);
        }
    }
}

// Ends those that nobody has been found to hold since the last time.
static void end_the_rest(rp_play *play) {
    for (uint32_t index = play->shots.beams.count; index-- > 0;) {
        rp_shown_beam *beam = &play->shots.beams.items[index];
        if (beam->is_held) {
            beam->is_held = false;
        } else {
            trace(play, beam);
            rp_strike_post(play, RP_STRIKE_ENDED, &beam->info);
            *beam = play->shots.beams.items[--play->shots.beams.count];
        }
    }
}

void rp_shown_beams_advance(rp_play *play) {
    if (!play->wire.game->strikes->has_kind[RP_STRIKE_BEAM]) {
        return;
    }
    follow(play, play->prediction.actor.id, play->prediction.facts);
    for (uint32_t slot = 0; slot < play->others.slots_in_use; slot++) {
        const rp_other *other = play->others.slots[slot];
        if (other != NULL && other->shown.id != 0 && other->may_hold_beam &&
            other->shown.id != play->prediction.actor.id) {
            follow(play, other->shown.id, other->shown.facts);
        }
    }
    end_the_rest(play);
}

void rp_shown_beams_trace(rp_play *play) {
    if (play->shots.beams.count == 0) {
        return;
    }
    rp_float_mode mode;
    rp_float_mode_begin(&mode);
    for (uint32_t index = 0; index < play->shots.beams.count; index++) {
        trace(play, &play->shots.beams.items[index]);
    }
    rp_float_mode_end(&mode);
}

void rp_shown_beams_clear(rp_play *play) {
    end_the_rest(play);
}
