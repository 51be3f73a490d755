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

static float squared_room_at(const rp_stage *stage, rp_vec3 position) {
    float room = FLT_MAX;
    for (uint32_t slot = 0; slot < stage->actor_count; slot++) {
        const rp_state *state = stage->actors[slot].state;
        if (state != NULL && !rp_body_of(state)->is_dead) {
            rp_vec3 offset = rp_vec3_subtract(rp_body_of(state)->motion.position, position);
            room = rp_min(room, rp_vec3_dot(offset, offset));
        }
    }
    return room;
}

rp_arrangement rp_spawn_place(rp_world *world, uint16_t pawn) {
    rp_arrangement best = {0};
    float most_room = -1;
    for (int index = 0; index < DRAWS; index++) {
        rp_spawn_point point = draw(world);
        float room = squared_room_at(&world->stage, point.position);
        if (room > most_room) {
            most_room = room;
            best = (rp_arrangement){.position = point.position, .yaw = point.yaw};
        }
    }
    best.pawn = pawn;
    best.position = rp_footing_clear_of_ruin(
        &world->surroundings, &world->surroundings.game->pawns[pawn].walker, best.position);
    return best;
}
