// What a mind lets show: whom it watches, and what it calls out.
#include "base/hash.h"
#include "character/speech.h"
#include "sim/minds/thought.h"

static rp_actor *body_of(const rp_thought *thought) {
    return rp_stage_find(&thought->world->stage, thought->actor->id);
}

static void call_out(const rp_thought *thought, rp_ids lines) {
    if (lines.count > 0) {
        uint32_t cause = rp_hash_pair(thought->memory->generator, thought->now);
        rp_actor_say(&thought->world->stage, body_of(thought),
                     &(rp_remark){.lines = lines, .cause = cause});
    }
}

// Its eyes do not follow a target behind a wall, which would give that away.
void rp_outward_show(const rp_thought *thought) {
    rp_memory *memory = thought->memory;
    bool sees_target = memory->target != 0 && memory->is_in_sight;
    if (thought->pawn->looks_at_targets) {
        rp_actor_watch(&thought->world->stage, body_of(thought), sees_target ? memory->target : 0);
    }
    if (sees_target && !memory->has_called_out) {
        memory->has_called_out = true;
        call_out(thought, thought->mind->found_lines);
    } else if (memory->target == 0 && memory->has_called_out) {
        memory->has_called_out = false;
        call_out(thought, thought->mind->lost_lines);
    }
}
