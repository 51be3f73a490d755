// A rig's layers, and its table of states.
#include "anim/library.h"
#include "anim/timeline.h"

const rp_shape rp_state_shape = {
    "state", RP_WORDS("priority", "from", "yields_with", "layer", "moves", "blend")};
const rp_shape rp_layer_shape = {
    "layer", RP_WORDS("mask", "additive", "weight", "resting", "rests_over_actions")};

static const float action_priority = 10;
static const float usual_blend_seconds = 0.15F;

static const rp_mask *define_mask(rp_compiler *compiler, const rp_rig *rig, const rp_value *value) {
    const rp_skeleton *skeleton = &rig->model->skeleton;
    if (rp_expect_object(compiler->report, value) == NULL) {
        return NULL;
    }
    float weights[RP_MAX_BONES] = {0};
    bool is_given[RP_MAX_BONES] = {0};
    RP_EACH_VALUE (member, value) {
        rp_value name = rp_key_as_text(member);
        uint16_t bone = rp_rig_bone(rig, &name, compiler->report);
        if (bone != RP_NO_BONE) {
            weights[bone] = rp_expect_number(compiler->report, member, 0, 1, 1);
            is_given[bone] = true;
        }
    }
    for (uint32_t bone = 0; bone < skeleton->bone_count; bone++) {
        if (!is_given[bone] && skeleton->bones[bone].parent != RP_NO_BONE) {
            weights[bone] = weights[skeleton->bones[bone].parent];
        }
    }
    return rp_mask_create(compiler->arena, skeleton, weights);
}

static rp_layer define_layer(rp_compiler *compiler, const rp_rig *rig, const rp_value *value) {
    rp_report *report = compiler->report;
    rp_expect_shape(report, value, &rp_layer_shape);
    return (rp_layer){
        .name = value->key,
        .mask = define_mask(compiler, rig, rp_value_member(value, "mask")),
        .is_additive = rp_expect_flag(report, rp_value_member(value, "additive"), false),
        .rests_over_actions =
            rp_expect_flag(report, rp_value_member(value, "rests_over_actions"), false),
        .weight = rp_expect_number(report, rp_value_member(value, "weight"), 0, 1, 1),
    };
}

static void define_layers(rp_compiler *compiler, rp_rig *rig, const rp_value *value) {
    rp_names *names = &rig->layer_names;
    rp_layer *layers = RP_ARENA_NEW(compiler->arena, rp_layer, RP_MAX_LAYERS);
    layers[rp_names_add(names, "body")] = (rp_layer){.name = "body", .weight = 1};
    RP_EACH_VALUE (layer, rp_expect_object(compiler->report, value)) {
        if (rp_names_find(names, layer->key) != RP_NO_NAME || names->list.count == RP_MAX_LAYERS) {
            rp_report_error(compiler->report, layer->key_place,
                            "a rig has the layer \"body\" and at most %d others",
                            RP_MAX_LAYERS - 1);
        } else {
            layers[rp_names_add(names, layer->key)] = define_layer(compiler, rig, layer);
        }
    }
    rig->layers = layers;
    rig->layer_count = names->list.count;
}

static void declare_states(rp_report *report, rp_rig *rig, const rp_value *states) {
    static const char *const built_in[RP_BUILT_IN_STATES] = {
        "idle", "start", "move", "stop", "turn", "jump", "fall", "land", "rest", "action"};
    for (uint32_t state = 0; state < RP_BUILT_IN_STATES; state++) {
        rp_names_add(&rig->state_names, built_in[state]);
    }
    RP_EACH_VALUE (state, states) {
        if (rig->state_names.list.count < RP_MAX_STATES) {
            rp_names_add(&rig->state_names, state->key);
        } else if (rp_names_find(&rig->state_names, state->key) == RP_NO_NAME) {
            rp_report_error(report, state->key_place,
                            "one state too many: a rig may have %d, with the built-in ones",
                            RP_MAX_STATES);
        }
    }
    rig->state_count = rig->state_names.list.count;
}

static rp_state_rule define_state(rp_compiler *compiler, const rp_names *layers, uint32_t state,
                                  const rp_value *value) {
    rp_report *report = compiler->report;
    rp_expect_shape(report, value, &rp_state_shape);
    bool is_action = state >= RP_STATE_ACTION;
    const rp_value *layer_name = rp_value_member(value, "layer");
    uint32_t layer = rp_expect_name(report, layer_name, layers, "layer");
    if (!is_action && layer_name != NULL) {
        rp_report_error(report, layer_name->key_place, "only a state of action has a \"layer\"");
    }
    return (rp_state_rule){
        .priority = rp_expect_number(report, rp_value_member(value, "priority"), -1e6F, 1e6F,
                                     is_action ? action_priority : 0),
        .yields_tag = rp_compile_tag(compiler, rp_value_member(value, "yields_with"),
                                     RP_MENTION_TAG_REQUIRED),
        .layer = (uint8_t)(layer != RP_NO_NAME && is_action ? layer : 0),
        .lets_move = rp_expect_flag(report, rp_value_member(value, "moves"), !is_action),
        .blend_seconds = rp_expect_number(report, rp_value_member(value, "blend"), 0,
                                          (float)RP_MAX_BLEND_SECONDS, usual_blend_seconds),
    };
}

static uint64_t define_sources(rp_report *report, const rp_rig *rig, uint32_t state,
                               const rp_value *from) {
    uint64_t sources = 0;
    RP_EACH_VALUE (name, rp_expect_list(report, from)) {
        uint32_t source = rp_expect_name(report, name, &rig->state_names, "state");
        sources |= source != RP_NO_NAME ? UINT64_C(1) << source : 0;
    }
    if (from == NULL && state == RP_STATE_STOP) {
        return 1U << RP_STATE_START | 1U << RP_STATE_MOVE;
    }
    for (uint32_t source = 0; from == NULL && source < rig->state_count; source++) {
        sources |= (uint64_t)(rig->states[source].priority <= rig->states[state].priority)
                   << source;
    }
    return sources;
}

void rp_define_states(rp_library *library, rp_rig *rig, const rp_value *value) {
    rp_compiler *compiler = library->compiler;
    const rp_value *states = rp_expect_object(compiler->report, rp_value_member(value, "states"));
    define_layers(compiler, rig, rp_value_member(value, "layers"));
    declare_states(compiler->report, rig, states);
    const rp_value *given[RP_MAX_STATES] = {0};
    RP_EACH_VALUE (state, states) {
        uint32_t number = rp_names_find(&rig->state_names, state->key);
        if (number != RP_NO_NAME) {
            given[number] = state;
        }
    }
    rp_state_rule *rules = RP_ARENA_NEW(compiler->arena, rp_state_rule, rig->state_count);
    rig->states = rules;
    for (uint32_t state = 0; state < rig->state_count; state++) {
        rules[state] = define_state(compiler, &rig->layer_names, state, given[state]);
        rules[state].name = rig->state_names.list.items[state].text;
    }
    for (uint32_t state = 0; state < rig->state_count; state++) {
        rules[state].from =
            define_sources(compiler->report, rig, state, rp_value_member(given[state], "from"));
    }
}
