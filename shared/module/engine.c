// The functions of rp_engine.
#include "ability/influence.h"
#include "base/hash.h"
#include "character/impulses.h"
#include "module/call.h"

static void *give_state(rp_call *call) {
    const rp_module_link *link = call->use->link;
    const rp_surroundings *surroundings = call->stage != NULL ? call->stage->surroundings : NULL;
    if (surroundings == NULL || surroundings->module_state == NULL ||
        link->module->state_bytes == 0) {
        return NULL;
    }
    return surroundings->module_state + link->state_offset;
}

static uint32_t give_tick_rate(rp_call *call) {
    return call->stage != NULL ? call->stage->tick_rate : 0;
}

static uint32_t count_arguments(rp_call *call, uint32_t key) {
    return key < call->use->key_count ? call->use->keys[key].count : 0;
}

// NULL unless it is there, and its key's kind lies between these.
static const rp_argument *argument_of(rp_call *call, uint32_t key, uint32_t index,
                                      rp_key_kind first, rp_key_kind last) {
    if (index >= count_arguments(call, key)) {
        return NULL;
    }
    uint32_t kind = call->use->part.keys[key].kind;
    return kind >= first && kind <= last ? &call->use->keys[key].items[index] : NULL;
}

static float give_number(rp_call *call, uint32_t key, uint32_t index) {
    const rp_argument *argument = argument_of(call, key, index, RP_KEY_NUMBER, RP_KEY_VALUE);
    if (argument == NULL) {
        return key < call->use->key_count && index == 0 ? call->use->part.keys[key].fallback : 0;
    }
    if (argument->number.operation_count == 0 || call->step == NULL) {
        return argument->number.constant;
    }
    return rp_step_value(call->step, &argument->number, call->step->actor->id);
}

static const char *give_text(rp_call *call, uint32_t key, uint32_t index) {
    const rp_argument *argument = argument_of(call, key, index, RP_KEY_TEXT, RP_KEY_TEXT);
    return argument != NULL ? argument->text : "";
}

static rp_module_vector give_vector(rp_call *call, uint32_t key, uint32_t index) {
    const rp_argument *argument = argument_of(call, key, index, RP_KEY_VECTOR, RP_KEY_VECTOR);
    return rp_module_vector_of(argument != NULL ? argument->vector : (rp_vec3){0});
}

static uint32_t give_id(rp_call *call, uint32_t key, uint32_t index) {
    const rp_argument *argument = argument_of(call, key, index, RP_KEY_TAG, RP_KEY_PAWN);
    return argument != NULL ? argument->id : 0;
}

static void reject(rp_call *call, uint32_t key, const char *message) {
    if (call->report != NULL && key < call->use->key_count && message != NULL) {
        rp_report_error(call->report, call->use->keys[key].place, "%s", message);
    }
}

static rp_actor *find_body(const rp_call *call, rp_actor_id body) {
    return call->stage != NULL ? rp_stage_find(call->stage, body) : NULL;
}

rp_actor *rp_call_changeable(const rp_call *call, rp_actor_id body) {
    return call->may_change ? find_body(call, body) : NULL;
}

uint16_t rp_call_number_of(const rp_call *call, rp_key_kind kind, uint32_t id) {
    if (call->stage == NULL || id >> 16 != kind) {
        return RP_NONE;
    }
    const rp_game *game = rp_stage_game(call->stage);
    const uint32_t counts[] = {[RP_KEY_TAG] = game->rules.tag_count,
                               [RP_KEY_EFFECT] = game->rules.effect_count,
                               [RP_KEY_ATTRIBUTE] = game->rules.attribute_count,
                               [RP_KEY_PAWN] = game->pawn_names.list.count};
    return (uint16_t)id < counts[kind] ? (uint16_t)id : RP_NONE;
}

bool rp_call_fill(void *theirs, const void *ours, size_t size) {
    size_t room = theirs != NULL ? *(const size_t *)theirs : 0;
    if (room <= sizeof room) {
        return false;
    }
    memcpy((size_t *)theirs + 1, (const size_t *)ours + 1,
           (room < size ? room : size) - sizeof room);
    return true;
}

rp_vec3 rp_module_vector_within(rp_module_vector vector, float limit) {
    return (rp_vec3){rp_clamp(rp_finite(vector.x), -limit, limit),
                     rp_clamp(rp_finite(vector.y), -limit, limit),
                     rp_clamp(rp_finite(vector.z), -limit, limit)};
}

// In order of slot, so that it goes on from a body that has been removed meanwhile.
static uint32_t next_body(rp_call *call, uint32_t after) {
    const rp_stage *stage = call->stage;
    uint32_t first_slot = after != 0 ? rp_actor_slot(after) + 1 : 0;
    rp_actor_id next = 0;
    uint32_t index = stage != NULL && stage->is_authority ? first_slot : 0;
    for (; stage != NULL && index < stage->actor_count; index++) {
        const rp_actor *actor = &stage->actors[index];
        uint32_t slot = rp_actor_slot(actor->id);
        if (actor->state != NULL && slot >= first_slot && slot < rp_actor_slot(next)) {
            next = actor->id;
        }
        if (next != 0 && stage->is_authority) {
            break;
        }
    }
    return next;
}

