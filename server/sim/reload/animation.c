// Animation goes on if the rig, and every clip that the timeline has, are unchanged.
#include "character/animator.h"
#include "sim/reload/move.h"

static bool names_clip(const rp_segment *segment) {
    return segment->layer != RP_SWITCH_LAYER && segment->state != RP_STATE_MOVE &&
           segment->clip != RP_NONE;
}

static bool can_play(const rp_move *move, const rp_rig *rig, const rp_segment *segment) {
    const rp_clip *clip = segment->layer != RP_SWITCH_LAYER ? rp_segment_clip(rig, segment) : NULL;
    return clip == NULL || move->same_clips[clip - rig->clips];
}

bool rp_move_keeps_animation(const rp_move *move, const rp_state *old) {
    const rp_rig *rig = rp_pawn_of(move->games.from, old)->rig;
    const rp_rig *new_rig = rp_move_pawn(move, old)->rig;
    if (rig == NULL || new_rig == NULL) {
        return rig == new_rig;
    }
    const rp_animator *animator = rp_animator_of(old);
    bool keeps = move->same_rigs[rig->number] &&
                 RP_RENUMBER(&move->games, rig_names, rig->number) == new_rig->number;
    for (uint32_t index = 0; index < RP_TIMELINE_SEGMENTS; index++) {
        const rp_segment *segment = &animator->timeline.segments[index];
        keeps &= (segment->flags & RP_SEGMENT_USED) == 0 || can_play(move, rig, segment);
    }
    for (uint32_t index = 0; index < animator->request_count; index++) {
        keeps &= can_play(move, rig, &animator->requests[index].segment);
    }
    return keeps;
}

static void renumber_clip(const rp_move *move, rp_segment *segment) {
    if (names_clip(segment)) {
        segment->clip = RP_RENUMBER(&move->games, clip_names, segment->clip);
    }
}

void rp_move_copy_animation(const rp_move *move, const rp_state *old, rp_state *state) {
    if (rp_pawn_of(move->games.to, state)->rig == NULL || !rp_move_keeps_animation(move, old)) {
        return;
    }
    rp_animator *animator = rp_animator_of(state);
    *animator = *rp_animator_of(old);
    for (uint32_t index = 0; index < RP_TIMELINE_SEGMENTS; index++) {
        if ((animator->timeline.segments[index].flags & RP_SEGMENT_USED) != 0) {
            renumber_clip(move, &animator->timeline.segments[index]);
        }
    }
    for (uint32_t index = 0; index < animator->request_count; index++) {
        renumber_clip(move, &animator->requests[index].segment);
    }
}
