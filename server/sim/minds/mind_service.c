// A game without minds, populations, spawn steps or disguises has no `population`.
#include "sim/minds/population.h"
#include "sim/minds/thinkers.h"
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
        rp_thinkers_create(world);
    }
}

static bool has_minds(const rp_world *world) {
    return world->population != NULL && world->population->thinkers != NULL;
}

static void release(rp_world *world) {
    if (has_minds(world)) {
        rp_thinkers_release(world);
    }
}

static void ground_changed(void *world, rp_box box) {
    if (has_minds(world)) {
        rp_thinkers_note_ground(world, box);
    }
}

static void piece_formed(void *world, rp_piece *piece, const rp_piece *parent) {
    (void)piece;
    (void)parent;
    if (has_minds(world)) {
        rp_thinkers_note_piece(world);
    }
}

static void body_added(rp_world *world, rp_actor *actor) {
    if (has_minds(world)) {
        rp_thinkers_assign(world, actor, rp_pawn_of(world->surroundings.game, actor->state)->mind);
    }
}

static void before_step(rp_world *world) {
    if (has_minds(world) && world->held_tick == 0) {
        rp_thinkers_take_turns(world);
    }
}

static void hear(rp_world *world, const rp_notice *notice) {
    if (has_minds(world)) {
        rp_thinkers_hear(world, notice);
    }
}

static void body_removed(rp_world *world, rp_actor *actor) {
    if (world->population != NULL) {
        rp_population_note_removal(world, actor);
    }
}

static void after_step(rp_world *world) {
    if (world->population != NULL && world->held_tick == 0) {
        rp_population_tick(world);
    }
}

static uint64_t hash_all(const rp_world *world, uint64_t hash) {
    hash = has_minds(world) ? rp_thinkers_hash(world, hash) : hash;
    return world->population != NULL ? rp_population_hash(world, hash) : hash;
}

static void perform(rp_world *world, rp_step *step, const void *deed) {
    rp_population_summon(world, step, deed);
}

const rp_service rp_mind_service = {
    .extra_slots = extra_slots,
    .create = create,
    .release = release,
    .begin_match = rp_population_set_out,
    .body_added = body_added,
    .before_step = before_step,
    .phase = RP_WORK_MINDS,
    .hear = hear,
    .body_removed = body_removed,
    .after_step = after_step,
    .hash = hash_all,
    .ruin = {.piece_formed = piece_formed, .ground_changed = ground_changed},
    .system = RP_SYSTEM_MINDS,
    .perform = perform};
