// Runs an ability's instructions. A step can end the ability or move the state, so the frame is
// looked up again after each.
#include "ability/runtime.h"
#include "base/scalar.h"

typedef struct {
    rp_stage *stage;
    rp_actor *actor;
    const rp_ability *ability;
    rp_frame *frame;
    uint32_t serial;
    uint32_t slot;
    uint32_t place;
    uint32_t cause;
} runner;

rp_frame *rp_find_frame(const rp_state *state, uint32_t serial) {
    for (rp_section section = RP_SECTION_FRAMES; section < RP_SECTION_COUNT;
         section += RP_SECTION_SERVER_FRAMES - RP_SECTION_FRAMES) {
        RP_EACH_SIZED (rp_frame, frame, state, section) {
            if (frame->serial == serial) {
                return frame;
            }
        }
    }
    return NULL;
}

void rp_ability_retarget(rp_actor *actor, uint32_t serial, rp_actor_id target) {
    rp_frame *frame = rp_find_frame(actor->state, serial);
    if (frame != NULL) {
        frame->occasion.target = target;
        rp_touch(actor);
    }
}

float rp_step_value(const rp_step *step, const rp_expression *value, rp_actor_id recipient) {
    if (value->operation_count == 0) {
        return value->constant;
    }
    const rp_frame *frame = rp_find_frame(step->actor->state, step->serial);
    if (frame == NULL) {
        return 0;
    }
    rp_scope scope = rp_frame_scope(step->stage, step->actor, frame);
    if (recipient != step->actor->id) {
        scope.generator = &step->stage->generator;
    }
    return rp_evaluate(&scope, value);
}

bool rp_step_has_values(const rp_step *step) {
    return rp_find_frame(step->actor->state, step->serial) != NULL;
}

void rp_step_callers(const rp_step *step, const rp_caller_terms *terms, rp_actor_id recipient,
                     rp_caller_value *values) {
    for (uint32_t index = 0; index < terms->count; index++) {
        values[index].name = terms->names[index];
        values[index].value = rp_step_value(step, &terms->values[index], recipient);
    }
}

static float value_of(const runner *run, const rp_instruction *instruction) {
    if (instruction->value.operation_count == 0) {
        return instruction->value.constant;
    }
    rp_scope scope = rp_frame_scope(run->stage, run->actor, run->frame);
    return rp_evaluate(&scope, &instruction->value);
}

static bool look_up_frame(runner *run) {
    run->frame = rp_find_frame(run->actor->state, run->serial);
    return run->frame != NULL;
}

// Each of the functions below returns whether the thread goes on.

static bool park(runner *run, rp_thread_status status, uint32_t due) {
    run->frame->threads[run->slot] =
        (rp_thread){(uint16_t)(run->place - 1), (uint16_t)status, due, run->cause};
    return false;
}

static uint32_t ticks_of(const runner *run, const rp_instruction *instruction) {
    return instruction->value.is_given
               ? rp_ticks_of(value_of(run, instruction), run->stage->tick_rate)
               : RP_NEVER;
}

static bool wait_for(runner *run, uint32_t ticks) {
    uint32_t now = rp_actor_time(run->stage, run->actor);
    return ticks == 0 || park(run, RP_THREAD_WAITING, rp_time_after(now, ticks));
}

static bool wait_for_event(runner *run, const rp_instruction *instruction) {
    uint32_t ticks = ticks_of(run, instruction);
    if (ticks == 0) {
        run->frame->has_timed_out = true;
    }
    return wait_for(run, ticks);
}

bool rp_must_await(rp_stage *stage, rp_actor *actor, uint32_t serial,
                   const rp_instruction *instruction) {
    rp_step step = {.stage = stage, .actor = actor, .serial = serial};
    instruction->action(&step, instruction->details);
    return step.must_wait;
}

bool rp_step_recall(rp_step *step, rp_stage *stage, rp_actor *actor, uint32_t serial,
                    rp_action *wait) {
    const rp_frame *frame = rp_find_frame(actor->state, serial);
    if (frame == NULL) {
        return false;
    }
    const rp_ability *ability = &stage->rules->abilities[frame->ability];
    *step = (rp_step){.stage = stage,
                      .actor = actor,
                      .ability = ability,
                      .serial = serial,
                      .level = frame->level,
                      .target = frame->occasion.target != 0 ? frame->occasion.target : actor->id};
    for (uint32_t slot = 0; slot < ability->thread_count; slot++) {
        const rp_thread *thread = &frame->threads[slot];
        if (thread->status == RP_THREAD_WAITING &&
            ability->instructions[thread->place].action == wait) {
            return true;
        }
    }
    return false;
}

static bool act(runner *run, const rp_instruction *instruction) {
    rp_actor_id target = run->frame->occasion.target;
    rp_step step = {.stage = run->stage,
                    .actor = run->actor,
                    .ability = run->ability,
                    .serial = run->serial,
                    .cause = rp_hash_pair(run->cause, run->place),
                    .level = run->frame->level,
                    .target = target != 0 ? target : run->actor->id};
    instruction->action(&step, instruction->details);
    return !step.stops_here && look_up_frame(run);
}

static void stop_branches(rp_frame *frame, const rp_instruction *fork) {
    for (uint32_t slot = fork->slot; slot < fork->id; slot++) {
        if (frame->threads[slot].status != RP_THREAD_LISTENING) {
            frame->threads[slot] = (rp_thread){0};
        }
    }
}

