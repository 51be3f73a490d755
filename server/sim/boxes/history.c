#include "sim/boxes/history.h"

#include "sim/service.h"

static void create(rp_world *world) {
    uint32_t ticks =
        rp_ticks_of(world->surroundings.game->max_rewind_seconds, world->stage.tick_rate);
    world->history = RP_ARENA_NEW(&world->pool.arena, rp_history, 1);
    world->history->trail = rp_trail_create(&world->pool.arena, world->slot_count, ticks);
}

void rp_history_restart(rp_world *world, rp_actor *actor) {
    rp_trail_begin(&world->history->trail, rp_actor_slot(actor->id),
                   rp_body_of(actor->state)->motion.position);
}

static void record(rp_world *world) {
    rp_vec3 *row = rp_trail_record(&world->history->trail, world->stage.tick);
    for (uint32_t slot = 0; slot < world->stage.actor_count; slot++) {
        const rp_state *state = world->stage.actors[slot].state;
        if (state != NULL) {
            row[slot] = rp_body_of(state)->motion.position;
        }
    }
}

const rp_service rp_history_service = {
    .create = create, .body_added = rp_history_restart, .after_step = record};
