// Stows a rider in its vehicle, carries it along, and finds it a place to get out.
#include "character/climb.h"
#include "sim/boxes/history.h"
#include "sim/boxes/search.h"
#include "sim/possession/custody.h"
#include "sim/slot_set.h"

// Between a rider that gets out and its vehicle, and between it and the level.
static const float elbow_room_metres = 0.15F;
static const float skin_metres = 0.01F;

// Ground that lies further below the vehicle is a drop.
static const float longest_step_down_metres = 1;

// In eighths of a turn from the vehicle's heading: its sides, then behind it, and ahead last.
static const float exit_bearings[] = {2, -2, 3, -3, 4, 1, -1, 0};

// Higher is better.
enum { EXIT_FITS = 1, EXIT_IS_FREE = 2, EXIT_HAS_GROUND = 4, EXIT_IS_PERFECT = 7 };

typedef struct {
    rp_vec3 feet;
    uint32_t merit; // 0: the level is in the way
} way_out;

static rp_ride *ride_of(const rp_world *world, const rp_actor *body) {
    return rp_part_of(world->surroundings.game, body->state, RP_SYSTEM_POSSESSION);
}

static const rp_pawn *pawn_of(const rp_world *world, const rp_actor *body) {
    return rp_pawn_of(world->surroundings.game, body->state);
}

rp_actor *rp_rider_of(const rp_world *world, const rp_actor *vehicle) {
    return rp_stage_find(&world->stage, rp_ride_of(world->surroundings.game, vehicle->state).rider);
}

void rp_ride_carry(const rp_world *world, const rp_actor *vehicle) {
    const rp_game *game = world->surroundings.game;
    const rp_body *carrier = rp_body_of(vehicle->state);
    rp_body *rider = rp_body_of(rp_rider_of(world, vehicle)->state);
    float heading = rp_body_heading(game, vehicle->state);
    rp_quat rotation;
    if (!rp_body_attitude(game, vehicle->state, &rotation)) {
        rotation = rp_quat_about((rp_vec3){0, 1, 0}, heading);
    }
    rider->motion = carrier->motion;
    rider->motion.position = rp_vec3_add(
        carrier->motion.position, rp_quat_rotate(rotation, pawn_of(world, vehicle)->vessel->seat));
    rider->steering.yaw = rp_angle_of(heading);
}

void rp_ride_begin(rp_world *world, rp_actor *rider, rp_actor *vehicle) {
    rp_body *body = rp_body_of(rider->state);
    world->custody->tenancies[rp_actor_slot(rider->id)].boarded_at = body->motion.position;
    rp_set_add(world->custody->watched, rp_actor_slot(vehicle->id));
    body->is_stowed = true;
    ride_of(world, rider)->vehicle = vehicle->id;
    ride_of(world, vehicle)->rider = rider->id;
    rp_ride_carry(world, vehicle);
    if (rp_pawn_movement(pawn_of(world, rider)) == RP_MOVES_CLIMBING) {
        // It may have come from a wall or a ceiling.
        rp_climb_start(world->surroundings.game, rider->state);
    }
    rp_actor_wake(rider);
    rp_actor_wake(vehicle);
    rp_pawn_apply(&world->stage, rider, pawn_of(world, vehicle)->vessel->rider_effects,
                  vehicle->id);
}

static rp_vec3 raised(rp_vec3 point, float metres) {
    return (rp_vec3){point.x, point.y + metres, point.z};
}

static bool is_clear(const rp_world *world, rp_vec3 from, rp_vec3 to, float radius) {
    return rp_surroundings_trace(&world->surroundings, from, to, radius) >= 1;
}

