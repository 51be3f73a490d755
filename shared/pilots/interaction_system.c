// The user's side of an interaction, which is predicted: its hold, and what breaks that.
#include "pilots/interaction.h"
#include "pilots/possession.h"

static const rp_shape interaction_shape = {
    "interaction", RP_WORDS("teams", "tags", "while", "prompt", "dead", "hold", "leash", "effects",
                            "event", "user_effects", "user_event", "consumed", "recharge")};

static rp_consequence compile_consequence(rp_compiler *compiler, const rp_value *effects,
                                          const rp_value *event) {
    rp_consequence consequence = {.effects = rp_compile_effect_names(compiler, effects)};
    consequence.event = rp_compile_tag(compiler, event, RP_MENTION_EVENT_SENT);
    return consequence;
}

static const rp_interaction *compile_interaction(rp_compiler *compiler, const rp_value *object) {
    rp_report *report = compiler->report;
    const rp_value *recharge = rp_value_member(object, "recharge");
    rp_interaction *use = RP_ARENA_NEW(compiler->arena, rp_interaction, 1);
    use->admission = rp_admission_compile(compiler, object);
    use->is_for_dead = rp_expect_flag(report, rp_value_member(object, "dead"), false);
    use->hold_seconds =
        rp_expect_number(report, rp_value_member(object, "hold"), 0, RP_MAX_HOLD_SECONDS, 0);
    use->leash =
        rp_expect_number(report, rp_value_member(object, "leash"), 0, RP_MAX_REACH_METRES, 1);
    use->for_itself = compile_consequence(compiler, rp_value_member(object, "effects"),
                                          rp_value_member(object, "event"));
    use->for_user = compile_consequence(compiler, rp_value_member(object, "user_effects"),
                                        rp_value_member(object, "user_event"));
    use->is_consumed = rp_expect_flag(report, rp_value_member(object, "consumed"), false);
    use->recharge_seconds = rp_expect_number(report, recharge, 0, RP_MAX_RECHARGE_SECONDS, 0);
    if (use->is_consumed && recharge != NULL) {
        rp_report_error(report, recharge->key_place,
                        "what is \"consumed\" is gone for good: for it to come back, give only "
                        "\"recharge\"");
    }
    return use;
}

static uint32_t compile_pawn(rp_compiler *compiler, rp_pawn *pawn, const rp_value *value) {
    const rp_value *object = rp_value_member(value, "interaction");
    if (rp_expect_shape(compiler->report, object, &interaction_shape)) {
        pawn->interaction = compile_interaction(compiler, object);
    }
    const rp_possession_rules *rules = rp_builder_of(compiler)->game->possession;
    return rules != NULL && rules->has_interaction ? RP_WORDS_OF(rp_interaction_part) : 0;
}

// NULL in a game without interactions.
static rp_grip *grip_of(const rp_stage *stage, const rp_state *state) {
    rp_interaction_part *part = rp_interaction_part_of(rp_stage_game(stage), state);
    return part != NULL ? &part->grip : NULL;
}

static void let_go(rp_stage *stage, rp_actor *actor) {
    *grip_of(stage, actor->state) = (rp_grip){0};
    rp_actor_wake(actor);
}

static void break_hold(rp_stage *stage, rp_actor *actor) {
    const rp_grip *grip = grip_of(stage, actor->state);
    if (grip != NULL && grip->host != 0) {
        uint32_t run = grip->run;
        let_go(stage, actor);
        rp_ability_interrupt(stage, actor, run, false);
    }
}

// A client takes it that the server agrees.
static bool server_agrees(rp_stage *stage, rp_actor *actor, rp_use_stage what, rp_actor_id host) {
    rp_use_answer answer = {.host = host};
    if (stage->is_authority) {
        rp_step_delegate(&(rp_step){.stage = stage, .actor = actor}, RP_SYSTEM_INTERACTION,
                         &(rp_use_deed){.stage = what, .answer = &answer});
    }
    return answer.host != 0;
}

static void take_hold(const rp_step *step, const rp_use_answer *found) {
    const rp_state *state = step->actor->state;
    uint16_t button = step->ability->button;
    bool is_held = button != RP_NONE && (rp_state_buttons(state) >> button & 1) != 0;
    uint32_t length = rp_ticks_of(found->interaction->hold_seconds, step->stage->tick_rate);
    *grip_of(step->stage, state) =
        (rp_grip){.host = found->host,
                  .run = step->serial,
                  .button = is_held ? button + 1U : 0,
                  .began_tick = step->stage->tick,
                  .ends = rp_actor_time(step->stage, step->actor) + length,
                  .length = length,
                  .leash = found->interaction->leash,
                  .origin = rp_body_of(state)->motion.position};
    rp_actor_wake(step->actor);
}

