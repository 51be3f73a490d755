// A zone hits each body on that body's own beat: as it enters, and in every period after that. It
// tests where bodies are now, whatever its owner's lag, since it is theirs to step out of.
#include "base/hash.h"
#include "sim/strikes/pipeline.h"
#include "sim/strikes/telling.h"

// As many again may have left and still be remembered.
enum { MAX_OCCUPANTS = 2 * (RP_MAX_AREA_VICTIMS + 1) };

void rp_zone_start(rp_world *world, rp_payload *payload, const rp_blow *blow, rp_vec3 centre) {
    rp_hits *hits = world->hits;
    if (hits->zone_count == RP_MAX_ZONES) {
        rp_world_fault(world, blow->striker, "a zone was refused: a session holds no more of them");
        rp_payload_destroy(world, payload);
        return;
    }
    uint16_t *count = blow->striker != 0 ? &hits->strikers[rp_actor_slot(blow->striker)].zone_count
                                         : &hits->ownerless_zone_count;
    rp_zone *zone = &hits->zones[hits->zone_count++];
    *zone = (rp_zone){.payload = payload,
                      .blow = blow,
                      .centre = centre,
                      .first_tick = rp_first_tick(world),
                      .number = rp_strike_number((*count)++)};
    rp_tell_zone(world, zone);
}

static bool is_spent(const rp_zone *zone) {
    return zone->blow->strike->max_hits != 0 && zone->hit_count >= zone->blow->strike->max_hits;
}

static uint32_t pulses_due(const rp_world *world, const rp_zone *zone,
                           const rp_occupant *occupant) {
    float period = zone->blow->strike->period;
    uint32_t ticks = world->stage.tick - occupant->entered + 1;
    return period > 0 ? rp_pulses_within(period, ticks, world->stage.tick_rate) : 1;
}

static rp_occupant *admit(rp_world *world, rp_zone *zone, rp_actor_id body) {
    rp_pool *pool = &world->hits->pool;
    size_t used = zone->occupant_count * sizeof(rp_occupant);
    if (zone->occupants == NULL ||
        used + sizeof(rp_occupant) > rp_pool_block_size(zone->occupants)) {
        rp_occupant *larger = rp_pool_take(pool, 2 * (used + sizeof(rp_occupant)));
        if (zone->occupants != NULL) {
            memcpy(larger, zone->occupants, used);
        }
        rp_pool_give_back(pool, zone->occupants);
        zone->occupants = larger;
    }
    rp_occupant *occupant = &zone->occupants[zone->occupant_count++];
    *occupant = (rp_occupant){
        .body = body, .entered = world->stage.tick, .pulses = !zone->blow->strike->hits_on_entry};
    return occupant;
}

// One who is out of the blow's reach, behind cover, has not entered.
static void visit(rp_world *world, rp_zone *zone, const rp_neighbour *visitor) {
    uint32_t place = world->hits->occupancy[rp_actor_slot(visitor->body)];
    rp_occupant *occupant = place != 0 ? &zone->occupants[place - 1] : NULL;
    if (occupant != NULL && occupant->pulses >= pulses_due(world, zone, occupant)) {
        occupant->is_inside = true;
        return;
    }
    rp_impact impact = rp_area_impact(world, zone->blow, zone->centre, visitor, 0);
    if (impact.share <= 0 || (occupant == NULL && zone->occupant_count == MAX_OCCUPANTS)) {
        return;
    }
    occupant = occupant != NULL ? occupant : admit(world, zone, visitor->body);
    occupant->is_inside = true;
    uint32_t cause = rp_hash_pair(impact.cause, occupant->entered);
    while (occupant->pulses < pulses_due(world, zone, occupant) && !is_spent(zone)) {
        impact.cause = rp_hash_pair(cause, occupant->pulses++);
        zone->hit_count += rp_strike_land(world, zone->blow, &impact) != RP_LANDING_EVADED;
    }
}

