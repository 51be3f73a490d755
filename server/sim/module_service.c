// Keeps the state of each module that a game is linked to.
#include "base/hash.h"
#include "module/links.h"
#include "sim/service.h"

static uint32_t extra_slots(const rp_game *game, uint16_t level, uint32_t max_players) {
    (void)level;
    (void)max_players;
    return game->modules != NULL ? game->modules->extra_bodies : 0;
}

static void create(rp_world *world) {
    const rp_module_links *links = world->surroundings.game->modules;
    if (links != NULL && links->state_bytes > 0) {
        world->surroundings.module_state = rp_arena_take(&world->pool.arena, links->state_bytes);
    }
}

static uint64_t hash_state(const rp_world *world, uint64_t hash) {
    const rp_surroundings *surroundings = &world->surroundings;
    if (surroundings->module_state == NULL) {
        return hash;
    }
    return rp_hash_bytes(hash, surroundings->module_state,
                         surroundings->game->modules->state_bytes);
}

const rp_service rp_module_service = {
    .extra_slots = extra_slots, .create = create, .hash = hash_state};
