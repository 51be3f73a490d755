// What the files that compile damage share. Each function takes an object, which may be NULL, and
// the key to read in it.
#ifndef RP_COMBAT_DAMAGE_READING_H
#define RP_COMBAT_DAMAGE_READING_H

#include "ability/influence.h"
#include "ability/members.h"
#include "combat/damage_rules.h"

static inline rp_damage_rules *rp_damage_rules_of(const rp_compiler *compiler) {
    return rp_builder_of(compiler)->game->damage;
}

static inline rp_expression rp_damage_read_value(rp_compiler *compiler, const rp_value *object,
                                                 const char *key, float fallback) {
    return rp_compile_effect_value(compiler, rp_value_member(object, key), fallback);
}

// An object of tags and values. Reports it if the game has no such stage to read it.
rp_tag_table rp_damage_read_table(rp_compiler *compiler, const rp_value *object, const char *key,
                                  rp_damage_stage_kind reader);
rp_doses rp_damage_read_doses(rp_compiler *compiler, const rp_value *object, const char *key);

// "effects", "event" and "cue", each in place of the inherited one's. That may be NULL.
rp_response rp_damage_read_response(rp_compiler *compiler, const rp_value *object,
                                    const rp_response *inherited);

// An attribute that holds a value. The key is required.
uint16_t rp_damage_read_store(rp_compiler *compiler, const rp_value *object, const char *key);

// damage_define_stages.c

// Notes which kinds there are, so that abilities can be checked against them.
void rp_damage_stages_declare(rp_damage_rules *rules, const rp_value *stages);
void rp_damage_stages_compile(rp_compiler *compiler, const rp_value *stages);

// damage_define_reactions.c: changes the table by what the object says.
void rp_reactions_compile(rp_compiler *compiler, const rp_value *object,
                          const rp_reaction_rule **table);

// damage_define_rules.c and damage_define_defence.c: for the system.
void rp_damage_rules_declare(rp_compiler *compiler);
void rp_damage_rules_compile(rp_compiler *compiler);
uint32_t rp_defence_compile(rp_compiler *compiler, rp_pawn *pawn, const rp_value *value);

// The keys of the first are the kinds of stage, and those of the second the reactions, in order.
extern const rp_shape rp_damage_stage_shape;
extern const rp_shape rp_reactions_shape;

extern const rp_shape rp_damage_shape;
extern const rp_shape rp_hit_stop_shape;
extern const rp_shape rp_damage_mode_shape;
extern const rp_shape rp_friendly_fire_shape;
extern const rp_shape rp_difficulty_shape;
extern const rp_shape rp_guard_shape;
extern const rp_shape rp_shield_shape;
extern const rp_shape rp_reaction_shape;
extern const rp_shape rp_reaction_clips_shape;
extern const rp_shape rp_damage_rules_shape;
extern const rp_shape rp_parry_shape;
extern const rp_shape rp_healing_shape;
extern const rp_shape rp_ailment_shape;
extern const rp_shape rp_damage_events_shape;
extern const rp_shape rp_damage_reports_shape;
extern const rp_shape rp_defence_shape;
extern const rp_shape rp_downed_shape;
extern const rp_shape rp_on_hit_shape;

#endif
