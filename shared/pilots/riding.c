#include "pilots/riding.h"

#include "character/climb.h"
#include "character/movement_model.h"
#include "pilots/lodging.h"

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

static rp_ride *ride_of(const rp_stage *stage, const rp_actor *body) {
    rp_possession_part *part = rp_part_of(rp_stage_game(stage), body->state, RP_SYSTEM_POSSESSION);
    return &part->ride;
}

static const rp_pawn *pawn_of(const rp_stage *stage, const rp_actor *body) {
    return rp_pawn_of(rp_stage_game(stage), body->state);
}

void rp_ride_carry(const rp_stage *stage, const rp_actor *vehicle) {
    const rp_game *game = rp_stage_game(stage);
    const rp_body *carrier = rp_body_of(vehicle->state);
    rp_body *rider = rp_body_of(rp_rider_of(stage, vehicle)->state);
    float heading = rp_body_heading(game, vehicle->state);
    rp_quat rotation;
    if (!rp_body_attitude(game, vehicle->state, &rotation)) {
        rotation = rp_quat_about((rp_vec3){0, 1, 0}, heading);
    }
    rider->motion = carrier->motion;
    rider->motion.position = rp_vec3_add(
        carrier->motion.position, rp_quat_rotate(rotation, pawn_of(stage, vehicle)->vessel->seat));
    rider->steering.yaw = rp_angle_of(heading);
}

void rp_ride_stow(rp_stage *stage, rp_actor *rider, rp_actor *vehicle) {
    rp_body *body = rp_body_of(rider->state);
    body->is_stowed = true;
    ride_of(stage, rider)->vehicle = vehicle->id;
    ride_of(stage, vehicle)->rider = rider->id;
    rp_ride_carry(stage, vehicle);
    if (rp_pawn_movement(pawn_of(stage, rider)) == RP_MOVES_CLIMBING) {
        // It may have come from a wall or a ceiling.
        rp_climb_start(rp_stage_game(stage), rider->state);
    }
    rp_actor_wake(rider);
    rp_actor_wake(vehicle);
    rp_pawn_apply(stage, rider, pawn_of(stage, vehicle)->vessel->rider_effects, vehicle->id);
}

static rp_vec3 raised(rp_vec3 point, float metres) {
    return (rp_vec3){point.x, point.y + metres, point.z};
}

static bool is_clear(const rp_stage *stage, rp_vec3 from, rp_vec3 to, float radius) {
    return rp_surroundings_trace(stage->surroundings, from, to, radius) >= 1;
}

// Lowers the rider from `centre` on to the ground, if there is any.
static way_out stand_below(const rp_stage *stage, const rp_walker *rider, rp_vec3 centre,
                           float depth) {
    float fraction =
        rp_surroundings_trace(stage->surroundings, centre, raised(centre, -depth), rider->radius);
    bool has_ground = fraction < 1;
    float drop = has_ground ? rp_max(depth * fraction - skin_metres, 0) : 0;
    rp_vec3 lowest = raised(centre, -drop);
    bool fits =
        is_clear(stage, lowest, raised(lowest, rider->height - 2 * rider->radius), rider->radius);
    return (way_out){raised(lowest, -rider->radius),
                     fits ? EXIT_FITS | (has_ground ? EXIT_HAS_GROUND : 0) : 0};
}

// The line from the vehicle's middle crosses no triangle, so its end is inside no solid.
static way_out try_exit(const rp_stage *stage, const rp_actor *vehicle, const rp_walker *rider,
                        rp_vec3 offset) {
    const rp_game *game = rp_stage_game(stage);
    rp_vec3 middle = rp_body_middle(game, vehicle->state);
    float height = rider->radius + rider->step_height + skin_metres;
    rp_vec3 centre =
        raised(rp_vec3_add(rp_body_capsule(game, vehicle->state).feet, offset), height);
    if (!is_clear(stage, middle, centre, 0)) {
        return (way_out){0};
    }
    return stand_below(stage, rider, centre, rider->step_height + longest_step_down_metres);
}

bool rp_ride_find_exit(const rp_stage *stage, const rp_actor *vehicle, rp_crowding_test *is_crowded,
                       rp_vec3 *feet) {
    const rp_walker *rider = &pawn_of(stage, rp_rider_of(stage, vehicle))->walker;
    float heading = rp_body_heading(rp_stage_game(stage), vehicle->state);
    float distance = pawn_of(stage, vehicle)->walker.radius + rider->radius + elbow_room_metres;
    way_out best = {0};
    for (size_t index = 0; index < RP_COUNT_OF(exit_bearings) && best.merit != EXIT_IS_PERFECT;
         index++) {
        rp_vec3 way = rp_vec3_facing(heading + exit_bearings[index] * RP_PI / 4, 0);
        way_out tried = try_exit(stage, vehicle, rider, rp_vec3_scale(way, distance));
        if (tried.merit != 0 &&
            !is_crowded(stage, vehicle, raised(tried.feet, rider->height / 2), rider->radius)) {
            tried.merit |= EXIT_IS_FREE;
        }
        best = tried.merit > best.merit ? tried : best;
    }
    *feet = best.feet;
    return best.merit != 0;
}

bool rp_ride_find_room_within(const rp_stage *stage, const rp_actor *vehicle, rp_vec3 *feet) {
    const rp_walker *rider = &pawn_of(stage, rp_rider_of(stage, vehicle))->walker;
    way_out way = try_exit(stage, vehicle, rider, (rp_vec3){0});
    *feet = way.feet;
    return way.merit != 0;
}

void rp_ride_put_out(rp_stage *stage, rp_actor *vehicle, rp_vec3 feet) {
    rp_actor *rider = rp_rider_of(stage, vehicle);
    rp_body *body = rp_body_of(rider->state);
    body->motion = (rp_motion){.position = feet};
    rp_body_throw(rp_stage_game(stage), rider->state, rp_body_of(vehicle->state)->motion.velocity);
    body->is_stowed = false;
    ride_of(stage, rider)->vehicle = 0;
    ride_of(stage, vehicle)->rider = 0;
    rp_actor_wake(rider);
    rp_actor_wake(vehicle);
    rp_take_back_effects(stage, rider, pawn_of(stage, vehicle)->vessel->rider_effects);
}

static bool has_seat(const rp_game *game, const rp_actor *body) {
    return rp_admission_of(rp_pawn_of(game, body->state), RP_TO_BOARD) != NULL;
}

bool rp_companion_is_sound(const rp_game *game, const rp_actor *body, const rp_actor *companion) {
    if (game->possession == NULL || !game->possession->has_boarding) {
        return false;
    }
    rp_ride own = rp_ride_of(game, body->state);
    rp_ride other = rp_ride_of(game, companion->state);
    if (own.vehicle != 0 || other.rider != 0) {
        return false;
    }
    return own.rider != 0
               ? has_seat(game, body) && own.rider == companion->id && other.vehicle == body->id
               : has_seat(game, companion) && other.vehicle == 0;
}
