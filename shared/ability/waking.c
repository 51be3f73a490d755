// What makes a waiting thread go on: time, a condition, an event or a button. Threads are numbered
// in the order of the file, so the first branch listed wins a tie.
#include "ability/runtime.h"
#include "base/compiler.h"

static const rp_ability *ability_of(const rp_stage *stage, const rp_frame *frame) {
    return &stage->rules->abilities[frame->ability];
}

static void resume(rp_stage *stage, rp_actor *actor, rp_frame *frame, uint32_t slot) {
    rp_thread thread = frame->threads[slot];
    frame->threads[slot] = (rp_thread){0};
    rp_run_thread(stage, actor, frame->serial, slot, thread.place + 1U, thread.cause);
}

static bool is_due(rp_stage *stage, rp_actor *actor, rp_frame *frame, uint32_t slot, uint32_t now) {
    const rp_thread *thread = &frame->threads[slot];
    if (thread->status != RP_THREAD_WAITING) {
        return false;
    }
    const rp_instruction *wait = &ability_of(stage, frame)->instructions[thread->place];
    if (wait->code == RP_DO_AWAIT) {
        return !rp_must_await(stage, actor, frame->serial, wait);
    }
    if (wait->code == RP_DO_WAIT_UNTIL) {
        rp_scope scope = rp_frame_scope(stage, actor, frame);
        bool holds = rp_evaluate(&scope, &wait->value) != 0;
        actor->needs_polling |= scope.is_restless;
        return holds;
    }
    if (thread->due <= now && wait->code == RP_DO_WAIT_EVENT) {
        frame->has_timed_out = true;
    }
    return thread->due <= now;
}

void rp_run_due_threads(rp_stage *stage, rp_actor *actor, uint32_t serial, uint32_t now) {
    rp_chain_enter(stage);
    rp_frame *frame = rp_find_frame(actor->state, serial);
    for (uint32_t slot = 0; frame != NULL && slot < ability_of(stage, frame)->thread_count;
         slot++) {
        if (is_due(stage, actor, frame, slot, now)) {
            resume(stage, actor, frame, slot);
            frame = rp_find_frame(actor->state, serial);
        }
    }
    rp_chain_leave(stage);
}

typedef struct {
    rp_instruction_code wait;
    uint16_t button;
    const rp_message *message; // NULL for a button
} signal;

static bool hears(const rp_stage *stage, const rp_frame *frame, const rp_instruction *instruction,
                  const rp_message *message) {
    return (message->ability == RP_NONE || message->ability == frame->ability) &&
           rp_tag_matches(stage->rules, (uint16_t)message->occasion.event_tag, instruction->id);
}

// All threads are marked before any runs, so one that comes round to the same wait sleeps on.
static bool mark_waiting(const rp_stage *stage, rp_frame *frame, const signal *what) {
    const rp_ability *ability = ability_of(stage, frame);
    bool is_any = false;
    for (uint32_t slot = 0; slot < ability->thread_count; slot++) {
        rp_thread *thread = &frame->threads[slot];
        const rp_instruction *wait = &ability->instructions[thread->place];
        if (thread->status == RP_THREAD_WAITING && wait->code == what->wait &&
            (what->message != NULL ? hears(stage, frame, wait, what->message)
                                   : ability->button == what->button)) {
            thread->status = RP_THREAD_SIGNALLED;
            is_any = true;
        }
    }
    return is_any;
}

static void take_event(rp_frame *frame, const rp_message *message) {
    rp_actor_id former_target = frame->occasion.target;
    frame->occasion = message->occasion;
    if (message->occasion.target == 0) {
        frame->occasion.target = former_target;
    }
}

static void run_listener(rp_stage *stage, rp_actor *actor, rp_frame *frame, uint32_t slot,
                         const rp_message *message) {
    uint32_t serial = frame->serial;
    rp_thread listener = frame->threads[slot];
    stage->interruption = (rp_interruption){actor->id, serial, frame->occasion};
    take_event(frame, message);
    rp_run_thread(stage, actor, serial, slot, listener.place + 1U,
                  rp_hash_pair(listener.cause, message->cause));
    frame = rp_find_frame(actor->state, serial);
    if (frame != NULL) {
        frame->occasion = stage->interruption.outside;
    }
    stage->interruption.actor = 0;
}

// The slots are picked first, so a listener that begins during an event does not hear it.
static void run_listeners(rp_stage *stage, rp_actor *actor, rp_frame *frame,
                          const rp_message *message) {
    const rp_ability *ability = ability_of(stage, frame);
    uint32_t serial = frame->serial;
    uint64_t slots = 0;
    for (uint32_t slot = 1; slot < ability->thread_count; slot++) {
        const rp_thread *thread = &frame->threads[slot];
        if (thread->status == RP_THREAD_LISTENING &&
            hears(stage, frame, &ability->instructions[thread->place], message)) {
            slots |= UINT64_C(1) << (slot - 1);
        }
    }
    for (; slots != 0 && frame != NULL; slots &= slots - 1) {
        run_listener(stage, actor, frame, rp_lowest_bit(slots) + 1, message);
        frame = rp_find_frame(actor->state, serial);
    }
}

static void resume_marked(rp_stage *stage, rp_actor *actor, uint32_t serial, const signal *what) {
    rp_frame *frame = rp_find_frame(actor->state, serial);
    for (uint32_t slot = 0; frame != NULL && slot < ability_of(stage, frame)->thread_count;
         slot++) {
        if (frame->threads[slot].status != RP_THREAD_SIGNALLED) {
            continue;
        }
        if (what->message != NULL) {
            take_event(frame, what->message);
            frame->has_timed_out = false;
        }
        resume(stage, actor, frame, slot);
        frame = rp_find_frame(actor->state, serial);
    }
}

// An ability that starts meanwhile is newer, and is left alone.
static bool wake(rp_stage *stage, rp_actor *actor, const signal *what) {
    uint32_t newest = rp_header_of(actor->state)->last_serial;
    uint32_t serial = 0;
    bool has_woken = false;
    for (const rp_running *running;
         (running = rp_running_after(actor->state, serial)) != NULL && running->serial <= newest;) {
        serial = running->serial;
        rp_frame *frame = rp_find_frame(actor->state, serial);
        if (frame == NULL) {
            continue;
        }
        bool is_marked = mark_waiting(stage, frame, what);
        if (what->message != NULL) {
            run_listeners(stage, actor, frame, what->message);
        }
        if (is_marked) {
            resume_marked(stage, actor, serial, what);
        }
        has_woken |= is_marked;
    }
    return has_woken;
}

void rp_wake_by_event(rp_stage *stage, rp_actor *actor, const rp_message *message) {
    wake(stage, actor, &(signal){.wait = RP_DO_WAIT_EVENT, .message = message});
}

bool rp_wake_by_button(rp_stage *stage, rp_actor *actor, uint16_t button,
                       rp_instruction_code wait) {
    rp_chain_enter(stage);
    bool has_woken = wake(stage, actor, &(signal){.wait = wait, .button = button});
    rp_chain_leave(stage);
    return has_woken;
}
