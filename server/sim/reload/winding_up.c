// Ends, by the old rules, whatever cannot go on under the new. So an ability's last steps run, and
// it gives back what it holds, just as when anything else cancels it.
#include "ability/runtime.h"
#include "character/animator.h"
#include "combat/damage_reactions.h"
#include "combat/strike_beams.h"
#include "combat/targeting_steps.h"
#include "combat/weapon_arm.h"
#include "pilots/interaction.h"
#include "sim/reload/move.h"
#include "sim/strikes/hits.h"

// The end of one ability may start another.
enum { PATIENT_ROUNDS = 8 };

static bool plays_clip(const rp_game *game, const rp_state *state, uint32_t run) {
    if (rp_pawn_of(game, state)->rig == NULL) {
        return false;
    }
    const rp_animator *animator = rp_animator_of(state);
    bool plays = false;
    for (uint32_t layer = 0; layer < RP_MAX_LAYERS; layer++) {
        plays |= animator->tracks[layer].terms.run == run;
    }
    for (uint32_t index = 0; index < animator->request_count; index++) {
        plays |= animator->requests[index].terms.run == run;
    }
    return plays;
}

static bool wields_blade(const rp_world *world, const rp_actor *actor) {
    bool wields = false;
    for (uint32_t index = 0; world->hits->strikers != NULL && index < RP_MAX_BLADES; index++) {
        wields |= world->hits->strikers[rp_actor_slot(actor->id)].blades[index] != NULL;
    }
    return wields;
}

static bool holds_beam(const rp_game *game, const rp_state *state, uint32_t run) {
    const rp_beam *beams = rp_beams_of(game, state);
    bool holds = false;
    for (uint32_t index = 0; beams != NULL && index < RP_MAX_BEAMS; index++) {
        holds |= beams[index].strike != 0 && beams[index].run == run;
    }
    return holds;
}

static bool works_changed_hand(const rp_move *move, const rp_state *state, uint32_t run) {
    for (uint32_t hand = 0; hand < RP_HAND_COUNT; hand++) {
        const rp_weapon_grip *grip = rp_holding_of(move->games.from, state, hand).grip;
        if (grip != NULL && (grip->pull.run == run || grip->reload.run == run) &&
            !rp_move_keeps_hand_busy(move, state, hand)) {
            return true;
        }
    }
    return false;
}

static bool can_go_on(const rp_move *move, const rp_actor *actor, const rp_running *running) {
    const rp_game *game = move->games.from;
    const rp_state *state = actor->state;
    const rp_interaction_part *use = rp_interaction_part_of(game, state);
    uint32_t run = running->serial;
    bool loses_clip = plays_clip(game, state, run) &&
                      (wields_blade(move->from, actor) || !rp_move_keeps_animation(move, state));
    return move->same_abilities[running->ability] && !loses_clip && !holds_beam(game, state, run) &&
           !works_changed_hand(move, state, run) && (use == NULL || use->grip.run != run);
}

// These return whether they had anything to end.

static bool cancel_runs(rp_move *move, rp_actor *actor) {
    uint32_t newest = rp_header_of(actor->state)->last_serial;
    uint32_t earlier_count = move->cut_runs.count;
    uint32_t serial = 0;
    for (const rp_running *running;
         (running = rp_running_after(actor->state, serial)) != NULL && running->serial <= newest;) {
        serial = running->serial;
        if (!can_go_on(move, actor, running)) {
            *RP_LIST_PUSH(move->cut_runs) = (rp_cut_run){actor->id, running->ability};
            rp_end_ability(&move->from->stage, actor, serial, true);
        }
    }
    return move->cut_runs.count > earlier_count;
}

static bool wind_up_body(rp_move *move, rp_actor *actor) {
    if (!rp_move_keeps_body(move, actor->state)) {
        rp_world_remove(move->from, actor);
        return true;
    }
    if (!rp_move_keeps_reaction(move, actor->state)) {
        rp_reaction_stop(&move->from->stage, actor);
        cancel_runs(move, actor);
        return true;
    }
    return cancel_runs(move, actor);
}

static bool wind_up_bodies(rp_move *move) {
    rp_stage *stage = &move->from->stage;
    bool has_ended_any = false;
    for (uint32_t slot = 0; slot < stage->actor_count; slot++) {
        if (stage->actors[slot].state != NULL) {
            has_ended_any |= wind_up_body(move, &stage->actors[slot]);
        }
    }
    return has_ended_any;
}

void rp_move_wind_up(rp_move *move) {
    for (uint32_t round = 0; wind_up_bodies(move); round++) {
        if (round == PATIENT_ROUNDS) {
            // No ability can start this deep in a chain.
            move->from->stage.depth = RP_MAX_CHAIN_DEPTH;
        }
    }
}
