#include "game/systems.h"

#include "game/cutscene_rules.h"
#include "module/call.h"

#include <assert.h>

const rp_system *const rp_systems[RP_SYSTEM_COUNT] = {
    [RP_SYSTEM_ANIMATION] = &rp_animation_system,
    [RP_SYSTEM_MOVEMENT] = &rp_movement_system,
    [RP_SYSTEM_HIT_BOXES] = &rp_hit_box_system,
    [RP_SYSTEM_DAMAGE] = &rp_damage_system,
    [RP_SYSTEM_STRIKES] = &rp_strike_system,
    [RP_SYSTEM_TARGETING] = &rp_targeting_system,
    [RP_SYSTEM_WEAPONS] = &rp_weapon_system,
    [RP_SYSTEM_DESTRUCTION] = &rp_destruction_system,
    [RP_SYSTEM_POSSESSION] = &rp_possession_system,
    [RP_SYSTEM_INTERACTION] = &rp_interaction_system,
    [RP_SYSTEM_MINDS] = &rp_mind_system,
    [RP_SYSTEM_RAGDOLL] = &rp_ragdoll_system,
    [RP_SYSTEM_SLOW_MOTION] = &rp_slow_motion_system,
    [RP_SYSTEM_SPEECH] = &rp_speech_system,
};

enum { MAX_ADDED_STEPS = 128, MAX_ADDED_TERMS = 256 };

// A stage without surroundings has only abilities.
static void tell_of_ending(rp_stage *stage, rp_actor *actor, uint32_t run, bool was_cancelled) {
    if (stage->surroundings == NULL) {
        return;
    }
    for (rp_system_id system = 0; system < RP_SYSTEM_COUNT; system++) {
        if (rp_systems[system]->ability_ended != NULL) {
            rp_systems[system]->ability_ended(stage, actor, run, was_cancelled);
        }
    }
}

void rp_systems_extend(rp_compiler *compiler) {
    const rp_step_kind **steps =
        RP_ARENA_NEW(compiler->arena, const rp_step_kind *, MAX_ADDED_STEPS);
    rp_term *terms = RP_ARENA_NEW(compiler->arena, rp_term, MAX_ADDED_TERMS);
    compiler->added_steps = steps;
    *steps++ = &rp_module_step_kind;
    *steps++ = &rp_cutscene_step;
    compiler->rules->terms = terms;
    compiler->rules->ability_ended = tell_of_ending;
    for (rp_system_id id = 0; id < RP_SYSTEM_COUNT; id++) {
        const rp_system *system = rp_systems[id];
        for (const rp_step_kind *const *step = system->steps; step != NULL && *step != NULL;
             step++) {
            assert(steps + 1 < compiler->added_steps + MAX_ADDED_STEPS);
            *steps++ = *step;
        }
        for (const rp_term *term = system->terms; term != NULL && term->name != NULL; term++) {
            assert(terms + 1 < compiler->rules->terms + MAX_ADDED_TERMS);
            *terms++ = *term;
        }
    }
}

void rp_systems_compile_pawn(rp_compiler *compiler, rp_pawn *pawn, const rp_value *value) {
    pawn->body_words = RP_BODY_WORDS;
    for (rp_system_id id = 0; id < RP_SYSTEM_COUNT; id++) {
        const rp_system *system = rp_systems[id];
        uint32_t words =
            system->compile_pawn != NULL ? system->compile_pawn(compiler, pawn, value) : 0;
        if (words > 0) {
            pawn->part_starts[id] = pawn->body_words;
            pawn->body_words += words;
            pawn->systems_with_state |= 1U << id;
        }
    }
}

uint32_t rp_part_words(const rp_pawn *pawn, rp_system_id system) {
    uint32_t later = pawn->systems_with_state & ~((2U << system) - 1);
    uint32_t end = later != 0 ? pawn->part_starts[rp_systems_pop(&later)] : pawn->body_words;
    return pawn->part_starts[system] != 0 ? end - pawn->part_starts[system] : 0;
}

void rp_systems_start(rp_stage *stage, rp_actor *actor) {
    for (uint32_t set = rp_pawn_of(rp_stage_game(stage), actor->state)->systems_with_state;
         set != 0;) {
        const rp_system *system = rp_systems[rp_systems_pop(&set)];
        if (system->start != NULL) {
            system->start(stage, actor);
        }
    }
}

// False for NaN too.
static bool is_within(rp_vec3 vector, float limit) {
    return fabsf(vector.x) <= limit && fabsf(vector.y) <= limit && fabsf(vector.z) <= limit;
}

static bool are_parts_sound(const rp_state *state, const rp_game *game) {
    for (uint32_t set = rp_pawn_of(game, state)->systems_with_state; set != 0;) {
        const rp_system *system = rp_systems[rp_systems_pop(&set)];
        if (system->is_sound != NULL && !system->is_sound(game, state)) {
            return false;
        }
    }
    return true;
}

bool rp_character_is_sound(const rp_state *state, const rp_game *game) {
    uint32_t words = rp_section_words(state, RP_SECTION_BODY);
    if (words < RP_BODY_WORDS || !rp_state_is_sound(state, &game->rules, words)) {
        return false;
    }
    const rp_body *body = rp_body_of(state);
    if (body->pawn >= game->pawn_names.list.count || words != game->pawns[body->pawn].body_words) {
        return false;
    }
    return are_parts_sound(state, game) && body->team <= RP_MAX_TEAMS &&
           (!body->is_fallen || game->pawns[body->pawn].ragdoll != NULL) &&
           is_within(body->motion.position, 2 * RP_MAX_COORDINATE_METRES) &&
           is_within(body->motion.velocity, 10 * RP_MAX_SPEED) &&
           is_within((rp_vec3){body->dash_x, 0, body->dash_z}, 10 * RP_MAX_SPEED);
}
