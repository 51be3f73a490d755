// What other systems do to an actor as an effect would, with values of their own. Each function
// takes the source, level, callers and cause of an application, and overlooks its effect.
#ifndef RP_ABILITY_INFLUENCE_H
#define RP_ABILITY_INFLUENCE_H

#include "ability/actor.h"
#include "ability/compiler.h"

// A value that reads what an effect's can, wherever it stands in the files.
rp_expression rp_compile_effect_value(rp_compiler *compiler, const rp_value *value, float fallback);

// The number by which expressions know `caller.NAME`. The name must live as long as the rules.
uint16_t rp_compile_caller_name(rp_compiler *compiler, const char *name);

// A caller value that is missing reads as 0. A target that is NULL reads as a new actor would.
float rp_influence_value(rp_stage *stage, const rp_actor *target, const rp_application *influence,
                         const rp_expression *value);

// The same, but that is also a fault, which calls the value's owner `noun`.
float rp_influence_strict_value(rp_stage *stage, const rp_actor *target,
                                const rp_application *influence, const rp_expression *value,
                                const char *noun);

bool rp_influence_source_has(rp_stage *stage, const rp_actor *target,
                             const rp_application *influence, uint16_t tag);

// Adds to a base, or hands the amount over through a meta attribute.
void rp_influence_add(rp_stage *stage, rp_actor *target, const rp_application *influence,
                      uint16_t attribute, float amount);

void rp_influence_apply(rp_stage *stage, rp_actor *target, const rp_application *influence,
                        rp_ids effects);

// Each of these does nothing with RP_NONE, or NULL.
void rp_influence_send(rp_stage *stage, const rp_actor *target, const rp_application *influence,
                       uint16_t event, float magnitude);
void rp_influence_cue(rp_stage *stage, const rp_actor *target, const rp_application *influence,
                      uint16_t cue, float magnitude);
void rp_influence_cancel(rp_stage *stage, rp_actor *target, const rp_query *filter);

// Events and triggers wait between these two, so that several changes are one.
void rp_influence_begin(rp_stage *stage);
void rp_influence_end(rp_stage *stage);

#endif