static bool describe_body(rp_call *call, uint32_t id, rp_module_body *facts) {
    const rp_actor *actor = find_body(call, id);
    if (actor == NULL) {
        return false;
    }
    const rp_body *body = rp_body_of(actor->state);
    rp_module_body ours = {.position = rp_module_vector_of(body->motion.position),
                           .velocity = rp_module_vector_of(body->motion.velocity),
                           .yaw = rp_angle_radians(body->steering.yaw),
                           .team = body->team,
                           .is_dead = body->is_dead != 0,
                           .is_grounded = body->motion.is_grounded != 0};
    return rp_call_fill(facts, &ours, sizeof ours);
}

static bool has_tag(rp_call *call, uint32_t body, uint32_t id) {
    const rp_actor *actor = find_body(call, body);
    uint16_t tag = rp_call_number_of(call, RP_KEY_TAG, id);
    return actor != NULL && tag != RP_NONE &&
           rp_state_has_tag(actor->state, call->stage->rules, tag);
}

static float give_attribute(rp_call *call, uint32_t body, uint32_t id) {
    const rp_actor *actor = find_body(call, body);
    uint16_t attribute = rp_call_number_of(call, RP_KEY_ATTRIBUTE, id);
    if (actor == NULL || attribute == RP_NONE) {
        return 0;
    }
    return rp_state_attribute(actor->state, call->stage->rules, attribute)->current;
}

static float trace(rp_call *call, rp_module_vector from, rp_module_vector to) {
    if (call->stage == NULL) {
        return 0;
    }
    return rp_surroundings_trace(call->stage->surroundings,
                                 rp_module_vector_within(from, RP_MAX_COORDINATE_METRES),
                                 rp_module_vector_within(to, RP_MAX_COORDINATE_METRES), 0);
}

static bool set_velocity(rp_call *call, uint32_t body, rp_module_vector velocity) {
    rp_actor *actor = rp_call_changeable(call, body);
    if (actor != NULL) {
        rp_body_launch(call->stage, actor, rp_module_vector_within(velocity, RP_MAX_SPEED));
    }
    return actor != NULL;
}

// Only what a step does to its owner is counted, since a client skips the rest.
static rp_application influence_on(rp_call *call, const rp_actor *actor) {
    const rp_step *step = call->step;
    if (step == NULL) {
        return (rp_application){
            .source = actor->id, .level = 1, .cause = rp_stage_new_cause(call->stage)};
    }
    return (rp_application){.source = step->actor->id,
                            .level = step->level,
                            .cause = actor == step->actor
                                         ? rp_hash_pair(step->cause, call->change_count++)
                                         : rp_stage_new_cause(call->stage)};
}

static bool apply_effect(rp_call *call, uint32_t body, uint32_t id) {
    rp_actor *actor = rp_call_changeable(call, body);
    uint16_t effect = rp_call_number_of(call, RP_KEY_EFFECT, id);
    if (actor == NULL || effect == RP_NONE) {
        return false;
    }
    rp_application application = influence_on(call, actor);
    application.effect = effect;
    return rp_effect_apply(call->stage, actor, &application).was_applied;
}

static bool remove_effect(rp_call *call, uint32_t body, uint32_t id) {
    rp_actor *actor = rp_call_changeable(call, body);
    uint16_t effect = rp_call_number_of(call, RP_KEY_EFFECT, id);
    if (actor == NULL || effect == RP_NONE || rp_state_stacks(actor->state, effect) == 0) {
        return false;
    }
    rp_effect_remove(call->stage, actor, effect, RP_NEVER);
    return true;
}

typedef void teller(rp_stage *stage, const rp_actor *target, const rp_application *influence,
                    uint16_t tag, float magnitude);

static bool tell(teller *how, rp_call *call, uint32_t body, uint32_t id, float magnitude) {
    const rp_actor *actor = rp_call_changeable(call, body);
    uint16_t tag = rp_call_number_of(call, RP_KEY_TAG, id);
    if (actor == NULL || tag == RP_NONE) {
        return false;
    }
    rp_application influence = influence_on(call, actor);
    how(call->stage, actor, &influence, tag, rp_finite(magnitude));
    return true;
}

static bool send_event(rp_call *call, uint32_t body, uint32_t event, float magnitude) {
    return tell(rp_influence_send, call, body, event, magnitude);
}

static bool show_cue(rp_call *call, uint32_t body, uint32_t cue, float magnitude) {
    return tell(rp_influence_cue, call, body, cue, magnitude);
}

const rp_engine rp_module_engine = {
    .size = sizeof(rp_engine),
    .state = give_state,
    .tick_rate = give_tick_rate,
    .count = count_arguments,
    .number = give_number,
    .text = give_text,
    .vector = give_vector,
    .id = give_id,
    .reject = reject,
    .next_body = next_body,
    .body = describe_body,
    .has_tag = has_tag,
    .attribute = give_attribute,
    .trace = trace,
    .set_velocity = set_velocity,
    .apply_effect = apply_effect,
    .remove_effect = remove_effect,
    .send_event = send_event,
    .show_cue = show_cue,
};
