// Turns a game's values into rules. Other systems add ability steps through rp_step_kind, and read
// their own assets with the same functions. Each of these takes NULL for a key that is absent, and
// reports a mistake and goes on; rules that came with errors must not be run.
#ifndef RP_ABILITY_COMPILER_H
#define RP_ABILITY_COMPILER_H

#include "ability/program.h"
#include "content/content.h"
#include "content/read.h"

typedef struct rp_compiler rp_compiler;

// A step that does something, or waits for something. The first key of its shape is its name.
typedef struct {
    rp_shape shape;
    const void *(*compile)(rp_compiler *compiler, const rp_value *step);
    rp_action *run;
} rp_step_kind;

// Which terms an expression may use.
typedef enum {
    RP_IN_EFFECT,
    RP_IN_LIVE_MODIFIER,
    RP_IN_ACTIVATION, // before the first step: no names from `let`
    RP_IN_STEPS,
    RP_IN_ON_END
} rp_setting;

struct rp_compiler {
    const rp_content *content;
    rp_arena *arena;
    rp_report *report;
    rp_rules *rules;
    const rp_step_kind *const *added_steps; // ends with NULL
    void *context;                          // for those steps

    rp_names abstract_effects;
    rp_names abstract_abilities;
    rp_ability *ability; // the one being compiled, or NULL
    rp_setting setting;
    bool step_waits;            // set by the compile function of a step that may wait
    rp_action *step_then_waits; // or by that of one which acts first, and then waits with this
    rp_names locals;
};

// Set the fields up to `context` first. The compiler then still serves, until it is released.
void rp_compile_rules(rp_compiler *compiler);
void rp_compiler_release(rp_compiler *compiler);

// These give RP_NONE for a name that is absent or wrong.
uint16_t rp_compile_tag(rp_compiler *compiler, const rp_value *name, rp_mention_kind use);
uint16_t rp_compile_effect_name(rp_compiler *compiler, const rp_value *name, rp_mention_kind use);
uint16_t rp_compile_ability_name(rp_compiler *compiler, const rp_value *name, rp_mention_kind use);
uint16_t rp_compile_attribute_name(rp_compiler *compiler, const rp_value *name);

// An object's key, as a value for the functions above.
rp_value rp_key_as_text(const rp_value *member);

// Lists of names.
rp_ids rp_compile_tags(rp_compiler *compiler, const rp_value *list, rp_mention_kind use);
rp_ids rp_compile_effect_names(rp_compiler *compiler, const rp_value *list);
rp_ids rp_compile_ability_names(rp_compiler *compiler, const rp_value *list);

const rp_query *rp_compile_query(rp_compiler *compiler, const rp_value *query, rp_mention_kind use);
const rp_query *rp_compile_filter(rp_compiler *compiler, const rp_value *filter);
rp_visibility rp_compile_visibility(rp_compiler *compiler, const rp_value *word,
                                    rp_visibility fallback);
rp_expression rp_compile_expression(rp_compiler *compiler, const rp_value *value, float fallback);

// Whether it says "target" rather than "self".
bool rp_compile_recipient(rp_compiler *compiler, const rp_value *word);

// The numbers that a step hands to an effect.
typedef struct {
    const uint16_t *names;
    const rp_expression *values;
    uint32_t count;
} rp_caller_terms;

rp_caller_terms rp_compile_caller(rp_compiler *compiler, const rp_value *object);

// Every kind of object of this module but its steps that take no time, and those. Both end with
// NULL.
extern const rp_shape *const rp_ability_shapes[];
extern const rp_step_kind *const rp_ability_steps[];

#endif