// One who leaves is remembered until its next beat, so stepping out and in brings no more hits.
static void forget_leavers(rp_world *world, rp_zone *zone) {
    uint32_t kept = 0;
    for (uint32_t index = 0; index < zone->occupant_count; index++) {
        const rp_occupant *occupant = &zone->occupants[index];
        bool awaits_beat =
            zone->blow->strike->period > 0 && occupant->pulses >= pulses_due(world, zone, occupant);
        world->hits->occupancy[rp_actor_slot(occupant->body)] = 0;
        if (occupant->is_inside || awaits_beat) {
            zone->occupants[kept++] = *occupant;
        }
    }
    zone->occupant_count = kept;
}

static void hit_occupants(rp_world *world, rp_zone *zone) {
    rp_neighbour near[RP_MAX_AREA_VICTIMS + 1];
    uint32_t count = rp_area_bodies(world, zone->blow, zone->centre, 0, near, RP_MAX_AREA_VICTIMS);
    for (uint32_t index = 0; index < zone->occupant_count; index++) {
        rp_occupant *occupant = &zone->occupants[index];
        occupant->is_inside = false;
        if (rp_stage_find(&world->stage, occupant->body) != NULL) {
            world->hits->occupancy[rp_actor_slot(occupant->body)] = (uint16_t)(index + 1);
        }
    }
    for (uint32_t index = 0; index < count; index++) {
        visit(world, zone, &near[index]);
    }
    forget_leavers(world, zone);
}

// How often it has hit a body that has been inside for so many ticks, ever since it was made.
static uint32_t pulses_so_far(const rp_strike *strike, uint32_t ticks, uint32_t rate) {
    if (ticks == 0) {
        return 0;
    }
    return (strike->period > 0 ? rp_pulses_within(strike->period, ticks, rate) : 1) -
           !strike->hits_on_entry;
}

static void hit_parts(rp_world *world, const rp_zone *zone, uint32_t ticks) {
    const rp_strike *strike = zone->blow->strike;
    uint32_t rate = world->stage.tick_rate;
    uint32_t due = pulses_so_far(strike, ticks, rate);
    for (uint32_t pulse = pulses_so_far(strike, ticks - 1, rate); pulse < due; pulse++) {
        rp_area_batter(world, zone->blow, zone->centre);
    }
}

// Returns whether it lingers on.
static bool linger(rp_world *world, rp_zone *zone) {
    const rp_strike *strike = zone->blow->strike;
    uint32_t rate = world->stage.tick_rate;
    uint32_t ticks = world->stage.tick - zone->first_tick + 1;
    if (strike->hits_on_entry || strike->period > 0) {
        hit_occupants(world, zone);
    }
    if (world->ruin != NULL) {
        hit_parts(world, zone, ticks);
    }
    if (is_spent(zone)) {
        rp_tell_zone_end(world, zone);
    } else if (ticks < rp_ticks_of(strike->seconds, rate)) {
        if (ticks % (RP_RETELLING_SECONDS * rate) == 0) {
            rp_tell_zone(world, zone);
        }
        return true;
    }
    rp_pool_give_back(&world->hits->pool, zone->occupants);
    rp_strike_follow_up(world, zone->payload, zone->blow, zone->centre, 0);
    return false;
}

// A landing can make more. The list never moves, and those wait for their first tick.
void rp_zones_run(rp_world *world) {
    rp_hits *hits = world->hits;
    uint32_t kept = 0;
    for (uint32_t index = 0; index < hits->zone_count; index++) {
        rp_zone *zone = &hits->zones[index];
        if (zone->first_tick > world->stage.tick || linger(world, zone)) {
            hits->zones[kept++] = *zone;
        }
    }
    hits->zone_count = kept;
}

void rp_zones_clear(rp_world *world) {
    rp_hits *hits = world->hits;
    for (uint32_t index = 0; index < hits->zone_count; index++) {
        rp_tell_zone_end(world, &hits->zones[index]);
        rp_pool_give_back(&hits->pool, hits->zones[index].occupants);
        rp_payload_destroy(world, hits->zones[index].payload);
    }
    hits->zone_count = 0;
}
