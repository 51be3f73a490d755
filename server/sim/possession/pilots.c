// Moves a player's control, and what belongs to the player, from body to body.
#include "character/movement_model.h"
#include "sim/boxes/history.h"
#include "sim/possession/custody.h"
#include "sim/slot_set.h"

static rp_tenancy *tenancy_of(const rp_world *world, const rp_actor *body) {
    return &world->custody->tenancies[rp_actor_slot(body->id)];
}

static float *own_bases_of(const rp_world *world, const rp_actor *body) {
    size_t count = world->surroundings.game->possession->attributes.count;
    return world->custody->own_bases + rp_actor_slot(body->id) * count;
}

static rp_ids pilot_effects_of(const rp_world *world, const rp_actor *body) {
    const rp_vessel *vessel = rp_pawn_of(world->surroundings.game, body->state)->vessel;
    return vessel != NULL ? vessel->effects : (rp_ids){0};
}

static void lodge(rp_world *world, rp_actor *body, const rp_baggage *baggage, uint8_t team) {
    const rp_possession_rules *rules = world->surroundings.game->possession;
    rp_stage *stage = &world->stage;
    rp_baggage own = rp_baggage_pack(stage, body);
    memcpy(own_bases_of(world, body), own.bases, rules->attributes.count * sizeof(float));
    tenancy_of(world, body)->is_lodged = true;
    tenancy_of(world, body)->own_team = rp_body_of(body->state)->team;
    rp_body_of(body->state)->team = team;
    rp_history_note_team(world, body);
    if (baggage != NULL) {
        rp_baggage_unpack(stage, body, baggage);
    }
    rp_pawn_apply(stage, body, pilot_effects_of(world, body), body->id);
    rp_ability_grant_each(stage, body, rules->abilities);
    rp_actor_wake(body);
}

void rp_pilot_move_in(rp_world *world, rp_actor *body, const rp_baggage *baggage) {
    if (world->custody != NULL && !tenancy_of(world, body)->is_lodged) {
        lodge(world, body, baggage, rp_body_of(body->state)->team);
    }
}

// What the player's abilities do as they end is still the player's, so the packing comes after.
static rp_baggage unlodge(rp_world *world, rp_actor *body) {
    const rp_possession_rules *rules = world->surroundings.game->possession;
    rp_stage *stage = &world->stage;
    if (!tenancy_of(world, body)->is_lodged) {
        return rp_baggage_pack(stage, body);
    }
    tenancy_of(world, body)->is_lodged = false;
    for (uint32_t index = 0; index < rules->abilities.count; index++) {
        rp_ability_revoke(stage, body, rules->abilities.items[index]);
    }
    rp_baggage baggage = rp_baggage_pack(stage, body);
    rp_baggage own = {.is_packed = true, .packed_tick = stage->tick};
    memcpy(own.bases, own_bases_of(world, body), rules->attributes.count * sizeof(float));
    rp_take_back_effects(world, body, pilot_effects_of(world, body));
    rp_baggage_unpack(stage, body, &own);
    rp_body_of(body->state)->team = tenancy_of(world, body)->own_team;
    rp_history_note_team(world, body);
    return baggage;
}

// Buttons are let go first, while what that sets off is still the player's doing.
static rp_baggage vacate(rp_world *world, rp_actor *body) {
    uint32_t slot = rp_actor_slot(body->id);
    rp_buttons_hold(&world->stage, body, 0);
    rp_baggage baggage = world->custody != NULL ? unlodge(world, body) : (rp_baggage){0};
    rp_body_of(body->state)->steering.forward = 0;
    rp_body_of(body->state)->steering.right = 0;
    world->turns[slot] = (rp_turn){0};
    world->pilots[slot] = 0;
    rp_actor_wake(body);
    return baggage;
}

rp_baggage rp_pilot_quit(rp_world *world, rp_actor *body) {
    if (rp_rider_of(world, body) != NULL) {
        rp_ride_end(world, body, true);
    }
    return vacate(world, body);
}

static void announce(rp_world *world, const rp_handover *handover) {
    const rp_possession_rules *rules = world->surroundings.game->possession;
    rp_news news = {.kind = RP_NEWS_CONTROL,
                    .actor = handover->to,
                    .other = handover->from,
                    .control.kind = RP_CONTROL_NEWS_MOVED};
    rp_world_report(world, &news, RP_SEEN_BY_ALL);
    rp_tell_body(world, handover->from, rules->left_event, handover->to, 0);
    rp_tell_body(world, handover->to, rules->entered_event, handover->from, 0);
}

// A turret gets to the player's aim at its own pace.
static void take_steering(const rp_game *game, const rp_actor *body, rp_steering steering) {
    rp_steering *own = &rp_body_of(body->state)->steering;
    if (rp_pawn_has_hull(rp_pawn_of(game, body->state))) {
        steering.yaw = own->yaw;
        steering.pitch = own->pitch;
    }
    *own = steering;
}

void rp_hand_over(rp_world *world, rp_actor *from, rp_actor *to) {
    uint32_t slot = rp_actor_slot(from->id);
    rp_handover handover = {.player = world->pilots[slot], .from = from->id, .to = to->id};
    rp_turn turn = {.kind = world->turns[slot].kind, .controls = world->turns[slot].controls};
    rp_body left = *rp_body_of(from->state);
    uint64_t held = rp_state_buttons(from->state);
    rp_baggage baggage = vacate(world, from);
    rp_buttons_hold(&world->stage, to, 0);

    world->pilots[rp_actor_slot(to->id)] = handover.player;
    world->turns[rp_actor_slot(to->id)] = turn;
    if (world->observer.pilot_moved != NULL) {
        world->observer.pilot_moved(world->observer.context, &handover);
    }
    take_steering(world->surroundings.game, to, left.steering);
    lodge(world, to, &baggage, left.team);
    rp_buttons_hold(&world->stage, to, held);
    announce(world, &handover);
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
    rp_actor *rider = rp_rider_of(world, body);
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
