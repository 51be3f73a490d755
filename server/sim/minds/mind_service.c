// A game without minds, populations, spawn steps or disguises has no `population`.
#include "sim/minds/population.h"
#include "sim/service.h"

static uint32_t extra_slots(const rp_game *game, uint16_t level, uint32_t max_players) {
    (void)max_players;
    if (game->minds == NULL) {
        return 0;
    }
    return game->minds->spawned_room + rp_populace_of(game, rp_game_level(game, level))->body_count;
}

static void create(rp_world *world) {
    if (world->surroundings.game->minds != NULL) {
        rp_population_create(world);
    }
}

static void body_removed(rp_world *world, rp_actor *actor) {
    if (world->population != NULL) {
        rp_population_note_removal(world, actor);
    }
}

static void after_step(rp_world *world) {
    if (world->population != NULL) {
        rp_population_tick(world);
    }
}

static uint64_t hash_all(const rp_world *world, uint64_t hash) {
    return world->population != NULL ? rp_population_hash(world, hash) : hash;
}

static void perform(rp_world *world, rp_step *step, const void *deed) {
    rp_population_summon(world, step, deed);
}

const rp_service rp_mind_service = {.extra_slots = extra_slots,
                                    .create = create,
                                    .begin_match = rp_population_set_out,
                                    .body_removed = body_removed,
                                    .after_step = after_step,
                                    .hash = hash_all,
                                    .system = RP_SYSTEM_MINDS,
                                    .perform = perform};
