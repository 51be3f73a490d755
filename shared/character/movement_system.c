// Joins movement to the game.
#include "character/climb.h"
#include "character/hull.h"
#include "character/impulses.h"
#include "character/jet.h"

static uint32_t compile_pawn(rp_compiler *compiler, rp_pawn *pawn, const rp_value *value) {
    static const uint32_t words[] = {[RP_MOVES_BY_JET] = RP_WORDS_OF(rp_jet),
                                     [RP_MOVES_CLIMBING] = RP_WORDS_OF(rp_climber),
                                     [RP_MOVES_AS_TANK] = RP_WORDS_OF(rp_hull),
                                     [RP_MOVES_AS_MECH] = RP_WORDS_OF(rp_hull)};
    pawn->movement = rp_movement_compile(compiler, pawn, value);
    return words[rp_pawn_movement(pawn)];
}

static const rp_pawn *pawn_of(const rp_stage *stage, const rp_actor *actor) {
    return rp_pawn_of(rp_stage_game(stage), actor->state);
}

static void start(rp_stage *stage, rp_actor *actor) {
    if (rp_pawn_has_hull(pawn_of(stage, actor))) {
        rp_hull_start(rp_stage_game(stage), actor->state);
    } else if (rp_pawn_movement(pawn_of(stage, actor)) == RP_MOVES_CLIMBING) {
        rp_climb_start(rp_stage_game(stage), actor->state);
    }
}

static void turn_hull(rp_stage *stage, rp_actor *actor) {
    if (rp_pawn_has_hull(pawn_of(stage, actor))) {
        rp_hull_turn(stage, actor);
    }
}

static void burn_jet(rp_stage *stage, rp_actor *actor) {
    if (rp_pawn_movement(pawn_of(stage, actor)) == RP_MOVES_BY_JET) {
        rp_jet_burn(stage, actor);
    }
}

static bool is_sound(const rp_game *game, const rp_state *state) {
    const rp_pawn *pawn = rp_pawn_of(game, state);
    const void *part = rp_part_of(game, state, RP_SYSTEM_MOVEMENT);
    if (rp_pawn_has_hull(pawn)) {
        return rp_hull_is_sound(part);
    }
    return rp_pawn_movement(pawn) != RP_MOVES_CLIMBING || rp_climber_is_sound(part);
}

static float degrees_of(float radians) {
    return rp_wrap_angle(radians) / RP_RADIANS_PER_DEGREE;
}

static float read_speed(const rp_stage *stage, const rp_state *state) {
    (void)stage;
    return rp_vec3_length(rp_body_of(state)->motion.velocity);
}

static float read_rise(const rp_stage *stage, const rp_state *state) {
    (void)stage;
    return rp_body_of(state)->motion.velocity.y;
}

static float read_grounded(const rp_stage *stage, const rp_state *state) {
    (void)stage;
    return rp_body_of(state)->motion.is_grounded ? 1 : 0;
}

static float read_up(const rp_stage *stage, const rp_state *state) {
    return rp_body_up(rp_stage_game(stage), state).y;
}

static float read_heading(const rp_stage *stage, const rp_state *state) {
    return degrees_of(rp_body_heading(rp_stage_game(stage), state));
}

static float read_yaw(const rp_stage *stage, const rp_state *state) {
    (void)stage;
    return degrees_of(rp_angle_radians(rp_body_of(state)->steering.yaw));
}

static float read_pitch(const rp_stage *stage, const rp_state *state) {
    (void)stage;
    return degrees_of(rp_angle_radians(rp_body_of(state)->steering.pitch));
}

static float read_steer_forward(const rp_stage *stage, const rp_state *state) {
    (void)stage;
    return (float)rp_body_of(state)->steering.forward / RP_FULL_TILT;
}

static float read_steer_right(const rp_stage *stage, const rp_state *state) {
    (void)stage;
    return (float)rp_body_of(state)->steering.right / RP_FULL_TILT;
}

static const rp_term terms[] = {{"body.speed", read_speed},
                                {"body.rise", read_rise},
                                {"body.grounded", read_grounded},
                                {"body.up", read_up},
                                {"body.heading", read_heading},
                                {"body.yaw", read_yaw},
                                {"body.pitch", read_pitch},
                                {"body.steer_forward", read_steer_forward},
                                {"body.steer_right", read_steer_right},
                                {0}};

static const rp_step_kind *const steps[] = {&rp_dash_step, &rp_launch_step, NULL};

static const rp_shape *const shapes[] = {&rp_dash_shape,
                                         &rp_launch_shape,
                                         &rp_turret_shape,
                                         &rp_movement_shapes[RP_MOVES_WALKING],
                                         &rp_movement_shapes[RP_MOVES_FLOATING],
                                         &rp_movement_shapes[RP_MOVES_BY_JET],
                                         &rp_movement_shapes[RP_MOVES_CLIMBING],
                                         &rp_movement_shapes[RP_MOVES_AS_TANK],
                                         &rp_movement_shapes[RP_MOVES_AS_MECH],
                                         NULL};

const rp_system rp_movement_system = {
    .steps = steps,
    .terms = terms,
    .shapes = shapes,
    .compile_pawn = compile_pawn,
    .start = start,
    .phases = {[RP_BEFORE_EFFECTS] = turn_hull, [RP_BEFORE_MOVING] = burn_jet},
    .is_sound = is_sound};
