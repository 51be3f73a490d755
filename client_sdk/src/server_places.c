// Where the newest snapshot has an actor, with no prediction or interpolation.
#include "src/client.h"
#include "src/rotation.h"

static void set_place(rp_server_place *place, rp_vec3 position, rp_quat rotation) {
    place->position = rp_vector_of(position);
    memcpy(place->rotation, &rotation, sizeof place->rotation);
}

static float radians_of(uint16_t angle) {
    return rp_wrap_angle(rp_angle_radians(angle));
}

static void place_state(const rp_play *play, const rp_state *state, rp_quat upright,
                        rp_server_place *place) {
    const rp_body *body = rp_body_of(state);
    const rp_attitude *attitude = rp_attitude_of(play->wire.game, state);
    set_place(place, body->motion.position, attitude != NULL ? attitude->rotation : upright);
    place->yaw = radians_of(body->steering.yaw);
    place->tick = rp_play_newest_tick(play);
}

// One that is about to leave the view stays where it was last.
static void place_other(const rp_play *play, const rp_other *other, rp_quat upright,
                        rp_server_place *place) {
    const rp_sample *newest = &other->samples[other->newest_number % RP_SNAPSHOT_RING];
    bool is_same = newest->entity.id == other->shown.id;
    const rp_placement *placement = is_same ? &newest->entity.placement : &other->shown.placement;
    bool is_turned = (placement->flags & (RP_PLACED_TURNED | RP_PLACED_FALLEN)) == RP_PLACED_TURNED;
    set_place(place, rp_spot_position(placement->spot),
              is_turned ? rp_attitude_unpack(placement->attitude) : upright);
    place->yaw = radians_of((uint16_t)(placement->yaw * RP_PLACED_ANGLE_STEP));
    place->tick = (is_same ? other->newest_number : other->shown_number) * play->wire.interval;
}

rp_result rp_inner_client_server_place(const rp_inner_client *client, rp_actor_id actor,
                                       rp_server_place *place) {
    rp_result result = rp_client_check_pointer(client, place);
    if (result != RP_OK) {
        return result;
    }
    *place = (rp_server_place){0};
    const rp_play *play = client->play;
    const rp_state *state =
        rp_state_pair_find(&play->received[play->newest % RP_SNAPSHOT_RING].states, actor);
    const rp_other *other = rp_shown_other(play, actor);
    rp_actor_info shown;
    if (!rp_shown_actor(play, actor, &shown) || (state == NULL && other == NULL)) {
        return rp_client_fail(client, RP_ERROR_NO_SUCH_ACTOR, "the actor %u is not in view", actor);
    }
    if (state != NULL) {
        place_state(play, state, rp_shown_rotation(&shown), place);
    } else {
        place_other(play, other, rp_shown_rotation(&shown), place);
    }
    const rp_prediction *prediction = &play->prediction;
    double shown_tick =
        shown.is_own ? prediction->stage.tick - 1.0 + prediction->fraction : play->others.tick;
    place->shown_ahead_seconds = (float)((shown_tick - place->tick) / play->wire.tick_rate);
    return RP_OK;
}
