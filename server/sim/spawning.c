// Where a new body appears: the roomiest of a few places that are drawn by chance.
#include "base/hash.h"
#include "sim/minds/footing.h"
#include "sim/parts.h"

enum { DRAWS = 4 };

// Without a level, bodies appear on a circle and face its middle.
static const float circle_metres = 10;

static rp_spawn_point draw(rp_world *world) {
    const rp_level *level = world->surroundings.level;
    uint32_t *generator = &world->stage.generator;
    if (level != NULL) {
        return level->spawns[rp_random_below(generator, level->spawn_count)];
    }
    float yaw = 2 * RP_PI * rp_random_fraction(generator);
    return (rp_spawn_point){rp_vec3_scale(rp_vec3_facing(yaw, 0), -circle_metres), yaw};
}

// For all the points in one pass, since it is reaching the bodies that takes time.
static void measure_room(const rp_stage *stage, const rp_spawn_point points[DRAWS],
                         float squared_rooms[DRAWS]) {
    for (uint32_t slot = 0; slot < stage->actor_count; slot++) {
        const rp_state *state = stage->actors[slot].state;
        for (int index = 0; index < DRAWS && state != NULL && !rp_body_of(state)->is_dead;
             index++) {
            rp_vec3 offset =
                rp_vec3_subtract(rp_body_of(state)->motion.position, points[index].position);
            squared_rooms[index] = rp_min(squared_rooms[index], rp_vec3_dot(offset, offset));
        }
    }
}

rp_arrangement rp_spawn_place(rp_world *world, uint16_t pawn) {
    rp_spawn_point points[DRAWS];
    float squared_rooms[DRAWS];
    for (int index = 0; index < DRAWS; index++) {
        points[index] = draw(world);
        squared_rooms[index] = FLT_MAX;
    }
    measure_room(&world->stage, points, squared_rooms);
    int roomiest = 0;
    for (int index = 1; index < DRAWS; index++) {
        roomiest = squared_rooms[index] > squared_rooms[roomiest] ? index : roomiest;
    }
    rp_arrangement best = {.position = points[roomiest].position, .yaw = points[roomiest].yaw};
    best.pawn = pawn;
    best.position = rp_footing_clear_of_ruin(
        &world->surroundings, &world->surroundings.game->pawns[pawn].walker, best.position);
    return best;
}
