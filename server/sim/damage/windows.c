#include "sim/damage/windows.h"

#include "sim/damage/fates.h"

static uint32_t open_windows(const rp_game *game, const rp_state *state) {
    const rp_damage_rules *rules = game->damage;
    return (rp_damage_has_tag(game, state, rules->dodge) ? RP_WINDOW_DODGE : 0U) |
           (rp_damage_has_tag(game, state, rules->parry.tag) ? RP_WINDOW_PARRY : 0U) |
           (rp_damage_has_tag(game, state, rules->guard.tag) ? RP_WINDOW_GUARD : 0U);
}

void rp_windows_sample(rp_world *world) {
    const rp_game *game = world->surroundings.game;
    const rp_damage_rules *rules = game->damage;
    if (rules->dodge == RP_NONE && rules->parry.tag == RP_NONE && rules->guard.tag == RP_NONE) {
        return;
    }
    world->fates->has_sampled = true;
    for (uint32_t slot = 0; slot < world->stage.actor_count; slot++) {
        const rp_state *state = world->stage.actors[slot].state;
        rp_fate *fate = &world->fates->by_slot[slot];
        fate->windows = state != NULL ? open_windows(game, state) : 0;
        if ((fate->windows & RP_WINDOW_DODGE) != 0) {
            fate->dodged_tick = world->stage.tick + 1;
        }
    }
}

// The attacker hits the place where the victim was. One who has dodged since then has got away.
uint32_t rp_windows_against(const rp_world *world, const rp_actor *victim, uint32_t view_lag) {
    const rp_game *game = world->surroundings.game;
    const rp_fate *fate = rp_fate_of(world, victim->id);
    uint32_t windows =
        world->fates->has_sampled ? fate->windows : open_windows(game, victim->state);
    uint32_t rewound = rp_min_u32((view_lag + RP_LAG_STEPS_IN_TICK - 1) / RP_LAG_STEPS_IN_TICK,
                                  rp_ticks_of(game->max_rewind_seconds, world->stage.tick_rate));
    bool has_dodged = fate->dodged_tick != 0 && fate->dodged_tick + rewound > world->stage.tick;
    return windows | (has_dodged ? RP_WINDOW_DODGE : 0U);
}
