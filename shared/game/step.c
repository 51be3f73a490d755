#include "game/step.h"

#include "base/compiler.h"
#include "base/hash.h"
#include "character/animator.h"
#include "character/bubbles.h"
#include "character/movement.h"
#include "game/systems.h"

enum { COMMAND_SALT = 0x636d64 };

static void steer(rp_state *state, const rp_turn *turn) {
    rp_body *body = rp_body_of(state);
    if (turn->kind == RP_TURN_SILENT || body->is_dead || rp_state_is_locked(state)) {
        body->steering.forward = 0;
        body->steering.right = 0;
    } else if (turn->kind == RP_TURN_GIVEN) {
        body->steering = turn->controls.steering;
    }
}

static uint32_t cause_of(const rp_command *command) {
    return rp_hash_pair(command->sequence, COMMAND_SALT);
}

static void refuse(rp_stage *stage, const rp_actor *actor, const rp_command *command,
                   rp_answer answer) {
    uint32_t cause = cause_of(command);
    if (command->kind == RP_COMMAND_PRESS) {
        rp_button_refuse(stage, actor, command->subject, cause, answer);
    } else if (command->kind == RP_COMMAND_ACTIVATE) {
        rp_ability_refuse(stage, actor, command->subject, cause, answer);
    } else if (command->kind == RP_COMMAND_ACTIVATE_TAG) {
        rp_ability_refuse_tagged(stage, actor, command->subject, cause, answer);
    }
}

static void obey(rp_stage *stage, rp_actor *actor, const rp_command *command) {
    uint32_t cause = cause_of(command);
    switch (command->kind) {
    case RP_COMMAND_PRESS:
        rp_button_press(stage, actor, command->subject, cause);
        break;
    case RP_COMMAND_RELEASE:
        rp_button_release(stage, actor, command->subject);
        break;
    case RP_COMMAND_ACTIVATE:
        rp_ability_request(stage, actor, command->subject, command->target, cause);
        break;
    case RP_COMMAND_ACTIVATE_TAG:
        rp_ability_activate_tagged(stage, actor, command->subject, command->target, cause, true);
        break;
    default:
        break;
    }
}

static void take_requests(rp_stage *stage, rp_actor *actor, const rp_turn *turn) {
    bool is_dead = rp_body_of(actor->state)->is_dead;
    if (is_dead || rp_state_is_locked(actor->state)) {
        for (uint32_t index = 0; index < turn->command_count; index++) {
            refuse(stage, actor, &turn->commands[index],
                   is_dead ? RP_ANSWER_DEAD : RP_ANSWER_BLOCKED);
        }
        return;
    }
    for (uint32_t index = 0; index < turn->command_count; index++) {
        obey(stage, actor, &turn->commands[index]);
    }
    if (turn->kind != RP_TURN_GUESSED) {
        rp_buttons_hold(stage, actor, turn->kind == RP_TURN_GIVEN ? turn->controls.held : 0);
    }
}

// A phase, and the systems that take part in it.
typedef struct {
    rp_step_phase phase;
    uint32_t systems;
} phase_cast;

static phase_cast cast_of(rp_step_phase phase) {
    phase_cast cast = {.phase = phase};
    for (rp_system_id system = 0; system < RP_SYSTEM_COUNT; system++) {
        cast.systems |= (uint32_t)(rp_systems[system]->phases[phase] != NULL) << system;
    }
    return cast;
}

static void run_phase(rp_stage *stage, rp_actor *actor, phase_cast cast) {
    uint32_t set =
        cast.systems & rp_pawn_of(rp_stage_game(stage), actor->state)->systems_with_state;
    while (set != 0) {
        rp_systems[rp_systems_pop(&set)]->phases[cast.phase](stage, actor);
    }
}

static void advance_clips(rp_stage *stage) {
    for (uint32_t index = 0; index < stage->actor_count; index++) {
        rp_body_prefetch_ahead(stage, index);
        if (stage->actors[index].state == NULL) {
            continue;
        }
        rp_performer performer = rp_performer_of(stage, &stage->actors[index]);
        if (performer.rig != NULL) {
            rp_animator_advance(&performer);
        }
    }
}

static void prefetch_body_and_turn(const rp_stage *stage, const rp_turn *turns, uint32_t index) {
    rp_body_prefetch_ahead(stage, index);
    if (index + RP_PREFETCHED_ACTORS < stage->actor_count) {
        RP_PREFETCH(&turns[index + RP_PREFETCHED_ACTORS].kind);
        RP_PREFETCH(&turns[index + RP_PREFETCHED_ACTORS].command_count);
    }
}

// Effects, tags and running abilities are read in every tick, and the grants before them are not.
static void prefetch_past_grants(const rp_state *state) {
    const size_t usual_bytes = 512;
    rp_prefetch(rp_section_end(state, RP_SECTION_GRANTS), usual_bytes);
}

// The server keeps a bubble until it has let go of everybody, but a client may have predicted one.
static void slow_actors(rp_stage *stage) {
    const rp_bubbles *bubbles = ((const rp_surroundings *)stage->surroundings)->bubbles;
    if (bubbles != NULL && (bubbles->count > 0 || !stage->is_authority)) {
        rp_bubbles_slow_actors(bubbles, stage);
    }
}

// Clips go before abilities, so that one which waits for a notify goes on in the notify's tick.
void rp_characters_act(rp_stage *stage) {
    const rp_turn *turns = ((const rp_surroundings *)stage->surroundings)->turns;
    rp_actor *actors = stage->actors;
    phase_cast before_effects = cast_of(RP_BEFORE_EFFECTS);
    phase_cast before_moving = cast_of(RP_BEFORE_MOVING);
    stage->tick++;
    slow_actors(stage);
    for (uint32_t index = 0; index < stage->actor_count; index++) {
        prefetch_body_and_turn(stage, turns, index);
        if (actors[index].state != NULL) {
            prefetch_past_grants(actors[index].state);
            steer(actors[index].state, &turns[index]);
            run_phase(stage, &actors[index], before_effects);
        }
    }
    rp_stage_run_effects(stage);
    advance_clips(stage);
    rp_stage_run_abilities(stage);
    rp_stage_run_triggers(stage);
    for (uint32_t index = 0; index < stage->actor_count; index++) {
        prefetch_body_and_turn(stage, turns, index);
        rp_stage_prefetch_ahead(stage, index, sizeof(rp_state) + sizeof(rp_header));
        if (actors[index].state != NULL) {
            take_requests(stage, &actors[index], &turns[index]);
            run_phase(stage, &actors[index], before_moving);
        }
    }
}

void rp_characters_move(rp_stage *stage) {
    phase_cast after_moving = cast_of(RP_AFTER_MOVING);
    rp_actor *actors = stage->actors;
    for (uint32_t index = 0; index < stage->actor_count; index++) {
        rp_stage_prefetch_ahead(stage, index, RP_BODY_PREFETCH_BYTES);
        if (actors[index].state != NULL) {
            rp_character_move(stage, &actors[index]);
            run_phase(stage, &actors[index], after_moving);
        }
    }
}

void rp_characters_step(rp_stage *stage) {
    rp_characters_act(stage);
    rp_characters_move(stage);
}