// Lowers the rider from `centre` on to the ground, if there is any.
static way_out stand_below(const rp_world *world, const rp_walker *rider, rp_vec3 centre,
                           float depth) {
    float fraction =
        rp_surroundings_trace(&world->surroundings, centre, raised(centre, -depth), rider->radius);
    bool has_ground = fraction < 1;
    float drop = has_ground ? rp_max(depth * fraction - skin_metres, 0) : 0;
    rp_vec3 lowest = raised(centre, -drop);
    bool fits =
        is_clear(world, lowest, raised(lowest, rider->height - 2 * rider->radius), rider->radius);
    return (way_out){raised(lowest, -rider->radius),
                     fits ? EXIT_FITS | (has_ground ? EXIT_HAS_GROUND : 0) : 0};
}

static bool is_free(rp_world *world, const rp_actor *vehicle, const rp_walker *rider,
                    rp_vec3 feet) {
    rp_neighbour neighbour;
    return rp_bodies_near(world, &(rp_search){.seeker = vehicle->id},
                          raised(feet, rider->height / 2), rider->radius, &neighbour, 1) == 0;
}

// The line from the vehicle's middle crosses no triangle, so its end is inside no solid.
static way_out try_exit(rp_world *world, const rp_actor *vehicle, const rp_walker *rider,
                        rp_vec3 offset) {
    const rp_game *game = world->surroundings.game;
    rp_vec3 middle = rp_body_middle(game, vehicle->state);
    float height = rider->radius + rider->step_height + skin_metres;
    rp_vec3 centre =
        raised(rp_vec3_add(rp_body_capsule(game, vehicle->state).feet, offset), height);
    if (!is_clear(world, middle, centre, 0)) {
        return (way_out){0};
    }
    way_out way = stand_below(world, rider, centre, rider->step_height + longest_step_down_metres);
    way.merit |= way.merit != 0 && is_free(world, vehicle, rider, way.feet) ? EXIT_IS_FREE : 0;
    return way;
}

static way_out find_exit(rp_world *world, const rp_actor *vehicle, const rp_walker *rider) {
    float heading = rp_body_heading(world->surroundings.game, vehicle->state);
    float distance = pawn_of(world, vehicle)->walker.radius + rider->radius + elbow_room_metres;
    way_out best = {0};
    for (size_t index = 0; index < RP_COUNT_OF(exit_bearings) && best.merit != EXIT_IS_PERFECT;
         index++) {
        rp_vec3 way = rp_vec3_facing(heading + exit_bearings[index] * RP_PI / 4, 0);
        way_out tried = try_exit(world, vehicle, rider, rp_vec3_scale(way, distance));
        best = tried.merit > best.merit ? tried : best;
    }
    return best;
}

// Where the vehicle stands, or failing that where the rider last stood.
static rp_vec3 last_resort(rp_world *world, const rp_actor *vehicle, const rp_actor *rider) {
    way_out way = try_exit(world, vehicle, &pawn_of(world, rider)->walker, (rp_vec3){0});
    return way.merit != 0 ? way.feet
                          : world->custody->tenancies[rp_actor_slot(rider->id)].boarded_at;
}

bool rp_ride_end(rp_world *world, rp_actor *vehicle, bool is_forced) {
    rp_actor *rider = rp_rider_of(world, vehicle);
    way_out way = find_exit(world, vehicle, &pawn_of(world, rider)->walker);
    if (way.merit == 0 && !is_forced) {
        return false;
    }
    rp_body *body = rp_body_of(rider->state);
    body->motion =
        (rp_motion){.position = way.merit != 0 ? way.feet : last_resort(world, vehicle, rider)};
    rp_body_throw(world->surroundings.game, rider->state,
                  rp_body_of(vehicle->state)->motion.velocity);
    body->is_stowed = false;
    ride_of(world, rider)->vehicle = 0;
    ride_of(world, vehicle)->rider = 0;
    rp_history_restart(world, rider);
    rp_actor_wake(rider);
    rp_actor_wake(vehicle);
    rp_take_back_effects(world, rider, pawn_of(world, vehicle)->vessel->rider_effects);
    return true;
}
