// Grants or refuses the steps that move a player's control, once every body has stepped.
#include "base/hash.h"
#include "sim/damage/fates.h"
#include "sim/possession/custody.h"
#include "sim/service.h"
#include "sim/slot_set.h"

// Besides its own body, a player can hold on to a spirit, or to a vehicle and its rider that others
// have left behind.
enum { EXTRA_BODIES_OF_PLAYER = 2 };

static uint32_t extra_slots(const rp_game *game, uint16_t level, uint32_t max_players) {
    (void)level;
    const rp_possession_rules *rules = game->possession;
    bool can_move = rules != NULL && (rules->moves_control || rules->spirit != RP_NONE);
    return can_move ? EXTRA_BODIES_OF_PLAYER * max_players : 0;
}

static void create(rp_world *world) {
    const rp_possession_rules *rules = world->surroundings.game->possession;
    if (rules == NULL) {
        return;
    }
    rp_arena *arena = &world->pool.arena;
    size_t slots = world->slot_count;
    rp_custody *custody = RP_ARENA_NEW(arena, rp_custody, 1);
    custody->tenancies = RP_ARENA_NEW(arena, rp_tenancy, slots);
    custody->vessels = RP_ARENA_NEW(arena, uint64_t, rp_set_words(world->slot_count));
    custody->vehicles = RP_ARENA_NEW(arena, uint64_t, rp_set_words(world->slot_count));
    custody->watched = RP_ARENA_NEW(arena, uint64_t, rp_set_words(world->slot_count));
    custody->petitions = RP_ARENA_NEW(arena, rp_petition, slots);
    custody->hearing = RP_ARENA_NEW(arena, rp_petition, slots);
    world->custody = custody;
}

static void body_added(rp_world *world, rp_actor *body) {
    const rp_vessel *vessel = rp_pawn_of(world->surroundings.game, body->state)->vessel;
    if (vessel != NULL) {
        rp_set_add(world->custody->vessels, rp_actor_slot(body->id));
    }
    if (vessel != NULL && vessel->has_seat) {
        rp_set_add(world->custody->vehicles, rp_actor_slot(body->id));
        world->custody->vehicle_count++;
    }
}

static void strand_pilot(rp_world *world, rp_actor *body) {
    rp_handover handover = {.player = world->pilots[rp_actor_slot(body->id)], .from = body->id};
    rp_baggage baggage = rp_pilot_quit(world, body);
    handover.baggage = &baggage;
    if (world->observer.pilot_moved != NULL) {
        world->observer.pilot_moved(world->observer.context, &handover);
    }
}

static void body_removed(rp_world *world, rp_actor *body) {
    uint32_t slot = rp_actor_slot(body->id);
    rp_ride ride = rp_ride_of(world->surroundings.game, body->state);
    if (ride.rider != 0) {
        rp_ride_end(world, body, true);
        rp_hand_over(world, body, rp_stage_find(&world->stage, ride.rider));
    } else if (ride.vehicle != 0) {
        rp_ride_end(world, rp_stage_find(&world->stage, ride.vehicle), true);
    } else if (world->pilots[slot] != 0) {
        strand_pilot(world, body);
    }
    if (world->custody != NULL) {
        world->custody->tenancies[slot] = (rp_tenancy){0};
        rp_set_remove(world->custody->vessels, slot);
        world->custody->vehicle_count -= rp_set_has(world->custody->vehicles, slot);
        rp_set_remove(world->custody->vehicles, slot);
        rp_set_remove(world->custody->watched, slot);
    }
}

static void refuse(rp_world *world, const rp_petition *petition, rp_denial denial) {
    rp_tell_denial(world, petition->asker, petition->ability,
                   (rp_reckoning){.host = petition->host, .denial = denial});
    rp_tell_body(&world->stage, petition->asker,
                 world->surroundings.game->possession->refused_event, petition->host,
                 (float)denial);
}

static bool has_petitioned(const rp_custody *custody, rp_actor_id asker) {
    for (uint32_t index = 0; index < custody->petition_count; index++) {
        if (custody->petitions[index].asker == asker) {
            return true;
        }
    }
    return false;
}

// Nearest first, so that the order of the players' slots decides only a tie.
static void file_petition(rp_custody *custody, const rp_petition *petition) {
    uint32_t place = custody->petition_count++;
    for (; place > 0 && custody->petitions[place - 1].gap > petition->gap; place--) {
        custody->petitions[place] = custody->petitions[place - 1];
    }
    custody->petitions[place] = *petition;
}

// A player's first wish in a tick is the one that counts. A body without a pilot has none.
static void perform(rp_world *world, rp_step *step, const void *deed) {
    rp_custody *custody = world->custody;
    rp_petition petition = {.asker = step->actor->id,
                            .deed = deed,
                            .cause = step->cause,
                            .ability = (uint16_t)(step->ability - world->stage.rules->abilities)};
    if (world->pilots[rp_actor_slot(petition.asker)] == 0 ||
        has_petitioned(custody, petition.asker) || custody->petition_count == world->slot_count) {
        return;
    }
    rp_reckoning found = {0};
    if (petition.deed->kind == RP_MOVE_ENTER) {
        found = rp_host_find(world, step, petition.deed->reach, custody->vessels);
    }
    petition.host = found.host;
    petition.gap = found.gap;
    if (found.denial != RP_DENIAL_NONE) {
        refuse(world, &petition, found.denial);
    } else {
        file_petition(custody, &petition);
    }
}

