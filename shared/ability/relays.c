// A live modifier that reads its own attribute from the source relays it, as a leader's aura does.
// That is a cycle only if the source is the target, or has that attribute relayed from the target.
// Every other cycle is found when the game loads.
#include "ability/runtime.h"

enum { MAX_VISITS = 4096 };

typedef struct {
    const rp_stage *stage;
    rp_actor_id target;
    uint16_t rank;
    uint32_t visits;
} search;

// A web of relays that is too large to follow counts as a cycle.
static bool leads_to_target(search *work, rp_actor_id source, uint32_t depth) {
    if (source == work->target || depth == RP_MAX_CHAIN_DEPTH || ++work->visits > MAX_VISITS) {
        return true;
    }
    const rp_actor *actor = rp_stage_find(work->stage, source);
    if (actor == NULL) {
        return false;
    }
    RP_EACH_EFFECT (active, actor->state) {
        const rp_effect *effect = &work->stage->rules->effects[active->effect];
        if (rp_attribute_set_has(&effect->relayed, work->rank) &&
            leads_to_target(work, active->source, depth + 1)) {
            return true;
        }
    }
    return false;
}

const rp_attribute *rp_relay_cycle(const rp_stage *stage, const rp_effect *effect,
                                   rp_actor_id source, rp_actor_id target) {
    for (uint32_t index = 0; index < effect->modifier_count; index++) {
        const rp_attribute *attribute =
            &stage->rules->attributes[effect->modifiers[index].attribute];
        search work = {.stage = stage, .target = target, .rank = attribute->rank};
        if (rp_attribute_set_has(&effect->relayed, attribute->rank) &&
            leads_to_target(&work, source, 0)) {
            return attribute;
        }
    }
    return NULL;
}