static void run_interact(rp_step *step, const void *reach) {
    rp_use_answer found = {0};
    break_hold(step->stage, step->actor);
    rp_ability_resume(step->actor, step->serial);
    rp_step_delegate(step, RP_SYSTEM_INTERACTION, &(rp_use_deed){RP_USE_FIND, reach, &found});
    if (found.host == 0) {
        rp_ability_interrupt(step->stage, step->actor, step->serial, false);
        return;
    }
    rp_ability_retarget(step->actor, step->serial, found.host);
    if (found.interaction->hold_seconds > 0) {
        take_hold(step, &found);
    } else {
        server_agrees(step->stage, step->actor, RP_USE_FINISH, found.host);
    }
}

static void await_hold(rp_step *step, const void *reach) {
    (void)reach;
    step->must_wait = grip_of(step->stage, step->actor->state)->run == step->serial;
}

// By a race. A client does not see the threads of an ability that is the server's.
static bool is_dropped(rp_stage *stage, rp_actor *actor, uint32_t run) {
    rp_step step = {0};
    return !rp_step_recall(&step, stage, actor, run, await_hold) && step.ability != NULL;
}

static bool has_let_go(const rp_grip *grip, const rp_state *state) {
    const rp_body *body = rp_body_of(state);
    return body->is_dead || body->is_stowed ||
           (grip->button != 0 && (rp_state_buttons(state) >> (grip->button - 1) & 1) == 0) ||
           rp_vec3_distance(body->motion.position, grip->origin) > grip->leash;
}

static void hold_on(rp_stage *stage, rp_actor *actor) {
    const rp_grip *grip = grip_of(stage, actor->state);
    rp_actor_id host = grip->host;
    if (host == 0) {
        return;
    }
    if (has_let_go(grip, actor->state) || is_dropped(stage, actor, grip->run) ||
        !server_agrees(stage, actor, RP_USE_SUSTAIN, host)) {
        break_hold(stage, actor);
    } else if (rp_actor_time(stage, actor) >= grip->ends) {
        let_go(stage, actor);
        server_agrees(stage, actor, RP_USE_FINISH, host);
    }
}

static void ability_ended(rp_stage *stage, rp_actor *actor, uint32_t run, bool was_cancelled) {
    (void)was_cancelled;
    const rp_grip *grip = grip_of(stage, actor->state);
    if (grip != NULL && grip->run == run) {
        break_hold(stage, actor);
    }
}

static const void *compile_interact(rp_compiler *compiler, const rp_value *step) {
    rp_possession_rules_for(compiler)->has_interaction = true;
    compiler->step_then_waits = await_hold;
    return rp_reach_compile(compiler, rp_value_member(step, "interact"), RP_TO_INTERACT);
}

static bool is_sound(const rp_game *game, const rp_state *state) {
    return rp_interaction_part_of(game, state)->grip.button <= RP_MAX_BUTTONS;
}

static void publish(const rp_game *game, const rp_state *state, rp_visibility audience,
                    uint32_t *numbers) {
    (void)audience;
    const rp_interaction_part *part = rp_interaction_part_of(game, state);
    numbers[RP_PUBLISHED_SPENT] = part->spent_until != 0;
    numbers[RP_PUBLISHED_GRIP_HOST] = part->grip.host;
    numbers[RP_PUBLISHED_GRIP_BEGAN] = part->grip.began_tick;
    numbers[RP_PUBLISHED_GRIP_LENGTH] = part->grip.length;
}

static float progress(const rp_stage *stage, const rp_state *state) {
    const rp_grip *grip = grip_of(stage, state);
    uint32_t time = rp_clock_time(&rp_header_of(state)->clock, stage->tick);
    return grip != NULL ? rp_grip_progress(grip, time) : 0;
}

static float is_spent(const rp_stage *stage, const rp_state *state) {
    return rp_body_is_spent(rp_stage_game(stage), state);
}

static const rp_step_kind interact_step = {
    {"interact step", RP_WORDS("interact")}, compile_interact, run_interact};

static const rp_step_kind *const steps[] = {&interact_step, NULL};
static const rp_term terms[] = {
    {"interaction.progress", progress}, {"interaction.is_spent", is_spent}, {0}};
static const rp_shape *const shapes[] = {&interaction_shape, NULL};

const rp_system rp_interaction_system = {.steps = steps,
                                         .terms = terms,
                                         .shapes = shapes,
                                         .compile_pawn = compile_pawn,
                                         .ability_ended = ability_ended,
                                         .phases[RP_AFTER_MOVING] = hold_on,
                                         .is_sound = is_sound,
                                         .publish = publish};
