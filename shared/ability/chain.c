// Bounds what one cause can set off, and delivers the queue once its sender is done.
#include "ability/runtime.h"
#include "base/scalar.h"

#include <stdio.h>

void rp_fault(rp_stage *stage, const rp_actor *actor, const char *format, ...) {
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    stage->fault_count++;
    rp_notify(stage, &(rp_notice){.kind = RP_NOTICE_FAULT, .actor = actor->id, .text = text});
}

// The link at which a chain is cut may be a bystander. What feeds it is what it repeats most.
static rp_chain_link most_repeated(const rp_stage *stage, rp_chain_link last) {
    uint32_t depth = rp_min_u32(stage->depth, RP_MAX_CHAIN_DEPTH);
    uint32_t most = 1;
    for (uint32_t first = 0; first < depth; first++) {
        uint32_t count = 0;
        for (uint32_t other = first; other < depth; other++) {
            count += stage->links[other].name == stage->links[first].name;
        }
        if (count > most && stage->links[first].name != NULL) {
            most = count;
            last = stage->links[first];
        }
    }
    return last;
}

// A chain is reported once, however many of its ends are cut.
static bool cut(rp_stage *stage, const rp_actor *actor, const char *noun, const char *name) {
    if (!stage->is_chain_cut) {
        rp_chain_link culprit = most_repeated(stage, (rp_chain_link){noun, name});
        stage->is_chain_cut = true;
        rp_fault(stage, actor,
                 "a chain that feeds itself was cut at the %s \"%s\": it may be %d links deep and "
                 "take %d steps in one tick",
                 culprit.noun, culprit.name, RP_MAX_CHAIN_DEPTH, RP_MAX_CHAIN_WORK);
    }
    return false;
}

bool rp_chain_count_work(rp_stage *stage, const rp_actor *actor, const char *noun,
                         const char *name) {
    if (stage->work == RP_MAX_CHAIN_WORK) {
        return cut(stage, actor, noun, name);
    }
    stage->work++;
    return true;
}

bool rp_chain_extend(rp_stage *stage, const rp_actor *actor, const char *noun, const char *name) {
    if (stage->depth >= RP_MAX_CHAIN_DEPTH) {
        return cut(stage, actor, noun, name);
    }
    if (!rp_chain_count_work(stage, actor, noun, name)) {
        return false;
    }
    stage->links[stage->depth++] = (rp_chain_link){noun, name};
    return true;
}

void rp_enqueue(rp_stage *stage, rp_message message) {
    message.depth = stage->depth;
    *RP_LIST_PUSH(stage->queue) = message;
}

void rp_chain_leave(rp_stage *stage) {
    if (stage->depth > 1) {
        stage->depth--;
        return;
    }
    for (uint32_t index = 0; index < stage->queue.count; index++) {
        rp_message message = stage->queue.items[index];
        stage->depth = message.depth;
        rp_deliver(stage, &message);
    }
    stage->queue.count = 0;
    stage->depth = 0;
    stage->work = 0;
    stage->is_chain_cut = false;
}

void rp_event_send(rp_stage *stage, rp_actor_id recipient, const rp_game_event *event) {
    const rp_actor *actor = rp_stage_find(stage, recipient);
    const char *name = stage->rules->tags[event->tag].name;
    if (actor == NULL || !rp_chain_count_work(stage, actor, "event", name)) {
        return;
    }
    bool is_outermost = stage->depth == 0;
    if (is_outermost) {
        rp_chain_enter(stage);
    }
    rp_enqueue(stage, (rp_message){.actor = recipient,
                                   .occasion = {event->sender, event->tag, event->magnitude},
                                   .ability = event->only_ability,
                                   .cause = rp_hash_pair(event->cause, recipient)});
    if (is_outermost) {
        rp_chain_leave(stage);
    }
}
