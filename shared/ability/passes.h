// The passes of rp_compile_rules, and what they share.
#ifndef RP_ABILITY_PASSES_H
#define RP_ABILITY_PASSES_H

#include "ability/compiler.h"

void rp_declare_tags(rp_compiler *compiler);
void rp_define_attributes(rp_compiler *compiler);
void rp_define_effect(rp_compiler *compiler, rp_effect *effect, const rp_value *asset);
void rp_define_ability(rp_compiler *compiler, rp_ability *ability, const rp_value *asset);
void rp_define_steps(rp_compiler *compiler, const rp_value *steps, const rp_value *on_end);

// Needs the effects, whose live modifiers decide the order.
void rp_rank_attributes(rp_compiler *compiler);

// Adds a name from `let`, and gives its slot.
uint16_t rp_declare_local(rp_compiler *compiler, const rp_value *member);

// The name must live as long as the rules.
uint16_t rp_declare_caller(rp_compiler *compiler, const char *name, rp_place place);

// How many entries of a list or an object to take: reports those past the limit.
uint32_t rp_count_within(rp_compiler *compiler, const rp_value *container, uint32_t limit);

extern const rp_shape rp_tag_shape;
extern const rp_shape rp_query_shape;
extern const rp_shape rp_attribute_shape;
extern const rp_shape rp_effect_shape;
extern const rp_shape rp_modifier_shape;
extern const rp_shape rp_effect_event_shape;
extern const rp_shape rp_stacking_shape;
extern const rp_shape rp_ability_shape;
extern const rp_shape rp_cooldown_shape;
extern const rp_shape rp_trigger_shape;

typedef enum {
    RP_FLOW_WAIT,
    RP_FLOW_WAIT_EVENT,
    RP_FLOW_WAIT_INPUT,
    RP_FLOW_WAIT_UNTIL,
    RP_FLOW_ON_EVENT,
    RP_FLOW_LET,
    RP_FLOW_IF,
    RP_FLOW_REPEAT,
    RP_FLOW_RACE,
    RP_FLOW_ALL,
    RP_FLOW_END,
    RP_FLOW_COUNT
} rp_flow;

// The steps that wait or steer.
extern const rp_shape rp_flow_shapes[RP_FLOW_COUNT];

#endif
