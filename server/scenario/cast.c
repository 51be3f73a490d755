// A scenario's actors: setting them up, and keeping count of their cues.
#include "scenario/run.h"

void rp_run_spawn(rp_run *run) {
    run->world->stage.is_tracing = run->is_tracing;
    for (uint32_t index = 0; index < run->plan->role_count; index++) {
        const rp_role *role = &run->plan->roles[index];
        rp_arrangement arrangement = {.pawn = role->pawn != RP_NONE ? role->pawn : 0,
                                      .team = role->team,
                                      .position = role->position,
                                      .yaw = role->yaw};
        run->cast[index].actor = rp_world_spawn(run->world, &arrangement);
    }
}

// The actor's own bases and tags come before the pawn's effects and passives, which may read them.
static void equip(rp_run *run, const rp_role *role, rp_actor *actor) {
    rp_pawn pawn = role->pawn != RP_NONE ? run->game->pawns[role->pawn] : (rp_pawn){0};
    rp_base_value *bases =
        RP_ARENA_NEW(&run->arena, rp_base_value, pawn.base_count + role->base_count);
    for (uint32_t index = 0; index < pawn.base_count + role->base_count; index++) {
        bases[index] =
            index < pawn.base_count ? pawn.bases[index] : role->bases[index - pawn.base_count];
    }
    pawn.bases = bases;
    pawn.base_count += role->base_count;
    pawn.tags = rp_ids_join(&run->arena, pawn.tags, role->tags);
    pawn.abilities = rp_ids_join(&run->arena, pawn.abilities, role->abilities);
    rp_pawn_equip(&run->world->stage, actor, &pawn);
}

void rp_run_equip(rp_run *run) {
    for (uint32_t index = 0; index < run->plan->role_count; index++) {
        equip(run, &run->plan->roles[index], run->cast[index].actor);
    }
}

// Actors take the slots of an empty world in order, and never leave.
uint16_t rp_run_role_of(const rp_run *run, rp_actor_id actor) {
    uint32_t slot = rp_actor_slot(actor);
    return slot < run->plan->role_count ? (uint16_t)slot : RP_NONE;
}

uint32_t *rp_run_cue_count(rp_run *run, uint16_t viewer, uint16_t actor, uint16_t tag,
                           rp_cue_phase phase) {
    rp_cast_member *member = &run->cast[actor];
    for (uint32_t index = 0; index < member->cues.count; index++) {
        rp_cue_tally *tally = &member->cues.items[index];
        if (tally->viewer == viewer && tally->tag == tag) {
            return &tally->by_phase[phase];
        }
    }
    rp_cue_tally *tally = RP_LIST_PUSH(member->cues);
    *tally = (rp_cue_tally){.viewer = viewer, .tag = tag};
    return &tally->by_phase[phase];
}
