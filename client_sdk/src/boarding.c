// Predicts boarding the companion and getting out of it. Every other change of body, and every
// denial, waits for the server.
#include "pilots/lodging.h"
#include "pilots/riding.h"
#include "src/play.h"

void rp_boarding_wish(rp_play *play, const rp_step *step, const rp_move_deed *deed) {
    rp_prediction *prediction = &play->prediction;
    if (prediction->companion.id == 0 || prediction->wish.deed != NULL) {
        return;
    }
    const rp_actor *companion = &prediction->actors[1 - prediction->piloted];
    rp_wish wish = {.deed = deed, .cause = step->cause};
    if (deed->kind == RP_MOVE_ENTER) {
        rp_reckoning found = rp_control_foresee_entry(play, step, deed->reach, companion);
        if (found.denial != RP_DENIAL_NONE) {
            return;
        }
        wish.is_for_companion = found.host == companion->id && deed->reach->purpose == RP_TO_BOARD;
    } else if (deed->kind == RP_MOVE_LEAVE_VEHICLE) {
        wish.is_for_companion = rp_rider_of(step->stage, step->actor) == companion;
    }
    prediction->wish = wish;
}

static void hand_over(rp_prediction *prediction, rp_actor *from, rp_actor *to) {
    rp_passage passage = rp_passage_begin(&prediction->stage, from, to);
    prediction->turns[1 - prediction->piloted] = prediction->turns[prediction->piloted];
    prediction->piloted = 1 - prediction->piloted;
    rp_passage_end(&prediction->stage, &passage);
}

static bool is_crowded(const rp_stage *stage, const rp_actor *vehicle, rp_vec3 centre,
                       float radius) {
    const rp_play *play = stage->context;
    for (uint32_t slot = 0; slot < play->others.slots_in_use; slot++) {
        const rp_other *other = play->others.slots[slot];
        rp_actor_id body = other != NULL ? other->shown.id : 0;
        rp_capsule capsule;
        if (body != 0 && body != vehicle->id && body != rp_rider_of(stage, vehicle)->id &&
            rp_shot_capsule(play, body, &capsule) &&
            rp_vec3_distance(centre, rp_capsule_nearest(&capsule, centre)) <= radius) {
            return true;
        }
    }
    return false;
}

static void get_out(rp_prediction *prediction, rp_actor *vehicle, rp_actor *rider) {
    rp_stage *stage = &prediction->stage;
    rp_vec3 feet;
    if (!rp_ride_find_exit(stage, vehicle, is_crowded, &feet)) {
        rp_tell_body(stage, vehicle->id, rp_stage_game(stage)->possession->refused_event, 0,
                     RP_DENIAL_NO_ROOM);
        return;
    }
    rp_ride_put_out(stage, vehicle, feet);
    // It is not to be shown on its way from the seat within this one tick.
    prediction->earlier_positions[rider - stage->actors] = rp_vec3_along(
        feet, rp_body_of(rider->state)->motion.velocity, -1 / (float)stage->tick_rate);
    hand_over(prediction, vehicle, rider);
}

static void grant(rp_prediction *prediction, const rp_wish *wish) {
    rp_actor *asker = &prediction->actors[prediction->piloted];
    rp_actor *companion = &prediction->actors[1 - prediction->piloted];
    if (rp_body_of(asker->state)->is_dead) {
        return;
    }
    uint32_t resumed = rp_stage_branch_causes(&prediction->stage, wish->cause);
    if (wish->deed->kind == RP_MOVE_ENTER) {
        rp_ride_stow(&prediction->stage, asker, companion);
        hand_over(prediction, asker, companion);
    } else {
        get_out(prediction, asker, companion);
    }
    rp_stage_resume_causes(&prediction->stage, resumed);
}

void rp_boarding_finish_tick(rp_play *play) {
    rp_prediction *prediction = &play->prediction;
    if (prediction->companion.id == 0) {
        return;
    }
    rp_wish wish = prediction->wish;
    prediction->wish = (rp_wish){0};
    if (wish.is_for_companion) {
        grant(prediction, &wish);
    }
    const rp_actor *body = &prediction->actors[prediction->piloted];
    if (rp_rider_of(&prediction->stage, body) == &prediction->actors[1 - prediction->piloted]) {
        rp_ride_carry(&prediction->stage, body);
    }
}
