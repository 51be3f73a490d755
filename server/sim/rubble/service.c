#include "sim/service.h"
#include "physics/physics.h"
#include "sim/rubble/rubble.h"

void rp_world_need_physics(rp_world *world) {
    if (world->physics == NULL) {
        world->physics = rp_physics_create(world->surroundings.level);
    }
}

void rp_rubble_wake(rp_world *world, rp_piece *piece) {
    rp_piece_move(world->ruin, piece, piece->pose);
}

void rp_rubble_push(rp_world *world, rp_piece *piece, rp_vec3 impulse, rp_vec3 place) {
    (void)place;
    rp_rubble_wake(world, piece);
    piece->velocity = rp_vec3_along(piece->velocity, impulse, 1 / piece->mass.kilograms);
}

static void release(rp_world *world) {
    rp_physics_destroy(world->physics);
}

static void after_step(rp_world *world) {
    if (world->physics != NULL) {
        rp_physics_step(world->physics, world->stage.tick_rate);
    }
}

static uint64_t hash_rubble(const rp_world *world, uint64_t hash) {
    return world->physics != NULL ? rp_physics_hash(world->physics, hash) : hash;
}

const rp_service rp_rubble_service = {
    .release = release, .after_step = after_step, .hash = hash_rubble};
