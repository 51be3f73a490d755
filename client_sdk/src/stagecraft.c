#include "src/stagecraft.h"

rp_stagecraft *rp_stagecraft_of(rp_play *play) {
    if (play->stagecraft == NULL) {
        rp_stagecraft *stagecraft = rp_allocate(1, sizeof *stagecraft);
        rp_arena *arena = &stagecraft->arena;
        stagecraft->troupes = RP_ARENA_NEW(arena, rp_troupe *, RP_MAX_RIGS);
        stagecraft->slot_count = play->wire.slot_count + 1;
        stagecraft->slots = RP_ARENA_NEW(arena, rp_posed_actor *, stagecraft->slot_count);
        stagecraft->frame_at = play->now;
        play->stagecraft = stagecraft;
    }
    return play->stagecraft;
}

rp_troupe *rp_troupe_of(rp_play *play, uint16_t rig) {
    rp_stagecraft *stagecraft = rp_stagecraft_of(play);
    if (stagecraft->troupes[rig] == NULL) {
        rp_troupe *troupe = RP_ARENA_NEW(&stagecraft->arena, rp_troupe, 1);
        troupe->rig = play->wire.game->rigs[rig];
        troupe->subtrees = rp_subtrees_of(&stagecraft->arena, &troupe->rig.model->skeleton);
        rp_troupe_equip(stagecraft, troupe, 1);
        stagecraft->troupes[rig] = troupe;
    }
    return stagecraft->troupes[rig];
}

void rp_troupe_equip(rp_stagecraft *stagecraft, rp_troupe *troupe, uint32_t bench_count) {
    while (troupe->bench_count < bench_count) {
        troupe->benches[troupe->bench_count++] =
            (rp_workbench){rp_poser_create(&stagecraft->arena, &troupe->rig),
                           rp_handover_create(&stagecraft->arena, &troupe->rig.model->skeleton)};
    }
}

static void dismiss(rp_posed_actor **slot) {
    if (*slot != NULL) {
        rp_arena_release(&(*slot)->arena);
        rp_arena_release(&(*slot)->memory_arena);
        rp_arena_release(&(*slot)->wearer_arena);
        rp_free(*slot);
        *slot = NULL;
    }
}

rp_posed_actor *rp_posed_actor_of(rp_play *play, const rp_actor_info *info) {
    rp_stagecraft *stagecraft = rp_stagecraft_of(play);
    rp_troupe *troupe = rp_troupe_of(play, rp_id_number(play, info->rig));
    rp_posed_actor **slot =
        &stagecraft->slots[info->is_own ? stagecraft->slot_count - 1 : rp_actor_slot(info->id)];
    if (*slot == NULL || (*slot)->id != info->id || (*slot)->pawn != info->pawn) {
        dismiss(slot);
        *slot = rp_allocate(1, sizeof **slot);
        **slot = (rp_posed_actor){
            .id = info->id, .pawn = info->pawn, .troupe = troupe, .significance = 1};
    }
    return *slot;
}

const rp_posed_actor *rp_posed_actor_find(const rp_play *play, rp_actor_id actor) {
    const rp_stagecraft *stagecraft = play->stagecraft;
    if (stagecraft == NULL || rp_actor_slot(actor) >= stagecraft->slot_count) {
        return NULL;
    }
    const rp_posed_actor *candidates[] = {stagecraft->slots[stagecraft->slot_count - 1],
                                          stagecraft->slots[rp_actor_slot(actor)]};
    for (size_t index = 0; index < RP_COUNT_OF(candidates); index++) {
        const rp_posed_actor *posed = candidates[index];
        if (posed != NULL && posed->id == actor && posed->pose != NULL) {
            return posed;
        }
    }
    return NULL;
}

void rp_stagecraft_sweep(rp_stagecraft *stagecraft) {
    for (uint32_t slot = 0; slot < stagecraft->slot_count; slot++) {
        const rp_posed_actor *posed = stagecraft->slots[slot];
        if (posed != NULL && posed->frame != stagecraft->frame) {
            dismiss(&stagecraft->slots[slot]);
        }
    }
}

void rp_stagecraft_destroy(rp_play *play) {
    rp_stagecraft *stagecraft = play->stagecraft;
    if (stagecraft == NULL) {
        return;
    }
    for (uint32_t slot = 0; slot < stagecraft->slot_count; slot++) {
        dismiss(&stagecraft->slots[slot]);
    }
    for (uint32_t rig = 0; rig < RP_MAX_RIGS; rig++) {
        if (stagecraft->troupes[rig] != NULL) {
            rp_arena_release(&stagecraft->troupes[rig]->control_arena);
        }
    }
    rp_arena_release(&stagecraft->face_arena);
    rp_arena_release(&stagecraft->arena);
    rp_arena_release(&stagecraft->outfit_arena);
    rp_free(stagecraft->outfits.items);
    rp_free(stagecraft->due.items);
    rp_free(stagecraft->under_way.items);
    rp_free(stagecraft);
    play->stagecraft = NULL;
}