// Each of these three gives the reason for a refusal.

static rp_denial enter(rp_world *world, rp_actor *asker, const rp_petition *petition) {
    rp_actor *host = rp_stage_find(&world->stage, petition->host);
    bool boards = petition->deed->reach->purpose == RP_TO_BOARD;
    bool has_rider = rp_rider_of(&world->stage, asker) != NULL;
    if (host == NULL || rp_body_of(host->state)->is_dead) {
        return RP_DENIAL_NOTHING_THERE;
    }
    if (rp_body_is_needed(world, host)) {
        return RP_DENIAL_TAKEN;
    }
    if (has_rider && boards) {
        return RP_DENIAL_NOT_ALLOWED;
    }
    if (has_rider && !rp_ride_end(world, asker, false)) {
        return RP_DENIAL_NO_ROOM;
    }
    if (boards) {
        rp_ride_begin(world, asker, host);
    }
    rp_hand_over(world, asker, host);
    return RP_DENIAL_NONE;
}

static rp_denial leave_vehicle(rp_world *world, rp_actor *vehicle) {
    rp_actor *rider = rp_rider_of(&world->stage, vehicle);
    if (rider == NULL) {
        return RP_DENIAL_NOTHING_THERE;
    }
    if (!rp_ride_end(world, vehicle, false)) {
        return RP_DENIAL_NO_ROOM;
    }
    rp_hand_over(world, vehicle, rider);
    return RP_DENIAL_NONE;
}

static rp_denial leave_body(rp_world *world, rp_actor *body) {
    if (rp_body_of(body->state)->pawn == world->surroundings.game->possession->spirit) {
        return RP_DENIAL_NOT_ALLOWED;
    }
    rp_actor *rider = rp_rider_of(&world->stage, body);
    if (rider != NULL && leave_vehicle(world, body) != RP_DENIAL_NONE) {
        return RP_DENIAL_NO_ROOM;
    }
    return rp_release_spirit(world, rider != NULL ? rider : body) ? RP_DENIAL_NONE
                                                                  : RP_DENIAL_NO_ROOM;
}

static void decide(rp_world *world, const rp_petition *petition) {
    rp_actor *asker = rp_stage_find(&world->stage, petition->asker);
    if (asker == NULL || world->pilots[rp_actor_slot(asker->id)] == 0) {
        return;
    }
    rp_denial denial;
    if (rp_body_of(asker->state)->is_dead) {
        denial = RP_DENIAL_NOT_ALLOWED;
    } else if (petition->deed->kind == RP_MOVE_ENTER) {
        denial = enter(world, asker, petition);
    } else if (petition->deed->kind == RP_MOVE_LEAVE_BODY) {
        denial = leave_body(world, asker);
    } else {
        denial = leave_vehicle(world, asker);
    }
    if (denial != RP_DENIAL_NONE) {
        refuse(world, petition, denial);
    }
}

static void watch_over(rp_world *world, rp_actor *body) {
    uint32_t slot = rp_actor_slot(body->id);
    rp_actor *rider = rp_rider_of(&world->stage, body);
    if (rider != NULL && rp_body_of(body->state)->is_dead) {
        rp_ride_end(world, body, true);
        rp_fate_kill_with(world, rider, body);
    } else if (rider != NULL) {
        rp_ride_carry(&world->stage, body);
    } else if (!world->custody->tenancies[slot].is_retired) {
        rp_set_remove(world->custody->watched, slot);
    } else if (!rp_body_is_needed(world, body)) {
        rp_world_remove(world, body);
    }
}

// What a handover sets off may file another petition. That waits for the next tick.
static void after_step(rp_world *world) {
    rp_custody *custody = world->custody;
    if (custody == NULL) {
        return;
    }
    uint32_t count = custody->petition_count;
    memcpy(custody->hearing, custody->petitions, count * sizeof(rp_petition));
    custody->petition_count = 0;
    for (uint32_t index = 0; index < count; index++) {
        uint32_t resumed = rp_stage_branch_causes(&world->stage, custody->hearing[index].cause);
        decide(world, &custody->hearing[index]);
        rp_stage_resume_causes(&world->stage, resumed);
    }
    for (uint32_t word = 0; word < rp_set_words(world->slot_count); word++) {
        for (uint64_t bits = custody->watched[word]; bits != 0;) {
            watch_over(world, &world->stage.actors[rp_set_pop(&bits, word)]);
        }
    }
}

static uint64_t hash_pilots(const rp_world *world, uint64_t hash) {
    for (uint32_t slot = 0; world->custody != NULL && slot < world->stage.actor_count; slot++) {
        hash = rp_scramble(hash + world->pilots[slot]);
    }
    return hash;
}

const rp_service rp_possession_service = {.extra_slots = extra_slots,
                                          .create = create,
                                          .body_added = body_added,
                                          .body_removed = body_removed,
                                          .after_step = after_step,
                                          .hash = hash_pilots,
                                          .system = RP_SYSTEM_POSSESSION,
                                          .perform = perform};
