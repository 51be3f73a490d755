// Joins ragdolls to the game.
#include "anim/solver_math.h"
#include "character/attitude.h"
#include "ragdoll/falling.h"

// Clips are compiled after abilities, so a step waits in this list for its own.
typedef struct rp_fall_order {
    const rp_value *source;
    rp_power power;
    bool is_on;
    bool is_for_target;
    struct rp_fall_order *next;
} rp_fall_order;

static const void *compile_step(rp_compiler *compiler, const rp_value *step) {
    rp_fall_order *order = RP_ARENA_NEW(compiler->arena, rp_fall_order, 1);
    order->source = rp_value_member(step, "ragdoll");
    order->is_for_target = rp_compile_recipient(compiler, rp_value_member(step, "to"));
    order->next = rp_builder_of(compiler)->falls;
    rp_builder_of(compiler)->falls = order;
    return order;
}

static void run_step(rp_step *step, const void *details) {
    const rp_fall_order *order = details;
    rp_actor *actor = order->is_on ? rp_step_recipient(step, order->is_for_target) : NULL;
    const rp_game *game = rp_stage_game(step->stage);
    const rp_pawn *pawn = actor != NULL ? rp_pawn_of(game, actor->state) : NULL;
    if (pawn == NULL || pawn->ragdoll == NULL) {
        return;
    }
    bool has_clip =
        order->power.clip != RP_NONE && game->clips[order->power.clip].rig == pawn->rig->number;
    rp_fall_begin(step->stage, actor, has_clip ? order->power : (rp_power){.clip = RP_NONE});
}

static void compile(rp_compiler *compiler) {
    rp_game *game = rp_builder_of(compiler)->game;
    for (uint32_t number = 0; number < game->rig_names.list.count; number++) {
        rp_rig *rig = &game->rigs[number];
        rig->ragdoll = rp_ragdoll_model_compile(compiler, rig, rig->ragdoll_source);
        rig->resting_hips = rig->ragdoll != NULL ? rig->ragdoll->bodies[0].from : (rp_vec3){0};
    }
    for (rp_fall_order *order = rp_builder_of(compiler)->falls; order != NULL;
         order = order->next) {
        order->is_on = rp_power_compile(compiler, NULL, order->source, &order->power);
    }
}

static uint32_t compile_pawn(rp_compiler *compiler, rp_pawn *pawn, const rp_value *value) {
    pawn->ragdoll = rp_ragdoll_rules_compile(compiler, pawn, rp_value_member(value, "ragdoll"));
    return pawn->ragdoll != NULL ? RP_WORDS_OF(rp_fall) : 0;
}

// False for NaN too.
static bool is_within(rp_vec3 vector, float limit) {
    return rp_vec3_length(vector) <= limit;
}

static bool is_sound(const rp_game *game, const rp_state *state) {
    const rp_fall *fall = rp_fall_of(game, state);
    const float fastest = 40 * RP_MAX_SPEED;
    bool is_fallen = fall->phase != RP_FALL_NONE && fall->phase != RP_FALL_GETTING_UP;
    return fall->phase < RP_FALL_PHASES && rp_body_of(state)->is_fallen == is_fallen &&
           (!is_fallen || rp_attitude_is_sound(&(rp_attitude){.rotation = fall->hips.rotation})) &&
           is_within(fall->hips.offset, 8 * RP_MAX_COORDINATE_METRES) &&
           is_within(fall->carried, fastest) && is_within(fall->spin, fastest) &&
           is_within((rp_vec3){fall->sinking, fall->sliding_left, 0}, fastest);
}

static void publish(const rp_game *game, const rp_state *state, rp_visibility audience,
                    uint32_t *numbers) {
    (void)audience;
    const rp_fall *fall = rp_fall_of(game, state);
    numbers[RP_PUBLISHED_FALL_PHASE] = fall->phase;
    numbers[RP_PUBLISHED_FALL_BEGAN] = fall->began;
    numbers[RP_PUBLISHED_FALL_WOUND] = fall->wound;
    numbers[RP_PUBLISHED_FALL_FADE_TICKS] = fall->phase == RP_FALL_POWERED ? fall->fade_ticks : 0;
}

static const rp_fall *fall_or_blank(const rp_stage *stage, const rp_state *state) {
    static const rp_fall blank = {0};
    const rp_fall *fall =
        stage->surroundings != NULL ? rp_fall_of(rp_stage_game(stage), state) : NULL;
    return fall != NULL ? fall : &blank;
}

static float read_phase(const rp_stage *stage, const rp_state *state) {
    return fall_or_blank(stage, state)->phase;
}

static float read_seconds(const rp_stage *stage, const rp_state *state) {
    const rp_fall *fall = fall_or_blank(stage, state);
    return fall->phase != RP_FALL_NONE
               ? (float)(stage->tick - fall->began) / (float)stage->tick_rate
               : 0;
}

static float read_face_up(const rp_stage *stage, const rp_state *state) {
    const rp_fall *fall = fall_or_blank(stage, state);
    return fall->phase != RP_FALL_NONE && rp_lies_face_up(fall->hips.rotation) ? 1 : 0;
}

static float read_height(const rp_stage *stage, const rp_state *state) {
    return fall_or_blank(stage, state)->hips.offset.y;
}

static float read_simulated(const rp_stage *stage, const rp_state *state) {
    return fall_or_blank(stage, state)->is_simulated;
}

static const rp_term terms[] = {
    {"ragdoll.phase", read_phase},         {"ragdoll.seconds", read_seconds},
    {"ragdoll.face_up", read_face_up},     {"ragdoll.height", read_height},
    {"ragdoll.simulated", read_simulated}, {0}};

static const rp_step_kind fall_step = {
    {"ragdoll step", RP_WORDS("ragdoll", "to")}, compile_step, run_step};

static const rp_step_kind *const steps[] = {&fall_step, NULL};

static const rp_shape *const shapes[] = {&rp_ragdoll_model_shape,
                                         &rp_ragdoll_body_shape,
                                         &rp_get_up_shape,
                                         &rp_ragdoll_rules_shape,
                                         &rp_power_shape,
                                         &rp_ragdoll_events_shape,
                                         NULL};

const rp_system rp_ragdoll_system = {
    .steps = steps,
    .terms = terms,
    .shapes = shapes,
    .compile = compile,
    .compile_pawn = compile_pawn,
    .phases = {[RP_BEFORE_MOVING] = rp_fall_drive, [RP_AFTER_MOVING] = rp_fall_advance},
    .is_sound = is_sound,
    .publish = publish};
