// The end of an ability, and of the effects that it holds.
#include "ability/runtime.h"

rp_running *rp_running_after(const rp_state *state, uint32_t serial) {
    RP_EACH_RECORD (rp_running, running, state, RP_SECTION_RUNNING) {
        if (running->serial > serial) {
            return running;
        }
    }
    return NULL;
}

bool rp_state_is_running(const rp_state *state, uint32_t serial) {
    const rp_running *running = rp_running_after(state, serial - 1);
    return running != NULL && running->serial == serial;
}

const rp_running *rp_state_running(const rp_state *state, uint16_t ability) {
    RP_EACH_RECORD (rp_running, running, state, RP_SECTION_RUNNING) {
        if (running->ability == ability) {
            return running;
        }
    }
    return NULL;
}

static void forget_lapsed_holds(const rp_stage *stage, rp_actor *actor, rp_section section) {
    rp_hold *hold = rp_section_start(actor->state, section);
    while (hold != rp_section_end(actor->state, section)) {
        const rp_actor *target = rp_stage_find(stage, hold->target);
        if (target != NULL && rp_find_effect(target->state, hold->effect_serial) != NULL) {
            hold++;
        } else {
            rp_state_erase(actor->state, section, hold, RP_WORDS_OF(rp_hold));
        }
    }
}

// A client must not depend on the holds that only the server has, so each section has the limit to
// itself.
static rp_section section_for(const rp_step *step, const rp_actor *target) {
    bool is_predicted = target == step->actor && !step->ability->is_server_only;
    return is_predicted ? RP_SECTION_HOLDS : RP_SECTION_SERVER_HOLDS;
}

bool rp_has_room_to_hold(const rp_step *step, const rp_actor *target) {
    rp_section section = section_for(step, target);
    forget_lapsed_holds(step->stage, step->actor, section);
    if (rp_section_words(step->actor->state, section) < RP_MAX_HOLDS * RP_WORDS_OF(rp_hold)) {
        return true;
    }
    rp_fault(step->stage, step->actor,
             "the ability \"%s\" applied nothing: an actor may hold %d effects with while_active",
             step->ability->name, RP_MAX_HOLDS);
    return false;
}

// Applying the effect may have ended the ability, or used up the room.
void rp_add_hold(const rp_step *step, rp_actor *target, uint32_t effect_serial) {
    rp_actor *actor = step->actor;
    rp_section section = section_for(step, target);
    if (!rp_state_is_running(actor->state, step->serial) || !rp_has_room_to_hold(step, target)) {
        rp_remove_stacks(step->stage, target, effect_serial, 1);
        return;
    }
    RP_EACH_RECORD (rp_hold, hold, actor->state, section) {
        if (hold->running == step->serial && hold->target == target->id &&
            hold->effect_serial == effect_serial) {
            hold->stacks += hold->stacks < RP_MAX_STACKS;
            return;
        }
    }
    rp_hold *hold = rp_append(step->stage, actor, section, RP_WORDS_OF(rp_hold));
    *hold = (rp_hold){step->serial, target->id, effect_serial, 1};
}

static bool take_hold(rp_actor *actor, rp_section section, uint32_t running, rp_hold *taken) {
    RP_EACH_RECORD (rp_hold, hold, actor->state, section) {
        if (hold->running == running || running == RP_NEVER) {
            *taken = *hold;
            rp_state_erase(actor->state, section, hold, RP_WORDS_OF(rp_hold));
            return true;
        }
    }
    return false;
}

void rp_release_holds(rp_stage *stage, rp_actor *actor, rp_section section, uint32_t running) {
    for (rp_hold hold; take_hold(actor, section, running, &hold);) {
        rp_actor *target = rp_stage_find(stage, hold.target);
        if (target != NULL) {
            rp_remove_stacks(stage, target, hold.effect_serial, hold.stacks);
        }
    }
}