// The forking thread is marked while it starts its branches, so that one which is done at once
// returns here. Otherwise a loop around a fork would nest ever deeper.
static bool fork_branches(runner *run, const rp_instruction *fork) {
    const rp_instruction *instructions = run->ability->instructions;
    uint32_t count = 0;
    for (uint32_t branch = run->place; branch != fork->jump; branch = instructions[branch].jump) {
        count++;
    }
    park(run, RP_THREAD_FORKING, fork->is_race ? 1 : count);
    for (uint32_t branch = run->place; branch != fork->jump; branch = instructions[branch].jump) {
        rp_run_thread(run->stage, run->actor, run->serial, instructions[branch].slot, branch + 1,
                      rp_hash_pair(run->cause, branch));
        if (!look_up_frame(run)) {
            return false;
        }
        if (run->frame->threads[run->slot].due == 0) {
            run->frame->threads[run->slot] = (rp_thread){0};
            run->place = fork->jump;
            return true;
        }
    }
    run->frame->threads[run->slot].status = RP_THREAD_JOINING;
    return false;
}

// The branch that completes a fork goes on as the thread that forked.
static bool join(runner *run, const rp_instruction *instruction) {
    const rp_instruction *fork = &run->ability->instructions[instruction->jump];
    rp_thread *parent = &run->frame->threads[instruction->id];
    if (parent->due == 0 || --parent->due > 0) {
        return false;
    }
    stop_branches(run->frame, fork);
    if (parent->status != RP_THREAD_JOINING) {
        return false;
    }
    run->slot = instruction->id;
    run->place = fork->jump;
    run->cause = parent->cause;
    *parent = (rp_thread){0};
    return true;
}

static bool loop(runner *run, const rp_instruction *instruction) {
    if (!rp_chain_count_work(run->stage, run->actor, "ability", run->ability->name)) {
        rp_end_ability(run->stage, run->actor, run->serial, true);
        return false;
    }
    run->cause = rp_hash_pair(run->cause, RP_SALT_TURN + run->place);
    run->place = instruction->jump;
    return true;
}

// A loop's local holds a whole number, bit for bit.
static bool keep_count(runner *run, const rp_instruction *instruction) {
    float *local = &rp_frame_locals(run->ability, run->frame)[instruction->slot];
    uint32_t now = rp_actor_time(run->stage, run->actor);
    uint32_t whole;
    memcpy(&whole, local, sizeof whole);
    if (instruction->code == RP_DO_END_TURN) {
        return wait_for(run, whole == now ? 1 : 0);
    }
    if (instruction->code == RP_DO_BEGIN_TURN) {
        whole = now;
    } else if (instruction->code == RP_DO_SET_COUNT) {
        whole = (uint32_t)rp_clamp(value_of(run, instruction), 0, 1e9F);
    } else if (whole == 0) {
        run->place = instruction->jump;
    } else {
        whole--;
    }
    memcpy(local, &whole, sizeof whole);
    return true;
}

static bool perform(runner *run, const rp_instruction *instruction) {
    switch (instruction->code) {
    case RP_DO_ACT:
        return act(run, instruction);
    case RP_DO_WAIT:
        return wait_for(run, ticks_of(run, instruction));
    case RP_DO_WAIT_EVENT:
        return wait_for_event(run, instruction);
    case RP_DO_WAIT_PRESS:
        return wait_for(run, RP_NEVER);
    case RP_DO_WAIT_RELEASE:
        return !rp_is_held(run->actor->state, run->ability->button) || wait_for(run, RP_NEVER);
    case RP_DO_AWAIT:
        return !rp_must_await(run->stage, run->actor, run->serial, instruction) ||
               wait_for(run, RP_NEVER);
    case RP_DO_WAIT_UNTIL:
        return value_of(run, instruction) != 0 || wait_for(run, RP_NEVER);
    case RP_DO_LISTEN:
        run->frame->threads[instruction->slot] =
            (rp_thread){(uint16_t)(run->place - 1), RP_THREAD_LISTENING, RP_NEVER, run->cause};
        run->place = instruction->jump;
        return true;
    case RP_DO_FORK:
        return fork_branches(run, instruction);
    case RP_DO_JOIN:
        return join(run, instruction);
    case RP_DO_BEGIN_TURN:
    case RP_DO_END_TURN:
    case RP_DO_SET_COUNT:
    case RP_DO_COUNT_DOWN:
        return keep_count(run, instruction);
    case RP_DO_LOOP:
        return loop(run, instruction);
    case RP_DO_LET:
        rp_frame_locals(run->ability, run->frame)[instruction->slot] = value_of(run, instruction);
        return true;
    case RP_DO_JUMP:
        run->place = instruction->jump;
        return true;
    case RP_DO_JUMP_UNLESS:
        run->place = value_of(run, instruction) != 0 ? run->place : instruction->jump;
        return true;
    case RP_DO_END:
        rp_end_ability(run->stage, run->actor, run->serial, false);
        return false;
    default:
        return false;
    }
}

void rp_run_thread(rp_stage *stage, rp_actor *actor, uint32_t serial, uint32_t slot, uint32_t place,
                   uint32_t cause) {
    runner run = {stage, actor, .serial = serial, .slot = slot, .place = place, .cause = cause};
    if (!look_up_frame(&run)) {
        return;
    }
    run.ability = &stage->rules->abilities[run.frame->ability];
    rp_touch(actor);
    while (perform(&run, &run.ability->instructions[run.place++])) {
    }
}
