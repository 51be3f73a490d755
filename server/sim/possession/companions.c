// Chooses the second body whose whole state a client gets, so that it can predict boarding and
// getting out.
#include "sim/possession/custody.h"
#include "sim/slot_set.h"

// The state must arrive before the player does, who is predicted up to a round trip ahead.
static const float spare_metres = 3;
static const float spare_seconds = 0.5F;

// The state is private, so it goes only to a player whom nothing but the way and a cooldown keep
// from boarding.
static bool may_use(rp_world *world, const rp_actor *body, uint16_t ability) {
    return rp_state_running(body->state, ability) != NULL ||
           rp_ability_check_but_cooldown(&world->stage, body, ability).answer ==
               RP_ANSWER_ACTIVATED;
}

static rp_reach loosened(const rp_reach *reach, const rp_actor *body) {
    float speed = rp_vec3_length(rp_body_of(body->state)->motion.velocity);
    rp_reach loose = *reach;
    loose.range += spare_metres + speed * spare_seconds;
    loose.least_cosine = RP_ANY_COSINE;
    loose.needs_sight = false;
    return loose;
}

static bool could_be_within(const rp_game *game, const rp_state *first, const rp_state *second,
                            float metres) {
    float limit = metres + 2 * (rp_pawn_of(game, first)->walker.height +
                                rp_pawn_of(game, second)->walker.height);
    rp_vec3 way =
        rp_vec3_subtract(rp_body_of(first)->motion.position, rp_body_of(second)->motion.position);
    return rp_vec3_dot(way, way) <= limit * limit;
}

static rp_reckoning best_vehicle(const rp_world *world, const rp_actor *body,
                                 const rp_reach *reach) {
    const rp_game *game = world->surroundings.game;
    rp_reach loose = loosened(reach, body);
    rp_host_choice choice = rp_host_choice_begin(&world->surroundings, &loose, body->state,
                                                 rp_turn_of(&world->stage, body)->controls.target);
    for (uint32_t word = 0; word < rp_set_words(world->stage.actor_count); word++) {
        for (uint64_t bits = world->custody->vehicles[word]; bits != 0;) {
            const rp_actor *vehicle = &world->stage.actors[rp_set_pop(&bits, word)];
            if (!rp_body_is_needed(world, vehicle) &&
                could_be_within(game, body->state, vehicle->state, loose.range)) {
                rp_host_view view = rp_host_view_of(game, vehicle);
                rp_host_choice_offer(&choice, &view);
            }
        }
    }
    return choice.best;
}

static rp_actor_id vehicle_at_hand(rp_world *world, const rp_actor *body) {
    const rp_game *game = world->surroundings.game;
    rp_reckoning best = {.gap = FLT_MAX};
    for (const rp_reach *reach = game->possession->reaches; reach != NULL; reach = reach->next) {
        if (reach->purpose != RP_TO_BOARD || game->rules.abilities[reach->ability].is_server_only ||
            !rp_state_is_granted(body->state, reach->ability)) {
            continue;
        }
        rp_reckoning found = best_vehicle(world, body, reach);
        if (found.denial == RP_DENIAL_NONE && found.gap < best.gap &&
            may_use(world, body, reach->ability)) {
            best = found;
        }
    }
    return best.host;
}

rp_actor_id rp_companion_of(rp_world *world, rp_actor_id piloted) {
    const rp_game *game = world->surroundings.game;
    if (game->possession == NULL || !game->possession->has_boarding ||
        world->custody->vehicle_count == 0) {
        return 0;
    }
    const rp_actor *body = rp_stage_find(&world->stage, piloted);
    if (body == NULL) {
        return 0;
    }
    rp_actor_id rider = rp_ride_of(game, body->state).rider;
    return rider != 0 ? rider : vehicle_at_hand(world, body);
}