// A client has no frame for an ability of the server's, and so runs none of its steps.
static void run_last_steps(rp_stage *stage, rp_actor *actor, uint32_t serial, bool is_cancelled) {
    rp_frame *frame = rp_find_frame(actor->state, serial);
    if (frame == NULL) {
        return;
    }
    const rp_ability *ability = &stage->rules->abilities[frame->ability];
    if (ability->on_end + 1 < ability->instruction_count) {
        frame->was_cancelled = is_cancelled;
        if (stage->interruption.actor == actor->id && stage->interruption.serial == serial) {
            frame->occasion = stage->interruption.outside;
        }
        rp_run_thread(stage, actor, serial, 0, ability->on_end, frame->cause);
        frame = rp_find_frame(actor->state, serial);
    }
    bool is_shared = (void *)frame < rp_section_end(actor->state, RP_SECTION_FRAMES);
    rp_state_erase(actor->state, is_shared ? RP_SECTION_FRAMES : RP_SECTION_SERVER_FRAMES, frame,
                   frame->words);
}

void rp_end_ability(rp_stage *stage, rp_actor *actor, uint32_t serial, bool is_cancelled) {
    rp_running *record = rp_running_after(actor->state, serial - 1);
    if (record == NULL || record->serial != serial) {
        return;
    }
    rp_running running = *record;
    rp_state_erase(actor->state, RP_SECTION_RUNNING, record, RP_WORDS_OF(rp_running));
    rp_touch(actor);
    rp_trace(stage, RP_NOTICE_ABILITY_ENDED, actor, running.ability,
             is_cancelled ? "cancelled" : "ended");
    if (stage->rules->ability_ended != NULL) {
        stage->rules->ability_ended(stage, actor, serial, is_cancelled);
    }
    rp_chain_enter(stage);
    rp_take_tags(actor, stage->rules->abilities[running.ability].owned_tags);
    rp_release_holds(stage, actor, RP_SECTION_HOLDS, serial);
    rp_release_holds(stage, actor, RP_SECTION_SERVER_HOLDS, serial);
    if ((running.flags & RP_RUNS_ONCE) != 0) {
        rp_end_once_grant(stage, actor, running.ability);
    }
    rp_settle(stage, actor);
    run_last_steps(stage, actor, serial, is_cancelled);
    rp_chain_leave(stage);
}

// What the cancelling itself starts is newer, and stays.
static void cancel_where(rp_stage *stage, rp_actor *actor, const rp_query *filter,
                         uint32_t spared) {
    uint32_t newest = rp_header_of(actor->state)->last_serial;
    uint32_t serial = 0;
    for (const rp_running *running;
         (running = rp_running_after(actor->state, serial)) != NULL && running->serial <= newest;) {
        serial = running->serial;
        rp_ids tags = stage->rules->abilities[running->ability].tags;
        if (serial != spared && (filter == NULL || rp_filter_picks(stage->rules, filter, tags))) {
            rp_end_ability(stage, actor, serial, true);
        }
    }
}

void rp_cancel_picked(rp_stage *stage, rp_actor *actor, const rp_query *filter, uint32_t spared) {
    if (filter != NULL) {
        cancel_where(stage, actor, filter, spared);
    }
}

void rp_ability_cancel_all(rp_stage *stage, rp_actor *actor) {
    rp_chain_enter(stage);
    cancel_where(stage, actor, NULL, 0);
    rp_chain_leave(stage);
}

void rp_ability_cancel(rp_stage *stage, rp_actor *actor, uint16_t ability) {
    const rp_running *running = rp_state_running(actor->state, ability);
    if (running != NULL) {
        rp_end_ability(stage, actor, running->serial, true);
    }
}

void rp_ability_interrupt(rp_stage *stage, rp_actor *actor, uint32_t serial, bool cancels) {
    rp_frame *frame = rp_find_frame(actor->state, serial);
    if (frame != NULL) {
        frame->was_interrupted = true;
        rp_touch(actor);
    }
    if (cancels) {
        rp_end_ability(stage, actor, serial, true);
    }
}

bool rp_ability_resume(rp_actor *actor, uint32_t serial) {
    rp_frame *frame = rp_find_frame(actor->state, serial);
    if (frame != NULL) {
        frame->was_interrupted = false;
    }
    return rp_state_is_running(actor->state, serial);
}
