// Footprints stay sorted along x. They barely change order in a tick, so sorting them again is one
// pass, and only neighbours in that order can overlap.
#include "character/movement.h"
#include "sim/service.h"

// A body's room on the ground, for pushing.
typedef struct {
    rp_capsule capsule;
    rp_vec3 push;
    uint32_t slot;
    bool is_solid;
} rp_footprint;

typedef struct rp_crowd {
    uint32_t count;
    rp_footprint items[]; // in order along x, as of the last tick
} rp_crowd;

// Metres a second for each of two bodies: enough to hold off a run, and too little to fling.
static const float push_speed = 8;

// An overlap below this is left alone, so that a crowd comes to rest.
static const float slack = 0.005F;

static void create(rp_world *world) {
    world->crowd = rp_arena_take(&world->pool.arena,
                                 sizeof(rp_crowd) + world->slot_count * sizeof(rp_footprint));
}

static void add(rp_world *world, rp_actor *actor) {
    world->crowd->items[world->crowd->count++] = (rp_footprint){.slot = rp_actor_slot(actor->id)};
}

static void take_out(rp_world *world, rp_actor *actor) {
    uint32_t slot = rp_actor_slot(actor->id);
    uint32_t kept = 0;
    for (uint32_t index = 0; index < world->crowd->count; index++) {
        if (world->crowd->items[index].slot != slot) {
            world->crowd->items[kept++] = world->crowd->items[index];
        }
    }
    world->crowd->count = kept;
}

static float west_of(const rp_footprint *footprint) {
    return footprint->capsule.feet.x - footprint->capsule.radius;
}

static void measure_and_sort(rp_world *world) {
    rp_footprint *footprints = world->crowd->items;
    for (uint32_t index = 0; index < world->crowd->count; index++) {
        rp_footprint moved = {.slot = footprints[index].slot};
        const rp_state *state = world->stage.actors[moved.slot].state;
        moved.capsule = rp_pawn_capsule(rp_pawn_of(world->surroundings.game, state),
                                        rp_body_of(state)->motion.position);
        moved.is_solid = rp_body_is_tangible(world->surroundings.game, state);
        uint32_t place = index;
        for (; place > 0 && west_of(&footprints[place - 1]) > west_of(&moved); place--) {
            footprints[place] = footprints[place - 1];
        }
        footprints[place] = moved;
    }
}

static void separate(rp_footprint *first, rp_footprint *second) {
    rp_vec3 offset = rp_vec3_subtract(second->capsule.feet, first->capsule.feet);
    float room = first->capsule.radius + second->capsule.radius;
    if (fabsf(offset.z) >= room || offset.y >= first->capsule.height ||
        -offset.y >= second->capsule.height || !first->is_solid || !second->is_solid) {
        return;
    }
    offset.y = 0;
    float distance = rp_vec3_length(offset);
    float overlap = room - distance;
    if (overlap > slack) {
        rp_vec3 apart = distance > 1e-4F ? rp_vec3_scale(offset, 1 / distance)
                                         : rp_vec3_facing((float)second->slot, 0);
        first->push = rp_vec3_along(first->push, apart, -overlap / 2);
        second->push = rp_vec3_along(second->push, apart, overlap / 2);
    }
}

static void shove(rp_world *world, const rp_footprint *footprint) {
    float length = rp_vec3_length(footprint->push);
    if (length > 0) {
        float allowed = rp_min(length, push_speed / (float)world->stage.tick_rate);
        rp_character_shove(&world->stage, &world->stage.actors[footprint->slot],
                           rp_vec3_scale(footprint->push, allowed / length));
    }
}

static void push_apart(rp_world *world) {
    measure_and_sort(world);
    rp_footprint *footprints = world->crowd->items;
    uint32_t count = world->crowd->count;
    for (uint32_t first = 0; first < count; first++) {
        float east = footprints[first].capsule.feet.x + footprints[first].capsule.radius;
        for (uint32_t second = first + 1; second < count && west_of(&footprints[second]) < east;
             second++) {
            separate(&footprints[first], &footprints[second]);
        }
        shove(world, &footprints[first]);
    }
}

const rp_service rp_crowd_service = {
    .create = create, .body_added = add, .body_removed = take_out, .after_step = push_apart};
