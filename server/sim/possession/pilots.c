// Moves a player's control, and what belongs to the player, from body to body.
#include "sim/boxes/history.h"
#include "sim/possession/custody.h"
#include "sim/slot_set.h"

static rp_tenancy *tenancy_of(const rp_world *world, const rp_actor *body) {
    return &world->custody->tenancies[rp_actor_slot(body->id)];
}

void rp_pilot_move_in(rp_world *world, rp_actor *body, const rp_baggage *baggage) {
    rp_lodge_first(&world->stage, body, baggage);
}

static void note_vacated(rp_world *world, rp_actor *body) {
    world->turns[rp_actor_slot(body->id)] = (rp_turn){0};
    world->pilots[rp_actor_slot(body->id)] = 0;
    rp_history_note_team(world, body);
}

rp_baggage rp_pilot_quit(rp_world *world, rp_actor *body) {
    if (rp_rider_of(&world->stage, body) != NULL) {
        rp_ride_end(world, body, true);
    }
    rp_baggage baggage = rp_vacate(&world->stage, body);
    note_vacated(world, body);
    return baggage;
}

static void announce(rp_world *world, const rp_handover *handover) {
    if (world->observer.pilot_moved != NULL) {
        world->observer.pilot_moved(world->observer.context, handover);
    }
    rp_news news = {.kind = RP_NEWS_CONTROL,
                    .actor = handover->to,
                    .other = handover->from,
                    .control.kind = RP_CONTROL_NEWS_MOVED};
    rp_world_report(world, &news, RP_SEEN_BY_ALL);
}

void rp_hand_over(rp_world *world, rp_actor *from, rp_actor *to) {
    uint32_t slot = rp_actor_slot(from->id);
    rp_handover handover = {.player = world->pilots[slot], .from = from->id, .to = to->id};
    rp_turn turn = {.kind = world->turns[slot].kind, .controls = world->turns[slot].controls};
    rp_passage passage = rp_passage_begin(&world->stage, from, to);
    note_vacated(world, from);
    rp_history_note_team(world, to);
    world->pilots[rp_actor_slot(to->id)] = handover.player;
    world->turns[rp_actor_slot(to->id)] = turn;
    announce(world, &handover);
    rp_passage_end(&world->stage, &passage);
}

bool rp_body_is_needed(const rp_world *world, const rp_actor *body) {
    return world->pilots[rp_actor_slot(body->id)] != 0 || rp_body_of(body->state)->is_stowed;
}

static void mark_retired(rp_world *world, const rp_actor *body) {
    tenancy_of(world, body)->is_retired = true;
    rp_set_add(world->custody->watched, rp_actor_slot(body->id));
}

void rp_body_retire(rp_world *world, rp_actor *body) {
    if (world->custody != NULL && rp_body_is_needed(world, body)) {
        mark_retired(world, body);
    } else {
        rp_world_remove(world, body);
    }
}

// It looks out of the same eyes, as far as that keeps it within the body, and so out of any wall.
static rp_vec3 birthplace(const rp_game *game, const rp_state *body, const rp_pawn *spirit) {
    const rp_pawn *pawn = rp_pawn_of(game, body);
    rp_vec3 feet = rp_body_capsule(game, body).feet;
    float headroom = pawn->walker.height - spirit->walker.height;
    feet.y += rp_max(rp_min(pawn->aim_height - spirit->aim_height, headroom), 0);
    return feet;
}

bool rp_release_spirit(rp_world *world, rp_actor *body) {
    const rp_game *game = world->surroundings.game;
    const rp_pawn *pawn = &game->pawns[game->possession->spirit];
    rp_actor *spirit = rp_world_spawn(
        world, &(rp_arrangement){.pawn = game->possession->spirit,
                                 .position = birthplace(game, body->state, pawn),
                                 .yaw = rp_angle_radians(rp_body_of(body->state)->steering.yaw)});
    if (spirit == NULL) {
        return false;
    }
    rp_body_of(spirit->state)->motion.velocity = rp_body_of(body->state)->motion.velocity;
    rp_pawn_equip(&world->stage, spirit, pawn);
    mark_retired(world, spirit);
    rp_hand_over(world, body, spirit);
    return true;
}

static void escape(rp_world *world, rp_actor *body) {
    const rp_game *game = world->surroundings.game;
    const rp_vessel *vessel = rp_pawn_of(game, body->state)->vessel;
    rp_actor *rider = rp_rider_of(&world->stage, body);
    if (vessel == NULL || !vessel->ejects_at_death) {
        return;
    }
    if (rider != NULL) {
        rp_ride_end(world, body, true);
        rp_hand_over(world, body, rider);
    } else if (game->possession->spirit != RP_NONE) {
        rp_release_spirit(world, body);
    }
}

void rp_pilot_before_death(rp_world *world, rp_actor *body) {
    const rp_game *game = world->surroundings.game;
    rp_actor *vehicle = rp_stage_find(&world->stage, rp_ride_of(game, body->state).vehicle);
    if (vehicle != NULL) {
        rp_ride_end(world, vehicle, true);
        rp_hand_over(world, vehicle, body);
    } else if (world->pilots[rp_actor_slot(body->id)] != 0) {
        escape(world, body);
    }
}
